// Package pieceset merges the identical pieces of an edge-matching puzzle, so that the exact
// engines search pictures (layouts of colours) and not labelled solutions.
//
// A face is a piece as it lies, but with its north and west replaced by their mates. So under any
// rules two faces fit if they show the same colour.
package pieceset

import (
	"math"
	"slices"

	"github.com/edgewise/edgewise/instances/edge"
)

const (
	// Any stands for every colour but grey.
	Any edge.Colour = math.MaxInt16
	// Outside is the grey of a set without a frame. Demands have it on the rim, and no face has it.
	Outside = Any - 1
)

// Empty marks a cell of a picture that has no piece.
var Empty = edge.Piece{Any, Any, Any, Any}

// A Kind is a group of pieces that look alike when turned. A pinned piece is a kind of its own.
type Kind struct {
	// Faces are the distinct ways in which the kind can lie.
	Faces []edge.Piece
	// Pieces are the members' numbers, from 1.
	Pieces []int
	Pinned bool
}

// A Set is a puzzle with its pieces merged into kinds.
type Set struct {
	edge.Spec
	// RimColour is the one that a uniform rim is to have, or Any.
	RimColour edge.Colour
	Kinds     []Kind
	// PinAt holds the kind that is pinned in each cell, or -1.
	PinAt []int
	// free finds the kind of an unpinned piece by any of its faces.
	free map[edge.Piece]int
}

// Merge groups the pieces of a well-formed puzzle. Kinds are in the order of their first piece,
// after the pinned ones.
func Merge(spec edge.Spec) *Set {
	s := &Set{
		Spec:      spec,
		RimColour: Any,
		PinAt:     slices.Repeat([]int{-1}, len(spec.Pieces)),
		free:      map[edge.Piece]int{},
	}
	if spec.Rules.Rim != edge.Framed {
		s.Grey = Outside
	}
	pinned := make([]bool, len(spec.Pieces))
	for _, pin := range spec.Pins {
		pinned[pin.Piece-1] = true
		s.PinAt[pin.Row*s.Cols+pin.Col] = len(s.Kinds)
		face := s.Face(spec.Pieces[pin.Piece-1].Turned(pin.Turns))
		s.Kinds = append(s.Kinds, Kind{Faces: []edge.Piece{face}, Pieces: []int{pin.Piece}, Pinned: true})
	}
	for i, piece := range spec.Pieces {
		if pinned[i] {
			continue
		}
		k, seen := s.free[s.Face(piece)]
		if !seen {
			k = len(s.Kinds)
			faces := s.FacesOf(piece)
			for _, face := range faces {
				s.free[face] = k
			}
			s.Kinds = append(s.Kinds, Kind{Faces: faces})
		}
		s.Kinds[k].Pieces = append(s.Kinds[k].Pieces, i+1)
	}
	return s
}

// Face turns a piece as it lies into its face, or a face back.
func (s *Set) Face(piece edge.Piece) edge.Piece {
	piece[edge.North] = s.Rules.Mate(piece[edge.North])
	piece[edge.West] = s.Rules.Mate(piece[edge.West])
	return piece
}

// FacesOf returns the distinct faces of a piece, by its turns.
func (s *Set) FacesOf(piece edge.Piece) []edge.Piece {
	faces := []edge.Piece{s.Face(piece)}
	for turns := 1; !s.Rules.Fixed && piece.Turned(turns) != piece; turns++ {
		faces = append(faces, s.Face(piece.Turned(turns)))
	}
	return faces
}

// KindOf returns that of a face, and false if no piece that is not pinned has it.
func (s *Set) KindOf(face edge.Piece) (int, bool) {
	kind, found := s.free[face]
	return kind, found
}

// Standard reports whether the rules are those of Eternity II.
func (s *Set) Standard() bool { return s.Rules == edge.Rules{} }

// Neighbour returns the cell beyond a side of another, or -1 at the rim.
func (s *Set) Neighbour(cell, side int) int {
	col := cell % s.Cols
	switch {
	case side == edge.North && cell >= s.Cols:
		return cell - s.Cols
	case side == edge.South && cell+s.Cols < len(s.Pieces):
		return cell + s.Cols
	case side == edge.West && col > 0:
		return cell - 1
	case side == edge.East && col < s.Cols-1:
		return cell + 1
	}
	return -1
}

// Demand returns the colours that the rim and neighbouring pins ask of a cell, and Any elsewhere.
func (s *Set) Demand(cell int) edge.Piece {
	demand := Empty
	for side := range demand {
		if next := s.Neighbour(cell, side); next < 0 {
			demand[side] = s.Grey
		} else if k := s.PinAt[next]; k >= 0 {
			demand[side] = s.Kinds[k].Faces[0][side^2]
		}
	}
	return demand
}

// Greys counts the grey sides of a face or a demand.
func (s *Set) Greys(face edge.Piece) (n int) {
	for _, colour := range face {
		if colour == s.Grey {
			n++
		}
	}
	return n
}

// Meets reports whether a face satisfies a demand.
func (s *Set) Meets(face, demand edge.Piece) bool {
	for side, want := range demand {
		if want == Outside {
			want = s.RimColour
		}
		if face[side] != want && (want != Any || face[side] == s.Grey) {
			return false
		}
	}
	return true
}
