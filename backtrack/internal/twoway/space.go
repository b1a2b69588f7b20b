// Package twoway finds shortest solutions of permutation puzzles from both ends. A table holds
// every position within some moves of the goal, and a depth-first search from the start looks for it.
package twoway

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/symmetry"
)

// A State is a position packed into words, with a field for each slot. The largest holds any.
type State interface {
	[1]uint64 | [2]uint64 | [4]uint64 | [40]uint64
}

// A field is where a slot's piece and orientation lie. Its value is the piece's rank among its set's labels, times the orientations, plus its own.
type field struct {
	word, shift, mask uint8
	labels            []int
}

func fieldsOf(d *permutation.Definition) (fields []field, words int) {
	used, solved := 0, d.Solved()
	for _, set := range d.Sets() {
		var labels []int
		for _, piece := range solved[len(fields):][:set.Pieces] {
			labels = append(labels, piece.Label)
		}
		slices.Sort(labels)
		labels = slices.Compact(labels)
		width := max(1, bits.Len(uint(len(labels)*set.Orientations-1)))
		for range set.Pieces {
			if used%64+width > 64 {
				used += 64 - used%64
			}
			fields, used = append(fields, field{uint8(used / 64), uint8(used % 64), uint8(1<<width - 1), labels}), used+width
		}
	}
	return fields, (used + 63) / 64
}

// Words returns the size of a definition's states.
func Words(d *permutation.Definition) int {
	_, words := fieldsOf(d)
	return words
}

// A space is a definition's turns on packed states.
type space[S State] struct {
	fields []field
	slots  []permutation.Slot
	turns  int
	// images has, for each field and each of its values, what it becomes under each turn in turn.
	images [][]S
	// follows lists the turns worth trying after each, and last of all at the start.
	follows [][]uint8
}

func newSpace[S State](d *permutation.Definition) *space[S] {
	s := &space[S]{slots: d.Slots(), turns: len(d.Turns())}
	s.fields, _ = fieldsOf(d)
	for i, slot := range s.slots {
		values, m := len(s.fields[i].labels)*slot.Orientations, slot.Orientations
		images := make([]S, values*s.turns)
		for t, turn := range d.Turns() {
			point := int(turn.Perm[slot.First])
			to := i + (point-slot.First+1024*m)/m - 1024
			for value := range values {
				images[value*s.turns+t][s.fields[to].word] = uint64(value/m*m+(value+point-s.slots[to].First)%m) << s.fields[to].shift
			}
		}
		s.images = append(s.images, images)
	}
	s.findFollows(d.Turns())
	return s
}

// findFollows drops a pair of turns if fewer turns, or an earlier pair, do the same. The first of
// the shortest solutions in dictionary order has no such pair.
func (s *space[S]) findFollows(turns []permutation.Turn) {
	s.follows = make([][]uint8, len(turns)+1)
	seen := map[string]bool{}
	for t, turn := range turns {
		seen[fmt.Sprint(turn.Perm)], seen[fmt.Sprint(symmetry.Identity(len(turn.Perm)))] = true, true
		s.follows[len(turns)] = append(s.follows[len(turns)], uint8(t))
	}
	for a, first := range turns {
		for b, second := range turns {
			if key := fmt.Sprint(first.Perm.Then(second.Perm)); !seen[key] {
				seen[key], s.follows[a] = true, append(s.follows[a], uint8(b))
			}
		}
	}
}

func (s *space[S]) pack(p permutation.Position) (state S) {
	for i, f := range s.fields {
		rank, _ := slices.BinarySearch(f.labels, p[i].Label)
		state[f.word] |= uint64(rank*s.slots[i].Orientations+p[i].Orientation) << f.shift
	}
	return state
}

// children writes what each turn makes of a state.
func (s *space[S]) children(state *S, out []S) {
	clear(out)
	// Four fields at a time save three stores in four. To repeat the last field is harmless.
	for i, last := 0, len(s.fields)-1; i <= last; i += 4 {
		a, b := s.imagesOf(state, i, len(out)), s.imagesOf(state, min(i+1, last), len(out))
		c, d := s.imagesOf(state, min(i+2, last), len(out)), s.imagesOf(state, min(i+3, last), len(out))
		for t := range out {
			for w := range len(*state) {
				out[t][w] |= a[t][w] | b[t][w] | c[t][w] | d[t][w]
			}
		}
	}
}

func (s *space[S]) imagesOf(state *S, field, turns int) []S {
	f := &s.fields[field]
	return s.images[field][int(uint8((*state)[f.word]>>(f.shift&63))&f.mask)*turns:][:turns]
}

func hash[S State](state *S) (h uint64) {
	for w := range len(*state) {
		high, low := bits.Mul64(h^(*state)[w]^0x2545f4914f6cdd1d, 0x9e3779b97f4a7c15)
		h = high ^ low
	}
	return h * 0xd6e8feb86659fd93
}
