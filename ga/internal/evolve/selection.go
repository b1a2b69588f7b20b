package evolve

import "math/rand/v2"

// A Selection is given a generation's fitness, highest first, and returns a picker of parents.
type Selection func(fitness []float64, rng *rand.Rand) (pick func() int)

// Tournament picks the fittest of size random individuals.
func Tournament(size int) Selection {
	return func(fitness []float64, rng *rand.Rand) func() int {
		return func() int {
			winner := len(fitness)
			for range size {
				winner = min(winner, rng.IntN(len(fitness)))
			}
			return winner
		}
	}
}
