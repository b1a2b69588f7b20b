package batch

import "github.com/edgewise/edgewise/backtrack/internal/index"

// A source is where a colour of the next cell's key comes from.
type source int

const (
	// given means that the cell's table is for one colour alone.
	given source = iota
	fromEast
	fromSouth
	fromSlot
)

// A cellPair is the tables of a cell and of the next, and how a move in the one leads to a key of the other.
type cellPair struct {
	table, next *index.Table
	// sources is of the next cell's west and north colours.
	sources [2]source
}

func (p *planeProgram) pairAt(d int) cellPair {
	next := p.fold.tables[d+1]
	nextSlots := p.steps[d].slots[2:]
	west := sourceOf(nextSlots[0], next.WestStep)
	north := sourceOf(nextSlots[1], next.NorthStep)
	return cellPair{table: p.fold.tables[d], next: next, sources: [2]source{west, north}}
}

// sourceOf takes a slot of the next cell, and what its colour counts for in a key.
func sourceOf(slot planeSlot, step int) source {
	switch {
	case step == 0:
		return given
	case slot.change == westChangeAt:
		return fromEast
	case slot.change == northChangeAt:
		return fromSouth
	}
	return fromSlot
}

// nextKey returns the key that follows a move, if the slots that the move leaves alone hold some colour.
func (p cellPair) nextKey(move index.Fit, inSlots index.Colour) int {
	colours := [...]index.Colour{fromEast: move.East, fromSouth: move.South, fromSlot: inSlots}
	return p.next.Key(colours[p.sources[0]], colours[p.sources[1]])
}
