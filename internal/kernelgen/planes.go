package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// planeStep is the type of that name in planes.go. The compiler checks that they agree.
const planeStep = `struct { moves, fits *uint32; groupStride, firstWord, fitWords, words, slotPlanes int;
	slots [4]` + planeSlot + `; northStep [2]uint32; rows *[4]uint32; other ` + planeSlot + `; moveBytes uint32 }`

const planeSlot = "struct { plane int; shift, change, mask, bit uint32 }"

const planeSignature = "func(st *" + planeStep + ", here, next *[528]uint32, scratch *[4][528]uint32, " +
	"from, to, outAt int) (keep, out int)"

// The planes of the scratch space, which has an entry for each state of the batch.
const (
	moveNumbers = iota
	moves
	fitOffsets
	candidates
)

// planeKernel writes the step of planes.go as five passes over the batch. Each is a short loop
// whose turns do not wait for each other, and only the last one moves states.
func planeKernel(name string, set isa) {
	k := beginPasses(name, set)
	k.numberMoves()
	k.fetchMoves()
	k.findKeys()
	k.findCandidates()
	k.store()
	asm.VZEROUPPER()
	asm.RET()
}

func beginPasses(name string, set isa) *passes {
	asm.TEXT(name, asm.NOSPLIT, planeSignature)
	asm.Pragma("noescape")
	k := &passes{
		set:     set,
		st:      asm.Dereference(asm.Param("st")),
		scratch: param("scratch"),
		batch:   param("here"),
		end:     param("to"),
	}
	from := param("from")
	asm.LEAQ(op.Mem{Base: k.batch, Index: from, Scale: 4}, k.batch)
	asm.SUBQ(from, k.end)
	asm.Comment("Lanes past the last state have no candidates, so they are dropped.")
	set.move(splat(set, 0), plane(k.batch, k.end, 0))
	return k
}

type passes struct {
	set isa
	st  gotypes.Component
	// batch is the first state to step, and end their number.
	batch, scratch, end reg.Register
}

// each emits a loop over the batch, with i the first state of a vector.
func (k *passes) each(label string, body func(i reg.Register)) {
	i := asm.GP64()
	asm.XORL(i.As32(), i.As32())
	asm.Label(label)
	body(i)
	asm.ADDQ(op.U8(k.set.lanes()), i)
	asm.CMPQ(i, k.end)
	asm.JLT(op.LabelRef(label))
}

func (k *passes) load(from op.Op) reg.VecVirtual {
	v := k.set.vector()
	k.set.move(from, v)
	return v
}

func (k *passes) field(name string) reg.Register { return asm.Load(k.st.Field(name), asm.GP64()) }

func (k *passes) splat(c gotypes.Component) reg.VecVirtual {
	r := asm.GP64()
	asm.Load(c, r.As32())
	return broadcast(k.set, r)
}

// planeAt returns the batch's start in the plane whose number is given.
func (k *passes) planeAt(number gotypes.Component) reg.Register {
	start := asm.Load(number, asm.GP64())
	asm.IMUL3Q(op.U32(planeBytes), start, start)
	asm.ADDQ(k.batch, start)
	return start
}

// An emitter emits some value of the vector of states that begins at i.
type emitter func(i reg.Register) reg.VecVirtual

// shifted returns the emitter of a slot in the low bits of each lane, with other slots above it.
func (k *passes) shifted(slot gotypes.Component) emitter {
	start := k.planeAt(slot.Field("plane"))
	shift := k.splat(slot.Field("shift"))
	return func(i reg.Register) reg.VecVirtual { return shiftRight(k.set, k.load(plane(start, i, 0)), shift) }
}

// colours returns the emitter of what a slot holds.
func (k *passes) colours(slot gotypes.Component) emitter {
	shifted := k.shifted(slot)
	mask := k.splat(slot.Field("mask"))
	return func(i reg.Register) reg.VecVirtual { return k.set.and(shifted(i), mask) }
}

// coloursAfterMove returns the emitter of what a slot holds in the children.
func (k *passes) coloursAfterMove(slot gotypes.Component) emitter {
	set := k.set
	shifted := k.shifted(slot)
	mask := k.splat(slot.Field("mask"))
	change := k.splat(slot.Field("change"))
	return func(i reg.Register) reg.VecVirtual {
		before := shifted(i)
		move := k.load(plane(k.scratch, i, moves))
		after := set.xor(before, shiftRight(set, move, change))
		return set.and(after, mask)
	}
}

// keys returns the emitter of the keys of this cell (0) or of the next (1), which follow a move.
func (k *passes) keys(cell int) emitter {
	colours := k.colours
	if cell == 1 {
		colours = k.coloursAfterMove
	}
	west := colours(k.st.Field("slots").Index(2 * cell))
	north := colours(k.st.Field("slots").Index(2*cell + 1))
	step := k.splat(k.st.Field("northStep").Index(cell))
	return func(i reg.Register) reg.VecVirtual {
		westPart := west(i)
		northPart := emit3(k.set, asm.VPMULLW, step, north(i))
		return emit3(k.set, asm.VPADDD, westPart, northPart)
	}
}

// numbers returns the emitter of the number of each state's move, which is that of its lowest candidate.
func (k *passes) numbers() emitter {
	set := k.set
	key := k.keys(0)
	ones := splat(set, 0xffffffff)
	low5 := splat(set, 31)
	return func(i reg.Register) reg.VecVirtual {
		untried := k.load(plane(k.batch, i, 0))
		less := emit3(set, asm.VPADDD, ones, untried)
		lowest := set.andNot(untried, less)
		place := bitNumber(set, lowest, ones, low5)
		firstOfKey := emit3(set, asm.VPSLLD, op.U8(5), key(i))
		return emit3(set, asm.VPADDD, place, firstOfKey)
	}
}

func (k *passes) numberMoves() {
	asm.Comment("Number the move of each state's lowest candidate.")
	number := k.numbers()
	k.each("number", func(i reg.Register) { k.set.move(number(i), plane(k.scratch, i, moveNumbers)) })
}

// fetchMoves uses plain loads. The gather instructions run from microcode on AMD, and on much of Intel.
func (k *passes) fetchMoves() {
	asm.Comment("Fetch the moves.")
	table := k.field("moves")
	k.each("fetch", func(i reg.Register) {
		for lane := range k.set.lanes() {
			r := asm.GP64()
			asm.MOVL(plane(k.scratch, i, moveNumbers).Offset(4*lane), r.As32())
			asm.MOVL(op.Mem{Base: table, Index: r, Scale: 4}, r.As32())
			asm.MOVL(r.As32(), plane(k.scratch, i, moves).Offset(4*lane))
		}
	})
}

func (k *passes) findKeys() {
	asm.Comment("Find where the fits of each child's next cell are.")
	key := k.keys(1)
	zero := splat(k.set, 0)
	k.each("key", func(i reg.Register) {
		k.set.move(emit3(k.set, asm.VPSLLD, op.U8(4), key(i)), plane(k.scratch, i, fitOffsets))
		k.set.move(zero, plane(k.scratch, i, candidates))
	})
}

// A flipper applies moves to one word of the free pieces after another. A shift by less than 0 or
// more than 31 gives 0, so the flips fall only on the word that they belong to.
type flipper struct {
	set                   isa
	atMask, low4, perWord reg.VecVirtual
}

func newFlipper(set isa) flipper {
	return flipper{set: set, atMask: splat(set, 1<<12-1), low4: splat(set, 15), perWord: splat(set, 32)}
}

func (f flipper) decode(move reg.VecVirtual) (flips, at reg.VecVirtual) {
	flips = f.set.and(f.low4, emit3(f.set, asm.VPSRLD, op.U8(12), move))
	at = f.set.and(f.atMask, move)
	return flips, at
}

// flip returns the child's word, and moves at on to the next.
func (f flipper) flip(word op.Op, flips, at reg.VecVirtual) reg.VecVirtual {
	child := f.set.xor(word, shiftLeft(f.set, flips, at))
	asm.VPSUBD(f.perWord, at, at)
	return child
}

func (k *passes) findCandidates() {
	asm.Comment("Fold fits & free into the children's candidates, four words at a time and then two.")
	set := k.set
	f := newFlipper(set)
	table := k.field("fits")
	left := k.field("fitWords")
	free := k.planeAt(k.st.Field("firstWord"))
	firstWord := broadcast(set, k.field("firstWord"))
	firstBit := emit3(set, asm.VPSLLD, op.U8(5), firstWord)
	group := func(words int) {
		k.each(fmt.Sprint("fold", words), func(i reg.Register) {
			flips, at := f.decode(k.load(plane(k.scratch, i, moves)))
			asm.VPSUBD(firstBit, at, at)
			all := k.load(plane(k.scratch, i, candidates))
			for w, fits := range k.fetchRows(table, plane(k.scratch, i, fitOffsets), words) {
				childFree := f.flip(plane(free, i, 1+w), flips, at)
				all = set.xor(all, set.and(fits, childFree))
			}
			set.move(all, plane(k.scratch, i, candidates))
		})
	}
	asm.Label("group")
	asm.CMPQ(left, op.U8(2))
	asm.JLE(op.LabelRef("last"))
	group(4)
	asm.ADDQ(k.field("groupStride"), table)
	asm.ADDQ(op.U32(4*planeBytes), free)
	asm.VPADDD(emit3(set, asm.VPSLLD, op.U8(2), f.perWord), firstBit, firstBit)
	asm.SUBQ(op.U8(4), left)
	asm.JGT(op.LabelRef("group"))
	asm.JMP(op.LabelRef("folded"))
	asm.Label("last")
	group(2)
	asm.Label("folded")
}

// fetchRows loads a row of four words for each lane, and turns the first two or all four into a vector each.
func (k *passes) fetchRows(table reg.Register, offsets op.Mem, words int) []reg.VecVirtual {
	set := k.set
	var rows [4]reg.VecVirtual
	for j := range rows {
		rows[j] = set.vector()
		for quarter := range set.lanes() / 4 {
			r := asm.GP64()
			asm.MOVL(offsets.Offset(4*(4*quarter+j)), r.As32())
			set.insert(quarter, op.Mem{Base: table, Index: r, Scale: 1}, rows[j])
		}
	}
	var columns []reg.VecVirtual
	for _, interleave := range []func(...op.Op){asm.VPUNPCKLDQ, asm.VPUNPCKHDQ}[:words/2] {
		low := emit3(set, interleave, rows[1], rows[0])
		high := emit3(set, interleave, rows[3], rows[2])
		columns = append(columns, emit3(set, asm.VPUNPCKLQDQ, high, low), emit3(set, asm.VPUNPCKHQDQ, high, low))
	}
	return columns
}
