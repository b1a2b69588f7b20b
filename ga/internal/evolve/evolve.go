// Package evolve is the generational loop of a genetic algorithm, for any family of puzzles.
package evolve

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/edgewise/edgewise/search"
)

// A Species is the operators for genomes of type G, which they change in place.
// Each thread has its own, so it may keep scratch space.
type Species[G any] interface {
	// Random returns a new genome.
	Random(rng *rand.Rand) G
	Copy(to, from G)
	// Cross turns copies of two parents into their two children.
	Cross(a, b G, rng *rand.Rand)
	Mutate(g G, rng *rand.Rand)
	// Fitness is never negative, and higher is better. It is called once for each new individual,
	// which is also the time to report a record.
	Fitness(g G) float64
}

// Params are the sizes and rates of the loop.
type Params struct {
	Population int
	// Elite is how many of the fittest live on unchanged. It must be less than Population.
	Elite int
	// Crossover is the chance that two parents are crossed.
	Crossover float64
	// Stagnation is how many generations without a fitter individual bring a restart, in which all
	// but the fittest are replaced at random. 0 means never.
	Stagnation int
	Select     Selection
}

type individual[G any] struct {
	genome  G
	fitness float64
}

// Run evolves one population until ctx ends or the meter, charged a node for each individual,
// runs out. The founders join the first generation.
func Run[G any](ctx context.Context, meter *search.Meter, species Species[G], params Params, rng *rand.Rand, founders ...G) {
	l := loop[G]{ctx: ctx, meter: meter, species: species, Params: params, rng: rng}
	defer func() { meter.Refund(l.credit) }()
	for _, g := range founders {
		l.living = append(l.living, individual[G]{g, species.Fitness(g)})
	}
	best, stale := -1.0, 0
	for alive := l.fill(); alive; {
		slices.SortStableFunc(l.living, func(a, b individual[G]) int { return cmp.Compare(b.fitness, a.fitness) })
		if stale++; l.living[0].fitness > best {
			best, stale = l.living[0].fitness, 0
		}
		if l.Stagnation > 0 && stale >= l.Stagnation {
			l.living, stale = l.living[:1], 0
			alive = l.fill()
		} else {
			alive = l.breed()
		}
	}
}

type loop[G any] struct {
	Params
	ctx     context.Context
	meter   *search.Meter
	species Species[G]
	rng     *rand.Rand
	// credit is the nodes booked and not yet spent.
	credit int
	// living is sorted, the fittest first. The genomes of young are reused for each generation.
	living, young []individual[G]
	fitness       []float64
}

// pay charges one individual, and reports whether the budget allows it.
func (l *loop[G]) pay() bool {
	if l.credit == 0 {
		l.credit = l.meter.Take(l.Population)
	}
	if l.credit == 0 || l.ctx.Err() != nil {
		return false
	}
	l.credit--
	return true
}

func (l *loop[G]) fill() bool {
	for len(l.living) < l.Population {
		if !l.pay() {
			return false
		}
		g := l.species.Random(l.rng)
		l.living = append(l.living, individual[G]{g, l.species.Fitness(g)})
	}
	return true
}

// breed replaces all but the elite with children.
func (l *loop[G]) breed() bool {
	l.fitness = l.fitness[:0]
	for _, one := range l.living {
		l.fitness = append(l.fitness, one.fitness)
	}
	pick := l.Select(l.fitness, l.rng)
	births := l.Population - l.Elite
	for i := 0; i < births; i += 2 {
		for len(l.young) < i+2 {
			l.young = append(l.young, individual[G]{genome: l.species.Random(l.rng)})
		}
		twins := l.young[i : i+2]
		for _, child := range twins {
			l.species.Copy(child.genome, l.living[pick()].genome)
		}
		if l.rng.Float64() < l.Crossover {
			l.species.Cross(twins[0].genome, twins[1].genome, l.rng)
		}
		for j := range min(2, births-i) {
			if !l.pay() {
				return false
			}
			l.species.Mutate(twins[j].genome, l.rng)
			twins[j].fitness = l.species.Fitness(twins[j].genome)
		}
	}
	// Children go first, so that among equals the stable sort lets the population drift.
	for i := range births {
		l.young[i], l.living[l.Elite+i] = l.living[l.Elite+i], l.young[i]
	}
	slices.Reverse(l.living)
	return true
}
