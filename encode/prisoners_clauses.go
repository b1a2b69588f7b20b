package encode

// The encoding of Prisoners & Guards has a variable for each cell, and a totalizer that counts them.

import (
	"fmt"
	"iter"
	"math/bits"

	"github.com/edgewise/edgewise/encode/internal/cnf"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/model/prisongrid"
)

// prisonerVariables are the first of the formula, one for each cell.
type prisonerVariables struct{ grid prisongrid.Grid }

func cellVariable(cell int) cnf.Lit { return cnf.Lit(cell + 1) }

// writePrisoners allows the valid boards with at least so many prisoners.
func writePrisoners(b *cnf.Builder, grid prisongrid.Grid, atLeast int) prisonerVariables {
	v := prisonerVariables{grid: grid}
	for range grid.Cells() {
		b.Var()
	}
	for cell := 0; cell < grid.Cells() && b.Err() == nil; cell++ {
		v.writeRule(b, cell)
		v.writeFixed(b, cell)
	}
	if atLeast > 0 {
		requireAtLeast(b, v.writeCount(b, atLeast), atLeast)
	}
	return v
}

// writeRule forbids a prisoner in a cell together with each set of neighbours that is one too many.
func (v prisonerVariables) writeRule(b *cnf.Builder, cell int) {
	neighbours := v.grid.Neighbours(cell)
	tooMany := len(neighbours)/2 + 1
	var clause []cnf.Lit
	for subset := range uint(1) << len(neighbours) {
		if bits.OnesCount(subset) != tooMany {
			continue
		}
		clause = append(clause[:0], -cellVariable(cell))
		for i, neighbour := range neighbours {
			if subset>>i&1 == 1 {
				clause = append(clause, -cellVariable(neighbour))
			}
		}
		b.AddClause(clause...)
	}
}

func (v prisonerVariables) writeFixed(b *cnf.Builder, cell int) {
	switch holds, isFixed := v.grid.Fixed(cell); {
	case isFixed && holds == 1:
		b.AddClause(cellVariable(cell))
	case isFixed:
		b.AddClause(-cellVariable(cell))
	}
}

// writeCount returns a totalizer of the prisoners, up to most. It halves the board along its longer
// side, so each partial sum is over a compact block, about which the solver can learn a limit.
func (v prisonerVariables) writeCount(b *cnf.Builder, most int) cnf.Unary {
	var count func(top, left, rows, cols int) cnf.Unary
	count = func(top, left, rows, cols int) cnf.Unary {
		if rows*cols == 1 || b.Err() != nil {
			return cnf.Unary{cellVariable(top*v.grid.Cols + left)}
		}
		var first, second cnf.Unary
		if rows >= cols {
			first = count(top, left, rows/2, cols)
			second = count(top+rows/2, left, rows-rows/2, cols)
		} else {
			first = count(top, left, rows, cols/2)
			second = count(top, left+cols/2, rows, cols-cols/2)
		}
		return b.Add(first, second, most, cnf.Down)
	}
	return count(0, 0, v.grid.Rows, v.grid.Cols)
}

func requireAtLeast(b *cnf.Builder, count cnf.Unary, n int) {
	if n > len(count) {
		b.AddClause()
		return
	}
	b.AddClause(count[n-1])
}

func (v prisonerVariables) names() iter.Seq2[cnf.Lit, string] {
	return func(yield func(cnf.Lit, string) bool) {
		for cell := range v.grid.Cells() {
			name := fmt.Sprintf("prisoner row=%d col=%d", cell/v.grid.Cols, cell%v.grid.Cols)
			if !yield(cellVariable(cell), name) {
				return
			}
		}
	}
}

func (v prisonerVariables) cells(model cnf.Model) []byte {
	cells := make([]byte, v.grid.Cells())
	for cell := range cells {
		if model.Holds(cellVariable(cell)) {
			cells[cell] = 1
		}
	}
	return cells
}

func (v prisonerVariables) board(model cnf.Model) *prisoners.Board {
	return v.grid.Board(v.cells(model))
}

func (v prisonerVariables) decode(model cnf.Model) (puzzle.Board, int) {
	cells := v.cells(model)
	return v.grid.Board(cells), prisongrid.Score(cells)
}

func (v prisonerVariables) exclude(model cnf.Model) []cnf.Lit {
	return model.Exclude(cnf.FirstVars(v.grid.Cells()))
}
