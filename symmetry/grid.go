package symmetry

import "math/big"

// A Grid is the symmetries of a rectangle of cells, which are numbered row by row.
type Grid struct{ Rows, Cols int }

// Order returns how many there are: any mix of two flips and, on a square, transposing. Number 0 moves nothing.
func (g Grid) Order() int {
	if g.Rows == g.Cols {
		return 8
	}
	return 4
}

// Image returns where the symmetry with some number sends a cell.
func (g Grid) Image(symmetry, cell int) int {
	row, col := cell/g.Cols, cell%g.Cols
	if symmetry&1 != 0 {
		row = g.Rows - 1 - row
	}
	if symmetry&2 != 0 {
		col = g.Cols - 1 - col
	}
	if symmetry&4 != 0 {
		row, col = col, row
	}
	return row*g.Cols + col
}

// ClassesOf is Burnside's lemma for a set that has been listed, and that a group maps onto itself.
// fixed counts the pairs of a member and a symmetry, the identity included, that leaves it unchanged.
func ClassesOf(fixed uint64, order int) *big.Int {
	return new(big.Int).SetUint64(fixed / uint64(order))
}
