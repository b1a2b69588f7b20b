package batch

import (
	"cmp"
	"slices"

	"github.com/edgewise/edgewise/backtrack/internal/index"
)

// A fold spreads the free pieces of a large board over words of 32 bits, so that no two pieces that
// fit one key have the same place in their words. The candidates of a cell, fits & free, can then be
// ORed into a single word, and a place in it still names one piece.
type fold struct {
	shape
	words int
}

// These keep tables and states small enough for the cache to be of use.
const (
	mostWords      = 22
	mostSlots      = 32
	mostColourBits = 6
)

// mostFlips is the room for them in a move.
const mostFlips = 4

// foldOf returns false if the board is too large, or some key has too many pieces.
func foldOf(x *index.Index, s shape) (fold, bool) {
	if !s.mayFold() || x.SlotCount > mostSlots {
		return fold{}, false
	}
	f := fold{shape: s}
	f.runs = slices.Clone(s.runs)
	claims := claimsByKind(s)
	var used [mostWords]uint32
	lastInner := 0
	for _, k := range placingOrder(f.runs, claims) {
		r := &f.runs[k]
		r.first = 0
		if r.rim {
			r.first = 32 * lastInner
		}
		if !r.moveToRoom(&used, claims[k]) {
			return fold{}, false
		}
		used[r.first/32] |= uint32(r.places())
		for _, c := range claims[k] {
			*c.taken |= r.placesOfTurn(c.turn)
		}
		f.words = max(f.words, r.first/32+1)
		if !r.rim {
			lastInner = f.words - 1
		}
	}
	return f, true
}

func (s shape) mayFold() bool {
	tooLong := func(r run) bool { return r.length() > 32 || r.perCopy*min(2, r.copies) > mostFlips }
	return s.colourBits <= mostColourBits && s.rimBits+s.innerBits <= 32*mostWords && !slices.ContainsFunc(s.runs, tooLong)
}

// bitsOfLastWord returns how many of its low bits hold all of its pieces.
func (f fold) bitsOfLastWord() int {
	end := 0
	for _, r := range f.runs {
		if r.copies > 0 {
			end = max(end, r.first+r.length())
		}
	}
	return max(0, end-32*(f.words-1))
}

// A claim is a face that needs a place of its own among those of a key. turn is its bit in each copy of its kind.
type claim struct {
	taken *uint32
	turn  int
}

// claimsByKind gives each key an empty mask, for the places that its pieces will take.
func claimsByKind(s shape) [][]claim {
	claims := make([][]claim, len(s.runs))
	for _, t := range distinct(s.tables) {
		for _, fits := range t.Keys() {
			taken := new(uint32)
			for i, fit := range fits {
				claims[fit.Kind] = append(claims[fit.Kind], claim{taken: taken, turn: turnOf(fits, i)})
			}
		}
	}
	return claims
}

// placingOrder returns the kinds, the hardest to place first. A cell looks at the words of one class,
// so all the inner pieces come before the rim.
func placingOrder(runs []run, claims [][]claim) []int {
	kinds := make([]int, len(runs))
	for k := range kinds {
		kinds[k] = k
	}
	slices.SortStableFunc(kinds, func(a, b int) int {
		innerFirst := oneIf(runs[a].rim) - oneIf(runs[b].rim)
		longerFirst := runs[b].length() - runs[a].length()
		moreKeysFirst := len(claims[b]) - len(claims[a])
		return cmp.Or(innerFirst, longerFirst, moreKeysFirst)
	})
	return kinds
}

// places returns the bits of a run in the word where it starts. They may pass the word's end.
func (r run) places() uint64 { return (1<<r.length() - 1) << (r.first % 32) }

// placesOfTurn returns one bit of each copy.
func (r run) placesOfTurn(turn int) (places uint32) {
	for c := range r.copies {
		places |= 1 << ((r.bit(c) + turn) % 32)
	}
	return places
}

// moveToRoom moves a run up until it lies in one word, on places that are not used, and not taken in its keys.
func (r *run) moveToRoom(used *[mostWords]uint32, claims []claim) bool {
	var barred [mostFlips]uint32
	for _, c := range claims {
		barred[c.turn] |= *c.taken
	}
	for ; r.first < 32*mostWords; r.first++ {
		places := r.places()
		clashes := uint32(places) & used[r.first/32]
		for turn := range r.perCopy {
			clashes |= barred[turn] & r.placesOfTurn(turn)
		}
		if places>>32 == 0 && clashes == 0 {
			return true
		}
	}
	return false
}

// each yields every candidate of a table, with its key.
func (f fold) each(t *index.Table, yield func(index.Key, candidate)) {
	for colours, fits := range t.Keys() {
		for _, c := range f.candidates(fits) {
			yield(colours, c)
		}
	}
}

// foldedFits holds each key's bitset over the words that a table's pieces lie in.
type foldedFits struct {
	// rows has a group of four words for each key, then the next group for each key, and so on.
	rows                   []uint32
	keys, firstWord, words int
}

const groupBytes = 4 * 4

// wordsOf returns the words that a table's pieces lie in. There is at least one.
func (f fold) wordsOf(t *index.Table) (first, words int) {
	first = f.words - 1
	last := 0
	for _, fit := range t.Fits {
		if r := f.runs[fit.Kind]; r.copies > 0 {
			first = min(first, r.first/32)
			last = max(last, r.first/32)
		}
	}
	return first, max(1, last+1-first)
}

func (f fold) fits(t *index.Table, keys int) *foldedFits {
	n := &foldedFits{keys: keys}
	n.firstWord, n.words = f.wordsOf(t)
	groups := (n.words + 3) / 4
	n.rows = make([]uint32, 4*groups*keys)
	f.each(t, func(colours index.Key, c candidate) {
		word := c.bit/32 - n.firstWord
		row := word/4*keys + t.Key(colours.West, colours.North)
		n.rows[4*row+word%4] |= 1 << (c.bit % 32)
	})
	return n
}

// A position is a partial board in no kernel's layout.
type position struct {
	free    [mostWords]uint32
	slots   [mostSlots]index.Colour
	untried uint32
}

func (f fold) positionAfter(x *index.Index, prefix index.Path) (p position) {
	f.freeAfter(x, prefix, func(r run, bit int) { p.free[bit/32] |= uint32(r.ones()) << (bit % 32) })
	for d, at := range prefix {
		fit := x.Tables[d].Fits[at]
		p.slots[x.Slots[d].West] = fit.East
		p.slots[x.Slots[d].North] = fit.South
	}
	t := x.Tables[len(prefix)]
	slots := x.Slots[len(prefix)]
	from, to := t.Span(p.slots[slots.West], p.slots[slots.North])
	for _, c := range f.candidates(t.Fits[from:to]) {
		p.untried |= p.free[c.bit/32] & (1 << (c.bit % 32))
	}
	return p
}

// levelSlots has an element for each table of a [shape].
func levelSlots(x *index.Index) []index.Slots { return append(slices.Clone(x.Slots), index.Slots{}) }
