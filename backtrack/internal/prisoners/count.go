package prisoners

import (
	"context"
	"math/big"

	"github.com/edgewise/edgewise/backtrack/internal/prisoners/profile"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/internal/model/prisongrid"
	"github.com/edgewise/edgewise/search"
)

// mostClassified is the most boards that are gone through one by one just to see their symmetry.
const mostClassified = 20_000_000

// Count proves the optimum and counts the boards that reach it, and gives each to visit unless that
// is nil. opts.From must be valid or nil.
func Count(
	ctx context.Context, p *prisoners.Puzzle, opts search.Options, visit func(*prisoners.Board) error,
) (search.Tally, error) {
	if err := checkCountable(scanOf(prisongrid.Of(p)), memoryShare(opts)); err != nil {
		return search.Tally{}, err
	}
	o := newOptimiser(ctx, p, opts)
	if err := o.optimise(); err != nil {
		return search.Tally{}, err
	}
	tally := search.Tally{Count: new(big.Int), Best: o.keeper.Outcome(o.bound)}
	if !o.settled() {
		return tally, nil
	}
	c := &collector{optimiser: o, visit: visit, counter: prisongrid.Counter{Grid: o.board}}
	switch {
	case o.torus != nil:
		tally.Complete = o.torus.Boards(o.budget(unlimited), o.bound, c.add)
	case o.strips != nil:
		answer := o.optimalPlanes()
		count, counted := answer.Count(ctx)
		if !counted {
			return tally, nil
		}
		if visit == nil && count.Cmp(big.NewInt(mostClassified)) > 0 {
			tally.Complete = true
			tally.Count = count
			return tally, nil
		}
		answer.Boards(c.add)
		tally.Complete = answer.Finished && count.IsUint64() && count.Uint64() == c.counter.Boards
	}
	tally.Count, tally.UpToSymmetry = c.counter.Totals(tally.Complete)
	return tally, c.err
}

// A collector counts optimal boards one by one.
type collector struct {
	optimiser *optimiser
	counter   prisongrid.Counter
	visit     func(*prisoners.Board) error
	// err is the first error from visit.
	err error
}

// add takes a board of the scan, and reports whether it wants more.
func (c *collector) add(cells []byte) bool {
	o := c.optimiser
	cells = o.upright(cells)
	if c.visit != nil {
		c.err = c.visit(o.board.Board(cells))
	}
	if c.err != nil {
		return false
	}
	c.counter.Add(cells)
	if o.opts.Counted != nil {
		o.opts.Counted(c.counter.Boards)
	}
	return o.ctx.Err() == nil
}

// optimalPlanes searches for every optimal board. That needs one more prisoner of slack than the
// proof did, so it may take stronger bounds.
func (o *optimiser) optimalPlanes() profile.Answer {
	var answer profile.Answer
	for _, l := range planeLevelsFor(o.scan, memoryShare(o.opts)) {
		if l.shape.Cells() < o.strips.Shape.Cells() {
			continue
		}
		if l.shape != o.strips.Shape {
			o.useStrips(l, 0)
		}
		b := o.budget(unlimited)
		answer = profile.Search(b, o.strips, profile.Query{Target: o.bound, Memory: memoryShare(o.opts)})
		if answer.Finished || b.Ended() {
			break
		}
	}
	return answer
}
