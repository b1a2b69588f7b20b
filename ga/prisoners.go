package ga

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/edgewise/edgewise/ga/internal/evolve"
	"github.com/edgewise/edgewise/ga/internal/islands"
	prisonersga "github.com/edgewise/edgewise/ga/internal/prisoners"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/model/prisongrid"
	"github.com/edgewise/edgewise/search"
)

// CheckPrisoners returns the error that [SolvePrisoners] would, without searching.
func CheckPrisoners(p *prisoners.Puzzle, opts Options) error {
	_, err := prisonersConfig(p, opts)
	return err
}

func prisonersConfig(p *prisoners.Puzzle, opts Options) (config, error) {
	variant, err := opts.variantFor(p, Memetic, Classic)
	if err != nil {
		return config{}, err
	}
	if opts.Params.Fitness == Ends || opts.Params.Fitness == Border {
		return config{}, errors.New("the fitness of a Prisoners & Guards board is f1 or f2")
	}
	cells := prisongrid.Of(p).Cells()
	if variant == Classic {
		defaults := evolve.Params{Population: 500, Elite: 100, Crossover: 0.7, Stagnation: 15}
		return opts.classicConfig(defaults, prisonersga.ChromosomeBytes(cells))
	}
	params := evolve.Params{
		Population: memeticPopulation(5000, cells),
		Elite:      1,
		Crossover:  0.5,
		Stagnation: 100,
		Select:     evolve.Tournament(2),
	}
	return config{variant: variant, params: params, islands: opts.islandsOf(2 * params.Population * cells)}, nil
}

// SolvePrisoners evolves boards until one reaches the bound or the budget ends. It returns the
// fullest valid board that it saw, which need not be the fittest, and at worst has guards in all open cells.
func SolvePrisoners(ctx context.Context, p *prisoners.Puzzle, opts Options) (search.Outcome, error) {
	c, err := prisonersConfig(p, opts)
	if err != nil {
		return search.Outcome{}, err
	}
	if len(p.Flaws()) > 0 {
		return search.Outcome{Unsolvable: true}, nil
	}
	r := prisonersRun{run: newRun(ctx, opts, c, opts.BoundOf(p)), puzzle: p, grid: prisongrid.Of(p)}
	defer r.stop()
	if opts.From != nil {
		r.from = prisongrid.CellsOf(opts.From)
		r.report(r.from, prisongrid.Score(r.from))
	}
	if c.variant == Classic {
		r.classic()
	} else {
		r.memetic()
	}
	return r.best.Outcome(r.bound), nil
}

type prisonersRun struct {
	*run
	puzzle *prisoners.Puzzle
	grid   prisongrid.Grid
	// from is the board to start from, or nil.
	from []byte
}

func (r *prisonersRun) report(cells []byte, score int) {
	r.offer(score, func() puzzle.Board { return r.grid.Board(cells) })
}

func (r *prisonersRun) memetic() {
	var founders [][]byte
	if r.from != nil {
		founders = append(founders, r.from)
	}
	for _, board := range r.puzzle.Constructions(r.budget) {
		cells := prisongrid.CellsOf(board)
		r.report(cells, prisongrid.Score(cells))
		founders = append(founders, cells)
	}
	valid := func(cells []byte) bool { return r.puzzle.Check(r.grid.Board(cells)).Valid }
	r.onEachIsland(r.seed(), func(place islands.Place, rng *rand.Rand) {
		species := prisonersga.NewMemetic(r.grid, r.budget, founders, r.report)
		store := islands.ByteStore(place, r.grid.Cells(), 1, valid)
		evolve.Run(r.budget, species, r.config.params, rng, store)
	})
}

func (r *prisonersRun) classic() {
	emptiest := make([]byte, r.grid.Cells())
	r.grid.Fix(emptiest)
	r.report(emptiest, prisongrid.Score(emptiest))
	mutation := valueOr(r.opts.Params.Mutation, 0.001)
	weighted := r.opts.Params.Fitness != F1
	// Parents come from those that are kept, or from all if none is.
	parents := r.config.params.Elite
	if parents == 0 {
		parents = r.config.params.Population
	}
	size := prisonersga.ChromosomeBytes(r.grid.Cells())
	r.onEachIsland(r.seed(), func(place islands.Place, rng *rand.Rand) {
		params := r.config.params
		params.Select = evolve.Roulette(parents)
		var founders []prisonersga.Chromosome
		if r.from != nil {
			founders = append(founders, prisonersga.Pack(r.from))
		}
		species := prisonersga.NewClassic(r.grid, mutation, weighted, r.report)
		store := islands.ByteStore[prisonersga.Chromosome](place, size, math.MaxUint8, nil)
		evolve.Run(r.budget, species, params, rng, store, founders...)
	})
}
