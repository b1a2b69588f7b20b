// Package prisongrid is the engines' own view of a Prisoners & Guards board: a byte a cell, 1 for a
// prisoner. The puzzle's checker does not use it.
package prisongrid

import (
	"bytes"
	"math/big"
	"slices"

	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/symmetry"
)

// A Grid is the shape of a board, with its fixed cells.
type Grid struct {
	Rows, Cols int
	Torus      bool
	// fixed is as [prisoners.Puzzle.Fixed] gives it.
	fixed string
}

// Of returns that of a puzzle.
func Of(p *prisoners.Puzzle) Grid {
	rows, cols := p.Size()
	return Grid{Rows: rows, Cols: cols, Torus: p.Torus(), fixed: p.Fixed()}
}

// HasFixed reports whether any cell is fixed.
func (g Grid) HasFixed() bool { return g.fixed != "" }

// Fixed returns what a cell must hold, and false if it is open.
func (g Grid) Fixed(cell int) (holds byte, isFixed bool) {
	switch {
	case g.fixed == "" || g.fixed[cell] == prisoners.Open:
		return 0, false
	case g.fixed[cell] == prisoners.Prisoner:
		return 1, true
	default:
		return 0, true
	}
}

// Fix sets the cells of a board that are fixed.
func (g Grid) Fix(cells []byte) {
	for cell := range len(g.fixed) {
		if holds, isFixed := g.Fixed(cell); isFixed {
			cells[cell] = holds
		}
	}
}

// Cells returns the number of cells.
func (g Grid) Cells() int { return g.Rows * g.Cols }

// Neighbours returns the cells one king move away.
// Half of them, rounded down, may be prisoners beside a prisoner.
func (g Grid) Neighbours(cell int) []int {
	near := make([]int, 0, 8)
	for step := range 9 {
		row := cell/g.Cols + step/3 - 1
		col := cell%g.Cols + step%3 - 1
		if g.Torus {
			row = (row + g.Rows) % g.Rows
			col = (col + g.Cols) % g.Cols
		}
		if step != 4 && row >= 0 && row < g.Rows && col >= 0 && col < g.Cols {
			near = append(near, row*g.Cols+col)
		}
	}
	return near
}

// Transposed returns the grid with rows for columns.
func (g Grid) Transposed() Grid {
	return Grid{Rows: g.Cols, Cols: g.Rows, Torus: g.Torus, fixed: string(g.Transpose([]byte(g.fixed)))}
}

// Transpose returns cells as they lie on the transposed shape.
func (g Grid) Transpose(cells []byte) []byte {
	out := make([]byte, len(cells))
	for i, holds := range cells {
		row, col := i/g.Cols, i%g.Cols
		out[col*g.Rows+row] = holds
	}
	return out
}

// letters spells what a cell holds.
var letters = [2]byte{prisoners.Guard, prisoners.Prisoner}

// Board returns cells as a board.
func (g Grid) Board(cells []byte) *prisoners.Board {
	b := &prisoners.Board{Rows: g.Rows, Cols: g.Cols, Torus: g.Torus}
	line := make([]byte, g.Cols)
	for row := range slices.Chunk(cells, g.Cols) {
		for i, holds := range row {
			line[i] = letters[holds]
		}
		b.Lines = append(b.Lines, string(line))
	}
	return b
}

// CellsOf is the reverse of [Grid.Board].
func CellsOf(board puzzle.Board) (cells []byte) {
	for _, line := range board.(*prisoners.Board).Lines {
		for _, holds := range []byte(line) {
			if holds == prisoners.Prisoner {
				cells = append(cells, 1)
			} else {
				cells = append(cells, 0)
			}
		}
	}
	return cells
}

// Score counts the prisoners.
func Score(cells []byte) int { return bytes.Count(cells, []byte{1}) }

// A Counter counts a set of boards and its classes. The set must be closed under the rotations and
// reflections that keep the fixed cells.
type Counter struct {
	Grid   Grid
	Boards uint64
	// unchanged counts the pairs of a board and a symmetry that leaves it so.
	unchanged uint64
	// numbers is nil until [Counter.symmetries] has found them.
	numbers []int
}

func unchanged(g symmetry.Grid, number int, cells []byte) bool {
	for cell, holds := range cells {
		if cells[g.Image(number, cell)] != holds {
			return false
		}
	}
	return true
}

func (c *Counter) grid() symmetry.Grid { return symmetry.Grid{Rows: c.Grid.Rows, Cols: c.Grid.Cols} }

// symmetries returns the numbers of those that keep the fixed cells.
func (c *Counter) symmetries() []int {
	if c.numbers == nil {
		for number := range c.grid().Order() {
			if unchanged(c.grid(), number, []byte(c.Grid.fixed)) {
				c.numbers = append(c.numbers, number)
			}
		}
	}
	return c.numbers
}

// Add counts one board.
func (c *Counter) Add(cells []byte) {
	c.Boards++
	for _, number := range c.symmetries() {
		if unchanged(c.grid(), number, cells) {
			c.unchanged++
		}
	}
}

// Totals returns the boards and, if the set is complete, its classes by Burnside's lemma.
func (c *Counter) Totals(complete bool) (boards, classes *big.Int) {
	if complete {
		classes = symmetry.ClassesOf(c.unchanged, len(c.symmetries()))
	}
	return new(big.Int).SetUint64(c.Boards), classes
}
