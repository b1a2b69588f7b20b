package edge

// A stored genome is a valid board. Each cell is two bytes, the high one first: 4 times its piece, plus its turns.
// An opening adds its version, view and band, a byte each, and four bytes for the width of its widest ending.

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"github.com/edgewise/edgewise/ga/internal/islands"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/model/fillorder"
	"github.com/edgewise/edgewise/internal/model/pieceset"
)

const (
	openingVersion = 1
	openingBytes   = 7
)

// An IslandStore keeps the openings that an island knows. They come back without stem or promise.
type IslandStore = islands.Store[*Opening]

// Store returns the store of one island.
func (m *Memetic) Store(p *edge.Puzzle, place islands.Place) *IslandStore {
	store := boardStore(p, m.Set, place,
		func(o *Opening) *edge.Board { return m.Set.Board(o.picture) },
		func(b *edge.Board) *Opening { return foreignOpening(m.Set, m.Set.Picture(b)) })
	encodePicture, decodePicture := store.Encode, store.Decode
	store.Encode = func(o *Opening) []byte {
		if o.ended == neverAgain {
			return encodePicture(o)
		}
		data := append(encodePicture(o), openingVersion, byte(o.course.View), byte(o.course.Band))
		return binary.BigEndian.AppendUint32(data, uint32(o.ended))
	}
	store.Decode = func(data []byte) (*Opening, bool) {
		o, ok := decodePicture(data)
		if !ok || len(data) == 2*len(m.Set.Pieces) {
			return o, ok
		}
		tail := data[2*len(m.Set.Pieces):]
		o.course = fillorder.Course{View: fillorder.View(tail[1]), Band: int(tail[2])}
		o.ended = float64(binary.BigEndian.Uint32(tail[3:]))
		return o, tail[0] == openingVersion && slices.Contains(coursesOf(m.Set), o.course)
	}
	return store
}

// foreignOpening is for a board whose fill order is not known.
func foreignOpening(set *pieceset.Set, picture []edge.Piece) *Opening {
	return &Opening{course: likeliestCourse(set, picture), picture: picture, ended: neverAgain}
}

// Store returns the store of one island. It fills any empty cells of the boards that it loads.
func (c *Classic) Store(p *edge.Puzzle, place islands.Place, rng *rand.Rand) *islands.Store[*Layout] {
	return boardStore(p, c.set, place, c.Board, func(b *edge.Board) *Layout { return c.Complete(b, rng) })
}

// boardStore is for genomes that convert to and from boards. genomeOf may return nil.
// The sets of a uniform rim share a place, and each takes the boards that have its colour.
func boardStore[G any](
	p *edge.Puzzle, set *pieceset.Set, place islands.Place, boardOf func(*G) *edge.Board, genomeOf func(*edge.Board) *G,
) *islands.Store[*G] {
	store := &islands.Store[*G]{
		Place:  place,
		Encode: func(g *G) []byte { return encodeBoard(boardOf(g)) },
		Decode: func(data []byte) (*G, bool) {
			board, ok := decodeBoard(p, set, data)
			if !ok {
				return nil, false
			}
			g := genomeOf(board)
			return g, g != nil
		},
	}
	if set.RimColour != pieceset.Any {
		store.Foreign = func(data []byte) bool { return hasAnotherRim(set, data) }
	}
	return store
}

func encodeBoard(board *edge.Board) []byte {
	var data []byte
	for _, cell := range board.Cells {
		data = binary.BigEndian.AppendUint16(data, uint16(4*cell.Piece+cell.Turns))
	}
	return data
}

func decodeBoard(p *edge.Puzzle, set *pieceset.Set, data []byte) (*edge.Board, bool) {
	board := p.Pinned()
	for i := range board.Cells {
		cell, ok := decodeCell(set, data, i)
		if !ok {
			return nil, false
		}
		board.Cells[i] = cell
	}
	return board, p.Check(board).Valid
}

func decodeCell(set *pieceset.Set, data []byte, cell int) (edge.Cell, bool) {
	if extra := len(data) - 2*len(set.Pieces); extra != 0 && extra != openingBytes {
		return edge.Cell{}, false
	}
	code := int(binary.BigEndian.Uint16(data[2*cell:]))
	if code == 0 {
		return edge.Cell{}, true
	}
	piece := code / 4
	turns := code % 4
	if piece < 1 || piece > len(set.Pieces) {
		return edge.Cell{}, false
	}
	return edge.Cell{Piece: piece, Turns: turns, Sides: set.Pieces[piece-1].Turned(turns)}, true
}

// hasAnotherRim reports whether a stored board shows another colour on the rim than a set's.
func hasAnotherRim(set *pieceset.Set, data []byte) bool {
	for i := range set.Pieces {
		cell, ok := decodeCell(set, data, i)
		if ok && cell.Piece != 0 && !set.Meets(set.Face(cell.Sides), set.Bare(i)) {
			return true
		}
	}
	return false
}
