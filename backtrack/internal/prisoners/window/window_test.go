package window

import (
	"context"
	"testing"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/internal/model/prisongrid"
	"github.com/edgewise/edgewise/internal/random"
	"github.com/edgewise/edgewise/internal/testkit"
)

// The bound is sound because, whatever the prices, a valid board's losses are exactly the bound
// less its prisoners, and no loss is negative.
func TestLossesAccountForAnyBoardUnderAnyPrices(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.SmallPrisoners(t, 150)
		b := filledBoard{
			grid:  prisongrid.Of(p),
			cells: prisongrid.CellsOf(rapid.SampledFrom(p.Constructions(t.Context())).Draw(t, "board")),
		}
		shape := Shape{Rows: 3, Cols: rapid.IntRange(3, 4).Draw(t, "width")}
		seed := rapid.Uint64().Draw(t, "seed")
		var rest int64
		if !b.grid.Torus && shape.Cols == 3 {
			shape.Rows = rapid.IntRange(3, 4).Draw(t, "height")
		}
		if b.grid.Torus {
			rest = b.densityLessLosses(shape, seed)
		} else {
			rest = b.stripsLessLosses(shape.Within(b.grid), seed)
		}
		if want := int64(prisongrid.Score(b.cells)) * Unit; rest != want {
			t.Fatalf("the bound less the losses is %d, want %d", rest, want)
		}
	})
}

type filledBoard struct {
	grid  prisongrid.Grid
	cells []byte
}

func (b filledBoard) pattern(shape Shape, top, left int) int {
	pattern := 0
	for i := range shape.Cells() {
		row := (top + i/shape.Cols) % b.grid.Rows
		col := (left + i%shape.Cols) % b.grid.Cols
		pattern = pattern<<1 | int(b.cells[row*b.grid.Cols+col])
	}
	return pattern
}

func (b filledBoard) densityLessLosses(shape Shape, seed uint64) int64 {
	d := Torus(context.Background(), shape, Schedule{Temperatures: 3, Sweeps: int(seed % 4), Hottest: 0.04})
	rest := d.Total(b.grid)
	for cell := range b.cells {
		rest -= int64(d.Losses[b.pattern(shape, cell/b.grid.Cols, cell%b.grid.Cols)])
	}
	return rest
}

func (b filledBoard) stripsLessLosses(shape Shape, seed uint64) int64 {
	g := newGrid(b.grid, shape)
	randomPrices := func(row, col int) []int32 {
		prices := make([]int32, 1<<shape.overlap(across).Cells())
		if col < 0 || col == g.count[across]-1 {
			return prices
		}
		rng := random.New(seed, uint64(row*1000+col))
		for o := range prices {
			prices[o] = rng.Int32N(2*Unit) - Unit
		}
		return prices
	}
	s := g.solve(context.Background(), randomPrices)
	rest := s.Total
	for w := range g.count[across] * g.count[down] {
		row, col := w/g.count[across], w%g.count[across]
		leaf := 1<<shape.Cells() | b.pattern(shape, row, col)
		newCells := shape.Cols // a lower window adds only its last row
		if row == 0 {
			newCells = shape.Cells()
		}
		for age := range newCells {
			leaning := int64(s.Leanings(row, col)[leaf>>(age+1)])
			if leaf>>age&1 == 1 {
				leaning = -leaning
			}
			rest -= max(0, leaning)
		}
	}
	return rest
}
