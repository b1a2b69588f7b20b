package ga

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"

	"github.com/edgewise/edgewise/ga/internal/beam"
	"github.com/edgewise/edgewise/ga/internal/classic"
	"github.com/edgewise/edgewise/ga/internal/evolve"
	"github.com/edgewise/edgewise/ga/internal/nsga"
	"github.com/edgewise/edgewise/ga/internal/regrow"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/kinds"
	"github.com/edgewise/edgewise/internal/random"
	"github.com/edgewise/edgewise/search"
)

// SolveEdge evolves full boards until one is a solution or the budget ends.
// It returns a full board however small the budget, unless the puzzle has flaws.
func SolveEdge(ctx context.Context, p *edge.Puzzle, opts Options) (search.Outcome, error) {
	variant, err := opts.variantFor(p, Memetic, Classic, MOEA, Restarts)
	if err != nil {
		return search.Outcome{}, err
	}
	if opts.Params.Mutation != nil || opts.Params.Fitness != "" {
		return search.Outcome{}, errors.New("the mutation rate and the fitness can be set only for Prisoners & Guards")
	}
	if len(p.Flaws()) > 0 {
		return search.Outcome{Unsolvable: true, Bound: max(0, p.Bound()-1)}, nil
	}
	r := edgeRun{newRun(ctx, p, opts), kinds.Merge(p.Spec())}
	defer r.stop()
	switch variant {
	case Classic:
		return r.classic()
	case MOEA:
		return r.moea(), nil
	case Restarts:
		return r.beams((*regrow.World).Restart), nil
	default:
		return r.beams((*regrow.World).Evolve), nil
	}
}

type edgeRun struct {
	*run
	set *kinds.Set
}

// layouts returns the classic operators, and the board to start from with its empty cells filled, or a random one.
func (r edgeRun) layouts(rng *rand.Rand) (species *classic.Edge, founder *classic.Layout) {
	species = classic.NewEdge(r.set, func(l *classic.Layout) {
		r.offer(l.Score, func() puzzle.Board { return species.Board(l) })
	})
	if r.opts.From != nil {
		return species, species.Complete(r.opts.From.(*edge.Board), rng)
	}
	return species, species.Random(rng)
}

func (r edgeRun) classic() (search.Outcome, error) {
	cells := len(r.set.Pieces)
	params, err := r.opts.Params.over(evolve.Params{Population: 50, Elite: 1, Crossover: 0.2, Select: evolve.Tournament(4), Stagnation: 20 * cells}, 2*cells)
	if err != nil {
		return search.Outcome{}, err
	}
	return r.islands(4*cells*params.Population, func(rng *rand.Rand) {
		species, founder := r.layouts(rng)
		evolve.Run(r.Budget, species, params, rng, founder)
	}), nil
}

func (r edgeRun) moea() search.Outcome {
	const population, crossover = 20, 0.1
	var mu sync.Mutex
	var members []nsga.Member[puzzle.Board]
	outcome := r.islands(4*len(r.set.Pieces)*population, func(rng *rand.Rand) {
		species, founder := r.layouts(rng)
		front := nsga.Front(nsga.Run(r.Budget, species, population, crossover, rng, founder))
		mu.Lock()
		defer mu.Unlock()
		for _, m := range front {
			members = append(members, nsga.Member[puzzle.Board]{Genome: species.Board(m.Genome), Point: m.Point})
		}
	})
	for _, m := range nsga.Front(members) {
		outcome.Front = append(outcome.Front, search.Tradeoff{Score: m.Point[0], Matched: puzzle.Matched{Regions: m.Point[1], Pieces: m.Point[2]}, Board: m.Genome})
	}
	outcome.Board = outcome.Front[0].Board
	return outcome
}

func (r edgeRun) beams(island func(*regrow.World, *rand.Rand)) search.Outcome {
	world := &regrow.World{Set: r.set, Budget: r.Budget, Islands: r.opts.Workers(), Report: func(b *beam.Board) {
		r.offer(b.Score, func() puzzle.Board { return r.set.Board(b.Picture) })
	}}
	if from, ok := r.opts.From.(*edge.Board); ok {
		species, filled := r.layouts(random.New(r.opts.Seed, 0))
		r.offer(filled.Score, func() puzzle.Board { return species.Board(filled) })
		world.Founder = kinds.Picture(from)
	}
	return r.islands(1, func(rng *rand.Rand) { island(world, rng) })
}
