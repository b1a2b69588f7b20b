package beam

import (
	"encoding/binary"
	"math/bits"

	"github.com/edgewise/edgewise/instances/edge"
)

// A role is what lies beyond a side of a cell at the time when the cell is filled.
type role uint8

const (
	outside role = iota
	known        // a piece or a pin
	open         // an empty cell
)

// noSide is a key side of a cell that has fewer than two known sides.
const noSide = -1

// An outline is what cells of one shape have in common.
type outline struct {
	classes [4]class
	roles   [4]role
	// keySides are the two known sides whose colours make the cell's key.
	keySides [2]int
}

// A shape is the faces that suit the cells of one outline.
type shape struct {
	outline
	// exact is for a state whose known sides the face matches, and settles those too. entered holds the
	// same faces, for a state that has settled them already.
	exact, entered []face
	keys           []uint16
	// knownSides has the key sides first.
	knownSides []int
}

// A face is a kind of piece in one turn, with what laying it does to a state.
type face struct {
	// These are, for each side, the offset of its colour's tally and what is added to that.
	// Sides of one colour change it together, so that each change can be ranked alone.
	tallies, changes [4]uint16
	colours          [4]colour
	// value is the part of a child's gain in rank that no tally decides.
	value rank
	// ahead is the face's part of the next cell's key.
	ahead uint16
	// stock is the offset of how many pieces its kind has left, or 0 if it has only one.
	stock uint16
	id    faceID
	kind  kindBit
}

// newShape lists the free faces that suit what the rim asks of a cell.
func (l *Layout) newShape(o outline, bare edge.Piece) *shape {
	p := l.palette
	s := &shape{outline: o}
	for _, side := range o.keySides {
		if side != noSide {
			s.knownSides = append(s.knownSides, side)
		}
	}
	for side, r := range o.roles {
		if r == known && side != o.keySides[0] && side != o.keySides[1] {
			s.knownSides = append(s.knownSides, side)
		}
	}
	for k, kind := range p.set.Kinds {
		for i, piece := range kind.Faces {
			if kind.Pinned || !p.set.Meets(piece, bare) {
				continue
			}
			f := l.newFace(faceID(4*k+i), o, false)
			s.entered = append(s.entered, f)
			s.exact = append(s.exact, l.newFace(f.id, o, true))
			s.keys = append(s.keys, uint16(o.keyColour(&f, 0)+o.keyColour(&f, 1)*p.colours))
		}
	}
	return s
}

// keyColour returns the first or second colour of the key that a face fits.
func (o *outline) keyColour(f *face, which int) int {
	if o.keySides[which] == noSide {
		return 0
	}
	return int(f.colours[o.keySides[which]])
}

// newFace gives a side on the rim colour 0. If it is not grey, it stays in its colour's tally as a single side would.
func (l *Layout) newFace(id faceID, o outline, settles bool) face {
	p := l.palette
	piece := p.piece(id)
	f := face{colours: p.coloursByID[id], stock: l.stockAt[id.kind()], id: id, kind: bitOf(id.kind())}
	for side, of := range o.classes {
		if of == rim {
			f.colours[side] = 0
			f.tallies[side] = uint16(unreadAt)
			continue
		}
		f.tallies[side] = uint16(l.tallyAt(of, f.colours[side]))
		first := 0
		for f.tallies[first] != f.tallies[side] {
			first++
		}
		f.changes[first] -= p.unlaid(piece, side)
		switch {
		case o.roles[side] == open:
			f.changes[first] += waiting
		case settles:
			f.changes[first] -= waiting
		}
	}
	return f
}

// misses counts the sides that differ from the colours that are wanted of them. 0 wants none.
func (f *face) misses(wanted [4]colour) int {
	want := binary.LittleEndian.Uint32(wanted[:])
	have := binary.LittleEndian.Uint32(f.colours[:])
	return bits.OnesCount32(nonZeroBytes(want) & nonZeroBytes(want^have))
}

// nonZeroBytes returns the high bit of each byte that is not 0.
func nonZeroBytes(x uint32) uint32 {
	const low, high = 0x7f7f7f7f, 0x80808080
	return ((x&low + low) | x) & high
}
