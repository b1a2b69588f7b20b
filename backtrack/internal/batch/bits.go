package batch

import (
	"math/bits"
	"slices"

	"github.com/edgewise/edgewise/backtrack/internal/index"
	"github.com/edgewise/edgewise/instances/edge"
)

// A run is the bits that one kind owns in the set of free pieces.
//
// Each copy of the kind has bits of its own, but only the next copy to be used is marked free.
// Laying it flips its bits and those of the copy after it, so identical pieces are never tried
// twice, at no cost. A copy needs a bit for each turn in which it fits one key: two for sides aaab.
type run struct {
	first, perCopy, copies int
	rim                    bool
}

func (r run) bit(copyNumber int) int { return r.first + copyNumber*r.perCopy }

// ones is a copy's bits, shifted down to bit 0.
func (r run) ones() uint64 { return 1<<r.perCopy - 1 }

func (r run) length() int { return r.perCopy * r.copies }

// A shape is how many bits a board's states need. Rim and inner pieces are numbered apart.
type shape struct {
	// tables is by depth. It has an empty one where no step is taken, and to follow the last cell.
	tables                 []*index.Table
	runs                   []run
	rimBits, innerBits     int
	colourBits, cols, stem int
	byRows                 bool
}

// shapeOf gives no bits to the pieces of a stem, which every state will start with.
func shapeOf(x *index.Index, stem index.Path) shape {
	used := usedBy(x, stem, 0)
	tables := tablesFrom(x, max(len(stem), firstStep(x)))
	perCopy := turnsPerKey(tables, len(x.Copies))
	s := shape{
		tables:     tables,
		colourBits: max(3, bits.Len(uint(x.Colours-1))),
		cols:       x.Cols,
		stem:       len(stem),
		byRows:     x.Order == index.Order{},
	}
	for k, kind := range x.Set.Kinds {
		face := kind.Faces[0]
		r := run{perCopy: perCopy[k], copies: len(kind.Pieces) - used[k], rim: slices.Contains(face[:], x.Set.Grey)}
		end := &s.innerBits
		if r.rim {
			end = &s.rimBits
		}
		r.first = *end
		*end += r.length()
		s.runs = append(s.runs, r)
	}
	return s
}

// firstStep returns the least depth that a layout serves. Every face fits the corner of a free rim, which is
// too many for a word of candidates.
func firstStep(x *index.Index) int { return oneIf(x.Set.Rules.Rim == edge.Free) }

func tablesFrom(x *index.Index, first int) []*index.Table {
	empty := &index.Table{First: []int32{0, 0}}
	tables := append(slices.Clone(x.Tables), empty)
	for d := range first {
		tables[d] = empty
	}
	return tables
}

// turnsPerKey returns, for each kind, the most of its faces that fit one key.
func turnsPerKey(tables []*index.Table, kinds int) []int {
	most := slices.Repeat([]int{1}, kinds)
	now := make([]int, kinds)
	for _, t := range distinct(tables) {
		for _, fits := range t.Keys() {
			for _, fit := range fits {
				now[fit.Kind]++
			}
			for _, fit := range fits {
				most[fit.Kind] = max(most[fit.Kind], now[fit.Kind])
				now[fit.Kind] = 0
			}
		}
	}
	return most
}

// turnOf counts the fits of a key that come before one and are of its kind.
func turnOf(fits []index.Fit, i int) (turn int) {
	for _, earlier := range fits[:i] {
		turn += oneIf(earlier.Kind == fits[i].Kind)
	}
	return turn
}

func (s shape) fitsLanes() bool  { return s.fits(32, s.colourBits) }
func (s shape) fitsNarrow() bool { return s.fits(64, narrowColourBits) }

func (s shape) fits(wordBits, colourBits int) bool {
	frontBits := colourBits * (s.cols + 1)
	return s.byRows && s.colourBits <= narrowColourBits && max(s.rimBits, s.innerBits, frontBits) <= wordBits
}

// A candidate is one bit of a key's bitset.
type candidate struct {
	index.Fit
	run        run
	copyNumber int
	bit        int
}

// flips is what laying it XORs into the free pieces, shifted down to bit 0.
func (c candidate) flips() uint64 {
	if c.copyNumber+1 < c.run.copies {
		return c.run.ones() | c.run.ones()<<c.run.perCopy
	}
	return c.run.ones()
}

// candidates returns the bits of the given fits, which share a key, in increasing order.
func (s shape) candidates(fits []index.Fit) []candidate {
	var all []candidate
	for i, fit := range fits {
		r := s.runs[fit.Kind]
		turn := turnOf(fits, i)
		for c := range r.copies {
			all = append(all, candidate{Fit: fit, run: r, copyNumber: c, bit: r.bit(c) + turn})
		}
	}
	slices.SortFunc(all, func(a, b candidate) int { return a.bit - b.bit })
	return all
}

// usedBy counts the pieces of each kind that a path lays from some depth on.
func usedBy(x *index.Index, path index.Path, from int) []int {
	used := make([]int, len(x.Copies))
	for d := from; d < len(path); d++ {
		used[x.Tables[d].Fits[path[d]].Kind]++
	}
	return used
}

// freeAfter calls mark with the run and first bit of each copy that is next in line after prefix.
func (s shape) freeAfter(x *index.Index, prefix index.Path, mark func(r run, bit int)) {
	used := usedBy(x, prefix, s.stem)
	for k, r := range s.runs {
		if used[k] < r.copies {
			mark(r, r.bit(used[k]))
		}
	}
}

// oneIf compiles without a branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
