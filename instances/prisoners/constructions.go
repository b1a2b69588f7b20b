package prisoners

import (
	"cmp"
	"slices"
)

// A pattern says whether a cell holds a prisoner.
type pattern func(row, col int) bool

// cycle has density 3/5. Its rows are full, empty, full, alternating and alternating.
func cycle(row, col int) bool { return row%5 == 0 || row%5 == 2 || row%5 > 2 && col%2 == 0 }

func (p *Puzzle) patterns() []pattern {
	// Each ring takes a row of the cycle, so every edge gets a full row. Only the diagonals break the rule.
	rings := func(row, col int) bool {
		down, across := min(row, p.rows-1-row), min(col, p.cols-1-col)
		if down <= across {
			return cycle(down, col)
		}
		return cycle(across, row)
	}
	return []pattern{
		rings,
		cycle,
		func(row, col int) bool { return cycle(col, row) },
		func(row, col int) bool { return (2*row+col)%5 < 3 },
		func(row, _ int) bool { return row%2 == 0 },
		func(_, col int) bool { return col%2 == 0 },
	}
}

// Constructions returns valid boards made without a search, the fullest first: nested rings, the
// patterns of density 3/5, and stripes. Where a pattern breaks the rule it is repaired greedily.
func (p *Puzzle) Constructions() []*Board {
	var boards []*Board
	scores := map[*Board]int{}
	for _, holds := range p.patterns() {
		cells := slices.Repeat([]byte{Guard}, p.rows*p.cols)
		// excess is by how many a cell's prisoner neighbours pass half of all its neighbours.
		excess := make([]int8, len(cells))
		near := make([]int, 0, 8)
		for cell := range cells {
			near = p.neighbours(near[:0], cell)
			excess[cell] -= int8(len(near) / 2)
			if holds(cell/p.cols, cell%p.cols) {
				cells[cell] = Prisoner
				for _, n := range near {
					excess[n]++
				}
			}
		}
		b := &Board{Rows: p.rows, Cols: p.cols, Torus: p.torus}
		scores[b] = p.repair(cells, excess)
		for line := range slices.Chunk(cells, p.cols) {
			b.Lines = append(b.Lines, string(line))
		}
		boards = append(boards, b)
	}
	slices.SortStableFunc(boards, func(a, b *Board) int { return cmp.Compare(scores[b], scores[a]) })
	return boards
}

// repair removes, wherever the rule is broken, the prisoner whose going helps most. Then it adds
// any that fit, and returns how many there are.
func (p *Puzzle) repair(cells []byte, excess []int8) (prisoners int) {
	near := make([]int, 0, 8)
	set := func(cell int, holds byte, change int8) {
		cells[cell] = holds
		for _, n := range p.neighbours(near[:0], cell) {
			excess[n] += change
		}
	}
	over := func(cell int) bool { return cells[cell] == Prisoner && excess[cell] > 0 }
	blame := func(cell int) int {
		if cells[cell] != Prisoner {
			return 0
		}
		eased := slices.DeleteFunc(p.neighbours(near[:0], cell), func(n int) bool { return !over(n) })
		return len(eased) + max(0, int(excess[cell]))
	}
	suspects := make([]int, 0, 9)
	for cell := range cells {
		for over(cell) {
			suspects = p.neighbours(append(suspects[:0], cell), cell)
			set(slices.MaxFunc(suspects, func(a, b int) int { return blame(a) - blame(b) }), Guard, -1)
		}
	}
	atLimit := func(cell int) bool { return cells[cell] == Prisoner && excess[cell] == 0 }
	for cell := range cells {
		if cells[cell] == Guard && excess[cell] <= 0 && !slices.ContainsFunc(p.neighbours(near[:0], cell), atLimit) {
			set(cell, Prisoner, 1)
		}
		if cells[cell] == Prisoner {
			prisoners++
		}
	}
	return prisoners
}
