// Package prisoners is the exact search of Prisoners & Guards.
//
// It starts from a constructed board and the puzzle's own bound. Ever stronger bounds from package
// window then lower the one, while package profile on a plane, or package torus, raises the other.
package prisoners

import (
	"context"
	"math"

	"github.com/edgewise/edgewise/backtrack/internal/prisoners/profile"
	"github.com/edgewise/edgewise/backtrack/internal/prisoners/torus"
	"github.com/edgewise/edgewise/backtrack/internal/prisoners/window"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/best"
	"github.com/edgewise/edgewise/internal/model/prisongrid"
	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/search/units"
)

// Solve closes the gap between a board and a proved bound, as far as budget and memory allow.
// opts.From must be valid or nil. The outcome's bound is of the whole puzzle: a shard's own is in opts.Proof.
func Solve(ctx context.Context, p *prisoners.Puzzle, opts search.Options, shard units.Shard) (search.Outcome, error) {
	o := newOptimiser(ctx, p, opts)
	o.shard = shard
	if err := o.optimise(); err != nil {
		return search.Outcome{}, err
	}
	return o.keeper.Outcome(o.bound), nil
}

// An optimiser is the state of a search for the optimum.
type optimiser struct {
	ctx         context.Context
	opts        search.Options
	shard       units.Shard
	board, scan prisongrid.Grid
	keeper      *best.Keeper
	bound       int
	// One of these is the strongest search that has been prepared, unless the board is too large for any.
	strips *window.Strips
	torus  *torus.Search
	// descent is nil until this run or an earlier one has come to the last level.
	descent *units.Descent
}

const unlimited = math.MaxUint64

// widestGap is the most between a plane's board and bound that a level tries to close. Stronger windows do more sooner.
const widestGap = 2

func newOptimiser(ctx context.Context, p *prisoners.Puzzle, opts search.Options) *optimiser {
	board := prisongrid.Of(p)
	o := &optimiser{
		ctx:    ctx,
		opts:   opts,
		board:  board,
		scan:   scanOf(board),
		keeper: best.New(opts.Improved),
		bound:  opts.BoundOf(p),
	}
	start := opts.From
	if start == nil {
		start = p.Constructions(ctx)[0]
	}
	o.keeper.Offer(prisongrid.Score(prisongrid.CellsOf(start)), func() puzzle.Board { return start })
	return o
}

func (o *optimiser) optimise() error {
	var err error
	o.descent, err = storedDescent(o.opts.Proof)
	if err != nil || o.descent.Settled(o.keeper.Score()) {
		return err
	}
	o.climbLevels()
	hasSearch := o.strips != nil || o.torus != nil
	if !hasSearch || o.settled() || o.budget(unlimited).Ended() {
		return nil
	}
	return o.descendByOpenings()
}

// climbLevels gives each level but the last a limited try at the proof, and prepares the last.
func (o *optimiser) climbLevels() {
	levels := planeLevelsFor(o.scan, memoryShare(o.opts))
	use := o.useStrips
	resumed := o.descent != nil
	switch {
	case len(levels) == 0:
		levels = torusLevels
		use = o.useDensity
	case resumed:
		levels = levels[len(levels)-1:]
	}
	// The first level is used even if the optimum is known, since a count needs its tables.
	for i, l := range levels {
		if i > 0 && o.settled() || o.budget(unlimited).Ended() {
			break
		}
		effort := l.effort * uint64(o.scan.Cells())
		if resumed || i == len(levels)-1 {
			effort = 0
		}
		use(l, effort)
	}
}

// tighten keeps a bound unless a lower one is known.
func (o *optimiser) tighten(bound int) {
	o.bound = min(o.bound, bound)
	if o.opts.Bounded != nil {
		o.opts.Bounded(o.bound)
	}
}

func (o *optimiser) settled() bool { return o.keeper.Score() >= o.bound }

func (o *optimiser) budget(nodes uint64) search.Budget {
	return search.NewBudget(o.ctx, o.opts.Meter.Share(nodes))
}

// upright returns cells of the scan as they lie on the board.
func (o *optimiser) upright(cells []byte) []byte {
	if o.scan != o.board {
		return o.scan.Transpose(cells)
	}
	return cells
}

// offerFirst keeps a board if it is the best, and asks for no more.
func (o *optimiser) offerFirst(cells []byte) (more bool) {
	o.keeper.Offer(prisongrid.Score(cells), func() puzzle.Board { return o.board.Board(o.upright(cells)) })
	return false
}

// descend tries the bound as a target: either a board reaches it, or it falls by one. Each step
// costs many times the last, so the earlier ones come almost free.
func (o *optimiser) descend(try func(target int) (finished bool)) {
	for !o.settled() {
		finished := try(o.bound)
		if !finished || o.settled() {
			return
		}
		o.tighten(o.bound - 1)
	}
}

// useStrips bounds a plane at one level, looks for a better board with a beam, and then descends.
func (o *optimiser) useStrips(l level, effort uint64) {
	strips := window.Plane(o.ctx, o.scan, l.shape, l.schedule, o.opts.Workers())
	if strips == nil {
		return
	}
	o.strips = strips
	o.tighten(int(strips.Total / window.Unit))
	if !o.settled() {
		// The links may take half of the memory.
		widest := max(1, int(memoryShare(o.opts)/(2*profile.LinkBytes)/int64(o.scan.Cells())))
		query := profile.Query{Target: o.keeper.Score() + 1, Beam: min(l.beam, widest), Memory: memoryShare(o.opts)}
		profile.Search(o.budget(unlimited), strips, query).Boards(o.offerFirst)
	}
	if o.bound-o.keeper.Score() > widestGap {
		return
	}
	b := o.budget(effort)
	o.descend(func(target int) bool {
		answer := profile.Search(b, strips, profile.Query{Target: target, Memory: memoryShare(o.opts), Refutes: true})
		answer.Boards(o.offerFirst)
		return answer.Finished
	})
}

// useDensity bounds a torus at one level, and descends. It also bounds a plane that is too large for strips.
func (o *optimiser) useDensity(l level, effort uint64) {
	density := window.Torus(o.ctx, l.shape, l.schedule)
	if density == nil {
		return
	}
	o.tighten(int(density.Total(o.scan) / window.Unit))
	if !o.scan.Torus || o.scan.Cells() > largestTorus {
		return
	}
	if !l.boundsOnly {
		o.torus = torus.New(o.scan, density)
	}
	b := o.budget(effort)
	o.descend(func(target int) bool { return o.torus.Some(b, target, o.offerFirst) })
}
