package beam

import "slices"

// A candidate is a face that may be laid: its kind, and its place in an index's faces.
type candidate struct {
	kind kindBit
	face uint16
}

// A span is a stretch of an index's candidates.
type span struct{ start, end uint32 }

// An index finds the faces of a shape by the key of a cell. It leaves out kinds that no state has left.
type index struct {
	// faces has their places in the shape, in order of key.
	faces      []uint16
	candidates []candidate
	// exact is by key. oneSide holds the candidates that match only the first colour of a key, or only
	// the second. all holds every candidate under each key.
	exact   []span
	oneSide [2][]span
	all     []span
	// longestExact is the most candidates under one key, and longestRow the most with one of its colours.
	longestExact, longestRow int
}

func newIndex(p *palette, s *shape, alive state) *index {
	x := &index{exact: make([]span, p.keys()), all: make([]span, p.keys())}
	counts := make([]uint32, p.keys())
	for i, key := range s.keys {
		counts[key] += uint32(alive.has(s.exact[i].kind))
	}
	total := uint32(0)
	for key, count := range counts {
		x.exact[key] = span{start: total, end: total}
		total += count
		x.longestExact = max(x.longestExact, int(count))
	}
	x.faces = make([]uint16, total)
	x.candidates = make([]candidate, total, 5*total+lanes)
	for i, key := range s.keys {
		if kind := s.exact[i].kind; alive.has(kind) == 1 {
			at := x.exact[key].end
			x.faces[at] = uint16(i)
			x.candidates[at] = candidate{kind: kind, face: uint16(at)}
			x.exact[key].end++
		}
	}
	for key := range x.all {
		x.all[key].end = total
	}
	x.oneSide[0] = x.addRows(p.colours, 1, p.colours)
	x.oneSide[1] = x.addRows(p.colours, p.colours, 1)
	x.candidates = slices.Grow(x.candidates, lanes)
	return x
}

// addRows adds a row of candidates for each colour of one side of a key, sorted by the other side. The row
// stands twice, so that all but the exact fits are one span, which starts where they end.
func (x *index) addRows(colours, rowFactor, otherFactor int) []span {
	inexact := make([]span, len(x.exact))
	for rowColour := range colours {
		start := len(x.candidates)
		for other := range colours {
			key := rowColour*rowFactor + other*otherFactor
			inexact[key].end = uint32(len(x.candidates))
			for at := x.exact[key].start; at < x.exact[key].end; at++ {
				x.candidates = append(x.candidates, x.candidates[at])
			}
			inexact[key].start = uint32(len(x.candidates))
		}
		length := len(x.candidates) - start
		x.candidates = append(x.candidates, x.candidates[start:]...)
		for other := range colours {
			inexact[rowColour*rowFactor+other*otherFactor].end += uint32(length)
		}
		x.longestRow = max(x.longestRow, length)
	}
	return inexact
}
