package profile

// The search of a plane, one range of openings after another. Boards of different ranges are not merged, so the
// ranges are as wide as memory and a few seconds allow.

import (
	"github.com/edgewise/edgewise/backtrack/internal/prisoners/opening"
	"github.com/edgewise/edgewise/backtrack/internal/prisoners/window"
	"github.com/edgewise/edgewise/search"
)

// A Searcher is an [opening.Searcher] of a plane.
type Searcher struct {
	Strips *window.Strips
	Target int
	// Memory is the bytes of each thread.
	Memory int64
	// Admits reports whether the boards with a first row are to be searched.
	Admits func(firstRow opening.Prefix) bool
	// Found is given the boards that reach the target, until it wants no more.
	Found func(cells []byte) (more bool)
}

// Depth is where boards begin to merge, unless openings or the board end sooner.
func (s *Searcher) Depth() int {
	grid := s.Strips.Grid
	return min(profileLength(grid), grid.Cells(), opening.Cells)
}

// MayReach is false if the bound shows that no board with a prefix reaches the target.
func (s *Searcher) MayReach(prefix opening.Prefix) bool {
	layer := newStepper(s.Strips, s.Target)
	var st state
	for cell := range prefix.Cells {
		layer.lookAt(cell)
		var losses [2]int64
		losses[0], losses[1] = layer.losses(&st)
		holds := prefix.Holds(cell)
		if losses[holds] > int64(layer.slack) {
			return false
		}
		st = state{cells: st.cells.push(uint64(holds)), loss: int32(losses[holds])}
	}
	return true
}

const (
	// firstWidth is small, so that other threads soon get their share.
	firstWidth = 256
	// stepNodes is a few seconds of work.
	stepNodes = 1 << 27
)

// NewStep returns steps that take as many prefixes at once as the last ones have shown there is time for.
func (s *Searcher) NewStep() opening.Step {
	width := firstWidth
	layer := newStepper(s.Strips, s.Target)
	return func(b search.Budget, openings opening.Range) opening.Stride {
		r := &rangeSearch{stepper: layer, searcher: s, budget: b, openings: openings, width: width}
		end := r.run()
		if end == atBoard {
			s.recoverBoard(r)
		}
		if end != noBoard {
			return opening.Stride{To: openings.From, Nodes: r.nodes, Stopped: true}
		}
		switch {
		case r.nodes > 2*stepNodes:
			width = max(1, r.widest/2)
		case r.nodes < stepNodes/2:
			width = min(max(width, 2*r.widest), widthWithin(s.Memory))
		}
		return opening.Stride{To: r.openings.To, Nodes: r.nodes}
	}
}

// recoverBoard repeats a search with its links. They take most of the memory, and most searches need none.
func (s *Searcher) recoverBoard(r *rangeSearch) {
	r.path = make([][]link, s.Strips.Grid.Cells())
	if r.run() != atBoard {
		return
	}
	answer := Answer{Best: -1, links: r.path}
	answer.finish(r.states, s.Target)
	answer.Boards(s.Found)
}
