package beam

import (
	"math"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/logspace"
)

// Promise says, in nats, how many endings the first steps of a picture can expect, with each mismatch
// at its price. Promises in different fill orders can be compared. It returns false if one of the steps is empty.
func (b *Beam) Promise(l *Layout, picture []edge.Piece, steps int) (float64, bool) {
	if b.replay(l, picture, steps, &b.sample.states) < steps {
		return 0, false
	}
	s := b.sample.states.at(0)
	promise := toNats(b.plainRank(l, s, steps))
	if b.tableFor(len(l.steps)-steps) == b.tables[0] {
		return promise, true
	}
	// The pairings count those whose colours agree. Each way to lay the rest is one pairing of all.
	tallies := s.words(l.format.tallies, l.format.talliesEnd)
	frameColours := len(b.palette.numbers[frame])
	promise -= logAllPairings(tallies[:frameColours]) + logAllPairings(tallies[frameColours:])
	return promise + l.logWaysToLay(steps), true
}

// plainRank goes by the pairings and the mismatches alone.
func (b *Beam) plainRank(l *Layout, s state, steps int) rank {
	return b.tableFor(len(l.steps)-steps).sum(s, l.format) - b.price*rank(s.header().mismatches)
}

// logAllPairings counts the ways to pair up the sides in some tallies, whatever their colours.
func logAllPairings(tallies []uint16) float64 {
	var looseSides, waitingSides float64
	for _, tally := range tallies {
		looseSides += float64(tally % waiting)
		waitingSides += float64(tally / waiting)
	}
	loosePairs := max(0, looseSides-waitingSides) / 2
	return logspace.Factorial(looseSides) - logspace.Factorial(loosePairs) - loosePairs*math.Ln2
}

// logWaysToLay counts the ways to put the pieces that are left in the cells from step t on, fit or not.
func (l *Layout) logWaysToLay(t int) float64 {
	set := l.palette.set
	var byGreys [5]float64
	for _, st := range l.steps[t:] {
		greys := 0
		if set.Rules.Rim == edge.Framed {
			greys = set.Greys(set.Bare(st.cell))
		}
		byGreys[greys]++
	}
	ways := 0.0
	if !set.Rules.Fixed {
		ways = byGreys[0] * math.Log(4)
	}
	for _, cells := range byGreys {
		ways += logspace.Factorial(cells)
	}
	return ways
}
