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
func foldOf(x *index.Index, s shape) (f fold, ok bool) {
	if s.colourBits > mostColourBits || x.SlotCount > mostSlots || s.rimBits+s.innerBits > 32*mostWords {
		return f, false
	}
	if slices.ContainsFunc(s.runs, func(r run) bool { return r.length() > 32 || r.perCopy*min(2, r.copies) > mostFlips }) {
		return f, false
	}
	// Each key has the mask of the places that its pieces have taken.
	keysOf := make([][]*uint32, len(s.runs))
	for _, t := range distinct(x.Tables) {
		for _, fits := range t.Keys() {
			taken := new(uint32)
			for _, fit := range fits {
				keysOf[fit.Kind] = append(keysOf[fit.Kind], taken)
			}
		}
	}
	f.shape, f.runs = s, slices.Clone(s.runs)
	kinds := make([]int, len(f.runs))
	for k := range kinds {
		kinds[k] = k
	}
	// A cell looks at the words of one class, so the inner pieces come first and the rim follows them.
	slices.SortStableFunc(kinds, func(a, b int) int {
		p, q := f.runs[a], f.runs[b]
		return cmp.Or(is(p.rim)-is(q.rim), q.length()-p.length(), len(keysOf[b])-len(keysOf[a]))
	})
	var used [mostWords]uint32
	lastInner := 0
	for _, k := range kinds {
		r, barred := &f.runs[k], uint32(0)
		for _, taken := range keysOf[k] {
			barred |= *taken
		}
		mask := func() uint64 { return (1<<r.length() - 1) << (r.first % 32) }
		for r.first = 32 * lastInner * is(r.rim); ; r.first++ {
			if r.first == 32*mostWords {
				return f, false
			}
			if mask()&(^uint64(1<<32-1)|uint64(barred|used[r.first/32])) == 0 {
				break
			}
		}
		used[r.first/32] |= uint32(mask())
		for _, taken := range keysOf[k] {
			*taken |= uint32(mask())
		}
		if f.words = max(f.words, r.first/32+1); !r.rim {
			lastInner = f.words - 1
		}
	}
	return f, true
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
	rows                           []uint32
	keys, firstWord, words, groups int
}

const groupBytes = 4 * 4

func (f fold) fits(t *index.Table, keys int) *foldedFits {
	n, last := &foldedFits{keys: keys, firstWord: f.words - 1}, 0
	for _, fit := range t.Fits {
		if r := f.runs[fit.Kind]; r.copies > 0 {
			n.firstWord, last = min(n.firstWord, r.first/32), max(last, r.first/32)
		}
	}
	n.words = max(1, last+1-n.firstWord)
	n.groups = (n.words + 3) / 4
	n.rows = make([]uint32, 4*n.groups*keys)
	f.each(t, func(colours index.Key, c candidate) {
		word := c.bit/32 - n.firstWord
		n.rows[4*(word/4*keys+t.Key(colours.West, colours.North))+word%4] |= 1 << (c.bit % 32)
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
		p.slots[x.Slots[d].West], p.slots[x.Slots[d].North] = fit.East, fit.South
	}
	t, slots := x.Tables[len(prefix)], x.Slots[len(prefix)]
	from, to := t.Span(p.slots[slots.West], p.slots[slots.North])
	for _, c := range f.candidates(t.Fits[from:to]) {
		p.untried |= p.free[c.bit/32] & (1 << (c.bit % 32))
	}
	return p
}

// levelSlots follows [levelTables].
func levelSlots(x *index.Index) []index.Slots { return append(slices.Clone(x.Slots), index.Slots{}) }
