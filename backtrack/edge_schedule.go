package backtrack

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/edgewise/edgewise/backtrack/internal/breaks"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/model/fillorder"
	"github.com/edgewise/edgewise/internal/text"
	"github.com/edgewise/edgewise/search"
)

// An Order names a way to go through the cells of a board. The empty Order takes rows, then the
// columns of the last few rows, and ends in a corner. It is the best for a score.
type Order string

// The orders. Each starts at the top left.
const (
	Rows     Order = "rows"
	Columns  Order = "columns"
	Spiral   Order = "spiral"
	Diagonal Order = "diagonal"
)

// Orders lists those that have a name.
func Orders() []Order { return []Order{Rows, Columns, Spiral, Diagonal} }

// A Schedule lets the backtracker make mismatches, so that it looks for a high score.
type Schedule struct {
	// Breaks are depths in the fill order, from 0 and with the pinned cells. A board may make one more
	// mismatch from each of them on. If it is nil, the search derives its own.
	Breaks []int
	// The fill order is Cells, or if that is nil, Order.
	Order Order
	Cells []puzzle.Cell
}

// CheckSchedule returns the error that [SolveEdgeWithBreaks] would, without searching.
func CheckSchedule(p *edge.Puzzle, schedule Schedule) error {
	_, err := schedule.fillOrder(p.Spec())
	return err
}

// fillOrder also checks the breaks.
func (s Schedule) fillOrder(spec edge.Spec) (fillorder.Order, error) {
	for _, depth := range s.Breaks {
		if depth < 0 || depth >= len(spec.Pieces) {
			return nil, fmt.Errorf("there is no depth %d for a break: they run from 0 to %d", depth, len(spec.Pieces)-1)
		}
	}
	if s.Cells != nil {
		return orderOfCells(spec, s.Cells)
	}
	switch s.Order {
	case "":
		band := fillorder.UsualBand(spec.Rows, spec.Cols)
		return fillorder.Courses(spec.Rows, spec.Cols, band)[0].Order(spec.Rows, spec.Cols), nil
	case Rows:
		return fillorder.Rows(spec.Rows, spec.Cols), nil
	case Columns:
		return fillorder.Columns(spec.Rows, spec.Cols), nil
	case Spiral:
		return fillorder.Spiral(spec.Rows, spec.Cols), nil
	case Diagonal:
		return fillorder.Diagonal(spec.Rows, spec.Cols), nil
	}
	return nil, fmt.Errorf("unknown fill order %q: the orders are %s", s.Order, text.List(Orders()))
}

func orderOfCells(spec edge.Spec, cells []puzzle.Cell) (order fillorder.Order, err error) {
	for _, cell := range cells {
		if cell.Col >= 0 && cell.Col < spec.Cols {
			order = append(order, cell.Row*spec.Cols+cell.Col)
		}
	}
	sorted := slices.Sorted(slices.Values(order))
	if len(order) != len(cells) || !slices.Equal(sorted, fillorder.Rows(spec.Rows, spec.Cols)) {
		return nil, errors.New("a fill order must have each cell of the board once")
	}
	return order, nil
}

// SolveEdgeWithBreaks returns the best full board that it finds under a schedule, or else the deepest partial one.
// It runs until it has a solution, has searched every board that keeps to the schedule, or is stopped.
func SolveEdgeWithBreaks(
	ctx context.Context, p *edge.Puzzle, schedule Schedule, opts search.Options,
) (search.Outcome, error) {
	if err := CheckKernel(opts.Kernel); err != nil {
		return search.Outcome{}, err
	}
	order, err := schedule.fillOrder(p.Spec())
	if err != nil {
		return search.Outcome{}, err
	}
	return breaks.Solve(ctx, p, order, schedule.Breaks, opts), nil
}
