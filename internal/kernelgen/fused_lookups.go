package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These number the lookups of a word's moves.
const (
	keysOfBit = iota
	changesOfBit
	flipsOfBit
)

const vectorBytes = 64

// These are truth tables for VPTERNLOGD, whose last operand is 0xf0.
const (
	// orBoth adds to the last operand the bits that both of the others have.
	orBoth = 0xf0 | 0xcc&0xaa
	// underMask takes the second operand where the first has a 1, and otherwise the last.
	underMask = 0xcc&0xaa | 0xf0&^0xaa
)

// A halfTable is 32 words, of which there are registers for only the first half.
type halfTable struct {
	low  reg.VecVirtual
	high op.Mem
}

func (l *fusedLoop) loadHalf(table op.Mem) halfTable {
	t := halfTable{low: l.set.vector(), high: table.Offset(vectorBytes)}
	l.set.move(table, t.low)
	return t
}

func (l *fusedLoop) lookUp(t halfTable, at reg.VecVirtual) reg.VecVirtual {
	v := l.set.vector()
	l.set.move(at, v)
	asm.VPERMI2D(t.high, t.low, v)
	return v
}

// colour returns a slot in the low bits of each lane, with other slots above it.
func (l *fusedLoop) colour(s fusedState, slot int) reg.VecVirtual {
	shift := l.slotField(slot, "shift")
	colour := emit3(l.set, asm.VPSRLVD_BCST, shift, s.slots[0])
	if s.slots[1] != nil {
		asm.VPSRLVD_BCST(shift, s.slots[1], l.inSecond[slot], colour)
	}
	return colour
}

// keyInEachByte returns the key of a state's own cell.
func (l *fusedLoop) keyInEachByte(s fusedState) reg.VecVirtual {
	key := emit3(l.set, asm.VPSLLD, op.U8(4), l.colour(s, 1))
	asm.VPTERNLOGD(op.U8(underMask), l.lowNibble, l.colour(s, 0), key)
	asm.VPANDD_BCST(address(l.st.Field("keyMask")), key, key)
	return emit3(l.set, asm.VPSHUFB, l.spread, key)
}

// lay returns the child that a candidate's bit makes, but for its own candidates.
func (l *fusedLoop) lay(parent fusedState, bit reg.VecVirtual) fusedState {
	set := l.set
	place := set.vector()
	asm.VPLZCNTD(bit, place)
	key := l.keyInEachByte(parent)
	asm.Comment("One key of one of the two words matches. Keep its byte of changes, and add the bytes to bring it down.")
	matches := asm.K()
	changes := l.lookUp(l.moves[1][changesOfBit], place)
	asm.VPCMPEQB(l.lookUp(l.moves[1][keysOfBit], place), key, matches)
	asm.VMOVDQU8_Z(changes, matches, changes)
	asm.VPCMPEQB(l.lookUp(l.moves[0][keysOfBit], place), key, matches)
	asm.VMOVDQU8(l.lookUp(l.moves[0][changesOfBit], place), matches, changes)
	asm.VPMADDUBSW(l.byteOnes, changes, changes)
	asm.VPMADDWD(l.wordOnes, changes, changes)

	child := parent
	matchingBytes := set.vector()
	inWord := asm.K()
	asm.VPMOVM2B(matches, matchingBytes)
	asm.VPTESTMD(matchingBytes, matchingBytes, inWord)
	asm.VPXORD(l.lookUp(l.moves[0][flipsOfBit], place), child.own, inWord, child.own)
	asm.KNOTW(inWord, inWord)
	asm.VPXORD(l.lookUp(l.moves[1][flipsOfBit], place), child.shared, inWord, child.shared)
	l.changeSlot(child, 0, emit3(set, asm.VPANDD, l.lowNibble, changes))
	l.changeSlot(child, 1, emit3(set, asm.VPSRLD, op.U8(4), changes))
	return child
}

func (l *fusedLoop) changeSlot(s fusedState, slot int, change reg.VecVirtual) {
	asm.VPSLLVD_BCST(l.slotField(slot, "shift"), change, change)
	asm.VPXORD(change, s.slots[0], s.slots[0])
	if s.slots[1] != nil {
		asm.VPXORD(change, s.slots[0], l.inSecond[slot], s.slots[0])
		asm.VPXORD(change, s.slots[1], l.inSecond[slot], s.slots[1])
	}
}

// fitsOf returns the bits of one word that fit two colours.
func (l *fusedLoop) fitsOf(word int, west, north reg.VecVirtual) reg.VecVirtual {
	const keysOfABit = 4
	var fits reg.VecVirtual
	for key := range keysOfABit {
		tables := op.Mem{Base: l.fits, Disp: 2 * vectorBytes * (keysOfABit*word + key)}
		byWest := emit3(l.set, asm.VPERMD, tables, west)
		byNorth := emit3(l.set, asm.VPERMD, tables.Offset(vectorBytes), north)
		if key == 0 {
			fits = l.set.and(byWest, byNorth)
		} else {
			asm.VPTERNLOGD(op.U8(orBoth), byWest, byNorth, fits)
		}
	}
	return fits
}
