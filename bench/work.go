package bench

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"time"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/ga"
	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/puzzle"
)

// An order is what a runner sends to a worker.
type order struct {
	Job Job
	// Scratch is a folder for the job's files.
	Scratch string
}

// Work is the process that a [Runner] starts: it reads one job and writes its row. It gives up
// when in is closed, so that it does not outlive a runner that was killed.
func Work(ctx context.Context, in io.Reader, out io.Writer) error {
	var o order
	if err := json.NewDecoder(in).Decode(&o); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, in) // any end of it means the same
		cancel()
	}()
	row := Row{Job: o.Job}
	if err := row.measure(ctx, o.Scratch); err != nil {
		row.Status, row.Error, row.Score, row.Trace = Failed, err.Error(), nil, nil
	}
	return errors.Join(os.RemoveAll(o.Scratch), json.NewEncoder(out).Encode(row))
}

func (j Job) load() (puzzle.Instance, error) {
	return instances.Load(j.Puzzle, instances.Options{Format: j.Format, EdgeOrder: j.EdgeOrder, Hints: j.Hints, Seed: j.PuzzleSeed, Pins: j.Pins, Assume: j.Assume, Scrambling: j.Scrambling})
}

func (j Job) options() edgewise.Options {
	s := j.Solver
	return edgewise.Options{Strategy: s.Strategy, GA: s.GA, GAParams: ga.Params{Fitness: s.Fitness}, Evolution: s.Evolution, Kernel: s.Kernel, Threads: j.Threads, Nodes: j.Nodes, Seed: j.Seed}
}

func (r *Row) measure(ctx context.Context, scratch string) error {
	if r.filesDigest() != r.Digest {
		return errors.New("the file has changed since the benchmark began")
	}
	p, err := r.load()
	if err != nil {
		return err
	}
	if r.Budget > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, r.budget())
		defer cancel()
	}
	if r.Solver.Peer != "" {
		return r.askPeer(ctx, p, scratch)
	}
	search, opts := edgewise.Solve, r.options()
	if r.Count {
		search = edgewise.Count
	}
	const looks = 100
	opts.Progress = func(p edgewise.Progress) { r.note(p.Result) }
	opts.ProgressEvery = min(max(r.budget()/looks, 2*time.Millisecond), 100*time.Millisecond)
	result, err := search(ctx, p, opts)
	r.note(result)
	if result.Count != nil {
		r.Solutions = result.Count.String()
	}
	r.PeakBytes = ownPeak()
	return err
}

// note takes in a result, whose board has passed the checker.
func (r *Row) note(result edgewise.Result) {
	r.Status, r.Bound, r.Seconds, r.NodesUsed, r.KernelUsed = result.Status, result.Bound, result.Elapsed.Seconds(), result.Nodes, result.Kernel
	if result.Board != nil && (r.Score == nil || *r.Score != result.Score) {
		r.Score, r.Trace = &result.Score, append(r.Trace, Step{r.Seconds, result.Score})
	}
}
