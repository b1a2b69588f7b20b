package edge

import (
	"errors"
	"maps"
	"slices"
)

// misses counts the laid pieces that the puzzle has none left for.
func misses(spec Spec, laid []Piece) (n int) {
	left := supply(spec)
	for _, piece := range laid {
		if left[spec.class(piece)]--; left[spec.class(piece)] < 0 {
			n++
		}
	}
	return n
}

// class is the same for pieces that can stand for each other.
func (s *Spec) class(piece Piece) Piece {
	if s.Rules.Fixed {
		return piece
	}
	return leastTurn(piece)
}

func supply(spec Spec) map[Piece]int {
	left := map[Piece]int{}
	for _, piece := range spec.Pieces {
		left[spec.class(piece)]++
	}
	return left
}

// renaming returns new names for a board's colours under which fewer of its pieces miss, or nil.
// A few misses are allowed, so that a board with a wrong piece is still recognised.
func renaming(spec Spec, laid []Piece, shown *Board) (map[Colour]Colour, error) {
	const mostMisses, piecesPerMiss, effort = 6, 12, 20_000_000
	r := renamer{spec: spec, left: supply(spec), names: map[Colour]Colour{}, used: map[Colour]bool{}, effort: effort}
	allowed := min(misses(spec, laid)-1, mostMisses, len(laid)/piecesPerMiss)
	if allowed < 0 {
		return nil, nil
	}
	if spec.Rules.Rim == Framed {
		r.name(shown.Grey, spec.Grey)
	}
	r.faces = slices.SortedFunc(maps.Keys(newStock(spec).showing), func(a, b Piece) int { return slices.Compare(a[:], b[:]) })
	r.order(laid)
	// A whole board has one renaming, up to the set's own symmetry. A few pieces may have many.
	r.wanted = 2
	if len(laid) == len(spec.Pieces) {
		r.wanted = 1
	}
	for spare := 0; spare <= allowed && len(r.found) == 0; spare++ {
		r.search(0, spare)
	}
	switch len(r.found) {
	case 0:
		return nil, nil
	case 1:
		return r.found[0], nil
	}
	return nil, errors.New("its colours are not the puzzle's, and it has too few pieces to tell how they were renamed")
}

// A renamer searches depth first. Pieces whose colours all have names come first, since each is a test that few wrong names pass.
type renamer struct {
	spec           Spec
	laid, faces    []Piece
	left           map[Piece]int
	names          map[Colour]Colour
	used           map[Colour]bool
	found          []map[Colour]Colour
	wanted, effort int
}

func (r *renamer) name(colour, name Colour) {
	rules := r.spec.Rules
	r.names[colour], r.names[rules.Mate(colour)], r.used[name], r.used[rules.Mate(name)] = name, rules.Mate(name), true, true
}

func (r *renamer) forget(colour Colour) {
	for _, c := range []Colour{colour, r.spec.Rules.Mate(colour)} {
		if name, known := r.names[c]; known {
			delete(r.used, name)
			delete(r.names, c)
		}
	}
}

func (r *renamer) order(laid []Piece) {
	known, waiting := maps.Clone(r.names), slices.Clone(laid)
	unknown := func(p Piece) (n int) {
		for _, colour := range p {
			if _, ok := known[colour]; !ok {
				n++
			}
		}
		return n
	}
	for len(waiting) > 0 && len(known) <= maxColours {
		for _, colour := range slices.MinFunc(waiting, func(a, b Piece) int { return unknown(a) - unknown(b) }) {
			known[colour] = 0
		}
		waiting = slices.DeleteFunc(waiting, func(p Piece) bool {
			if unknown(p) == 0 {
				r.laid = append(r.laid, p)
			}
			return unknown(p) == 0
		})
	}
	if len(waiting) > 0 {
		r.effort = 0
	}
}

// search names the colours of the pieces from number i on, of which spare may miss.
func (r *renamer) search(i, spare int) {
	if r.effort <= 0 || len(r.found) >= r.wanted {
		return
	}
	if i == len(r.laid) {
		if !slices.ContainsFunc(r.found, func(other map[Colour]Colour) bool { return maps.Equal(other, r.names) }) {
			r.found = append(r.found, maps.Clone(r.names))
		}
		return
	}
	piece, faces := r.laid[i], r.faces
	named := !slices.ContainsFunc(piece[:], func(c Colour) bool { _, known := r.names[c]; return !known })
	if named {
		faces = []Piece{renamed(piece, r.names)}
	}
	r.effort -= 4 + len(faces)
	for _, face := range faces {
		added, fits := r.extend(piece, face)
		if class := r.spec.class; fits && r.left[class(face)] > 0 {
			r.left[class(face)]--
			r.search(i+1, spare)
			if r.left[class(face)]++; named {
				return
			}
		}
		for _, colour := range added {
			r.forget(colour)
		}
	}
	if spare > 0 {
		r.search(i+1, spare-1)
	}
}

// extend names what it can to make a piece show a face, and returns the colours that it named.
func (r *renamer) extend(piece, face Piece) (added []Colour, fits bool) {
	for side, colour := range piece {
		name, known := r.names[colour]
		if known && name != face[side] || !known && r.used[face[side]] {
			return added, false
		}
		if !known {
			r.name(colour, face[side])
			added = append(added, colour)
		}
	}
	return added, true
}
