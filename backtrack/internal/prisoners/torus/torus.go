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
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/model/prisongrid"
	"github.com/edgewise/edgewise/search"
)

// A cover is one window over a cell.
type cover struct {
	window int
	// age is how many rows above the cell the window starts, or else wraps.
	age int
	// bits is the cell's place in the window. It has several if the torus is smaller than the window.
	bits uint32
	// before and after are the least loss of each partial pattern, without and with this cell known.
	before, after []int32
}

// wraps is the age of a window that starts at the bottom, for a cell at the top.
const wraps = windowRows

// A Search holds the tables of one torus.
type Search struct {
	grid  prisongrid.Grid
	total int64
	// losses is that of each whole pattern.
	losses []int32
	// covers is by cell. A fixed cell has none, since it is in the patterns from the start.
	covers   [][]cover
	patterns []uint32
}

// New prepares the search of a torus, with windows of three rows.
func New(grid prisongrid.Grid, d *window.Density) *Search {
	s := &Search{grid: grid, total: d.Total(grid), losses: d.Losses, covers: make([][]cover, grid.Cells())}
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
			c := cover{window: w, age: cell/grid.Cols - w/grid.Cols, bits: bits, before: tables[known], after: after}
			if c.age < 0 {
				c.age = wraps
			}
			s.covers[cell] = append(s.covers[cell], c)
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
	return s.newWalk(target, false, visit).finish(b)
}

// Some is like Boards, but may leave out all but one of the shifts of a board.
//
// Some shift of the rows has its losses late: for each k, the windows that start in its first k rows lose no more
// than their share of the slack. It starts after the row at which a board is furthest ahead of that share.
func (s *Search) Some(b search.Budget, target int, visit func(cells []byte) bool) (complete bool) {
	return s.walkForSome(target, visit).finish(b)
}

// walkForSome leaves out shifts unless cells are fixed, since a shift would move those.
func (s *Search) walkForSome(target int, visit func(cells []byte) bool) *walk {
	return s.newWalk(target, !s.grid.HasFixed(), visit)
}

// Fingerprint is of the prices, which decide what shifts [Search.Some] leaves out.
func (s *Search) Fingerprint() string { return puzzle.Digest(s.losses) }

func (s *Search) newWalk(target int, shifts bool, visit func(cells []byte) bool) *walk {
	n := len(s.covers)
	rows := int64(s.grid.Rows)
	slack := min(s.total-int64(target)*window.Unit, window.Forbidden/2)
	w := &walk{
		Search:   s,
		visit:    visit,
		perRow:   slack,
		shifts:   shifts,
		cells:    make([]byte, n),
		patterns: slices.Clone(s.patterns),
		rooms:    make([][2]room, n),
	}
	if shifts {
		w.perRow = (slack + rows - 1) / rows
	}
	w.open(0, room{all: slack})
	return w
}
