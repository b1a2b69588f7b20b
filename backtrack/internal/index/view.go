package index

import (
	"github.com/edgewise/edgewise/instances/edge"
)

// A View is one of the eight ways to face a board. The search always runs from the view's top
// left, so the view decides its corner and direction. The zero View is the board as it is.
type View uint8

const (
	// Transposed scans columns in place of rows.
	Transposed View = 1 << iota
	// FromRight starts in a corner on the right.
	FromRight
	// FromBottom starts in a corner at the bottom.
	FromBottom
)

// Views returns the views whose rows run along the board's short side. Shorter rows meet a
// second neighbour sooner, which makes the tree several times smaller.
func Views(rows, cols int) []View {
	var views []View
	for v := range View(8) {
		if rows == cols || (v&Transposed != 0) == (cols > rows) {
			views = append(views, v)
		}
	}
	return views
}

// Size returns the rows and columns of a board in the view.
func (v View) Size(rows, cols int) (int, int) {
	if v&Transposed != 0 {
		return cols, rows
	}
	return rows, cols
}

// Cell returns the place on a rows by cols board of the view's cell number i.
func (v View) Cell(i, rows, cols int) int {
	row, col := i/cols, i%cols
	if v&Transposed != 0 {
		row, col = i%rows, i/rows
	}
	if v&FromRight != 0 {
		col = cols - 1 - col
	}
	if v&FromBottom != 0 {
		row = rows - 1 - row
	}
	return row*cols + col
}

// see returns a face of the board as the view sees it.
func (v View) see(face edge.Piece) edge.Piece {
	n, e, s, w := face[edge.North], face[edge.East], face[edge.South], face[edge.West]
	if v&FromRight != 0 {
		e, w = w, e
	}
	if v&FromBottom != 0 {
		n, s = s, n
	}
	if v&Transposed != 0 {
		return edge.Piece{w, s, e, n}
	}
	return edge.Piece{n, e, s, w}
}

// LeadsBack reports whether a side of a cell of the board is its west or its north in the view.
func (v View) LeadsBack(side int) bool {
	seen := v.see(edge.Piece{edge.North, edge.East, edge.South, edge.West})
	return int(seen[edge.West]) == side || int(seen[edge.North]) == side
}
