package bench

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/cpuid/v2"
	"golang.org/x/sync/errgroup"

	"github.com/edgewise/edgewise/internal/build"
)

// A Runner runs each job in a process of its own, so that its time and memory are its own and its
// crash or hang is one failed row.
type Runner struct {
	// Command returns the program and arguments of a process that calls [Work].
	Command func(Job) []string
	// Checkpoint is the file that each row is added to. Jobs whose rows it holds are not run again.
	Checkpoint string
	// Jobs is how many run at once. 0 means 1.
	Jobs int
	// Progress, unless it is nil, is told how many rows there are: at the start with no row, and then with each new one.
	Progress func(done int, row *Row)
}

// Run returns the rows of the jobs, in their order. If ctx ends first, it returns those that are done.
func (r Runner) Run(ctx context.Context, jobs []Job) ([]Row, error) {
	journal, err := openJournal(r.Checkpoint)
	if err != nil {
		return nil, err
	}
	defer journal.close()
	var mu sync.Mutex
	var todo []Job
	for _, job := range jobs {
		if _, saved := journal.rows[job.ID()]; !saved {
			todo = append(todo, job)
		}
	}
	done := len(jobs) - len(todo)
	if r.Progress == nil {
		r.Progress = func(int, *Row) {}
	}
	r.Progress(done, nil)

	r.Jobs = max(1, r.Jobs)
	cpu := fmt.Sprintf("%s, family %d model %d", cpuid.CPU.BrandName, cpuid.CPU.Family, cpuid.CPU.Model)
	machine := Machine{build.Version(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH, cpu, runtime.NumCPU(), r.Jobs}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.Jobs)
	for _, job := range todo {
		group.Go(func() error {
			row, err := r.isolate(ctx, job)
			if ctx.Err() != nil {
				return nil
			} else if err != nil {
				return err
			}
			row.Job, row.Machine = job, machine
			mu.Lock()
			defer mu.Unlock()
			if err := journal.add(row); err != nil {
				return err
			}
			done++
			r.Progress(done, &row)
			return nil
		})
	}
	err = group.Wait()
	var rows []Row
	for _, job := range jobs {
		if row, saved := journal.rows[job.ID()]; saved {
			rows = append(rows, row)
		}
	}
	return rows, err
}

// isolate returns an error only if the job could not be started.
func (r Runner) isolate(ctx context.Context, job Job) (row Row, err error) {
	if ctx.Err() != nil {
		return row, ctx.Err()
	}
	scratch, err := os.MkdirTemp("", "edgewise-bench-")
	if err != nil {
		return row, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	const grace = 5 * time.Second
	if job.Budget > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, job.budget()+job.budget()/10+grace)
		defer cancel()
	}
	args := r.Command(job)
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	var stdout bytes.Buffer
	stderr := &capped{most: 1 << 16}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, stderr, time.Second
	killGroup := ownGroup(cmd)
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return row, err
	}
	if err := cmd.Start(); err != nil {
		return row, err
	}
	defer killGroup()
	_ = json.NewEncoder(stdin).Encode(order{job, scratch}) // a worker that dies first shows in Wait
	failure := cmd.Wait()
	if failure == nil {
		failure = json.Unmarshal(stdout.Bytes(), &row)
	} else if ctx.Err() != nil {
		failure = errors.New("it hung, and was killed")
	}
	if failure != nil {
		row = Row{Status: Failed, Error: withFirstLine(failure, stderr).Error()}
	}
	row.CPUSeconds = (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	return row, nil
}

// capped keeps the start of a program's output, and drops the rest.
type capped struct {
	kept []byte
	most int
}

func (c *capped) Write(p []byte) (int, error) {
	c.kept = append(c.kept, p[:min(len(p), c.most-len(c.kept))]...)
	return len(p), nil
}

func withFirstLine(err error, stderr *capped) error {
	if line, _, _ := strings.Cut(strings.TrimSpace(string(stderr.kept)), "\n"); line != "" {
		return fmt.Errorf("%w: %.200s", err, line)
	}
	return err
}
