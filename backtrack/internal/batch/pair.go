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

// cellPairs returns the pair of each depth.
func (f fold) cellPairs(x *index.Index) []cellPair {
	slots := levelSlots(x)
	var pairs []cellPair
	for d, laid := range x.Slots {
		next := f.tables[d+1]
		west := sourceOf(slots[d+1].West, next.WestStep, laid)
		north := sourceOf(slots[d+1].North, next.NorthStep, laid)
		pairs = append(pairs, cellPair{table: f.tables[d], next: next, sources: [2]source{west, north}})
	}
	return pairs
}

// sourceOf takes a slot of the next cell, what its colour counts for in a key, and the slots that a move fills.
func sourceOf(slot, step int, laid index.Slots) source {
	switch {
	case step == 0:
		return given
	case slot == laid.West:
		return fromEast
	case slot == laid.North:
		return fromSouth
	}
	return fromSlot
}

// nextKey returns the key that follows a move, if the slots that the move leaves alone hold some colour.
func (p cellPair) nextKey(move index.Fit, inSlots index.Colour) int {
	colours := [...]index.Colour{fromEast: move.East, fromSouth: move.South, fromSlot: inSlots}
	return p.next.Key(colours[p.sources[0]], colours[p.sources[1]])
}
