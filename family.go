package edgewise

import (
	"context"
	"fmt"

	"github.com/edgewise/edgewise/encode"
	"github.com/edgewise/edgewise/instances/cables"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/orbits"
	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/search"
)

// A family joins one puzzle to the engines that serve its kind.
type family interface {
	solve(context.Context, Strategy, Options, search.Options) (search.Outcome, error)
	// count calls visit, unless it is nil, with each solution.
	count(_ context.Context, _ Strategy, _ Options, _ search.Options, visit func(puzzle.Board) error) (search.Tally, error)
	// policy plans the hybrid for a budget of 10^reach nodes.
	policy(reach float64, opts Options) policy
	// settled is the status of a board that reaches the bound.
	settled() Status
	describe(*Info)
	formula(CNFOptions) (*encode.Formula, error)
}

// A stricter family asks more of a solution than the full score. Its GA returns the best board even where flaws rule a solution out.
type stricter interface {
	solves(puzzle.Board) bool
}

func familyOf(p puzzle.Instance) (family, error) {
	switch p := p.(type) {
	case *edge.Puzzle:
		return newEdgeFamily(p), nil
	case *prisoners.Puzzle:
		return prisonersFamily{p}, nil
	case *cables.Puzzle:
		return cablesFamily{p}, nil
	case *permutation.Puzzle:
		return permutationFamily{p}, nil
	case *orbits.Puzzle:
		return orbitsFamily{p}, nil
	}
	return nil, fmt.Errorf("no solver for a puzzle of type %T", p)
}

// visitor narrows a callback for any board to one for a family's boards. It keeps nil as nil.
func visitor[B puzzle.Board](visit func(puzzle.Board) error) func(B) error {
	if visit == nil {
		return nil
	}
	return func(board B) error { return visit(board) }
}
