// Package torus searches a Prisoners & Guards torus depth first, pruned by the density bound.
//
// A board's prisoners are the bound less the losses of all its windows. A partly filled window
// loses at least as much as its best completion, so a branch ends once those losses pass the slack
// between the bound and the target.
package torus

import (
	"maps"
	"slices"

	"github.com/edgewise/edgewise/backtrack/internal/prisoners/window"
	"github.com/edgewise/edgewise/internal/model/prisongrid"
	"github.com/edgewise/edgewise/search"
)

// A cover is one window over a cell.
type cover struct {
	window int
	// bits is the cell's place in the window. It has several if the torus is smaller than the window.
	bits uint32
	// before and after are the least loss of each partial pattern, without and with this cell known.
	before, after []int32
}

// A Search holds the tables of one torus.
type Search struct {
	grid  prisongrid.Grid
	total int64
	// covers is by cell. A fixed cell has none, since it is in the patterns from the start.
	covers   [][]cover
	patterns []uint32
}

// New prepares the search of a torus.
func New(grid prisongrid.Grid, d *window.Density) *Search {
	s := &Search{grid: grid, total: d.Total(grid), covers: make([][]cover, grid.Cells())}
	all := uint32(len(d.Losses) - 1)
	// tables holds the least losses for each set of known bits.
	tables := map[uint32][]int32{all: d.Losses}
	for w := range grid.Cells() {
		bitsOf := cellBits(grid, d.Shape, w)
		known := all
		var pattern uint32
		for _, cell := range slices.Backward(slices.Sorted(maps.Keys(bitsOf))) {
			bits := bitsOf[cell]
			if holds, isFixed := grid.Fixed(cell); isFixed {
				pattern |= bits * uint32(holds)
				continue
			}
			after := tables[known]
			known &^= bits
			if tables[known] == nil {
				tables[known] = forget(after, bits)
			}
			s.covers[cell] = append(s.covers[cell], cover{window: w, bits: bits, before: tables[known], after: after})
		}
		s.total -= int64(tables[known][pattern])
		s.patterns = append(s.patterns, pattern)
	}
	return s
}

// cellBits returns the bits that each cell has in the window whose top left cell is given.
func cellBits(grid prisongrid.Grid, shape window.Shape, topLeft int) map[int]uint32 {
	top, left := topLeft/grid.Cols, topLeft%grid.Cols
	bitsOf := map[int]uint32{}
	for i := range shape.Cells() {
		row, col := i/shape.Cols, i%shape.Cols
		cell := (top+row)%grid.Rows*grid.Cols + (left+col)%grid.Cols
		bitsOf[cell] |= uint32(shape.Bit(row, col))
	}
	return bitsOf
}

// forget returns the least losses when the given bits are unknown. Unknown bits are 0 in a pattern.
func forget(losses []int32, bits uint32) []int32 {
	least := slices.Clone(losses)
	for pattern, loss := range losses {
		least[pattern&^int(bits)] = min(least[pattern&^int(bits)], loss)
	}
	return least
}

// Boards calls visit with each valid board of at least target prisoners until it returns false, and
// reports whether it saw them all. A node is one cell filled.
func (s *Search) Boards(b search.Budget, target int, visit func(cells []byte) bool) (complete bool) {
	n := len(s.covers)
	w := walk{
		grid:     s.grid,
		covers:   s.covers,
		visit:    visit,
		cells:    make([]byte, n),
		patterns: slices.Clone(s.patterns),
		slack:    make([][2]int64, n),
	}
	w.open(0, min(s.total-int64(target)*window.Unit, window.Forbidden/2))
	return b.Spend(w.run) && !w.stopped
}

// A walk is one depth-first search, which can pause and go on.
type walk struct {
	grid   prisongrid.Grid
	covers [][]cover
	visit  func(cells []byte) bool
	// cell is the next to fill, or -1 at the end. stopped means that visit wants no more.
	cell    int
	stopped bool
	cells   []byte
	// patterns has that of each window, with 0 for the cells that are not yet filled.
	patterns []uint32
	// At each depth, slack is what is left with a guard and with a prisoner there, and -1 once that is tried.
	slack [][2]int64
}

// open works out both choices for a cell, from the slack that is left.
func (w *walk) open(cell int, left int64) {
	guard, prisoner := left, left
	patterns := w.patterns
	for _, c := range w.covers[cell] {
		p := patterns[c.window]
		guard -= int64(c.after[p] - c.before[p])
		prisoner -= int64(c.after[p|c.bits] - c.before[p])
	}
	w.slack[cell] = [2]int64{guard, prisoner}
	if holds, isFixed := w.grid.Fixed(cell); isFixed {
		w.slack[cell][1-holds] = -1
	}
}

func (w *walk) set(cell int, holds byte) {
	if w.cells[cell] == holds {
		return
	}
	patterns := w.patterns
	for _, c := range w.covers[cell] {
		patterns[c.window] ^= c.bits
	}
	w.cells[cell] = holds
}

// run fills at most limit cells. It tries the choice that loses less first.
func (w *walk) run(limit int) (nodes int, done bool) {
	cell := w.cell
	for nodes < limit && cell >= 0 && !w.stopped {
		slack := &w.slack[cell]
		holds := byte(0)
		if slack[1] >= slack[0] {
			holds = 1
		}
		left := slack[holds]
		if left < 0 {
			w.set(cell, 0)
			cell--
			continue
		}
		nodes++
		slack[holds] = -1
		w.set(cell, holds)
		if cell == len(w.cells)-1 {
			w.stopped = !w.visit(w.cells)
			continue
		}
		cell++
		w.open(cell, left)
	}
	w.cell = cell
	return nodes, cell < 0 || w.stopped
}
