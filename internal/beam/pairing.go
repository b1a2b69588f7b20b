package beam

import (
	"math"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/logspace"
)

// A rank is the logarithm of how many good endings a partial board can expect, in fixed point.
type rank = int32

// nat is the rank of one unit of the natural logarithm.
const nat = 1 << 10

func toRank(x float64) rank { return rank(math.Round(x * nat)) }

func toNats(r rank) float64 { return float64(r) / nat }

// A colour's tally counts its loose sides, on pieces not yet laid, and its sides that wait for a
// partner. One that overflows only spoils a rank. The stride spreads a table's rows over the cache.
const (
	loose   = 1
	waiting = 272
)

// pairings holds, by tally, the logarithm of the ways to pair up the sides of one colour. A waiting
// side pairs with a loose one, a loose side with any, and a side left single has a weight of its own.
type pairings [1 << 16]rank

func (t *pairings) fill(singleWeight float64, mostSides int) {
	mostLoose := min(mostSides, waiting-1)
	mostWaiting := min(mostSides, len(t)/waiting-1)
	single := math.Log(singleWeight)
	// ways is by loose sides. The last one stays single, or pairs with one of the others.
	ways := make([]float64, mostLoose+1)
	for n := 1; n <= mostLoose; n++ {
		ways[n] = single + ways[n-1]
		if n > 1 {
			ways[n] = logspace.Sum(ways[n], math.Log(float64(n-1))+ways[n-2])
		}
	}
	// Each round adds a waiting side, which stays single or takes one of the loose ones.
	for waitingSides := range mostWaiting + 1 {
		for n := mostLoose; n >= 0; n-- {
			t[n*loose+waitingSides*waiting] = toRank(ways[n])
			ways[n] += single
			if n > 0 {
				ways[n] = logspace.Sum(ways[n], math.Log(float64(n))+ways[n-1])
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

// sum adds up the table over the colours of a state.
func (t *pairings) sum(s state, f format) rank {
	var total rank
	for _, tally := range s.words(f.tallies, f.talliesEnd) {
		total += t[tally]
	}
	return total
}

// mostExpected is the most mismatches that a rank expects the rest of a board to have.
const mostExpected = 16

// tableFor returns the pairings for a number of empty cells. The fewer mismatches are still to
// come, the less a single side weighs. It is all zero while tallies are too large for a table, and
// for signed halves, whose colour on a face depends on its turn.
func (b *Beam) tableFor(empty int) *pairings {
	const (
		cellsPerMismatch = 5
		largestTally     = 200
	)
	expected := min(mostExpected, 1+empty/cellsPerMismatch)
	if b.palette.commonest*empty > largestTally*len(b.set.Pieces) || b.set.Rules.Signed {
		expected = 0
	}
	if b.tables[expected] == nil {
		b.tables[expected] = new(pairings)
		if expected > 0 {
			b.tables[expected].fill(b.singleWeight(expected), b.palette.commonest)
		}
	}
	return b.tables[expected]
}

// singleWeight returns the weight of a side that is left single, when so many mismatches are expected.
func (b *Beam) singleWeight(expected int) float64 {
	const scale = 1.2
	weight := scale * math.Sqrt(2*float64(expected)*math.Exp(-b.palette.mismatchPrice))
	if b.set.Rules.Rim == edge.Free {
		weight += 2 // the rim takes single sides at no cost
	}
	return weight
}
