package ga

import (
	"context"
	"math/rand/v2"

	"github.com/edgewise/edgewise/ga/internal/classic"
	"github.com/edgewise/edgewise/ga/internal/evolve"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/best"
	"github.com/edgewise/edgewise/internal/kinds"
	"github.com/edgewise/edgewise/search"
)

// SolveEdge evolves full boards until one is a solution or the budget ends.
// It returns a full board however small the budget, unless the puzzle has flaws.
func SolveEdge(ctx context.Context, p *edge.Puzzle, opts Options) (search.Outcome, error) {
	if err := opts.validate(p); err != nil {
		return search.Outcome{}, err
	}
	if len(p.Flaws()) > 0 {
		return search.Outcome{Unsolvable: true, Bound: max(0, p.Bound()-1)}, nil
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	set, keeper := kinds.Merge(p.Spec()), best.New(opts.Improved)
	params := evolve.Params{Population: 50, Elite: 1, Crossover: 0.2, Select: evolve.Tournament(4), Stagnation: 20 * len(set.Pieces)}
	opts.islands(func(rng *rand.Rand) {
		var species *classic.Edge
		species = classic.NewEdge(set, func(l *classic.Layout) {
			if l.Score > keeper.Score() {
				keeper.Offer(l.Score, func() puzzle.Board { return species.Board(l) })
			}
			if l.Score == p.Bound() {
				stop()
			}
		})
		founder := species.Random(rng)
		if opts.From != nil {
			founder = species.Complete(opts.From.(*edge.Board), rng)
		}
		evolve.Run(ctx, opts.Meter, species, params, rng, founder)
	})
	return keeper.Outcome(p.Bound()), nil
}
