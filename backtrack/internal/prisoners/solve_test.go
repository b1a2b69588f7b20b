package prisoners

import (
	"testing"

	"github.com/edgewise/edgewise/backtrack/internal/prisoners/profile"
	"github.com/edgewise/edgewise/internal/model/prisongrid"
	"github.com/edgewise/edgewise/search"
)

func TestOnlyABoardThatNoSearchTakesIsRefused(t *testing.T) {
	memory := memoryShare(search.Options{})
	for grid, countable := range map[prisongrid.Grid]bool{
		{Rows: 100, Cols: profile.WidestRow}:     true,
		{Rows: 100, Cols: profile.WidestRow + 1}: false,
		{Rows: 100_000, Cols: 5}:                 false,
		{Rows: 20, Cols: 20, Torus: true}:        true,
		{Rows: 21, Cols: 20, Torus: true}:        false,
	} {
		err := checkCountable(grid, memory)
		if (err == nil) != countable {
			t.Errorf("%+v: got %v", grid, err)
		}
		if !grid.Torus && (len(planeLevelsFor(grid, memory)) > 0) != countable {
			t.Errorf("%+v: the levels disagree", grid)
		}
	}
}
