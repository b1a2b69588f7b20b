package beam

import "github.com/edgewise/edgewise/instances/edge"

// lanes is how far past the end of a list a kernel may read or write.
const lanes = 8

// A kernel is the loops in which a beam spends most of its time. The Go ones are the definition.
type kernel struct {
	// bear makes some states of a generation from their links.
	bear func(j *job, from, to int)
	// list adds to the batch the free offers of each parent, and returns its new length.
	list func(j *job, parents []uint32, spans []span, n int) int
	// rate ranks the first n of the batch, adds to out those inside the cut, and returns how many.
	rate func(j *job, n int, out *children) int
}

var portable = kernel{bearGo, listGo, rateGo}

// A job is what a kernel needs to know of a step.
type job struct {
	// The states of a generation come from their parents by links, which lay a face in the step before.
	states, parents states
	ranks           []rank
	links           []link
	laid            *step
	stockAt         []uint16

	offers []offer
	// The batch is children that are yet to be ranked.
	batchParents []uint32
	batchOffers  []offer

	faces    []face
	tallies  [4]int32
	pairings *pairings
	bonus    []rank
	// front is the offset of the cell's west and north hues, and hues the stride of a key.
	front, hues int32
	// Every child of the batch loses handicap, and penalty for each side that defies the demand.
	handicap, penalty rank
	demand            [4]hue

	// The next cell's hues are at aheadFront, but for the bytes of aheadMask, which are the face's east and south.
	aheadFront, aheadMask int32
	aheadFits             []uint32
	aheadOffers           []offer
	// prospects is added to a rank, for selection only, by the number of exact fits in the next cell.
	prospects [lanes]rank

	// cut is the last bin to keep.
	cut int32
}

func bearGo(j *job, from, to int) {
	links, shape, front := j.links[from:to], j.laid.shape, j.laid.front
	for i, l := range links {
		copy(j.states.bytes(from+i), j.parents.bytes(int(l.parent)))
	}
	for i, l := range links {
		s, f := j.states.at(from+i), &shape.faces[l.face]
		if stock := int(j.stockAt[l.kind]); stock == 0 {
			s.toggle(l.kind)
		} else if *s.word(stock)--; *s.word(stock) == 0 {
			s.toggle(l.kind)
		}
		*s.tally(shape.tallies[0], f.hues[0]) += f.change[0]
		*s.tally(shape.tallies[1], f.hues[1]) += f.change[1]
		*s.tally(shape.tallies[2], f.hues[2]) += f.change[2]
		*s.tally(shape.tallies[3], f.hues[3]) += f.change[3]
		*s.byte(front), *s.byte(front + 1) = f.hues[edge.South], f.hues[edge.East]
	}
}

func listGo(j *job, parents []uint32, spans []span, n int) int {
	for _, parent := range parents {
		s := j.states.at(int(parent))
		within := spans[int32(*s.byte(int(j.front)))+j.hues*int32(*s.byte(int(j.front) + 1))]
		for _, o := range j.offers[within.start:within.end] {
			j.batchParents[n], j.batchOffers[n] = parent, o
			n += s.has(o.kind)
		}
	}
	return n
}

func rateGo(j *job, n int, out *children) (kept int) {
	for i, o := range j.batchOffers[:n] {
		parent := j.batchParents[i]
		s, f := j.states.at(int(parent)), &j.faces[o.face]
		gain := func(side int) rank {
			tally := *s.tally(j.tallies[side], f.hues[side])
			return j.pairings[tally+f.change[side]] - j.pairings[tally]
		}
		r := j.ranks[parent] + j.bonus[o.kind] - j.handicap + gain(0) + gain(1) + gain(2) + gain(3)
		if j.demand != [4]hue{} {
			r -= j.penalty * rank(f.defies(j.demand))
		}

		west, north := *s.byte(int(j.aheadFront)), *s.byte(int(j.aheadFront) + 1)
		switch j.aheadMask {
		case westByte:
			west = f.hues[edge.East]
		case northByte:
			north = f.hues[edge.South]
		}
		fits, free := j.aheadFits[int32(west)+j.hues*int32(north)], 0
		for _, next := range j.aheadOffers[fits>>8:][:uint8(fits)] {
			free += s.has(next.kind) & is(next.kind != o.kind)
		}

		bin := min(max((headroom-r-j.prospects[free%lanes])>>binShift, 0), bins-1)
		out.parents[kept], out.tags[kept], out.ranks[kept] = parent, tag{uint16(bin), o.face}, r
		kept += is(bin <= j.cut)
	}
	return kept
}

const westByte, northByte = 0x00ff, 0xff00
