package edge

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/edgewise/edgewise/backtrack/internal/index"
)

// A staircase is the cells that an order has filled, each after its west and north neighbours.
type staircase struct {
	// outline has a bit for each stretch of its edge, from the top right of the view: 1 goes down, and 0 left.
	outline uint64
	filling filling
	// nodes is the least size of a tree that gets this far. That tree came from before, by a cell of this row.
	nodes  float64
	row    int
	before *staircase
}

const (
	// mostOutline is the most rows and columns together. Larger stairs could leave too many colours open for a kernel.
	mostOutline = 40
	// leftThenDown is two bits of an outline that go round a cell which can be filled next, the first in the low bit.
	leftThenDown = 0b10
)

// bestStairs returns the order whose tree the formula makes smallest. The boards that fill a staircase are as many
// in any order, so that is a shortest path. It keeps only the width best staircases of each size.
func (f *formula) bestStairs(ctx context.Context, view index.View, width int) (index.Order, error) {
	rows, cols := view.Size(f.set.Rows, f.set.Cols)
	level := []*staircase{{outline: (1<<rows - 1) << cols}}
	for range rows * cols {
		if err := ctx.Err(); err != nil {
			return index.Order{}, err
		}
		level = f.extend(view, level)
		if len(level) > width {
			slices.SortStableFunc(level, func(a, b *staircase) int { return cmp.Compare(a.nodes, b.nodes) })
			level = level[:width]
		}
	}
	var filledRows []int
	for s := level[0]; s.before != nil; s = s.before {
		filledRows = append(filledRows, s.row)
	}
	slices.Reverse(filledRows)
	order, _ := index.Stairs(filledRows, rows, cols)
	return order, nil
}

// extend returns the staircases that have one more cell than those given.
func (f *formula) extend(view index.View, level []*staircase) (larger []*staircase) {
	rows, cols := view.Size(f.set.Rows, f.set.Cols)
	byOutline := map[uint64]*staircase{}
	for _, s := range level {
		row := 0
		for bit := 1; bit < rows+cols; bit++ {
			turn := s.outline >> (bit - 1) & 3
			row += int(turn & 1)
			if turn != leftThenDown {
				continue
			}
			outline := s.outline ^ 3<<(bit-1)
			col := cols - (bit - row)
			cell := row*cols + col
			next := byOutline[outline]
			if next == nil {
				next = &staircase{outline: outline, filling: f.fill(s.filling, view, cell)}
				byOutline[outline] = next
				larger = append(larger, next)
			}
			nodes := s.nodes
			if !f.isPinned(view, cell) {
				nodes += math.Exp(next.filling.lnBoards)
			}
			if next.before == nil || nodes < next.nodes {
				next.nodes = nodes
				next.row = row
				next.before = s
			}
		}
	}
	return larger
}
