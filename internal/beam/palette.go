package beam

import (
	"math"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/model/pieceset"
)

// A colour is the number of one of the puzzle's colours within its class of joins. Grey is 0.
type colour = uint8

// A class is the joins that a side can take part in. A colour that occurs in two counts as two colours.
type class uint8

const (
	rim   class = iota
	frame       // between two pieces of the frame, beside the rim
	inner
)

// A faceID is four times a kind, plus the place of a face among the kind's.
type faceID uint16

func (id faceID) kind() int { return int(id / 4) }

// A palette numbers a puzzle's colours and faces.
type palette struct {
	set *pieceset.Set
	// numbers is by class.
	numbers [3]map[edge.Colour]colour
	// colours is one more than the highest number.
	colours int
	// commonest is the most sides that one colour has.
	commonest int
	// mismatchPrice is what a wrong join costs, in nats. The more colours there are, the more pieces it lets in.
	mismatchPrice float64

	// ids and coloursByID are for the faces that are not pinned.
	ids         map[edge.Piece]faceID
	coloursByID [][4]colour
	// looseTallies lists, by kind, the tallies that count a loose side of it.
	looseTallies [][]int
	// startTallies are those of the empty board.
	startTallies []uint16
	// These are by key, and add nothing to any rank.
	blank   []outlook
	noGains []rank
}

func newPalette(set *pieceset.Set) *palette {
	p := &palette{set: set}
	p.numberColours()
	p.numberFaces()
	p.mismatchPrice = 1.5 + math.Log(float64(max(1, p.colours-1)))
	p.startTallies = make([]uint16, len(p.numbers[frame])+len(p.numbers[inner]))
	p.noGains = make([]rank, p.keys())
	p.tallyFreePieces()
	p.tallyWaitingSides()
	return p
}

func (p *palette) numberColours() {
	p.numbers = [3]map[edge.Colour]colour{rim: {p.set.Grey: 0}, frame: {}, inner: {}}
	sides := map[edge.Colour]int{}
	for _, piece := range p.set.Pieces {
		for side, shown := range piece {
			numbers := p.numbers[p.classOf(piece, side)]
			for _, c := range []edge.Colour{shown, p.set.Rules.Mate(shown)} {
				if _, known := numbers[c]; !known {
					numbers[c] = colour(len(numbers) + 1)
				}
			}
			if shown != p.set.Grey {
				sides[shown]++
				p.commonest = max(p.commonest, sides[shown])
			}
		}
	}
	p.colours = 1 + max(len(p.numbers[frame]), len(p.numbers[inner]))
}

func (p *palette) numberFaces() {
	p.ids = map[edge.Piece]faceID{}
	p.coloursByID = make([][4]colour, 4*len(p.set.Kinds))
	for k, kind := range p.set.Kinds {
		if kind.Pinned {
			continue
		}
		for i, piece := range kind.Faces {
			p.ids[piece] = faceID(4*k + i)
			p.coloursByID[4*k+i] = p.coloursOf(piece)
		}
	}
}

// piece returns a face as a picture shows it.
func (p *palette) piece(id faceID) edge.Piece { return p.set.Kinds[id.kind()].Faces[id%4] }

func (p *palette) tallyFreePieces() {
	p.looseTallies = make([][]int, len(p.set.Kinds))
	for k, kind := range p.set.Kinds {
		for side := range 4 {
			adds := p.unlaid(kind.Faces[0], side)
			if kind.Pinned || adds == 0 {
				continue
			}
			tally := p.tallyOfSide(kind.Faces[0], side)
			p.startTallies[tally] += uint16(len(kind.Pieces)) * adds
			if adds == loose {
				p.looseTallies[k] = append(p.looseTallies[k], tally)
			}
		}
	}
}

// tallyWaitingSides counts the sides that wait for a piece from the start: those of pins, and a uniform rim.
func (p *palette) tallyWaitingSides() {
	set := p.set
	for cell, pin := range set.PinAt {
		for side := range 4 {
			next := set.Neighbour(cell, side)
			switch {
			case pin >= 0 && next >= 0 && set.PinAt[next] < 0:
				p.startTallies[p.tallyOfSide(set.Kinds[pin].Faces[0], side)] += waiting
			case pin < 0 && next < 0 && set.RimColour != pieceset.Any:
				p.startTallies[p.tally(inner, p.numbers[inner][set.RimColour])] += waiting
			}
		}
	}
}

// unlaid returns what a side adds to its colour's tally until its piece is laid.
// The inward side of a frame piece has its place already, so it waits from the start.
func (p *palette) unlaid(piece edge.Piece, side int) uint16 {
	switch c := p.classOf(piece, side); {
	case c == rim:
		return 0
	case c == inner && piece[side^2] == p.set.Grey:
		return waiting
	default:
		return loose
	}
}

// classOf takes a face or a demand.
func (p *palette) classOf(piece edge.Piece, side int) class {
	grey := p.set.Grey
	besideGrey := piece[(side+1)%4] == grey || piece[(side+3)%4] == grey
	switch {
	case piece[side] == grey:
		return rim
	case besideGrey && grey != pieceset.Outside:
		return frame
	default:
		return inner
	}
}

func (p *palette) classesOf(piece edge.Piece) (classes [4]class) {
	for side := range piece {
		classes[side] = p.classOf(piece, side)
	}
	return classes
}

func (p *palette) coloursOf(piece edge.Piece) (colours [4]colour) {
	for side, shown := range piece {
		colours[side] = p.numbers[p.classOf(piece, side)][shown]
	}
	return colours
}

// tally numbers the tally of a colour that is not grey. Those of the frame come first.
func (p *palette) tally(of class, c colour) int {
	if of == inner {
		return len(p.numbers[frame]) + int(c) - 1
	}
	return int(c) - 1
}

func (p *palette) tallyOfSide(piece edge.Piece, side int) int {
	of := p.classOf(piece, side)
	return p.tally(of, p.numbers[of][piece[side]])
}

// keys is how many pairs of colours there are. A key is the first colour, plus the second times [palette.colours].
func (p *palette) keys() int { return p.colours * p.colours }
