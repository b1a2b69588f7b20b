package ga

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/edgewise/edgewise/ga/internal/classic"
	"github.com/edgewise/edgewise/ga/internal/evolve"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/kinds"
	"github.com/edgewise/edgewise/search"
)

// SolveEdge evolves full boards until one is a solution or the budget ends.
// It returns a full board however small the budget, unless the puzzle has flaws.
func SolveEdge(ctx context.Context, p *edge.Puzzle, opts Options) (search.Outcome, error) {
	if _, err := opts.variantFor(p, Classic); err != nil {
		return search.Outcome{}, err
	}
	if opts.Params.Mutation != nil || opts.Params.Fitness != "" {
		return search.Outcome{}, errors.New("the mutation rate and the fitness can be set only for Prisoners & Guards")
	}
	if len(p.Flaws()) > 0 {
		return search.Outcome{Unsolvable: true, Bound: max(0, p.Bound()-1)}, nil
	}
	set := kinds.Merge(p.Spec())
	cells := len(set.Pieces)
	params, err := opts.Params.over(evolve.Params{Population: 50, Elite: 1, Crossover: 0.2, Select: evolve.Tournament(4), Stagnation: 20 * cells}, 2*cells)
	if err != nil {
		return search.Outcome{}, err
	}
	r := newRun(ctx, p, opts)
	return r.islands(4*cells*params.Population, func(rng *rand.Rand) {
		var species *classic.Edge
		species = classic.NewEdge(set, func(l *classic.Layout) {
			r.offer(l.Score, func() puzzle.Board { return species.Board(l) })
		})
		founder := species.Random(rng)
		if opts.From != nil {
			founder = species.Complete(opts.From.(*edge.Board), rng)
		}
		evolve.Run(r.Budget, species, params, rng, founder)
	}), nil
}
