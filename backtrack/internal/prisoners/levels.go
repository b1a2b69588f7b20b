package prisoners

import (
	"cmp"
	"fmt"

	"github.com/edgewise/edgewise/backtrack/internal/prisoners/profile"
	"github.com/edgewise/edgewise/backtrack/internal/prisoners/window"
	"github.com/edgewise/edgewise/internal/model/prisongrid"
	"github.com/edgewise/edgewise/search"
)

// A level is one strength of the window bound. Each costs about ten times the one before.
type level struct {
	shape    window.Shape
	schedule window.Schedule
	// beam is the width of the search for a good board on a plane.
	beam int
	// effort is the nodes, for each cell, that a proof may take before the next level is cheaper.
	// The last level that a board can use has no such limit.
	effort uint64
	// boundsOnly marks a level whose tables would be too large to search with.
	boundsOnly bool
}

var planeLevels = []level{
	{
		shape:    window.Shape{Rows: 3, Cols: 3},
		schedule: window.Schedule{Temperatures: 8, Sweeps: 10, Hottest: 0.01},
		beam:     300,
		effort:   1200,
	},
	{
		shape:    window.Shape{Rows: 3, Cols: 4},
		schedule: window.Schedule{Temperatures: 8, Sweeps: 13, Hottest: 0.005},
		beam:     3000,
		effort:   20_000,
	},
	{
		shape:    window.Shape{Rows: 3, Cols: 5},
		schedule: window.Schedule{Temperatures: 9, Sweeps: 14, Hottest: 0.005},
		beam:     10_000,
		effort:   300_000,
	},
	{
		shape:    window.Shape{Rows: 3, Cols: 6},
		schedule: window.Schedule{Temperatures: 9, Sweeps: 16, Hottest: 0.005},
		beam:     30_000,
	},
}

var torusSchedule = window.Schedule{Temperatures: 14, Sweeps: 20, Hottest: 0.04}

var torusLevels = []level{
	{shape: window.Shape{Rows: 3, Cols: 3}, schedule: torusSchedule, effort: 30_000},
	{shape: window.Shape{Rows: 3, Cols: 5}, schedule: torusSchedule, effort: 500_000},
	{shape: window.Shape{Rows: 4, Cols: 5}, schedule: torusSchedule, boundsOnly: true},
}

// memoryShare returns the bytes that the tables may take, and as many are for the states. A third share is
// room for the garbage collector.
func memoryShare(opts search.Options) int64 {
	const usualMemory = 1800 << 20
	return int64(cmp.Or(opts.Memory, usualMemory)) / 3
}

// largestTorus is the most cells at which the search of a torus has any hope.
const largestTorus = 400

// scanOf returns the board as it is searched: transposed, if that makes its rows shorter.
func scanOf(board prisongrid.Grid) prisongrid.Grid {
	if board.Cols > board.Rows {
		return board.Transposed()
	}
	return board
}

// planeLevelsFor returns the levels that the profile search can use on a scan.
func planeLevelsFor(scan prisongrid.Grid, tableMemory int64) []level {
	if scan.Torus {
		return nil
	}
	var usable []level
	for _, l := range planeLevels {
		l.shape = l.shape.Within(scan)
		if profile.Fits(scan, l.shape) && window.Bytes(scan, l.shape) <= tableMemory {
			usable = append(usable, l)
		}
	}
	return usable
}

// checkCountable returns an error, with the limit, if no exact search can take a scan.
func checkCountable(scan prisongrid.Grid, tableMemory int64) error {
	const tooLarge = "the board is too large to count"
	weakest := planeLevels[0].shape.Within(scan)
	switch {
	case scan.Torus && scan.Cells() > largestTorus:
		return fmt.Errorf("%s: a torus may have at most %d cells", tooLarge, largestTorus)
	case scan.Torus:
		return nil
	case !profile.Fits(scan, weakest):
		return fmt.Errorf("%s: its shorter side may have at most %d cells", tooLarge, profile.WidestRow)
	case window.Bytes(scan, weakest) > tableMemory:
		return fmt.Errorf("%s: its tables would take more than %d MB, a third of the memory", tooLarge, tableMemory>>20)
	}
	return nil
}
