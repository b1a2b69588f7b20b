package beam

import "slices"

// A link is one leg of the line of some states.
type link struct {
	parent uint32
	trail  [legLength]faceID
}

// An ancestry holds the links of every leg. Lines die out fast, so it keeps few of the older ones.
type ancestry struct {
	legs [][]link
	// links counts them all, and survivors those that the last pruning left.
	links, survivors int
	// frozen counts the first legs, which are not pruned because states that wait elsewhere point to them.
	frozen int
	// moved is scratch space for [ancestry.pruneLeg].
	moved []uint32
	// spare holds long arrays that are not in use.
	spare [][]link
}

func (a *ancestry) putSpare(links []link) {
	const (
		shortest = 1024
		most     = 6
	)
	if cap(links) >= shortest && len(a.spare) < most {
		a.spare = append(a.spare, links[:0])
	}
}

func (a *ancestry) takeSpare() []link {
	if len(a.spare) == 0 {
		return nil
	}
	links := a.spare[len(a.spare)-1]
	a.spare = a.spare[:len(a.spare)-1]
	return links
}

// keepLegs forgets all but the first so many, and freezes those.
func (a *ancestry) keepLegs(n int) {
	for _, links := range a.legs[n:] {
		a.links -= len(links)
		a.putSpare(links)
	}
	a.legs = slices.Clone(a.legs[:n])
	a.survivors = a.links
	a.frozen = n
}

// legsBehind returns how many legs the ancestry holds for a state that has just made some steps.
func legsBehind(steps int) int { return max(0, steps-1) / legLength }

// record moves the full trails of states that have made some steps into the ancestry.
func (a *ancestry) record(states *generation, steps int) {
	if steps == 0 || steps%legLength != 0 {
		return
	}
	leg := legsBehind(steps)
	if leg == len(a.legs) {
		a.legs = append(a.legs, a.takeSpare())
	}
	first := len(a.legs[leg])
	a.legs[leg] = slices.Grow(a.legs[leg], states.n)[:first+states.n]
	links := a.legs[leg][first:]
	for i := range links {
		h := states.at(i).header()
		links[i].parent = h.link
		links[i].trail = h.trail
		h.link = uint32(first + i)
	}
	a.links += states.n
}

// isOvergrown reports whether enough links have come since the last pruning to pay for another.
func (a *ancestry) isOvergrown() bool {
	const fewestLinks = 1 << 18
	return a.links > 2*a.survivors+fewestLinks
}

// prune drops the links that lead to no living state. The first generation has made some steps, and each
// of the others one more than the last.
func (a *ancestry) prune(living []generation, steps int) {
	for leg := len(a.legs) - 1; leg >= a.frozen; leg-- {
		var heirs []generation
		for i, g := range living {
			if legsBehind(steps+i) == leg+1 {
				heirs = append(heirs, g)
			}
		}
		a.links -= len(a.legs[leg])
		a.pruneLeg(leg, heirs)
		if len(living) == 1 {
			a.shrinkLeg(leg) // a beam never adds to it again
		}
		a.links += len(a.legs[leg])
	}
	a.survivors = a.links
}

// pruneLeg keeps the links that the next leg or some states point to, and tells those where they are now.
func (a *ancestry) pruneLeg(leg int, heirs []generation) {
	eachPointer := func(visit func(*uint32)) {
		for _, g := range heirs {
			for i := range g.n {
				visit(&g.at(i).header().link)
			}
		}
		if leg+1 < len(a.legs) {
			for i := range a.legs[leg+1] {
				visit(&a.legs[leg+1][i].parent)
			}
		}
	}
	// moved is first 1 for a survivor, and then its new place.
	links := a.legs[leg]
	a.moved = append(a.moved[:0], make([]uint32, len(links))...)
	eachPointer(func(to *uint32) { a.moved[*to] = 1 })
	kept := uint32(0)
	for i, alive := range a.moved {
		links[kept] = links[i]
		a.moved[i] = kept
		kept += alive
	}
	a.legs[leg] = links[:kept]
	eachPointer(func(to *uint32) { *to = a.moved[*to] })
}

func (a *ancestry) shrinkLeg(leg int) {
	if links := a.legs[leg]; len(links) < cap(links)/4 {
		a.legs[leg] = append([]link(nil), links...)
		a.putSpare(links)
	}
}

// line returns the face of each step of a state that has just made some.
func (a *ancestry) line(s state, steps int) []faceID {
	faces := make([]faceID, steps)
	legs := legsBehind(steps)
	copy(faces[legs*legLength:], s.header().trail[:])
	at := s.header().link
	for leg := legs - 1; leg >= 0; leg-- {
		copy(faces[leg*legLength:], a.legs[leg][at].trail[:])
		at = a.legs[leg][at].parent
	}
	return faces
}
