package beam

import (
	"math"

	"github.com/edgewise/edgewise/instances/edge"
)

// A rank is the logarithm of how many good endings a partial board can expect, in fixed point.
type rank = int32

const nat = 1 << 10

func toRank(x float64) rank { return rank(math.Round(x * nat)) }

// A colour's tally counts its loose sides, on pieces not yet laid, and its sides that wait for a
// partner. One that overflows only spoils a rank. The stride spreads a table's rows over the cache.
const (
	loose   = 1
	waiting = 272
)

// pairings holds, by tally, the logarithm of the ways to pair up the sides of one colour. A waiting
// side pairs with a loose one, a loose side with any, and a side left single has a weight of its own.
type pairings [1 << 16]rank

func (t *pairings) fill(single float64, mostSides int) {
	mostLoose, mostWaiting := min(mostSides, waiting-1), min(mostSides, len(t)/waiting-1)
	add := func(a, b float64) float64 { return max(a, b) + math.Log1p(math.Exp(-math.Abs(a-b))) }
	alone, ways := math.Log(single), make([]float64, mostLoose+1)
	for r := 1; r <= mostLoose; r++ {
		if ways[r] = alone + ways[r-1]; r > 1 {
			ways[r] = add(ways[r], math.Log(float64(r-1))+ways[r-2])
		}
	}
	for f := range mostWaiting + 1 {
		for r := mostLoose; r >= 0; r-- {
			t[r*loose+f*waiting] = toRank(ways[r])
			if ways[r] += alone; r > 0 {
				ways[r] = add(ways[r], math.Log(float64(r))+ways[r-1])
			}
		}
	}
}

// change adds to a tally, and returns what that gains.
func (t *pairings) change(tally *uint16, by uint16) rank {
	was := *tally
	*tally = was + by
	return t[was+by] - t[was]
}

// mostExpected is the most mismatches that a rank expects the rest of a board to have.
const mostExpected = 16

// tableFor returns the pairings for a number of empty cells. The fewer mismatches are still to
// come, the less a single side weighs. It is all zero while tallies are too large for a table, and
// for signed halves, whose colour on a face depends on its turn.
func (b *Beam) tableFor(left int) *pairings {
	const cellsPerMismatch, largestTally, singleWeight = 5, 200, 1.2
	expected := min(mostExpected, 1+left/cellsPerMismatch)
	if b.commonest*left > largestTally*len(b.steps) || b.set.Rules.Signed {
		expected = 0
	}
	if b.tables[expected] == nil {
		b.tables[expected] = new(pairings)
		single := singleWeight * math.Sqrt(2*float64(expected)*math.Exp(-b.mismatch))
		if b.set.Rules.Rim == edge.Free {
			single += 2 // the rim takes single sides at no cost
		}
		if expected > 0 {
			b.tables[expected].fill(single, b.commonest)
		}
	}
	return b.tables[expected]
}

// pairingsOf sums a table over the colours of a state.
func (p *palette) pairingsOf(s state, table *pairings) (sum rank) {
	for at := p.format.tallies; at < p.format.talliesEnd; at += 2 {
		sum += table[*s.word(at)]
	}
	return sum
}
