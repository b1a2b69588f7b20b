// Package window bounds the prisoners of a board by looking at it through small windows.
//
// Each cell's worth is shared evenly among the windows over it, and each window takes its best
// legal pattern. That alone is a weak bound, since the windows disagree. So neighbouring windows
// are coupled by a price (a Lagrange multiplier) for each pattern of their overlap: one adds it and
// the other subtracts it. On a real board the prices cancel, so any prices give a true bound. They are
// tuned in floating point and then rounded, and everything that is proved is computed from the integers.
package window

import (
	"math"
	"math/bits"

	"github.com/edgewise/edgewise/internal/model/prisongrid"
)

// Unit is the worth of one prisoner. Every number of windows that can cover a cell divides it.
const Unit = 3600 << 4

// Forbidden is the loss of a step that breaks the rule. Two of them can be added without overflow.
const Forbidden = math.MaxInt32 / 4

const maxCells = 20

// A Shape is the size of a window, of at most 20 cells. A pattern has a bit for each, row by row,
// with the first cell highest.
type Shape struct{ Rows, Cols int }

// Cells returns the number of cells.
func (s Shape) Cells() int { return s.Rows * s.Cols }

// Bit returns a cell's bit.
func (s Shape) Bit(row, col int) int { return 1 << (s.Cells() - 1 - row*s.Cols - col) }

// Within cuts the shape down to a board that is smaller.
func (s Shape) Within(board prisongrid.Grid) Shape {
	return Shape{Rows: min(s.Rows, board.Rows), Cols: min(s.Cols, board.Cols)}
}

// A projection maps each pattern of one shape to a pattern of another.
type projection []uint32

// project returns the projection to a shape whose cell at row, col is s's cell at source(row, col).
func (s Shape) project(to Shape, source func(row, col int) (int, int)) projection {
	p := make(projection, 1<<s.Cells())
	for cell := range to.Cells() {
		row, col := cell/to.Cols, cell%to.Cols
		p[s.Bit(source(row, col))] = uint32(to.Bit(row, col))
	}
	// Any other pattern is the union of its lowest bit and the rest.
	for pattern := range p {
		p[pattern] = p[pattern&-pattern] | p[pattern&(pattern-1)]
	}
	return p
}

// An axis is a direction in which windows have neighbours.
type axis int

const (
	across axis = iota
	down
)

// overlap returns the shape that neighbours along an axis share.
func (s Shape) overlap(a axis) Shape {
	if a == across {
		return Shape{Rows: s.Rows, Cols: s.Cols - 1}
	}
	return Shape{Rows: s.Rows - 1, Cols: s.Cols}
}

// near and far project a window onto its overlap with the neighbour before it and after it.
func (s Shape) near(a axis) projection {
	return s.project(s.overlap(a), func(row, col int) (int, int) { return row, col })
}

func (s Shape) far(a axis) projection {
	o := s.overlap(a)
	return s.project(o, func(row, col int) (int, int) { return row + s.Rows - o.Rows, col + s.Cols - o.Cols })
}

// mirror reverses a shape along an axis.
func (s Shape) mirror(a axis) projection {
	return s.project(s, func(row, col int) (int, int) {
		if a == across {
			return row, s.Cols - 1 - col
		}
		return s.Rows - 1 - row, col
	})
}

func (p projection) then(next projection) projection {
	both := make(projection, len(p))
	for i, pattern := range p {
		both[i] = next[pattern]
	}
	return both
}

// limits holds the most prisoners allowed beside each cell of a window.
type limits [maxCells]int8

// legal lists the patterns in which no prisoner sees too many others, even inside the window.
func (s Shape) legal(most limits) (patterns []uint32) {
	inside := prisongrid.Grid{Rows: s.Rows, Cols: s.Cols}
	var around [maxCells]int
	for cell := range s.Cells() {
		for _, n := range inside.Neighbours(cell) {
			around[cell] |= s.Bit(0, n)
		}
	}
	for i := range 1 << s.Cells() {
		pattern := s.scatter(i)
		ok := true
		for cell := 0; ok && cell < s.Cells(); cell++ {
			ok = pattern&s.Bit(0, cell) == 0 || bits.OnesCount(uint(pattern&around[cell])) <= int(most[cell])
		}
		if ok {
			patterns = append(patterns, uint32(pattern))
		}
	}
	return patterns
}

// scatter orders the patterns so that those which follow each other seldom share an overlap. Otherwise each
// addition to an overlap's weight would wait for the last.
func (s Shape) scatter(i int) int {
	const stride = 0x9e37
	return i * stride & (1<<s.Cells() - 1)
}

// shares holds what a prisoner in each cell of a window is worth to it.
type shares [maxCells]int32

// halfCells is the bits in each half of a pattern.
const halfCells = maxCells / 2

// A worthTable has the worth of the low half of every pattern, and of the high half.
type worthTable [2][1 << halfCells]int32

func (t *worthTable) of(pattern uint32) int32 {
	const half = 1<<halfCells - 1
	return t[0][pattern&half] + t[1][pattern>>halfCells&half]
}

func (s Shape) worths(each shares) *worthTable {
	t := new(worthTable)
	for place := range s.Cells() {
		table := t[place/halfCells][:]
		bit := 1 << (place % halfCells)
		share := each[s.Cells()-1-place]
		for pattern, worth := range table[:bit] {
			table[bit+pattern] = worth + share
		}
	}
	return t
}
