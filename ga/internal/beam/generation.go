package beam

import (
	"slices"

	"github.com/edgewise/edgewise/instances/edge"
)

// block is how many states are made and expanded together, while they are in the cache.
const block = 64

// selectChildren turns the pool's best children into the next generation, whose states are yet to be made.
func (b *Beam) selectChildren() {
	b.pool.trim()
	j, n := &b.job, b.pool.size
	j.states, j.parents = j.parents, j.states
	j.states.resize(b.format.size, max(n, b.widest))
	j.ranks, j.links = resized(j.ranks, max(n, b.widest))[:n], b.ancestry.extend(n)
	links, ranks, parents, tags := j.links[:n], j.ranks, b.pool.parents[:n], b.pool.tags[:n]
	best, kinds := slices.Max(b.pool.ranks[:n]), j.laid.shape.kinds
	for i, r := range b.pool.ranks[:n] {
		links[i], ranks[i] = link{parents[i], tags[i].face, kinds[tags[i].face]}, r-best
	}
}

// show puts the sides of a pinned cell on the front of some states.
func (b *Beam) show(pinned *step, from, to int) {
	for i := from; i < to; i++ {
		s := b.job.states.at(i)
		*s.byte(pinned.front), *s.byte(pinned.front + 1) = pinned.pin[edge.South], pinned.pin[edge.East]
	}
}

// rerank moves some states from an earlier table of pairings to the present one.
func (b *Beam) rerank(earlier *pairings, from, to int) {
	change := func(s state) rank { return b.pairingsOf(s, b.job.pairings) - b.pairingsOf(s, earlier) }
	if from == 0 {
		b.drift = change(b.job.states.at(0))
	}
	for i := from; i < to; i++ {
		b.job.ranks[i] += change(b.job.states.at(i)) - b.drift
	}
}

// enter settles the sides that wait at a step's cell, whatever is laid there.
func (b *Beam) enter(st *step, from, to int) {
	const settled = 1<<16 - waiting
	states, table, ranks := b.job.states, b.job.pairings, b.job.ranks[from:to]
	for side, at := range [4]int{edge.West: st.front, edge.North: st.front + 1} {
		tallies := st.shape.tallies[side]
		if at != 0 && st.shape.classes[side] != rim {
			for i := range ranks {
				s := states.at(from + i)
				ranks[i] += table.change(s.tally(tallies, *s.byte(at)), settled)
			}
		} else if st.demand[side] != 0 {
			for i := range ranks {
				ranks[i] += table.change(states.at(from+i).tally(tallies, st.demand[side]), settled)
			}
		}
	}
}

// takeCensus notes which kinds any state has left, when the states made since the last time have paid
// for new menus. States share most of their ancestry, so late in a board most kinds are gone.
func (b *Beam) takeCensus() {
	n := len(b.job.ranks)
	if b.sinceCensus += n; b.sinceCensus < max(8*n, 16*(len(b.set.Kinds)+b.hues*b.hues)) {
		return
	}
	b.census, b.sinceCensus = b.census+1, 0
	alive := b.alive.at(0)
	clear(b.alive.bytes(0))
	for i := range n {
		for s, at := b.job.states.at(i), 0; at < b.format.tallies; at += 8 {
			*alive.bits(at) |= *s.bits(at)
		}
	}
}
