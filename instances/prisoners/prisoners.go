// Package prisoners holds Prisoners & Guards: its rules, checker, board files and constructions.
//
// Every cell holds a prisoner or a guard. Among its king-move neighbours, a prisoner needs at
// least as many guards as prisoners. The score of a board is its number of prisoners.
package prisoners

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

// Kind is the name of this family.
const Kind puzzle.Kind = "prisoners"

const maxCells = 4_000_000

// A Puzzle is the shape of a board, with any cells that are fixed.
type Puzzle struct {
	rows, cols int
	torus      bool
	// fixed is empty, or has a byte for each cell. See [Puzzle.Fixed].
	fixed string
	flaws []string
}

// New makes a puzzle of at most 4,000,000 cells. The edges of a torus wrap, and its sides are at least 3.
func New(rows, cols int, torus bool) (*Puzzle, error) {
	switch {
	case rows < 1 || cols < 1:
		return nil, fmt.Errorf("a board cannot be %dx%d: it needs at least one row and one column", rows, cols)
	case torus && min(rows, cols) < 3:
		return nil, fmt.Errorf("a torus cannot be %dx%d: with a side under 3, a cell would meet one neighbour twice",
			rows, cols)
	case rows > maxCells/cols:
		return nil, fmt.Errorf("a %dx%d board is past the limit of %d cells", rows, cols, maxCells)
	}
	return &Puzzle{rows: rows, cols: cols, torus: torus}, nil
}

// Size returns the numbers of rows and columns.
func (p *Puzzle) Size() (rows, cols int) { return p.rows, p.cols }

// Torus reports whether the edges wrap.
func (p *Puzzle) Torus() bool { return p.torus }

// Kind returns [Kind].
func (*Puzzle) Kind() puzzle.Kind { return Kind }

// Flaws names the fixed prisoners who break the rule even if every open cell holds a guard.
func (p *Puzzle) Flaws() []string { return slices.Clone(p.flaws) }

// Notes returns nothing: a name leaves nothing to assume.
func (*Puzzle) Notes() []string { return nil }

func (p *Puzzle) String() string {
	s := fmt.Sprintf("Prisoners & Guards, %dx%d", p.rows, p.cols)
	if p.torus {
		s += " torus"
	}
	if p.fixed != "" {
		s += ", with " + text.Count(countCells(p.fixed), "fixed cell")
	}
	return s
}

// Bound is the counting bound, about two thirds of the cells. A prisoner with d neighbours needs
// half of d as guards, rounded up, and a guard with d neighbours serves at most d prisoners. So the
// prisoners' d plus half d cannot pass the sum of all d, and most fit if those with least d go first.
func (p *Puzzle) Bound() int {
	var cellsWith [9]int
	room := 0
	for height, rows := range p.linesBySpan(p.rows) {
		for width, cols := range p.linesBySpan(p.cols) {
			if rows*cols == 0 {
				continue
			}
			neighbours := height*width - 1
			cellsWith[neighbours] += rows * cols
			room += rows * cols * neighbours
		}
	}
	bound := cellsWith[0]
	for d := 1; d < len(cellsWith); d++ {
		cost := d + (d+1)/2
		fit := min(cellsWith[d], room/cost)
		bound += fit
		room -= fit * cost
	}
	return min(bound, p.rows*p.cols-strings.Count(p.fixed, string(Guard)))
}

// linesBySpan counts n rows, or columns, by how many lie within one step of them.
func (p *Puzzle) linesBySpan(n int) [4]int {
	switch {
	case p.torus:
		return [4]int{3: n}
	case n == 1:
		return [4]int{1: 1}
	}
	return [4]int{2: 2, 3: n - 2}
}

// neighbours returns the cells one king move from a cell, in a buffer.
func (p *Puzzle) neighbours(buffer *[8]int, cell int) []int {
	row := int(uint32(cell) / uint32(p.cols)) // 32 bits are much quicker on some processors
	col := cell - row*p.cols
	if row > 0 && row < p.rows-1 && col > 0 && col < p.cols-1 {
		above := cell - p.cols
		below := cell + p.cols
		*buffer = [8]int{above - 1, above, above + 1, cell - 1, cell + 1, below - 1, below, below + 1}
		return buffer[:]
	}
	return p.borderNeighbours(buffer[:0], row, col)
}

func (p *Puzzle) borderNeighbours(near []int, row, col int) []int {
	for r := row - 1; r <= row+1; r++ {
		for c := col - 1; c <= col+1; c++ {
			switch {
			case r == row && c == col:
			case r >= 0 && r < p.rows && c >= 0 && c < p.cols:
				near = append(near, r*p.cols+c)
			case p.torus:
				near = append(near, (r+p.rows)%p.rows*p.cols+(c+p.cols)%p.cols)
			}
		}
	}
	return near
}

// Digest covers the size, the wrapping and the fixed cells. Checkpoints hold it, so this form may never change.
func (p *Puzzle) Digest() string {
	return puzzle.Digest(fmt.Sprintf("prisoners %d %d %t%s", p.rows, p.cols, p.torus, p.fixed))
}
