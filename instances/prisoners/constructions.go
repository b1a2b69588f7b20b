package prisoners

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// A pattern says whether a cell holds a prisoner.
type pattern func(row, col int) bool

// fiveRows has density 3/5. Its rows are full, empty, full, alternating and alternating.
func fiveRows(row, col int) bool {
	switch row % 5 {
	case 0, 2:
		return true
	case 1:
		return false
	}
	return col%2 == 0
}

// rings gives each ring a row of fiveRows, so every edge gets a full row. Only the diagonals break the rule.
func (p *Puzzle) rings(row, col int) bool {
	down := min(row, p.rows-1-row)
	across := min(col, p.cols-1-col)
	if down <= across {
		return fiveRows(down, col)
	}
	return fiveRows(across, row)
}

func fiveColumns(row, col int) bool   { return fiveRows(col, row) }
func knightLattice(row, col int) bool { return (2*row+col)%5 < 3 }
func rowStripes(row, _ int) bool      { return row%2 == 0 }
func columnStripes(_, col int) bool   { return col%2 == 0 }

// Constructions returns valid boards made without a search, the fullest first: nested rings,
// the patterns of density 3/5, and stripes. Where a pattern breaks the rule it is repaired greedily.
// If the context ends, it returns those that it has. The rings are always among them, unless the puzzle has flaws.
func (p *Puzzle) Constructions(ctx context.Context) []*Board {
	if len(p.flaws) > 0 {
		return nil
	}
	var boards []*Board
	scores := map[*Board]int{}
	for _, holds := range []pattern{p.rings, fiveRows, fiveColumns, knightLattice, rowStripes, columnStripes} {
		c := newConstruction(p, holds)
		c.repair()
		c.fill()
		cells := string(c.cells)
		b := p.boardOf(cells)
		boards = append(boards, b)
		scores[b] = strings.Count(cells, string(Prisoner))
		if ctx.Err() != nil {
			break
		}
	}
	slices.SortStableFunc(boards, func(a, b *Board) int { return cmp.Compare(scores[b], scores[a]) })
	return boards
}

// A construction is a board on its way from a pattern to being valid.
type construction struct {
	puzzle *Puzzle
	cells  []byte
	// excess is by how many a cell's prisoner neighbours pass half of all its neighbours.
	excess []int8
}

func newConstruction(p *Puzzle, holds pattern) *construction {
	n := p.rows * p.cols
	c := &construction{puzzle: p, cells: slices.Repeat([]byte{Guard}, n), excess: make([]int8, n)}
	for row := range p.rows {
		for col := range p.cols {
			cell := row*p.cols + col
			neighbours := p.span(row, p.rows)*p.span(col, p.cols) - 1
			c.excess[cell] -= int8(neighbours / 2)
			isPrisoner := holds(row, col)
			if p.isFixed(cell) {
				isPrisoner = p.fixed[cell] == Prisoner
			}
			if isPrisoner {
				c.set(cell, Prisoner)
			}
		}
	}
	return c
}

// span returns how many of n rows, or columns, lie within one step of one of them.
func (p *Puzzle) span(line, n int) int {
	if p.torus {
		return 3
	}
	return min(line+1, n-1) - max(line-1, 0) + 1
}

// set changes a guard to a prisoner, or a prisoner to a guard.
func (c *construction) set(cell int, holds byte) {
	change := int8(1)
	if holds == Guard {
		change = -1
	}
	c.cells[cell] = holds
	var buffer [8]int
	for _, near := range c.puzzle.neighbours(&buffer, cell) {
		c.excess[near] += change
	}
}

func (c *construction) broken(cell int) bool { return c.cells[cell] == Prisoner && c.excess[cell] > 0 }

// relief is how much the removal of a prisoner lowers the excess of those that break the rule.
func (c *construction) relief(cell int) int {
	if c.cells[cell] != Prisoner || c.puzzle.isFixed(cell) {
		return 0
	}
	relief := max(0, int(c.excess[cell]))
	var buffer [8]int
	for _, near := range c.puzzle.neighbours(&buffer, cell) {
		if c.broken(near) {
			relief++
		}
	}
	return relief
}

// repair removes, wherever the rule is broken, the prisoner whose going helps most.
func (c *construction) repair() {
	var buffer [8]int
	for cell := range c.cells {
		for c.broken(cell) {
			best := cell
			for _, near := range c.puzzle.neighbours(&buffer, cell) {
				if c.relief(near) > c.relief(best) {
					best = near
				}
			}
			c.set(best, Guard)
		}
	}
}

// fill adds each prisoner that fits.
func (c *construction) fill() {
	var buffer [8]int
	atLimit := func(cell int) bool { return c.cells[cell] == Prisoner && c.excess[cell] == 0 }
	for cell, holds := range c.cells {
		isOpen := holds == Guard && !c.puzzle.isFixed(cell)
		if isOpen && c.excess[cell] <= 0 && !slices.ContainsFunc(c.puzzle.neighbours(&buffer, cell), atLimit) {
			c.set(cell, Prisoner)
		}
	}
}
