package profile

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/backtrack/internal/prisoners/opening"
	"github.com/edgewise/edgewise/backtrack/internal/prisoners/window"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/internal/model/prisongrid"
	"github.com/edgewise/edgewise/internal/testkit"
	"github.com/edgewise/edgewise/search"
)

// Untuned prices prune so little that nearly every layer must be split.
func TestASearchWithNoMemoryAgreesWithTheWholeSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Must(prisoners.New(rapid.IntRange(5, 7).Draw(t, "rows"), 5, false))
		if rapid.Bool().Draw(t, "has fixed cells") {
			p = testkit.WithFixedCells(t, p)
		}
		if len(p.Flaws()) > 0 {
			t.Skip("no search is needed")
		}
		grid := prisongrid.Of(p)
		budget := search.NewBudget(t.Context(), nil)
		untuned := window.Plane(t.Context(), grid, window.Shape{Rows: 3, Cols: 3}, window.Schedule{}, 1)
		optimum := Search(budget, untuned, Query{Memory: 1 << 30}).Best
		if rapid.Bool().Draw(t, "taller windows") {
			untuned = window.Plane(t.Context(), grid, window.Shape{Rows: 4, Cols: 3}, window.Schedule{}, 1)
		}
		for target := optimum; target <= optimum+1; target++ {
			score := -1
			s := Searcher{Strips: untuned, Target: target, Admits: func(opening.Prefix) bool { return true }}
			s.Found = func(cells []byte) bool {
				if report := p.Check(grid.Board(cells)); report.Valid {
					score = report.Score
				}
				return false
			}
			step := s.NewStep()
			for left := opening.All(); left.From < left.To && score < 0; {
				left.From = step(budget, left).To
			}
			if (score == optimum) != (target == optimum) {
				t.Fatalf("a search for %d found %d, and the optimum is %d", target, score, optimum)
			}
		}
	})
}
