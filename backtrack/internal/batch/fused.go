package batch

import "github.com/edgewise/edgewise/backtrack/internal/index"

// The fused step is a faster twin of the step on [planes], for boards up to about 10x10. It takes one pass, since
// its tables are small enough to be looked up by permuting a vector, with no load for each state.
//
// A cell's pieces must lie in two words. One is the shared word, which is the second, and the other is the cell's own.
const (
	sharedWord       = 1
	mostFusedWords   = 3
	mostFusedSlots   = 2 // planes
	mostFusedColours = 15
	// noKeys has the key of two colours that do not exist, in each byte.
	noKeys = 0xffffffff
)

// A fusedKernel is like a [planeKernel].
type fusedKernel func(st *fusedStep, here, next *plane, from, to, out int) (int, int)

// A fusedStep is what stays the same for all states of a depth. The generator spells out the same type.
type fusedStep = struct {
	// These are the lookups of this cell's moves, and of the next cell's fits.
	moves *[2][3][32]uint32
	fits  *[2][4][2][16]uint32
	// These are the numbers of planes. other is the word that is neither shared nor own, and 0 if there is none.
	own, other, firstSlots int
	variant                fusedVariant
	keyMask                uint32
	// These are the slots of this cell and of the next, west first. A slot counts from the bit shift of its plane.
	slots [4]struct{ inSecond, shift uint32 }
}

// A fusedVariant says which of the kernel's loops takes a step.
type fusedVariant = uint32

const (
	hasOther fusedVariant = 1 << iota
	// swap means that the next cell's own word is the other one.
	swap
	// These two say which word, if any, lies in the first plane of slots.
	ownInSlots
	otherInSlots
	hasSecondSlots
)

// fusedLookups has no pointer and a size that is a multiple of 64, so that it is aligned to a vector.
type fusedLookups struct {
	// moves is by word, own first. A bit's place is counted from the top. It has the keys that the bit fits, a byte
	// each; in the matching bytes, the changes to the west and north slots; and the flips. Each colour takes 4 bits.
	moves [2][3][32]uint32
	// fits is by word, by the number of a bit's key, and then by the west or the north colour. A bit fits if it
	// has one key that matches both.
	fits [2][4][2][16]uint32
}

// These number the lookups of a word's moves.
const (
	keysOfBit = iota
	changesOfBit
	flipsOfBit
)

type fusedTable struct {
	lookups *fusedLookups
	ownWord int
	keyMask uint32
}

// fusedSteps returns one for each depth, which is nil where the fused kernel cannot take the step.
func (p *planeProgram) fusedSteps() []*fusedStep {
	steps := make([]*fusedStep, len(p.steps))
	words := p.fold.words
	fitsWords := words > sharedWord && words <= mostFusedWords
	if p.kernel.fused == nil || !fitsWords || p.slotPlanes > mostFusedSlots || p.index.Colours > mostFusedColours {
		return steps
	}
	tables := compileEach(p.fold.tables, p.newFusedTable)
	for d := range steps {
		if tables[d].lookups != nil && tables[d+1].lookups != nil {
			steps[d] = p.newFusedStep(&p.steps[d], tables[d], tables[d+1])
		}
	}
	return steps
}

func (p *planeProgram) newFusedStep(general *planeStep, table, next *fusedTable) *fusedStep {
	st := &fusedStep{
		moves:      &table.lookups.moves,
		fits:       &next.lookups.fits,
		own:        1 + table.ownWord,
		firstSlots: 1 + p.wordPlanes,
		keyMask:    table.keyMask,
	}
	if p.fold.words == mostFusedWords {
		st.other = 1 + 2*sharedWord - table.ownWord
	}
	st.variant = p.variantOf(st, next.ownWord != table.ownWord)
	for i, slot := range general.slots {
		st.slots[i].shift = slot.shift
		if slot.plane > st.firstSlots {
			st.slots[i].inSecond = 1<<32 - 1
		}
	}
	return st
}

func (p *planeProgram) variantOf(st *fusedStep, swaps bool) (variant fusedVariant) {
	if p.slotPlanes == mostFusedSlots {
		variant |= hasSecondSlots
	}
	if swaps {
		variant |= swap
	}
	switch {
	case st.own == st.firstSlots:
		variant |= hasOther | ownInSlots
	case st.other == st.firstSlots && swaps:
		variant |= hasOther | otherInSlots
	case st.other != st.firstSlots && st.other != 0:
		variant |= hasOther
	}
	return variant
}

// newFusedTable gives no lookups to a table whose pieces lie in all three words.
func (p *planeProgram) newFusedTable(t *index.Table) *fusedTable {
	var isUsed [mostFusedWords]bool
	p.fold.each(t, func(_ index.Key, c candidate) { isUsed[c.bit/32] = true })
	if isUsed[0] && isUsed[2] {
		return &fusedTable{}
	}
	// A colour that the cell is given takes no part in its key.
	colourMask := index.Colour(1<<p.colourBits - 1)
	masks := [2]index.Colour{colourMask * index.Colour(t.WestStep), colourMask * index.Colour(min(1, t.NorthStep))}
	n := &fusedTable{lookups: new(fusedLookups), ownWord: 2 * oneIf(isUsed[2]), keyMask: nibbles(masks[0], masks[1])}
	for word := range n.lookups.moves {
		for place := range 32 {
			n.lookups.moves[word][keysOfBit][place] = noKeys
		}
	}
	var keysSoFar [32 * mostFusedWords]int
	p.fold.each(t, func(key index.Key, c candidate) {
		n.addMove(key, c, keysSoFar[c.bit])
		n.addFit(key, c, keysSoFar[c.bit], masks)
		keysSoFar[c.bit]++
	})
	return n
}

func nibbles(low, high index.Colour) uint32 { return uint32(low) | uint32(high)<<4 }

func (n *fusedTable) addMove(key index.Key, c candidate, number int) {
	moves := &n.lookups.moves[oneIf(c.bit/32 == sharedWord)]
	place := 31 - c.bit%32
	shift := 8 * number
	moves[keysOfBit][place] &^= 0xff << shift
	moves[keysOfBit][place] |= (nibbles(key.West, key.North) & n.keyMask) << shift
	moves[changesOfBit][place] |= nibbles(c.East^key.West, c.South^key.North) << shift
	moves[flipsOfBit][place] = uint32(c.flips()) << (c.run.bit(c.copyNumber) % 32)
}

// addFit fills every entry that agrees with a colour under its mask, so that the kernel need not clear the other bits.
func (n *fusedTable) addFit(key index.Key, c candidate, number int, masks [2]index.Colour) {
	fits := &n.lookups.fits[oneIf(c.bit/32 == sharedWord)][number]
	for side, wanted := range [2]index.Colour{key.West, key.North} {
		for colour := range index.Colour(len(fits[side])) {
			if (colour^wanted)&masks[side] == 0 {
				fits[side][colour] |= 1 << (c.bit % 32)
			}
		}
	}
}
