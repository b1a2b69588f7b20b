package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/moby/sys/atomicwriter"
	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise/bench"
)

type benchmark struct {
	plan                                    *planFlags
	profile                                 *profileFlags
	json                                    *bool
	csv, html, benchstat, plots, checkpoint string
	jobs                                    int
}

func benchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench [PUZZLE...]",
		Short: "Compare strategies over puzzles and seeds, under one budget and one checker",
		Example: "  edgewise bench --suite quick --html report.html\n  edgewise bench pieces.txt --strategy ga --ga memetic,classic --time 30s --csv rows.csv\n" +
			"  edgewise bench edge:5x5 --strategy sat --peer 'minisat=minisat {cnf} {model}'",
	}
	b, flags := &benchmark{plan: addPlanFlags(cmd), profile: addProfileFlags(cmd), json: addJSONFlag(cmd)}, cmd.Flags()
	flags.StringVar(&b.csv, "csv", "", "write a row for each run to `FILE`")
	flags.StringVar(&b.html, "html", "", "write the plots and tables to `FILE`, as one page")
	flags.StringVar(&b.benchstat, "benchstat", "", "write the runs to `FILE` in Go's benchmark format")
	flags.StringVar(&b.plots, "plots", "", "write each plot as SVG in `DIR`")
	flags.StringVar(&b.checkpoint, "checkpoint", "", "keep the rows in `FILE`, and run only those that it lacks (default: a file that goes when all is done)")
	flags.IntVar(&b.jobs, "jobs", 1, "make `N` runs at a time")
	cmd.RunE = func(cmd *cobra.Command, puzzles []string) error { return b.run(cmd.Context(), puzzles) }
	return cmd
}

const workerName = "bench-worker"

func benchWorkerCommand() *cobra.Command {
	cmd := &cobra.Command{Use: workerName, Hidden: true, Args: takes(0, 0)}
	profile := addProfileFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		stop, err := profile.start()
		if err != nil {
			return err
		}
		defer stop()
		return bench.Work(cmd.Context(), os.Stdin, os.Stdout)
	}
	return cmd
}

// prepare makes the jobs and tries the outputs, so that no mistake shows only at the end.
func (b *benchmark) prepare(puzzles []string) ([]bench.Job, error) {
	if b.jobs < 1 {
		return nil, errors.New("--jobs must be at least 1")
	}
	jobs, err := b.plan.jobs(puzzles)
	if err != nil {
		return nil, err
	}
	files, toStdout := append(slices.Clone(puzzles), b.plan.puzzle.opts.Hints), *b.json
	for _, path := range []string{b.checkpoint, b.csv, b.html, b.benchstat} {
		switch {
		case path == "-" && (toStdout || path == b.checkpoint):
			return nil, errors.New("only one report can go to standard output, and the checkpoint cannot")
		case path == "-":
			toStdout = true
		default:
			if err := checkOutput(path, files...); err != nil {
				return nil, err
			}
			files = append(files, path)
		}
	}
	if b.plots != "" {
		if err := os.MkdirAll(b.plots, 0o777); err != nil {
			return nil, cannotWrite(b.plots, err)
		}
	}
	return jobs, b.profile.prepare()
}

var notInFileName = regexp.MustCompile(`[^\w.]+`)

// command gives each run's profile a folder of its own.
func (b *benchmark) command(self string, job bench.Job) []string {
	if b.profile.mode == "" {
		return []string{self, workerName}
	}
	name := fmt.Sprintf("%.60s-%.40s-%d-%.6s", filepath.Base(job.Puzzle), job.Solver, job.Seed, job.ID())
	return []string{self, workerName, "--profile", b.profile.mode, "--profile-dir", filepath.Join(b.profile.dir, notInFileName.ReplaceAllString(name, "-"))}
}

func (b *benchmark) run(ctx context.Context, puzzles []string) error {
	jobs, err := b.prepare(puzzles)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	checkpoint := cmp.Or(b.checkpoint, checkpointFor(jobs))
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	cancelOnSignal(cancel)
	status := newReporter(nil)
	rows, err := bench.Runner{
		Command: func(job bench.Job) []string { return b.command(self, job) }, Checkpoint: checkpoint, Jobs: b.jobs,
		Progress: func(done int, row *bench.Row) {
			if row != nil {
				status.show(fmt.Sprintf("%d/%d  %s  %s  seed %d  %s", done, len(jobs), row.Puzzle, row.Solver, row.Seed, row.Status))
			} else if done > 0 {
				notify(fmt.Sprintf("resuming: %s holds %d of the %d runs", checkpoint, done, len(jobs)))
			}
		},
	}.Run(ctx, jobs)
	status.clearLine()
	if err != nil {
		return err
	}
	if err := b.write(bench.Summarise(rows)); err != nil {
		return fmt.Errorf("%w; the rows are safe in %s", err, checkpoint)
	}
	if code, stopped := errors.AsType[exit](context.Cause(ctx)); stopped {
		notify(fmt.Sprintf("stopped after %d of %d runs; the same command resumes from %s", len(rows), len(jobs), checkpoint))
		return code
	}
	if b.checkpoint == "" {
		return os.Remove(checkpoint)
	}
	return nil
}

// checkpointFor names a file that only the same jobs will find.
func checkpointFor(jobs []bench.Job) string {
	hash := sha256.New()
	for _, job := range jobs {
		fmt.Fprint(hash, job.ID())
	}
	return fmt.Sprintf("edgewise-bench-%.4x.jsonl", hash.Sum(nil))
}

func (b *benchmark) write(report bench.Report) error {
	var errs []error
	show := report.WriteText
	if *b.json {
		show = func(io.Writer) error { return printJSON(report) }
	}
	for _, out := range []struct {
		path  string
		write func(io.Writer) error
	}{{b.csv, report.WriteCSV}, {b.html, report.WriteHTML}, {b.benchstat, report.WriteBenchstat}} {
		if out.path == "-" {
			show = out.write
		} else if out.path != "" {
			errs = append(errs, writeOutput(out.path, out.write))
		}
	}
	if b.plots != "" {
		plots, err := report.Plots()
		errs = append(errs, err)
		for _, p := range plots {
			path := filepath.Join(b.plots, p.Name+".svg")
			errs = append(errs, cannotWrite(path, atomicwriter.WriteFile(path, p.SVG, fileMode)))
		}
	}
	return cmp.Or(append(errs, show(os.Stdout))...)
}
