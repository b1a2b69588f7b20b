package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/instances/puzzle"
)

// A searcher is what solve and count share: their flags, and the care taken round a long search.
type searcher struct {
	puzzle    *puzzleFlags
	budget    *budgetFlags
	profile   *profileFlags
	json      *bool
	opts      edgewise.Options
	out       string
	megabytes uint16
	// These and from belong to solve.
	to     puzzle.Dialect
	image  *imageFlags
	boards *boardFlags
	from   string
	// list belongs to count.
	list string
}

type searchFunc func(context.Context, puzzle.Instance, edgewise.Options) (edgewise.Result, error)

func newSearcher(cmd *cobra.Command, defaultTime time.Duration, search searchFunc) *searcher {
	s := &searcher{puzzle: addPuzzleFlags(cmd), budget: addBudgetFlags(cmd, defaultTime), profile: addProfileFlags(cmd), json: addJSONFlag(cmd), image: &imageFlags{}}
	wordVar(cmd, &s.opts.Strategy, "strategy", "search by `NAME`: auto (the default), sat, backtrack or ga")
	wordVar(cmd, &s.opts.Kernel, "kernel", kernelUsage)
	cmd.Flags().StringVar(&s.out, "out", "", "keep the result so far in `FILE`, as JSON")
	cmd.Flags().Uint16Var(&s.megabytes, "memory", 700, "keep the tables of a permutation puzzle, or the GA's beams, under `MB`")
	cmd.Flags().StringVar(&s.opts.Checkpoint, "checkpoint", "", "save the progress in the file `PATH`; the same command resumes from it")
	cmd.Flags().Func("shard", "search only part `K/N`, into --checkpoint; merge joins the parts", func(part string) error {
		k, n, _ := strings.Cut(part, "/")
		var kErr, nErr error
		s.opts.Shard.K, kErr = strconv.Atoi(k)
		if s.opts.Shard.N, nErr = strconv.Atoi(n); kErr != nil || nErr != nil || s.opts.Shard.N == 0 {
			return errors.New("want K/N, such as 3/20")
		}
		return nil
	})
	cmd.Args = takes(1, 1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, err := s.prepare(args[0])
		if err != nil {
			return err
		}
		return untilSignal(cmd.Context(), func(ctx context.Context) error { return s.run(ctx, p, search) })
	}
	return s
}

func solveCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "solve PUZZLE", Short: "Find a solution, an optimum, a proof that there is none, or the best board in the time"}
	s := newSearcher(cmd, defaultSolveTime, edgewise.Solve)
	addGAFlags(cmd, &s.opts)
	cmd.Flags().StringVar(&s.from, "from", "", "start the heuristic from `BOARD`, a file or a viewer URL")
	wordVar(cmd, &s.to, "to", "write the board as `DIALECT`: to --out, or else in place of the usual output")
	s.image, s.boards = addImageFlags(cmd), addBoardFlags(cmd)
	return cmd
}

func countCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "count PUZZLE", Short: "Count the solutions, or the optimal boards"}
	s := newSearcher(cmd, 0, edgewise.Count)
	cmd.Flags().StringVar(&s.list, "list", "", "write the solutions to `FILE`, one JSON object a line")
	cmd.Flags().BoolVar(&s.opts.Depths, "depths", false, "permutation: count the positions at each distance from solved")
	optionalVar(cmd, &s.opts.MaxDepth, strconv.Atoi, "max-depth", "permutation: count them up to distance `N`")
	return cmd
}

// prepare loads the inputs and tries the outputs, so that no mistake shows only after a long search.
func (s *searcher) prepare(source string) (p puzzle.Instance, err error) {
	s.opts.Seed, s.opts.Nodes, s.opts.Threads = s.puzzle.seed, uint64(s.budget.nodes), s.budget.threads
	s.opts.Memory, s.opts.Depths = int(s.megabytes)<<20, s.opts.Depths || s.opts.MaxDepth != nil
	if err := cmp.Or(s.budget.validate(), s.opts.Validate()); err != nil {
		return nil, err
	}
	if p, err = s.puzzle.load(source); err != nil {
		return nil, err
	}
	if s.from != "" {
		if s.opts.From, err = s.boards.loadOne(s.from, p); err != nil {
			return nil, err
		}
	}
	s.opts.Notice = notify
	hints, checkpoint := s.puzzle.opts.Hints, s.opts.Checkpoint
	return p, cmp.Or(s.opts.Validate(), s.checkDialect(p), checkOutput(s.out, source, hints, checkpoint, s.puzzle.opts.Scramble),
		checkOutput(s.list, source, hints, checkpoint, s.out), s.image.prepare(p, source, hints, checkpoint, s.out, s.from))
}

func (s *searcher) checkDialect(p puzzle.Instance) error {
	sample := boardOf(p)
	switch {
	case s.to == "" || s.to == "json":
		return nil
	case s.out == "" && *s.json:
		return errors.New("--json and --to both want standard output: add --out")
	case sample == nil:
		return fmt.Errorf("an answer to a %s puzzle can be written only as json", p.Kind())
	}
	_, losses, err := spellBoard(sample, s.to)
	for _, loss := range losses {
		notify(loss)
	}
	return err
}

// save writes the result so far to --out and --image.
func (s *searcher) save(p puzzle.Instance, result edgewise.Result) (err error) {
	switch {
	case s.out == "":
	case s.to == "" || s.to == "json":
		err = saveResult(s.out, result)
	case result.Board != nil:
		content, _, spellErr := spellBoard(result.Board, s.to)
		err = writeConverted(s.out, content, nil, spellErr)
	}
	if result.Board == nil || s.image.path == "" {
		return err
	}
	return cmp.Or(err, s.image.save(result.Board, p.Check(result.Board)))
}

func (s *searcher) print(result edgewise.Result) error {
	if s.to == "" || s.out != "" || s.to == "json" || result.Board == nil {
		return printResult(result, *s.json || s.to == "json" && s.out == "")
	}
	content, _, err := spellBoard(result.Board, s.to)
	if err != nil {
		return cmp.Or(printResult(result, false), err)
	}
	notify(fmt.Sprintf("%s: score %d of %d", result.Status, result.Score, result.Bound))
	return writeConverted("", content, nil, nil)
}

func (s *searcher) run(ctx context.Context, p puzzle.Instance, search searchFunc) error {
	stopProfile, err := s.profile.start()
	if err != nil {
		return err
	}
	if scramble, ok := p.(*permutation.Puzzle); ok && s.boards != nil && len(scramble.Scrambles()) > 1 && s.opts.Checkpoint == "" {
		defer stopProfile()
		return s.solveEach(ctx, scramble.Scrambles())
	}
	list, report := &listFile{path: s.list}, newReporter(func(result edgewise.Result) error { return s.save(p, result) })
	if s.opts.Progress = report.progress; s.list != "" {
		s.opts.Visit = list.add
	}
	budgeted, stop := s.budget.apply(ctx, &s.opts)
	defer stop()

	result, err := search(budgeted, p, s.opts)
	report.clearLine()
	stopProfile()
	if result.Status == "" {
		return cmp.Or(err, list.abandon())
	}
	// The result is printed even if it cannot be saved, so that it is not lost.
	if err := cmp.Or(err, report.finish(result), list.close(), s.print(result)); err != nil {
		return err
	}
	return exitFor(result.Status)
}
