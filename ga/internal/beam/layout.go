package beam

import "github.com/edgewise/edgewise/instances/edge"

// A face is a kind of piece in one turn, as the view sees it.
type face struct {
	hues [4]hue
	// change is what laying it adds to the tally of each side's colour.
	change [4]uint16
}

// A shape is the faces that suit cells with the same sides on the rim and towards pins.
type shape struct {
	id      int
	classes [4]class
	// tallies gives, for each side, the word of a state that is the tally of hue 0.
	tallies [4]int32
	// These three run in step. A piece is the face as it lies on the board.
	faces  []face
	kinds  []uint16
	pieces []edge.Piece
	faceOf map[edge.Piece]uint16
}

// A step is the laying of one cell.
type step struct {
	cell int
	// shape is nil for a pinned cell, which only shows its pin to the front.
	shape *shape
	pin   [4]hue
	// demand holds the hues of pins to the east and south, or 0.
	demand [4]hue
	// front is the offset in a state of the cell's west side, which north follows. South and east replace them.
	front int
	// effort is its share of the width, and effortLeft the sum of that from here on.
	effort, effortLeft float64
}

// A layout is all that a beam knows of a puzzle in one view before it starts.
type layout struct {
	*palette
	view       View
	rows, cols int
	steps      []step
	shapes     []*shape
}

func newLayout(p *palette, view View) *layout {
	set := p.set
	l := &layout{palette: p, view: view}
	l.rows, l.cols = view.size(set)
	type shapeKey struct {
		classes           [4]class
		pinEast, pinSouth bool
	}
	shapes := map[shapeKey]*shape{}
	for _, at := range fillOrder(l.rows, l.cols) {
		s := step{cell: view.cell(set, at.row, at.col), front: p.format.front + l.rows - 1 - at.row + at.col}
		if k := set.PinAt[s.cell]; k >= 0 {
			s.pin = p.huesOf(view.show(set.Kinds[k].Faces[0]))
			for side, colour := range view.show(set.Bare(s.cell)) {
				if colour == set.Grey {
					s.pin[side] = 0
				}
			}
			l.steps = append(l.steps, s)
			continue
		}
		demand := view.show(set.Demand(s.cell))
		key := shapeKey{classes: p.classesOf(demand)}
		s.demand = p.huesOf(demand)
		s.demand[edge.West], s.demand[edge.North] = 0, 0
		key.pinEast, key.pinSouth = s.demand[edge.East] != 0, s.demand[edge.South] != 0
		if shapes[key] == nil {
			shapes[key] = l.newShape(view.show(set.Bare(s.cell)), [4]bool{edge.East: !key.pinEast, edge.South: !key.pinSouth})
		}
		s.shape = shapes[key]
		l.steps = append(l.steps, s)
	}
	left := 0.0
	for t := len(l.steps) - 1; t >= 0; t-- {
		s := &l.steps[t]
		// Early on most pieces fit somewhere, and width gains less.
		const earlyEffort = 0.2
		if s.shape != nil {
			s.effort = earlyEffort + (1-earlyEffort)*ramp(l.filled(t), 0.1, 0.85)
		}
		left += s.effort
		s.effortLeft = left
	}
	return l
}

// newShape lists the free faces that suit a bare cell. Its open sides will wait for a partner.
func (l *layout) newShape(bare edge.Piece, open [4]bool) *shape {
	s := &shape{id: len(l.shapes), classes: l.classesOf(bare), faceOf: map[edge.Piece]uint16{}}
	l.shapes = append(l.shapes, s)
	for side, c := range s.classes {
		s.tallies[side] = int32(l.firstTally[c] / 2)
	}
	for k, kind := range l.set.Kinds {
		for _, piece := range kind.Faces {
			if seen := l.view.show(piece); !kind.Pinned && l.set.Meets(seen, bare) {
				s.faceOf[piece] = uint16(len(s.faces))
				s.faces, s.kinds, s.pieces = append(s.faces, l.newFace(seen, s.classes, open)), append(s.kinds, uint16(k)), append(s.pieces, piece)
			}
		}
	}
	return s
}

// newFace gives a side on the rim hue 0. If it is not grey, it stays in its colour's tally as a single side would.
func (l *layout) newFace(seen edge.Piece, classes [4]class, open [4]bool) face {
	f := face{hues: l.huesOf(seen)}
	for side, c := range classes {
		if c == rim {
			f.hues[side] = 0
			continue
		}
		// Sides of one colour change its tally together, so that each change can be ranked alone.
		first := 0
		for classes[first] != c || seen[first] != seen[side] {
			first++
		}
		if f.change[first] -= l.unlaid(seen, side); open[side] {
			f.change[first] += waiting
		}
	}
	return f
}

// filled is the share of the cells that come before a step.
func (l *layout) filled(t int) float64 { return float64(t) / float64(len(l.steps)) }

// ramp rises in a line from 0 at start to 1 at end.
func ramp(x, start, end float64) float64 { return min(1, max(0, (x-start)/(end-start))) }
