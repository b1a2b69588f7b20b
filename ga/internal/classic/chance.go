package classic

import (
	"iter"
	"math"
	"math/rand/v2"
)

// chosen yields each number below n by chance. It draws the gaps between them, not a number for each.
func chosen(n int, chance float64, rng *rand.Rand) iter.Seq[int] {
	return func(yield func(int) bool) {
		if chance == 0 {
			return
		}
		gap := func() float64 { return math.Floor(rng.ExpFloat64() / -math.Log1p(-chance)) }
		for at := gap(); at < float64(n) && yield(int(at)); {
			at += 1 + gap()
		}
	}
}
