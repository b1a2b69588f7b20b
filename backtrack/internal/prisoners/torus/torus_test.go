package torus

import (
	"maps"
	"testing"

	"github.com/edgewise/edgewise/backtrack/internal/prisoners/window"
	"github.com/edgewise/edgewise/internal/model/prisongrid"
	"github.com/edgewise/edgewise/search"
)

// leastShift names the class of a board under all shifts.
func leastShift(grid prisongrid.Grid, cells []byte) string {
	least := string(cells)
	shifted := make([]byte, len(cells))
	for shift := range cells {
		for cell, holds := range cells {
			row := (cell/grid.Cols + shift/grid.Cols) % grid.Rows
			col := (cell + shift) % grid.Cols
			shifted[row*grid.Cols+col] = holds
		}
		least = min(least, string(shifted))
	}
	return least
}

func TestSomeShiftOfEveryBoardIsFound(t *testing.T) {
	budget := search.NewBudget(t.Context(), nil)
	for _, shape := range []window.Shape{{Rows: 3, Cols: 3}, {Rows: 3, Cols: 4}} {
		density := window.Torus(t.Context(), shape, window.Schedule{Temperatures: 6, Sweeps: 5, Hottest: 0.04})
		for _, c := range []struct{ rows, cols, target int }{{3, 3, 3}, {4, 3, 5}, {4, 4, 8}, {5, 5, 14}, {6, 4, 13}} {
			grid := prisongrid.Grid{Rows: c.rows, Cols: c.cols, Torus: true}
			collect := func(into map[string]bool) func([]byte) bool {
				return func(cells []byte) bool {
					into[leastShift(grid, cells)] = true
					return true
				}
			}
			all, some := map[string]bool{}, map[string]bool{}
			s := New(grid, density)
			complete := s.Boards(budget, c.target, collect(all)) && s.Some(budget, c.target, collect(some))
			if !complete || len(all) == 0 || !maps.Equal(some, all) {
				t.Errorf("%+v with windows of %+v: %d classes of %d", c, shape, len(some), len(all))
			}
		}
	}
}
