package edgewise

import (
	"context"
	"math/big"

	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/search"
)

func (r *run) count(ctx context.Context) (err error) {
	r.update(func(res *Result) { res.Count = new(big.Int) })
	if !r.shortest() && r.refute() { // positions are counted whatever the scramble
		return nil
	}
	var tally search.Tally
	r.as(ctx, r.running, func(ctx context.Context) {
		if r.checkpoint != nil {
			tally, err = r.sweep(ctx, r.engineOptions(r.meter), r.checkedVisit())
		} else {
			tally, err = r.family.count(ctx, r.running, r.opts, r.engineOptions(r.meter), r.checkedVisit())
		}
	})
	if err == nil {
		r.recordTally(ctx, tally)
	}
	return err
}

// checkedVisit returns nil if no solutions are wanted.
func (r *run) checkedVisit() func(puzzle.Board) error {
	if r.opts.Visit == nil {
		return nil
	}
	strategy := r.running
	return func(board puzzle.Board) error {
		score := r.puzzle.Bound()
		if r.family.settled() == Optimal {
			r.update(func(res *Result) { score = res.Score })
		}
		if err := r.verify(board, score); err != nil {
			return err
		}
		return r.opts.Visit(Result{Kind: r.puzzle.Kind(), Status: r.family.settled(), Strategy: strategy, Reason: "listed by a count",
			Board: board, Score: score, Bound: score, Seed: r.opts.Seed})
	}
}

func (r *run) recordTally(ctx context.Context, tally search.Tally) {
	r.update(func(res *Result) {
		res.Count, res.UpToTurning, res.Labelled, res.Kernel = tally.Count, tally.UpToTurning, tally.Labelled, tally.Kernel
		res.Depths, res.Terms = tally.Depths, tally.Terms
		if res.UpToSymmetry = tally.UpToSymmetry; tally.Best.Board != nil {
			res.Board, res.Score, res.Bound = tally.Best.Board, tally.Best.Score, tally.Best.Bound
		}
		switch {
		case !tally.Complete && tally.Depths != nil:
			res.Status, res.Reason = Unknown, r.stoppedBy(ctx)+", so the depths are not all there"
		case !tally.Complete:
			res.Status, res.Reason = Unknown, r.stoppedBy(ctx)+", so the count is a lower bound"
		case tally.Terms != nil:
			res.Status, res.Reason = Counted, "by Burnside's lemma, it is the mean number of arrangements that a symmetry leaves unchanged"
		case r.shortest():
			res.Status, res.Reason = Counted, "the stabiliser chain gives the order of the group"
		case tally.Count.Sign() == 0:
			res.Status, res.Reason = Unsolvable, noSolution
		default:
			res.Status, res.Reason = Counted, "the search was complete"
		}
		r.checkpoint.concludeShard(res)
		res.Reason += r.kernelNote(tally.Kernel)
	})
}
