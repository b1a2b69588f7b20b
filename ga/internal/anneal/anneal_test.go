package anneal

import (
	"context"
	"testing"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/internal/budget"
	"github.com/edgewise/edgewise/internal/random"
	"github.com/edgewise/edgewise/internal/testkit"
	"github.com/edgewise/edgewise/internal/yard"
)

func TestOperatorsKeepBoardsValidAndLoseNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, rng := testkit.SmallPrisoners(t, 1200), random.New(rapid.Uint64().Draw(t, "seed"), 0)
		y, starts := yard.Of(p), p.Constructions()
		s := New(y, budget.New(context.Background(), nil), nil, nil)
		a, b := yard.CellsOf(starts[0]), yard.CellsOf(starts[4])
		before := [2]int{yard.Score(a), yard.Score(b)}
		s.Cross(a, b, rng)
		s.Mutate(b, rng)
		for i, cells := range [][]byte{a, b} {
			if report := p.Check(y.Board(cells)); !report.Valid || report.Score < before[i] {
				t.Fatalf("from %d prisoners to %+v", before[i], report)
			}
		}
	})
}
