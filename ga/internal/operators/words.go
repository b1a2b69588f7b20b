// Package operators finds, from a permutation puzzle's basic moves alone, sequences that disturb
// few pieces, and solves scrambles with them.
package operators

import (
	"slices"

	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/symmetry"
)

// A perm sends each point to another. As a string it is its own key in a map.
type perm string

func permOf(p symmetry.Perm) perm {
	points := make([]byte, len(p))
	for i, to := range p {
		points[i] = byte(to)
	}
	return perm(points)
}

func (p perm) wide() symmetry.Perm {
	points := make(symmetry.Perm, len(p))
	for i := range points {
		points[i] = uint16(p[i])
	}
	return points
}

func (p perm) then(q perm) perm {
	var points [256]byte
	for i := range len(p) {
		points[i] = q[p[i]]
	}
	return perm(points[:len(p)])
}

func (p perm) inverse() perm {
	var points [256]byte
	for i := range len(p) {
		points[p[i]] = byte(i)
	}
	return perm(points[:len(p)])
}

// A Word is a list of turns, by their places in the definition.
type Word = []uint8

// An Alphabet is a definition's turns, with the shortest word for each element near the identity.
type Alphabet struct {
	def      *permutation.Definition
	slots    []permutation.Slot
	slotOf   [256]uint8
	identity perm
	turns    []perm
	inverses []uint8
	// near is in order of length, and nearAt finds an element in it.
	near   []sequence
	nearAt map[perm]int32
	// merged[a][b] is the word of at most one turn that does a and then b, or nil.
	merged [][]Word
}

type sequence struct {
	perm perm
	word Word
}

// NewAlphabet lists some tens of thousands of the shortest words.
func NewAlphabet(d *permutation.Definition) *Alphabet {
	const mostNear = 60_000
	a := &Alphabet{def: d, slots: d.Slots(), nearAt: map[perm]int32{}}
	points := 0
	for i, slot := range a.slots {
		for range slot.Orientations {
			a.slotOf[points], points = uint8(i), points+1
		}
	}
	for _, turn := range d.Turns() {
		a.turns = append(a.turns, permOf(turn.Perm))
	}
	a.identity = permOf(symmetry.Identity(points))
	a.near, a.nearAt[a.identity] = []sequence{{a.identity, Word{}}}, 0
	for i := 0; i < len(a.near) && len(a.near) < mostNear; i++ {
		for t, turn := range a.turns {
			p := a.near[i].perm.then(turn)
			if _, known := a.nearAt[p]; !known {
				a.nearAt[p], a.near = int32(len(a.near)), append(a.near, sequence{p, append(slices.Clip(a.near[i].word), uint8(t))})
			}
		}
	}
	for _, first := range a.turns {
		a.inverses = append(a.inverses, uint8(slices.Index(a.turns, first.inverse())))
		merged := make([]Word, len(a.turns))
		for t, second := range a.turns {
			if word, known := a.shortest(first.then(second)); known && len(word) < 2 {
				merged[t] = word
			}
		}
		a.merged = append(a.merged, merged)
	}
	return a
}

func (a *Alphabet) shortest(p perm) (Word, bool) {
	at, known := a.nearAt[p]
	return a.near[at].word, known
}

// join puts words one after another, and cancels where they meet.
func (a *Alphabet) join(words ...Word) Word {
	joined := Word{}
	for _, word := range words {
		for _, turn := range word {
			for joined = append(joined, turn); len(joined) > 1; {
				n := len(joined)
				merged := a.merged[joined[n-2]][joined[n-1]]
				if merged == nil {
					break
				}
				joined = append(joined[:n-2], merged...)
			}
		}
	}
	return joined
}

func (a *Alphabet) invert(word Word) Word {
	inverse := make(Word, len(word))
	for i, turn := range word {
		inverse[len(word)-1-i] = a.inverses[turn]
	}
	return inverse
}

// Shorten replaces each stretch of a word that a known shorter word equals.
func (a *Alphabet) Shorten(word Word) Word {
	const longest = 48
	word = a.join(word)
	for from := 0; from < len(word); from++ {
		p, end, gain := a.identity, 0, 0
		var best Word
		for to := from; to < min(len(word), from+longest); to++ {
			p = p.then(a.turns[word[to]])
			if short, known := a.shortest(p); known && to+1-from-len(short) > gain {
				best, end, gain = short, to+1, to+1-from-len(short)
			}
		}
		if gain > 0 {
			word, from = slices.Concat(word[:from], best, word[end:]), max(-1, from-longest/4)
		}
	}
	return word
}
