// Package opening cuts a Prisoners & Guards search into work that threads, checkpoints and shards can share.
//
// The first cells of a board, read as binary digits, are its opening. A piece of work is a range of
// openings, and so means the same whatever tables it is searched with.
package opening

import (
	"slices"

	"github.com/edgewise/edgewise/search/units"
)

// Cells is the length of an opening. A smaller board is padded with guards.
const Cells = 62

// An Opening has a bit for each cell, with the first highest.
type Opening uint64

// end comes after every opening.
const end Opening = 1 << Cells

// A Range is the openings from one up to, but without, another.
type Range struct{ From, To Opening }

// All returns the range of every opening.
func All() Range { return Range{To: end} }

// A Prefix is the first cells of an opening, with the last lowest.
type Prefix struct {
	Bits  uint64
	Cells int
}

// Then returns the prefix with one more cell, which holds 1 for a prisoner.
func (p Prefix) Then(holds byte) Prefix {
	return Prefix{Bits: p.Bits<<1 | uint64(holds), Cells: p.Cells + 1}
}

// Holds returns what one of the prefix's cells holds.
func (p Prefix) Holds(cell int) byte { return byte(p.Bits >> (p.Cells - 1 - cell) & 1) }

// Range returns the openings that start with the prefix.
func (p Prefix) Range() Range {
	rest := Cells - p.Cells
	return Range{From: Opening(p.Bits << rest), To: Opening((p.Bits + 1) << rest)}
}

// PrefixOf returns as much of some cells as an opening takes.
func PrefixOf(cells []byte) Prefix {
	var p Prefix
	for _, holds := range cells[:min(len(cells), Cells)] {
		p = p.Then(holds)
	}
	return p
}

// Prefix returns the first cells of an opening.
func (o Opening) Prefix(cells int) Prefix {
	return Prefix{Bits: uint64(o) >> (Cells - cells), Cells: cells}
}

// Meets reports whether two ranges share an opening.
func (r Range) Meets(s Range) bool { return r.From < s.To && s.From < r.To }

// halfCells is as many as one step of a place holds.
const halfCells = Cells / 2

// place puts all openings below one root. Checkpoints hold places, so this form may never change.
func (o Opening) place() units.Place {
	switch o {
	case 0:
		return units.Place{0}
	case end:
		return units.Place{1}
	}
	return units.Place{0, int32(o >> halfCells), int32(o & (1<<halfCells - 1))}
}

func openingAt(p units.Place) Opening {
	if len(p) != 3 {
		return Opening(p.Unit()) * end
	}
	return Opening(p[1])<<halfCells | Opening(p[2])
}

func (r Range) span() units.Span { return units.Span{From: r.From.place(), To: r.To.place()} }

func rangeOf(s units.Span) Range { return Range{From: openingAt(s.From), To: openingAt(s.To)} }

// IsSpan reports whether a stored span is a range of openings.
func IsSpan(s units.Span) bool {
	if !s.Within(All().span()) || slices.Min(s.From) < 0 || slices.Min(s.To) < 0 {
		return false
	}
	return rangeOf(s).span().Equal(s)
}

// InShard reports whether a shard has the boards with this first row. A hash of the row is their unit, which
// spreads the rows evenly however alike they are. Checkpoints rest on it, so it may never change.
func InShard(shard units.Shard, firstRow Prefix) bool {
	const golden = 0x9e3779b97f4a7c15
	hash := firstRow.Bits * golden
	hash = (hash ^ hash>>32) * golden
	return shard.Has(int(hash >> 32 % units.DescentUnits))
}
