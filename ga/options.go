package ga

import (
	"errors"
	"fmt"
	"slices"

	"github.com/edgewise/edgewise/ga/internal/evolve"
	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
	"github.com/edgewise/edgewise/search"
)

// A Variant names a heuristic. The empty Variant is the strongest one for the puzzle's family.
type Variant string

const (
	// Classic is the textbook genetic algorithm, kept as a baseline.
	Classic Variant = "classic"
	// Memetic adds a search of its own to each child.
	Memetic Variant = "memetic"
	// MOEA is NSGA-II on three measures of an edge-matching board. It returns their Pareto front.
	MOEA Variant = "moea"
	// Restarts is the beam of the memetic edge-matching GA with no population, as a control.
	Restarts Variant = "restarts"
)

var variants = []Variant{Memetic, Classic, MOEA, Restarts}

// A Fitness names what the classic GA maximises on Prisoners & Guards or on cables.
type Fitness string

const (
	// F1 is the number of prisoners.
	F1 Fitness = "f1"
	// F2 is the prisoners times the share of valid cells. A guard is always valid.
	F2 Fitness = "f2"
	// Ends is the cable ends that meet another.
	Ends Fitness = "ends"
	// Border is Ends, but a cell with an end off the board earns nothing.
	Border Fitness = "border"
)

// Params replace the classic GA's sizes and rates. What is nil or empty keeps the family's default.
type Params struct {
	// Population is the number of individuals, of which the fittest Elite live on unchanged.
	Population, Elite *int
	// Crossover is the chance that two parents are crossed.
	Crossover *float64
	// Stagnation is how many generations without progress bring a cataclysm, in which all but the
	// fittest are replaced at random. 0 means never.
	Stagnation *int
	// Generations ends the search after so many. 0 means never.
	Generations *int
	// Mutation is the chance that a bit flips. It and Fitness are not for edge matching.
	Mutation *float64
	Fitness  Fitness
}

// Options are the shared options and the choice of heuristic.
type Options struct {
	search.Options
	Variant Variant
	Params  Params
	// Evolution is for permutation puzzles.
	Evolution Evolution
}

// Check returns an error if the variant or a parameter is wrong for every puzzle.
func (o Options) Check() error {
	p := o.Params
	notChance := func(x *float64) bool { return x != nil && !(*x >= 0 && *x <= 1) }
	switch {
	case o.Variant != "" && !slices.Contains(variants, o.Variant):
		return fmt.Errorf("unknown GA %q: the variants are %s", o.Variant, text.List(variants))
	case p != Params{} && o.Variant != Classic:
		return errors.New("the GA's sizes, rates and fitness can be set only for the classic GA: add --ga classic")
	case p.Population != nil && *p.Population < 2:
		return errors.New("the population must be at least 2")
	case p.Elite != nil && *p.Elite < 0 || p.Stagnation != nil && *p.Stagnation < 0 || p.Generations != nil && *p.Generations < 0:
		return errors.New("the elite, the stagnation and the generations cannot be negative")
	case notChance(p.Crossover) || notChance(p.Mutation):
		return errors.New("crossover and mutation are chances, from 0 to 1")
	case !slices.Contains([]Fitness{"", F1, F2, Ends, Border}, p.Fitness):
		return fmt.Errorf("unknown fitness %q: want f1, f2, ends or border", p.Fitness)
	}
	return o.Evolution.check()
}

// variantFor returns the heuristic to run: the one asked for, or else the first of those offered.
func (o Options) variantFor(p puzzle.Instance, offered ...Variant) (Variant, error) {
	if err := errors.Join(o.Check(), o.Validate(p)); err != nil {
		return "", err
	}
	if p.Kind() != permutation.Kind && o.Evolution != (Evolution{}) {
		return "", errors.New("the evolution strategy's fitness, repairs and fallback apply only to permutation puzzles")
	}
	if o.Variant == "" {
		return offered[0], nil
	}
	if !slices.Contains(offered, o.Variant) {
		return "", fmt.Errorf("there is no %s GA for %s puzzles: there are %s", o.Variant, p.Kind(), text.List(offered))
	}
	return o.Variant, nil
}

// populationMemory is what the genomes of one search may take. Parents and children both count.
const populationMemory = 1 << 30

// over returns a family's defaults with the parameters that are set. The elite keeps its share of
// a population that is changed alone.
func (p Params) over(params evolve.Params, genomeBytes int) (evolve.Params, error) {
	if p.Population != nil {
		const overhead = 64
		if *p.Population > populationMemory/2/(genomeBytes+overhead) {
			return params, fmt.Errorf("a population of %d would pass the limit of %d MB", *p.Population, populationMemory>>20)
		}
		params.Population, params.Elite = *p.Population, max(1, params.Elite**p.Population/params.Population)
	}
	replace(&params.Elite, p.Elite)
	replace(&params.Crossover, p.Crossover)
	replace(&params.Stagnation, p.Stagnation)
	replace(&params.Generations, p.Generations)
	if params.Elite >= params.Population {
		return params, fmt.Errorf("an elite of %d leaves no room for children in a population of %d", params.Elite, params.Population)
	}
	return params, nil
}

func replace[T any](value, with *T) {
	if with != nil {
		*value = *with
	}
}
