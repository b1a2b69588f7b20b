package beam

import (
	"slices"

	"github.com/edgewise/edgewise/instances/edge"
)

// expand offers the pool the children of some parents, from one of the menu's indexes.
// It returns how many there were, and how many are inside the cut.
func (b *Beam) expand(parents []uint32, mismatches int, indexes ...[]span) (offered, kept int) {
	for _, spans := range indexes {
		offered = b.kernel.list(&b.job, parents, spans, offered)
	}
	out := b.pool.room(offered)
	b.job.handicap, b.job.cut = rank(mismatches)*b.job.penalty, int32(b.pool.cut)
	kept = b.kernel.rate(&b.job, offered, out)
	b.pool.add(kept)
	return offered, kept
}

// expandInexact offers faces with a wrong side to the west or north. There are many, so it takes
// the best parents first, and stops when few of their children get inside the cut.
func (b *Beam) expandInexact(st *step, m *menu) {
	var indexes [][]span
	if st.shape.classes[edge.North] != rim {
		indexes = append(indexes, m.west)
	}
	if st.shape.classes[edge.West] != rim {
		indexes = append(indexes, m.north)
	}
	ranks := b.job.ranks
	best := slices.Max(ranks)
	// A child that mismatches gains little more on its parent than the best exact one did.
	hope := scoreOf(b.pool.best()) + nat
	if len(indexes) == 0 || !b.pool.admits(hope-b.job.penalty) {
		return
	}
	order := b.bestFirst(best)
	b.expandWhileFruitful(order, min(block/4, 1+len(order)/64), 1, indexes...)
	if len(indexes) == 2 && b.pool.admits(hope-2*b.job.penalty) {
		// This offers some faces again, under a rank that is too low, which does no harm.
		b.expandWhileFruitful(order, 1, 2, m.all)
	}
}

func (b *Beam) expandWhileFruitful(order []uint32, together, mismatches int, indexes ...[]span) {
	const leastYield = 20 // one child kept in so many
	offered, kept := 0, 0
	for parents := range slices.Chunk(order, together) {
		o, k := b.expand(parents, mismatches, indexes...)
		if offered, kept = offered+o, kept+k; offered > min(1024, b.pool.width/4) {
			if b.pool.full() && kept*leastYield < offered {
				return
			}
			offered, kept = 0, 0
		}
	}
}

// bestFirst returns the states in rough order of rank.
func (b *Beam) bestFirst(best rank) []uint32 {
	const buckets, shift = 128, 7
	var starts [buckets + 1]uint32
	for _, r := range b.job.ranks {
		starts[min(uint32(best-r)>>shift, buckets-1)+1]++
	}
	for i := range buckets {
		starts[i+1] += starts[i]
	}
	order := resized(b.order, len(b.job.ranks))
	for i, r := range b.job.ranks {
		at := &starts[min(uint32(best-r)>>shift, buckets-1)]
		order[*at] = uint32(i)
		*at++
	}
	b.order = order
	return order
}
