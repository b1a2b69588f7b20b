package index

import (
	"math/rand/v2"
	"slices"
)

// Astronomical is the number of nodes at which sampling stops.
const Astronomical = 1e200

// Sample estimates how many nodes the search has at each depth; element d counts the boards of
// d+1 cells. It is Knuth's probe with up to width boards at a time (stochastic enumeration), so
// it is unbiased, and exact while the tree is no wider than that.
func (x *Index) Sample(width int, rng *rand.Rand) []float64 {
	// A board is its copies left of each kind, and then its slots.
	size := len(x.Copies) + x.SlotCount
	boards := append(slices.Clone(x.Copies), make([]uint16, x.SlotCount)...)

	type child struct {
		parent int32
		Fit
	}
	var children []child
	var next []uint16
	var nodes []float64
	weight := 1.0
	for cell, t := range x.Tables {
		west, north := len(x.Copies)+x.Slots[cell].West, len(x.Copies)+x.Slots[cell].North
		children = children[:0]
		for at := 0; at < len(boards); at += size {
			board := boards[at : at+size]
			from, to := t.Span(Colour(board[west]), Colour(board[north]))
			for _, fit := range t.Fits[from:to] {
				if board[fit.Kind] > 0 {
					children = append(children, child{int32(at), fit})
				}
			}
		}
		nodes = append(nodes, weight*float64(len(children)))
		if len(children) == 0 || nodes[cell] > Astronomical {
			break
		}
		// Keep one child from each of width equal stretches, which spreads the sample over the parents.
		kept := min(width, len(children))
		stretch := float64(len(children)) / float64(kept)
		weight *= stretch
		next = next[:0]
		for i := range kept {
			c := children[min(int((float64(i)+rng.Float64())*stretch), len(children)-1)]
			next = append(next, boards[c.parent:int(c.parent)+size]...)
			board := next[len(next)-size:]
			board[c.Kind]--
			board[north], board[west] = uint16(c.South), uint16(c.East)
		}
		boards, next = next, boards
	}
	return nodes
}
