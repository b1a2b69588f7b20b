package beam

import "math"

// advance makes the states that the last step chose and, if asked, fills the pool with their children.
func (b *Beam) advance(t, width int, expand bool) {
	last := b.job.laid
	b.takeCensus()
	if last != nil {
		b.selectChildren()
	}
	b.pool.reset(width)
	st, earlier := &b.steps[t], b.job.pairings
	b.job.pairings = b.tableFor(len(b.steps) - t)
	var m *menu
	if expand {
		m = b.prepare(t)
	}
	first := t
	for first > 0 && b.steps[first-1].shape == nil {
		first--
	}
	var parents [block]uint32
	for from := 0; from < len(b.job.ranks); from += block {
		to := min(from+block, len(b.job.ranks))
		if last != nil {
			b.kernel.bear(&b.job, from, to)
		}
		for pinned := first; pinned < t; pinned++ {
			b.show(&b.steps[pinned], from, to)
		}
		if last != nil && earlier != b.job.pairings {
			b.rerank(earlier, from, to)
		}
		if b.enter(st, from, to); expand {
			for i := range parents[:to-from] {
				parents[i] = uint32(from + i)
			}
			b.expand(parents[:to-from], 0, m.exact)
		}
	}
	if b.job.laid = st; expand {
		b.expandInexact(st, m)
	}
}

// prepare tells the kernel of a step, and of the next one, which it looks ahead to.
func (b *Beam) prepare(t int) *menu {
	j, st := &b.job, &b.steps[t]
	m := b.menuOf(st.shape)
	j.offers, j.faces, j.tallies, j.front, j.demand = m.offers, st.shape.faces, st.shape.tallies, int32(st.front), st.demand
	room := max(block*m.longest, len(m.chosen)) + lanes
	j.batchParents, j.batchOffers = resized(j.batchParents, room), resized(j.batchOffers, room)

	j.aheadFront, j.aheadMask, j.aheadFits, j.aheadOffers = j.front, 0, b.noFits, m.offers
	if t+1 < len(b.steps) && b.steps[t+1].shape != nil {
		next := &b.steps[t+1]
		ahead := b.menuOf(next.shape)
		if worthAMenu := b.pool.width > (len(b.noFits)+len(ahead.chosen))/8; worthAMenu && next.demand != [4]hue{} {
			ahead = &b.demanding
			ahead.rebuild(b.palette, next.shape, b.alive.at(0), next.demand)
		}
		j.aheadFront, j.aheadFits, j.aheadOffers = int32(next.front), ahead.fits, ahead.offers
		switch next.front - st.front {
		case 1:
			j.aheadMask = westByte
		case -1:
			j.aheadMask = northByte
		}
	}
	// A state with no exact fit ahead can still go on by a mismatch, the more easily the more pieces are left.
	const weight, enoughFits, fitsPerPiece = 0.8, 4, 0.003
	for fits := range j.prospects {
		j.prospects[fits] = toRank(weight * math.Log(float64(min(fits, enoughFits))+fitsPerPiece*float64(len(b.steps)-t)))
	}
	return m
}

func (b *Beam) menuOf(s *shape) *menu {
	m := &b.menus[s.id]
	if m.census != b.census {
		m.census = b.census
		m.rebuild(b.palette, s, b.alive.at(0), [4]hue{})
	}
	return m
}
