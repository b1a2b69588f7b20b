package index

import (
	"math/rand/v2"
	"slices"
)

// Astronomical is the number of nodes at which sampling stops.
const Astronomical = 1e200

// Sample estimates how many nodes the search has at each depth below some roots of one length, or
// below the empty board if none is given; element d counts the boards of d+1 cells. It is Knuth's probe
// with up to width boards at a time (stochastic enumeration), so it is unbiased, and exact while the
// tree is no wider than that.
func (x *Index) Sample(width int, rng *rand.Rand, roots ...Path) []float64 {
	p := x.newProbe(roots)
	nodes := make([]float64, p.depth)
	for p.depth < len(x.Tables) && len(p.boards) > 0 && p.weight < Astronomical {
		p.descend(width, rng)
		nodes = append(nodes, p.weight*float64(len(p.kept)))
	}
	return nodes
}

// Draw returns up to width random boards of so many cells, each about as likely as another.
func (x *Index) Draw(cells, width int, rng *rand.Rand) []Path {
	p, paths := x.newProbe(nil), []Path{nil}
	for p.depth < cells {
		p.descend(width, rng)
		parents := paths
		paths = nil
		for _, c := range p.kept {
			paths = append(paths, append(slices.Clip(parents[c.parent]), c.fit))
		}
	}
	return paths
}

// A probe is some boards of one depth, each of which stands for weight boards.
type probe struct {
	*Index
	depth  int
	weight float64
	// A board takes size elements: its copies left of each kind, and then its slots.
	size         int
	boards, next []uint16
	// kept are the children that the boards were made from.
	children, kept []child
}

type child struct{ parent, fit int32 }

func (x *Index) newProbe(roots []Path) *probe {
	if len(roots) == 0 {
		roots = []Path{nil}
	}
	p := &probe{Index: x, depth: len(roots[0]), weight: 1, size: len(x.Copies) + x.SlotCount}
	for _, root := range roots {
		p.boards = append(append(p.boards, x.Copies...), make([]uint16, x.SlotCount)...)
		for depth, fit := range root {
			p.lay(p.boards[len(p.boards)-p.size:], depth, fit)
		}
	}
	return p
}

func (p *probe) lay(board []uint16, depth int, at int32) {
	fit, slots := p.Tables[depth].Fits[at], board[len(p.Copies):]
	board[fit.Kind]--
	slots[p.Slots[depth].North], slots[p.Slots[depth].West] = uint16(fit.South), uint16(fit.East)
}

func (p *probe) descend(width int, rng *rand.Rand) {
	t, west, north := p.Tables[p.depth], len(p.Copies)+p.Slots[p.depth].West, len(p.Copies)+p.Slots[p.depth].North
	p.children = p.children[:0]
	for parent := range len(p.boards) / p.size {
		board := p.boards[parent*p.size:]
		for at, to := t.Span(Colour(board[west]), Colour(board[north])); at < to; at++ {
			if board[t.Fits[at].Kind] > 0 {
				p.children = append(p.children, child{int32(parent), at})
			}
		}
	}
	// Keep one child from each of width equal stretches, which spreads the sample over the parents.
	stretch := max(1, float64(len(p.children))/float64(width))
	keep := min(width, len(p.children))
	p.next, p.kept = slices.Grow(p.next[:0], keep*p.size), p.kept[:0]
	for i := range keep {
		c := p.children[min(int((float64(i)+rng.Float64())*stretch), len(p.children)-1)]
		p.next, p.kept = append(p.next, p.boards[int(c.parent)*p.size:][:p.size]...), append(p.kept, c)
		p.lay(p.next[i*p.size:], p.depth, c.fit)
	}
	p.boards, p.next, p.weight, p.depth = p.next, p.boards, p.weight*stretch, p.depth+1
}
