package beam

import (
	"math"
	"slices"
)

// lowestRank is below any other, and leaves room to subtract a gain from it.
const lowestRank = math.MinInt32 / 4

// A sample is evenly spaced states of a generation.
type sample struct {
	states generation
	// offsets has that of each state. Once they are sorted they are best first, and ranks runs in step.
	offsets []uint32
	ranks   []rank
	sorted  bool
	// entered counts the offsets whose states have entered the step.
	entered int
	// best is the highest rank.
	best rank
	// order is scratch space for sorting.
	order []int64
}

func (s *sample) draw(from *generation) {
	const (
		least = 96
		most  = 1024
		share = 32
	)
	n := min(from.n, max(least, min(from.n/share, most)))
	s.states.reset(from.size)
	s.states.reserve(n)
	s.offsets = s.offsets[:0]
	s.sorted = false
	s.entered = 0
	s.best = lowestRank
	for i := range n {
		one := from.at(i * from.n / n)
		s.states.add(one)
		s.offsets = append(s.offsets, uint32(i*from.size))
		s.best = max(s.best, one.header().rank)
	}
}

func (s *sample) sortByRank() {
	if s.sorted {
		return
	}
	s.sorted = true
	s.order = s.order[:0]
	for i, offset := range s.offsets {
		s.order = append(s.order, -int64(s.states.at(i).header().rank)<<32|int64(offset))
	}
	slices.Sort(s.order)
	s.ranks = s.ranks[:0]
	for i, both := range s.order {
		s.offsets[i] = uint32(both)
		s.ranks = append(s.ranks, -rank(both>>32))
	}
}

// chooseCut returns one that about so many children of a generation pass. It goes by a sample of the parents,
// so that the children can then be made in one pass, with no sorting.
func (b *Beam) chooseCut(s *stage, parents *generation, width, mostMismatches int) cut {
	const unsampledLead = 5 // how far the best parent may be ahead of the sample's, in nats of choice
	b.sample.draw(parents)
	b.aim(s, parents.size)
	b.job.first = b.sample.states.at(0)
	wanted := max(1, int(math.Round(float64(width)*float64(b.sample.states.n)/float64(parents.n))))
	b.histogram.reset(wanted, spread(width, s.guide.pressure))

	var c cut
	bestExact := b.offer(s, b.sample.offsets, 0)
	if bestExact > lowestRank {
		c.luck[0] = bestExact - b.sample.best
	}
	for mismatches := 1; mismatches <= min(mostMismatches, len(s.shape.knownSides)); mismatches++ {
		luck := c.luck[mismatches-1] - b.price
		shortfall := b.histogram.cut() - (b.sample.best + luck)
		if shortfall > toRank(unsampledLead/s.guide.pressure) {
			break
		}
		if shortfall < nat {
			luck = b.offerMismatches(s, mismatches, luck)
		}
		c.luck[mismatches] = luck
		c.mostMismatches = mismatches
	}
	c.merit = b.histogram.cut()
	if bestExact < c.merit && b.sample.entered > 0 {
		// The beam could die unless all the parents that the sample tried are tried again.
		for mismatches := range c.luck {
			c.luck[mismatches] = max(c.luck[mismatches], c.merit-b.sample.ranks[b.sample.entered-1])
		}
	}
	return c
}

// spread returns how far behind the best a child of a beam may be, however much room there is.
func spread(width int, pressure float64) rank {
	return toRank(3 + (2+math.Log(float64(width)))/pressure)
}

// offer tells the histogram of the children that make so many mismatches, and returns the best merit.
func (b *Beam) offer(s *stage, parents []uint32, mismatches int) rank {
	best := rank(lowestRank)
	b.listChildren(s, parents, mismatches, func(n int) {
		j := &b.job
		switch {
		case n == 0:
			return
		case mismatches == 0 && s.hopes != nil:
			for i, c := range j.picks[:n] {
				j.merits[i] = j.first.after(j.parents[i]).header().rank + s.hopes[c.face]
			}
		default:
			b.kernel.rate(j, n)
		}
		best = max(best, b.histogram.add(j.merits[:n]))
	})
	return best
}

// offerMismatches measures a luck on the best few of the sample, and goes on down the ranks while that gives hope.
// It returns the luck, or the guess that it was given if those few have no such children.
func (b *Beam) offerMismatches(s *stage, mismatches int, luck rank) rank {
	const (
		probes   = 4
		together = 4
		margin   = 9 * nat / 10 // some parents are luckier than the mean
	)
	parents := &b.sample
	parents.sortByRank()
	offer := func(from, to int) rank {
		if parents.entered < to {
			b.enter(s, parents.offsets[parents.entered:to])
			parents.entered = to
		}
		return b.offer(s, parents.offsets[from:to], mismatches)
	}
	var gains, measured rank
	tried := min(probes, 1+parents.states.n/16)
	for i := range tried {
		if best := offer(i, i+1); best > lowestRank {
			gains += best - parents.ranks[i]
			measured++
		}
	}
	if measured > 0 {
		luck = gains/measured + margin
	}
	for tried < parents.states.n && parents.ranks[tried]+luck >= b.histogram.cut() {
		end := min(tried+together, parents.states.n)
		offer(tried, end)
		tried = end
	}
	return luck
}

const (
	bins     = 4096
	binShift = 3
	// headroom is how far a merit may pass the best of the first batch and still be told from its betters.
	headroom = 8 * nat
)

// A histogram finds the merit that so many children reach.
type histogram struct {
	counts [bins]int32
	wanted int
	spread rank
	// top is the highest merit of the first bin, and best the highest that was added.
	top, best rank
	// last is the last bin that is needed, and within counts the children up to it.
	last, within int
}

func (h *histogram) reset(wanted int, spread rank) {
	*h = histogram{wanted: wanted, spread: spread, best: lowestRank, last: bins - 1}
}

// add takes some merits, and returns the best of them.
func (h *histogram) add(merits []rank) rank {
	best := slices.Max(merits)
	if h.best == lowestRank {
		h.top = best + headroom
	}
	h.best = max(h.best, best)
	for _, merit := range merits {
		bin := int(min(max(0, (h.top-merit)>>binShift), bins-1))
		h.counts[bin]++
		h.within += oneIf(bin <= h.last)
	}
	for h.within-int(h.counts[h.last]) >= h.wanted {
		h.within -= int(h.counts[h.last])
		h.last--
	}
	return best
}

// cut returns the least merit that is wanted.
func (h *histogram) cut() rank {
	if h.best == lowestRank {
		return lowestRank
	}
	return max(h.top-rank(h.last+1)<<binShift+1, h.best-h.spread)
}
