package torus

// The search of a torus, one range of openings after another.

import (
	"github.com/edgewise/edgewise/backtrack/internal/prisoners/opening"
	"github.com/edgewise/edgewise/search"
)

// A Searcher is an [opening.Searcher] of a torus. It looks for the shifts that [Search.Some] does.
type Searcher struct {
	Search *Search
	Target int
	// Admits reports whether the boards with a first row are to be searched.
	Admits func(firstRow opening.Prefix) bool
	// Found is given the boards that reach the target, until it wants no more.
	Found func(cells []byte) (more bool)
}

// Depth leaves out the last cell, at which a walk cannot pause.
func (s *Searcher) Depth() int { return min(s.Search.grid.Cells()-1, opening.Cells) }

// MayReach is false if the bound shows that no board with a prefix reaches the target.
func (s *Searcher) MayReach(prefix opening.Prefix) bool {
	w := s.walkFrom(prefix)
	return w.cell == prefix.Cells
}

// walkFrom returns a walk in the order of openings, which has passed all that come before a prefix.
func (s *Searcher) walkFrom(prefix opening.Prefix) *walk {
	w := s.Search.walkForSome(s.Target, s.Found)
	w.admits = s.Admits
	w.ordered = s.Depth()
	for ; w.cell < prefix.Cells; w.cell++ {
		rooms := &w.rooms[w.cell]
		holds := prefix.Holds(w.cell)
		left := rooms[holds]
		rooms[0] = exhausted
		rooms[holds] = exhausted
		if left.all < 0 {
			break
		}
		w.set(w.cell, holds)
		w.open(w.cell+1, left)
	}
	return w
}

// stepNodes is a fraction of a second.
const stepNodes = 1 << 20

// NewStep returns steps that keep nothing from one to the next.
func (s *Searcher) NewStep() opening.Step { return s.step }

func (s *Searcher) step(b search.Budget, r opening.Range) opening.Stride {
	w := s.walkFrom(r.From.Prefix(s.Depth()))
	stride := opening.Stride{To: r.From}
	paused := b.Spend(func(limit int) (int, bool) {
		nodes, done := w.run(limit)
		stride.Nodes += uint64(nodes)
		if w.stopped {
			return nodes, true
		}
		reached := r.To
		if !done {
			reached = min(reached, opening.PrefixOf(w.cells[:min(w.cell, w.ordered)]).Range().From)
		}
		// A pause forgets all below the opening in hand, so it comes only where that is new.
		advanced := reached > stride.To
		stride.To = max(stride.To, reached)
		return nodes, stride.To == r.To || advanced && stride.Nodes >= stepNodes
	})
	stride.Stopped = !paused || w.stopped
	return stride
}
