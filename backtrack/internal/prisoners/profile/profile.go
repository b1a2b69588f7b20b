// Package profile searches a plane Prisoners & Guards board cell by cell, row by row.
//
// What may follow a partial board depends only on its profile, the last two rows and two cells. So
// of the boards with one profile only the fullest go on, and of those only the ones whose window
// bound still reaches the target. The profiles are kept sorted, which makes each step a linear merge.
package profile

import (
	"slices"

	"github.com/edgewise/edgewise/backtrack/internal/prisoners/window"
	"github.com/edgewise/edgewise/internal/model/prisongrid"
	"github.com/edgewise/edgewise/search"
)

const historyCells = 128

// A history is the last cells, the newest lowest.
type history struct{ high, low uint64 }

func (t history) push(cell uint64) history {
	return history{high: t.high<<1 | t.low>>63, low: t.low<<1 | cell}
}
func (t history) and(m history) history { return history{high: t.high & m.high, low: t.low & m.low} }
func (t history) less(u history) bool   { return t.high < u.high || t.high == u.high && t.low < u.low }

// from returns the cells that are at least age cells old.
func (t history) from(age uint) uint64 {
	if age >= 64 {
		return t.high >> (age & 63)
	}
	return t.low>>age | t.high<<1<<(63-age)
}

// newest returns the mask of the last n cells.
func newest(n int) (mask history) {
	for range n {
		mask = mask.push(1)
	}
	return mask
}

// WidestRow is the most columns that fit with windows of 3 by 3.
const WidestRow = 62

// Fits reports whether a history holds all that windows of this shape look back on.
func Fits(grid prisongrid.Grid, shape window.Shape) bool {
	return max(2, shape.Rows-1)*grid.Cols+max(2, shape.Cols) <= historyCells
}

// profileLength is the cells on which all that may follow depends.
func profileLength(grid prisongrid.Grid) int { return 2*grid.Cols + 2 }

type state struct {
	cells history
	// loss is how far the state's bound is below that of the empty board, in Units.
	loss      int32
	prisoners int32
}

// A link leads back from a state to the one or two that it is the fullest child of.
type link struct {
	// parent is twice an index, plus 1 for a prisoner. tied is an index, or -1.
	parent, tied int32
}

const stateBytes = 24

// LinkBytes is what a search keeps, to its end, for each state of each cell.
const LinkBytes = 8

// workingBytes is what a step takes for each state. Both layers have room for them to double, and a quarter more.
const workingBytes = 5*stateBytes + 4*LinkBytes

// A Query asks for the boards that have at least Target prisoners.
type Query struct {
	Target int
	// Beam keeps only about that many states, those of highest bound, unless it is 0. It proves nothing.
	Beam int
	// Memory is the bytes at which the search gives up.
	Memory int64
	// Refutes lets it first forget the way back to its boards, which takes most of the memory. From then on it can
	// only show that there is none.
	Refutes bool
}

// Search runs a query. A node is one state that is extended by a cell.
func Search(b search.Budget, strips *window.Strips, q Query) Answer {
	s := newStepper(strips, q.Target)
	answer := Answer{Best: -1}
	s.restart()
	var stored int64
	keepsLinks := true
	for cell := range s.strips.Grid.Cells() {
		working := int64(len(s.states)) * workingBytes
		if stored+working > q.Memory && q.Refutes {
			keepsLinks = false
			answer.links = nil
			stored = 0
		}
		if stored+working > q.Memory || !b.Pay(len(s.states)) {
			return answer
		}
		s.step(cell)
		if q.Beam > 0 && len(s.states) > q.Beam {
			s.states, s.links = narrow(s.states, s.links, q.Beam)
		}
		if keepsLinks {
			answer.links = append(answer.links, slices.Clone(s.links))
			stored += int64(len(s.states)) * LinkBytes
		}
	}
	if keepsLinks || len(s.states) == 0 {
		answer.finish(s.states, q.Target)
	}
	return answer
}

// narrow keeps about width states of least loss, in their order. The cut is read from a sample.
func narrow(states []state, links []link, width int) ([]state, []link) {
	const samples = 256
	var losses []int32
	for i := 0; i < len(states); i += len(states)/samples + 1 {
		losses = append(losses, states[i].loss)
	}
	slices.Sort(losses)
	cut := losses[len(losses)*width/len(states)]
	ties := width // the room that is left for states at the cut
	for _, s := range states {
		if s.loss < cut {
			ties--
		}
	}
	kept := 0
	for i, s := range states {
		if s.loss == cut {
			ties--
		}
		if s.loss < cut || s.loss == cut && ties >= 0 {
			states[kept] = s
			links[kept] = links[i]
			kept++
		}
	}
	return states[:kept], links[:kept]
}
