package edgewise

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/edgewise/edgewise/encode"
	"github.com/edgewise/edgewise/search"
)

// A stage is one strategy's turn at a puzzle.
type stage struct {
	strategy Strategy
	// share is its part of the budget that is left. most caps that, unless it is 0.
	share float64
	most  time.Duration
	// why completes "It ran ...".
	why string
}

// A policy is the stages that the hybrid runs until one settles the puzzle.
type policy struct {
	stages []stage
	// main is the strategy that the policy counts on, and why says so.
	main Strategy
	why  string
}

// nominalRate converts between time and nodes where the hybrid must compare them.
const nominalRate = 1e8

// unlimitedReach is a few core-years. With noReach every edge-matching puzzle goes to the GA.
const unlimitedReach, noReach = 16, -10

// reach returns log10 of the nodes that the budget affords.
func reach(ctx context.Context, opts Options) float64 {
	if opts.Nodes > 0 {
		return math.Log10(float64(opts.Nodes))
	}
	if deadline, ok := ctx.Deadline(); ok {
		workers := search.Options{Threads: opts.Threads}.Workers()
		return math.Log10(max(1, time.Until(deadline).Seconds()*nominalRate*float64(workers)))
	}
	return unlimitedReach
}

func (r *run) solve(ctx context.Context) error {
	if from := r.opts.From; from != nil {
		if err := (search.Options{From: from}).Validate(r.puzzle); err != nil {
			return err
		}
		report := r.puzzle.Check(from)
		r.update(func(res *Result) {
			if res.Board == nil || r.better(report.Score, res.Score) {
				res.Board, res.Score, res.Status, res.Strategy = from, report.Score, r.unproved(), GA
			}
		})
	}
	if r.opts.Strategy == SAT && r.shortest() {
		return errNoSAT
	}
	if _, strict := r.family.(stricter); (!strict || r.opts.Strategy != GA) && r.refute() {
		return nil
	}
	stages := []stage{{strategy: r.opts.Strategy, share: 1, why: "as asked"}}
	if r.opts.auto() {
		stages = r.stages(ctx)
	}
	var story []string
	var outcome search.Outcome
	settled := false
	for i, s := range stages {
		if i > 0 && errors.Is(ctx.Err(), context.Canceled) {
			break
		}
		var err error
		if outcome, err = r.runStage(ctx, s); errors.Is(err, encode.ErrTooLarge) && r.opts.auto() {
			continue
		} else if err != nil {
			return err
		}
		story = append(story, fmt.Sprintf("%s ran %s", s.strategy, s.why))
		if outcome.Note != "" {
			story[len(story)-1] += " (" + outcome.Note + ")"
		}
		if settled = r.record(outcome); settled {
			break
		}
	}
	r.update(func(res *Result) {
		res.Reason = strings.Join(story, "; then ")
		switch {
		case outcome.Unsolvable:
			res.Status, res.Strategy, res.Board, res.Score, res.Reason = Unsolvable, r.running, nil, 0, noSolution
		case settled:
			res.Status = r.family.settled()
		default:
			res.Reason += "; " + r.stoppedBy(ctx)
		}
		r.checkpoint.concludeShard(res)
		res.Reason += r.kernelNote(res.Kernel)
	})
	return nil
}

// record takes in the end of a stage, and reports whether the puzzle is now settled.
func (r *run) record(outcome search.Outcome) (settled bool) {
	if outcome.Board != nil {
		r.improve(outcome.Board, outcome.Score)
	}
	r.update(func(res *Result) {
		if r.better(res.Bound, outcome.Bound) {
			res.Bound = outcome.Bound
		}
		if outcome.Kernel != "" {
			res.Kernel = outcome.Kernel
		}
		res.Front = outcome.Front
		settled = outcome.Unsolvable || res.Board != nil && !r.better(res.Bound, res.Score)
		if f, strict := r.family.(stricter); strict && settled && !outcome.Unsolvable {
			settled = f.solves(res.Board)
		}
	})
	return settled
}

// runStage gives a stage its share. Under a node budget shares are nodes, so that a run repeats exactly.
func (r *run) runStage(ctx context.Context, s stage) (outcome search.Outcome, err error) {
	meter, most := r.meter, s.most
	if r.opts.Nodes > 0 && s.share < 1 {
		nodes := s.share * float64(r.opts.Nodes-meter.Used())
		if most > 0 {
			nodes = min(nodes, most.Seconds()*nominalRate)
		}
		meter, most = meter.Share(uint64(nodes)), 0
	} else if deadline, ok := ctx.Deadline(); ok && s.share < 1 {
		if part := max(1, time.Duration(s.share*float64(time.Until(deadline)))); most == 0 || part < most {
			most = part
		}
	}
	if most > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, most)
		defer cancel()
	}
	r.as(ctx, s.strategy, func(ctx context.Context) {
		if r.checkpoint != nil && r.checkpoint.search != nil && s.share == 1 {
			outcome, err = r.sweepForOne(ctx, r.engineOptions(meter))
		} else {
			outcome, err = r.family.solve(ctx, s.strategy, r.opts, r.engineOptions(meter))
		}
	})
	return outcome, err
}
