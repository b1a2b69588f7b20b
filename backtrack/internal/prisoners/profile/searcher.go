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

// NewStep returns steps that take as many prefixes at once as the last ones have shown to fit.
func (s *Searcher) NewStep() opening.Step {
	width := firstWidth
	layer := newStepper(s.Strips, s.Target)
	return func(b search.Budget, r opening.Range) opening.Stride {
		within := &scope{searcher: s, openings: r, width: width}
		answer := layer.search(b, Query{Target: s.Target, Memory: s.Memory, Refutes: true, scope: within})
		stride := opening.Stride{To: r.From, Nodes: answer.nodes}
		switch {
		case answer.Best >= 0:
			answer.Boards(s.Found)
			stride.Stopped = true
		case !answer.Finished:
			width = max(1, within.widest/4)
			stride.Stopped = within.widest <= 1 || b.Ended()
		default:
			stride.To = within.openings.To
			width = s.nextWidth(width, within.widest, answer)
		}
		return stride
	}
}

// nextWidth follows a step that was allowed a width, and used so much of it.
func (s *Searcher) nextWidth(allowed, used int, answer Answer) int {
	switch {
	case answer.nodes > 2*stepNodes:
		return max(1, used/2)
	case answer.nodes < stepNodes/2 && answer.peakBytes < s.Memory/3:
		return max(allowed, 2*used)
	}
	return allowed
}

// A scope keeps a search to some openings.
type scope struct {
	searcher *Searcher
	// openings is cut short where it has more than width prefixes of one length. widest is the most that it had then.
	openings      opening.Range
	width, widest int
}

// trim drops the states of a layer that lie outside the scope. Until boards merge, each state is a prefix.
func (c *scope) trim(filled int, states []state, links []link) ([]state, []link) {
	if filled > c.searcher.Depth() {
		return states, links
	}
	endsFirstRow := filled == c.searcher.Strips.Grid.Cols
	kept := 0
	for i, st := range states {
		prefix := opening.Prefix{Bits: st.cells.low, Cells: filled}
		if !prefix.Range().Meets(c.openings) || endsFirstRow && !c.searcher.Admits(prefix) {
			continue
		}
		if kept == c.width {
			c.openings.To = prefix.Range().From
			break
		}
		states[kept] = st
		links[kept] = links[i]
		kept++
	}
	c.widest = max(c.widest, kept)
	return states[:kept], links[:kept]
}
