package beam

import (
	"slices"

	"github.com/edgewise/edgewise/instances/edge"
)

// An offer is a face that may be laid, with its kind.
type offer struct{ kind, face uint16 }

// A span is a stretch of a menu's offers.
type span struct{ start, end uint32 }

// mostFits is the most offers that a look ahead goes through.
const mostFits = 7

// A menu indexes the faces of a shape by the key of a cell. It leaves out kinds that no state has left.
type menu struct {
	offers []offer
	// exact holds the offers that match west and north. The other two hold those that match only that side.
	exact, west, north []span
	// all holds every offer, under each key.
	all []span
	// fits is exact again, as start<<8 plus at most mostFits.
	fits []uint32
	// longest is the most offers in a span of exact, west or north.
	longest int
	// census is the one that it was made from.
	census int

	chosen []offer
	counts []uint32
}

// rebuild lists the faces of alive kinds that meet a demand.
func (m *menu) rebuild(p *palette, s *shape, alive state, demand [4]hue) {
	m.chosen = m.chosen[:0]
	for i, kind := range s.kinds {
		if alive.has(kind) == 1 && s.faces[i].defies(demand) == 0 {
			m.chosen = append(m.chosen, offer{kind, uint16(i)})
		}
	}
	keys := p.hues * p.hues
	m.exact, m.west, m.north, m.fits = resized(m.exact, keys), resized(m.west, keys), resized(m.north, keys), resized(m.fits, keys)
	m.offers, m.longest = append(m.offers[:0], m.chosen...), 0
	m.all = resized(m.all, keys)
	m.index(p, s, edge.West, edge.North, m.west)
	m.index(p, s, edge.North, edge.West, m.north)
	m.offers = slices.Grow(m.offers, lanes)
	for key, exact := range m.exact {
		m.all[key] = span{0, uint32(len(m.chosen))}
		m.fits[key] = exact.start<<8 + min(exact.end-exact.start, mostFits)
	}
}

// index adds a row of offers for each hue of one side, sorted by the other side. The row stands
// twice, so that all but the exact fits are one span, which starts where they end.
func (m *menu) index(p *palette, s *shape, side, other int, spans []span) {
	m.counts = resized(m.counts, p.hues*p.hues)
	clear(m.counts)
	for _, o := range m.chosen {
		m.counts[p.key(s.faces[o.face].hues[edge.West], s.faces[o.face].hues[edge.North])]++
	}
	var hues [4]hue
	key := func(h, o int) int {
		hues[side], hues[other] = hue(h), hue(o)
		return p.key(hues[edge.West], hues[edge.North])
	}
	at := uint32(len(m.offers))
	for h := range p.hues {
		row := uint32(0)
		for o := range p.hues {
			row += m.counts[key(h, o)]
		}
		for o := range p.hues {
			k := key(h, o)
			m.exact[k], spans[k] = span{at, at}, span{at + m.counts[k], at + row}
			at += m.counts[k]
		}
		at, m.longest = at+row, max(m.longest, int(row))
	}
	m.offers = slices.Grow(m.offers, 2*len(m.chosen))[:at]
	for _, o := range m.chosen {
		k := p.key(s.faces[o.face].hues[edge.West], s.faces[o.face].hues[edge.North])
		exact := &m.exact[k]
		m.offers[exact.end], m.offers[exact.end+spans[k].end-exact.start] = o, o
		exact.end++
	}
}

// defies counts the sides that do not match a pin to the east or south.
func (f *face) defies(demand [4]hue) int {
	east, south := demand[edge.East], demand[edge.South]
	return is(east != 0 && east != f.hues[edge.East]) + is(south != 0 && south != f.hues[edge.South])
}

func is(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// resized returns a slice of length n, which reuses s if it can.
func resized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}
