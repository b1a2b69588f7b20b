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
)

// Solve closes the gap between a board and a proved bound, as far as budget and memory allow.
// opts.From must be valid or nil.
func Solve(ctx context.Context, p *prisoners.Puzzle, opts search.Options) search.Outcome {
	o := optimise(ctx, p, opts)
	return o.keeper.Outcome(o.bound)
}

// An optimiser is the state of a search for the optimum.
type optimiser struct {
	ctx         context.Context
	opts        search.Options
	board, scan prisongrid.Grid
	keeper      *best.Keeper
	bound       int
	// One of these is the strongest search that has been prepared, unless the board is too large for any.
	strips *window.Strips
	torus  *torus.Search
}

const unlimited = math.MaxUint64

func optimise(ctx context.Context, p *prisoners.Puzzle, opts search.Options) *optimiser {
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

	levels := planeLevelsFor(o.scan, memoryShare(o.opts))
	use := o.useStrips
	if len(levels) == 0 {
		levels = torusLevels
		use = o.useDensity
	}
	// The first level is used even if the optimum is known, since a count needs its tables.
	for i, l := range levels {
		if i > 0 && o.settled() || o.budget(unlimited).Ended() {
			break
		}
		effort := l.effort * uint64(o.scan.Cells())
		if i == len(levels)-1 {
			effort = unlimited
		}
		use(l, effort)
	}
	return o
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
		o.bound--
	}
}

// useStrips bounds a plane at one level, looks for a better board with a beam, and then descends.
func (o *optimiser) useStrips(l level, effort uint64) {
	strips := window.Plane(o.ctx, o.scan, l.shape, l.schedule, o.opts.Workers())
	if strips == nil {
		return
	}
	o.strips = strips
	o.bound = min(o.bound, int(strips.Total/window.Unit))
	if !o.settled() {
		// The links may take half of the memory.
		widest := max(1, int(memoryShare(o.opts)/(2*profile.LinkBytes)/int64(o.scan.Cells())))
		query := profile.Query{Target: o.keeper.Score() + 1, Beam: min(l.beam, widest), Memory: memoryShare(o.opts)}
		profile.Search(o.budget(unlimited), strips, query).Boards(o.offerFirst)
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
	o.bound = min(o.bound, int(density.Total(o.scan)/window.Unit))
	if !o.scan.Torus || o.scan.Cells() > largestTorus {
		return
	}
	if !l.boundsOnly {
		o.torus = torus.New(o.scan, density)
	}
	b := o.budget(effort)
	o.descend(func(target int) bool { return o.torus.Some(b, target, o.offerFirst) })
}
