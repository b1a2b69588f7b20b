package window

import (
	"context"
	"math"
	"slices"

	"github.com/edgewise/edgewise/internal/model/prisongrid"
)

// Strips is a bound on a plane board and on every partly filled one.
//
// The windows that start in one column form a strip. Each strip is solved exactly, from the bottom
// up, under the prices that couple it to the strips beside it. The bound is the sum over strips.
type Strips struct {
	Grid  prisongrid.Grid
	Shape Shape
	// Total is the bound on the whole board, in Units.
	Total int64
	// leanings has a binary tree for each window, by its top left cell. Node 1<<n|p follows the first
	// n cells of the window holding p. It holds how much more the strip can reach with a prisoner next
	// than with a guard, or plus or minus Forbidden.
	leanings [][][]int32
}

// Leanings returns the tree of the window at row, col. A board that goes against a leaning loses that much of Total.
func (s *Strips) Leanings(row, col int) []int32 { return s.leanings[row][col] }

// Bytes returns about how much memory the strips of a board take.
func Bytes(board prisongrid.Grid, shape Shape) int64 {
	bytesPerPattern := int64(7)
	if board.HasFixed() {
		bytesPerPattern = 16 // all four quarters are tuned
	}
	return int64(board.Cells()) * bytesPerPattern << shape.Cells()
}

// A grid is the places of the windows on a board.
type grid struct {
	board prisongrid.Grid
	shape Shape
	// count is the number of windows along each axis.
	count [2]int
	legal map[limits][]uint32
}

func newGrid(board prisongrid.Grid, shape Shape) *grid {
	return &grid{
		board: board,
		shape: shape,
		count: [2]int{across: board.Cols - shape.Cols + 1, down: board.Rows - shape.Rows + 1},
		legal: map[limits][]uint32{},
	}
}

// site describes the window at row, col.
func (g *grid) site(row, col int) *site {
	// cover counts the windows over a cell, along one axis.
	cover := func(at, size, count int) int { return min(at, count-1) - max(0, at-size+1) + 1 }
	s := &site{}
	var most limits
	var fixedBits, fixedPrisoners uint32
	for cell := range g.shape.Cells() {
		r, c := row+cell/g.shape.Cols, col+cell%g.shape.Cols
		if holds, isFixed := g.board.Fixed(r*g.board.Cols + c); isFixed {
			bit := uint32(g.shape.Bit(0, cell))
			fixedBits |= bit
			fixedPrisoners |= bit * uint32(holds)
		}
		most[cell] = int8(len(g.board.Neighbours(r*g.board.Cols+c)) / 2)
		windows := cover(r, g.shape.Rows, g.count[down]) * cover(c, g.shape.Cols, g.count[across])
		s.shares[cell] = int32(Unit / windows)
	}
	if g.legal[most] == nil {
		g.legal[most] = g.shape.legal(most)
	}
	s.legal = g.legal[most]
	if fixedBits != 0 {
		differs := func(pattern uint32) bool { return pattern&fixedBits != fixedPrisoners }
		s.legal = slices.Clone(slices.DeleteFunc(slices.Clone(s.legal), differs))
	}
	return s
}

// Plane tunes the prices of a board, and solves its strips. The shape must lie within the board,
// and have sides of at least 3 where the board has. It returns nil if ctx ends first.
func Plane(ctx context.Context, board prisongrid.Grid, shape Shape, schedule Schedule, threads int) *Strips {
	g := newGrid(board, shape)
	newTuner, spread := g.quadrant, g.unfold
	if board.HasFixed() {
		newTuner, spread = g.whole, g.pad
	}
	t := newTuner()
	if !t.tune(ctx, schedule, threads) {
		return nil
	}
	var prices [][][]int32
	for _, line := range t.groups[across] {
		var row [][]int32
		for _, c := range line {
			row = append(row, c.rounded())
		}
		prices = append(prices, row)
	}
	return g.solve(ctx, spread(prices))
}

// whole returns the tuner of all windows, for a board that its fixed cells leave with no symmetry.
func (g *grid) whole() *tuner {
	t := &tuner{shape: g.shape}
	for i := range g.count[across] * g.count[down] {
		t.sites = append(t.sites, g.site(i/g.count[across], i%g.count[across]))
	}
	stride := [2]int{across: 1, down: g.count[across]}
	for a := across; a <= down; a++ {
		near, far := g.shape.near(a), g.shape.far(a)
		for l := range g.count[1-a] {
			var line []*coupling
			for i := range g.count[a] - 1 {
				at := l*stride[1-a] + i*stride[a]
				c := t.couple(a, t.end(t.sites[at], far), t.end(t.sites[at+stride[a]], near))
				c.attach(c.subtracter, -1)
				line = append(line, c)
			}
			t.groups[a] = append(t.groups[a], line)
		}
	}
	return t
}

// pad is [grid.unfold] for the prices of the whole board.
func (g *grid) pad(prices [][][]int32) func(row, col int) []int32 {
	none := make([]int32, 1<<g.shape.overlap(across).Cells())
	return func(row, col int) []int32 {
		if col < 0 || col == g.count[across]-1 {
			return none
		}
		return prices[row][col]
	}
}

// quadrant returns the tuner of the top left quarter. The board is symmetric, so the best prices
// are too, and the other quarters are its mirror images.
func (g *grid) quadrant() *tuner {
	t := &tuner{shape: g.shape}
	half := [2]int{across: (g.count[across] + 1) / 2, down: (g.count[down] + 1) / 2}
	for i := range half[across] * half[down] {
		t.sites = append(t.sites, g.site(i/half[across], i%half[across]))
	}
	stride := [2]int{across: 1, down: half[across]}
	for a := across; a <= down; a++ {
		near, far := g.shape.near(a), g.shape.far(a)
		mirroredFar := far.then(g.shape.overlap(a).mirror(a))
		for l := range half[1-a] {
			var line []*coupling
			for i := range g.count[a] / 2 {
				at := l*stride[1-a] + i*stride[a]
				before := t.sites[at]
				if i+1 == half[a] { // the next window is this one's mirror image
					line = append(line, t.couple(a, t.end(before, far), t.end(before, mirroredFar)))
					continue
				}
				after := t.sites[at+stride[a]]
				c := t.couple(a, t.end(before, far), t.end(after, near))
				c.attach(c.subtracter, -1)
				if 2*(i+1)+1 == g.count[a] { // the middle window has the same coupling on its other side
					c.gentle = true
					c.attach(t.end(after, mirroredFar), -1)
				}
				line = append(line, c)
			}
			t.groups[a] = append(t.groups[a], line)
		}
	}
	return t
}

// unfold returns the prices between the window at row, col and the one to its right, from those of the quadrant.
func (g *grid) unfold(quadrant [][][]int32) func(row, col int) []int32 {
	overlap := g.shape.overlap(across)
	flipDown := overlap.mirror(down)
	flipAcross := overlap.mirror(across)
	return func(row, col int) []int32 {
		prices := make([]int32, len(flipDown))
		if col < 0 || col == g.count[across]-1 {
			return prices
		}
		for o := range prices {
			r, c := row, col
			from := uint32(o)
			sign := int32(1)
			if r >= len(quadrant) {
				r = g.count[down] - 1 - r
				from = flipDown[from]
			}
			if c >= len(quadrant[r]) {
				c = g.count[across] - 2 - c
				from = flipAcross[from]
				sign = -1
			}
			prices[o] = sign * quadrant[r][c][from]
		}
		return prices
	}
}

// solve computes the bound from integer prices. It is sound whatever they are: a price is added to
// one strip and taken from the next, and each strip's maximum is exact.
func (g *grid) solve(ctx context.Context, price func(row, col int) []int32) *Strips {
	const impossible = math.MinInt64 / 4
	shape := g.shape
	s := &Strips{Grid: g.board, Shape: shape, leanings: make([][][]int32, g.count[down])}
	patterns := 1 << shape.Cells()
	lowerRows := 1 << shape.overlap(down).Cells()
	near, far := shape.near(across), shape.far(across)
	// reach is a tree like that of the leanings, of the most that the strip can get from this window down.
	reach := make([]int64, 2*patterns)
	below := make([]int64, lowerRows)
	for col := range g.count[across] {
		clear(below)
		for row := g.count[down] - 1; row >= 0; row-- {
			if ctx.Err() != nil {
				return nil
			}
			site := g.site(row, col)
			gains := price(row, col)
			losses := price(row, col-1)
			worths := shape.worths(site.shares)
			for p := range patterns {
				reach[patterns+p] = impossible
			}
			for _, p := range site.legal {
				worth := int64(worths.of(p) + gains[far[p]] - losses[near[p]])
				reach[patterns+int(p)] = max(impossible, worth+below[int(p)&(lowerRows-1)])
			}
			leanings := make([]int32, patterns)
			for node := patterns - 1; node > 0; node-- {
				guard, prisoner := reach[2*node], reach[2*node+1]
				reach[node] = max(guard, prisoner)
				leanings[node] = int32(min(max(prisoner-guard, -Forbidden), Forbidden))
			}
			copy(below, reach[lowerRows:])
			s.leanings[row] = append(s.leanings[row], leanings)
		}
		s.Total += reach[1]
	}
	return s
}
