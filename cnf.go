package edgewise

import (
	"context"
	"io"

	"github.com/edgewise/edgewise/instances/puzzle"
)

// CNFOptions choose among a puzzle's formulas.
type CNFOptions struct {
	// AtLeast is the fewest prisoners that a model may have.
	AtLeast int
}

// WriteCNF writes a puzzle as DIMACS, with comments that name its variables.
func WriteCNF(ctx context.Context, w io.Writer, p puzzle.Instance, opts CNFOptions) error {
	f, err := familyOf(p)
	if err != nil {
		return err
	}
	formula, err := f.formula(opts)
	if err != nil {
		return err
	}
	return formula.WriteDIMACS(ctx, w)
}

// ReadModel turns another solver's answer to the formula of [WriteCNF] into a checked board.
// It calls the file name in errors.
func ReadModel(ctx context.Context, model io.Reader, name string, p puzzle.Instance, opts CNFOptions) (Result, error) {
	r, err := newRun(p, Options{Strategy: SAT})
	if err != nil {
		return Result{}, err
	}
	return r.watch(func() error {
		formula, err := r.family.formula(opts)
		if err != nil {
			return err
		}
		outcome, err := formula.ReadModel(ctx, model, name)
		if err != nil {
			return err
		}
		settled := r.record(outcome)
		r.update(func(res *Result) {
			switch {
			case outcome.Unsolvable:
				res.Status, res.Reason = Unsolvable, "the outside solver says so; edgewise has not checked its proof"
			case res.Board == nil:
				res.Reason = "the outside solver gave up"
			default:
				if res.Reason = "the outside solver's model passed the checker"; settled {
					res.Status = r.family.settled()
				}
			}
		})
		return nil
	})
}
