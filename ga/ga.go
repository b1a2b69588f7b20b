// Package ga is the evolutionary search. It finds good boards where an exact search is out of
// reach, and proves nothing. Each thread evolves a population of its own.
package ga

import (
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/random"
	"github.com/edgewise/edgewise/search"
)

// A Variant names a heuristic. The empty Variant is the strongest one for the puzzle's family.
type Variant string

// Classic is the textbook genetic algorithm, kept as a baseline.
const Classic Variant = "classic"

// Validate returns an error if the variant is unknown.
func (v Variant) Validate() error {
	if v != "" && v != Classic {
		return fmt.Errorf("unknown GA %q: the only one is %s", v, Classic)
	}
	return nil
}

// Options are the shared options and the choice of heuristic.
type Options struct {
	search.Options
	Variant Variant
	// From is a valid board to start from, which may be partial. The outcome is never worse.
	From puzzle.Board
}

func (o Options) validate(p puzzle.Instance) error {
	if o.From != nil {
		if report := p.Check(o.From); !report.Valid {
			return fmt.Errorf("the board to start from is not valid: %s", report.Faults[0])
		}
	}
	return o.Variant.Validate()
}

// islands runs one population on each thread, and returns when all have ended.
func (o Options) islands(run func(rng *rand.Rand)) {
	var threads sync.WaitGroup
	for thread := range o.Workers() {
		threads.Go(func() { run(random.New(o.Seed, uint64(thread))) })
	}
	threads.Wait()
}
