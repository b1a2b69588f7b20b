package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// fusedStep is the type of that name in fused.go. The compiler checks that they agree.
const fusedStep = `struct { moves *[2][3][32]uint32; fits *[2][4][2][16]uint32; own, other, firstSlots int;
	variant, keyMask uint32; slots [4]struct { inSecond, shift uint32 } }`

const fusedSignature = "func(st *" + fusedStep + ", here, next *[528]uint32, from, to, outAt int) (keep, out int)"

// sharedPlane follows the untried candidates and the first word.
const sharedPlane = 2

// A fusedLoop writes the step on planes as one pass. Its lookups are in fused_lookups.go.
type fusedLoop struct {
	set *avx512
	st  gotypes.Component
	// source, keep and out point into the first plane. The other three are the offsets of planes.
	source, end, keep, out, own, other, slots reg.Register
	fits                                      reg.Register
	// moves is by word, own first.
	moves [2][3]halfTable
	// inSecond has all lanes for each slot that lies in the second plane of slots.
	inSecond                                    [4]reg.OpmaskVirtual
	ones, lowNibble, spread, byteOnes, wordOnes reg.VecVirtual
}

// A fusedState is one vector from each plane.
type fusedState struct {
	untried, own, shared, other reg.VecVirtual
	slots                       [2]reg.VecVirtual
}

// A fusedVariant is what a loop may take for granted. Its bits are those of the type of that name in fused.go.
type fusedVariant uint8

const (
	hasOther fusedVariant = 1 << iota
	swap
	ownInSlots
	otherInSlots
	hasSecondSlots
)

func (v fusedVariant) has(bit fusedVariant) bool { return v&bit != 0 }

func (v fusedVariant) label() string { return fmt.Sprint("variant", uint8(v)) }

func fusedVariants() (all []fusedVariant) {
	for _, words := range []fusedVariant{
		0, hasOther, hasOther | swap,
		hasOther | ownInSlots, hasOther | swap | ownInSlots, hasOther | swap | otherInSlots,
	} {
		all = append(all, words, words|hasSecondSlots)
	}
	return all
}

func fusedKernel(name string) {
	asm.TEXT(name, asm.NOSPLIT, fusedSignature)
	asm.Pragma("noescape")
	l := &fusedLoop{set: &avx512{}, st: asm.Dereference(asm.Param("st"))}
	l.findPlanes()
	l.loadConstants()
	asm.Comment("Lanes past the last state have no candidates, so they are dropped.")
	l.set.move(l.set.xor(l.ones, l.ones), op.Mem{Base: l.end})

	for _, v := range fusedVariants() {
		asm.CMPL(address(l.st.Field("variant")), op.U8(v))
		asm.JEQ(op.LabelRef(v.label()))
	}
	for _, v := range fusedVariants() {
		l.emit(v)
	}

	asm.Label("done")
	returnCount("keep", "here", l.keep)
	returnCount("out", "next", l.out)
	asm.VZEROUPPER()
	asm.RET()
}

// address returns that of a field, or panics if the step has none.
func address(field gotypes.Component) op.Mem {
	basic, err := field.Resolve()
	if err != nil {
		panic(err)
	}
	return basic.Addr
}

func (l *fusedLoop) findPlanes() {
	state := func(level, number string) reg.Register {
		at := param(level)
		asm.LEAQ(plane(at, param(number), 0), at)
		return at
	}
	offset := func(field string) reg.Register {
		bytes := asm.Load(l.st.Field(field), asm.GP64())
		asm.IMUL3Q(op.U32(planeBytes), bytes, bytes)
		return bytes
	}
	l.source = state("here", "from")
	l.end = state("here", "to")
	l.keep = state("here", "from")
	l.out = state("next", "outAt")
	l.own = offset("own")
	l.other = offset("other")
	l.slots = offset("firstSlots")
}

func (l *fusedLoop) loadConstants() {
	moves := asm.Load(l.st.Field("moves"), asm.GP64())
	for word := range l.moves {
		for lookup := range l.moves[word] {
			l.moves[word][lookup] = l.loadHalf(op.Mem{Base: moves, Disp: 2 * vectorBytes * (3*word + lookup)})
		}
	}
	l.fits = asm.Load(l.st.Field("fits"), asm.GP64())
	for i := range l.inSecond {
		l.inSecond[i] = asm.K()
		asm.KMOVW(l.slotField(i, "inSecond"), l.inSecond[i])
	}
	l.ones = splat(l.set, 0xffffffff)
	l.lowNibble = splat(l.set, 15)
	l.byteOnes = splat(l.set, 0x01010101)
	l.wordOnes = splat(l.set, 0x00010001)
	l.spread = l.set.lowByteSpreader()
}

func (l *fusedLoop) slotField(slot int, name string) op.Mem {
	return address(l.st.Field("slots").Index(slot).Field(name))
}

// eachPlane visits the vectors that a variant has, with their places below a pointer into the first plane.
func (l *fusedLoop) eachPlane(v fusedVariant, s *fusedState, first reg.Register, visit func(*reg.VecVirtual, op.Mem)) {
	at := func(offset reg.Register) op.Mem { return op.Mem{Base: first, Index: offset, Scale: 1} }
	visit(&s.untried, op.Mem{Base: first})
	if !v.has(ownInSlots) {
		visit(&s.own, at(l.own))
	}
	visit(&s.shared, op.Mem{Base: first, Disp: sharedPlane * planeBytes})
	if v.has(hasOther) && !v.has(otherInSlots) {
		visit(&s.other, at(l.other))
	}
	visit(&s.slots[0], at(l.slots))
	if v.has(hasSecondSlots) {
		visit(&s.slots[1], at(l.slots).Offset(planeBytes))
	}
}

// emit writes a loop that finds the candidates of each vector of children one turn after it has laid them.
// Otherwise each turn would wait for too long a chain of instructions.
func (l *fusedLoop) emit(v fusedVariant) {
	asm.Label(v.label())
	waiting := l.layNext(v)
	asm.CMPQ(l.source, l.end)
	asm.JAE(op.LabelRef(v.label() + "_last"))
	asm.Label(v.label() + "_next")
	laid := l.layNext(v)
	l.open(v, waiting)
	to := waiting.vectors()
	for i, vector := range laid.vectors() {
		if vector != nil {
			l.set.move(vector, to[i])
		}
	}
	asm.CMPQ(l.source, l.end)
	asm.JB(op.LabelRef(v.label() + "_next"))
	asm.Label(v.label() + "_last")
	l.open(v, waiting)
	asm.JMP(op.LabelRef("done"))
}

func (s fusedState) vectors() []reg.VecVirtual {
	return []reg.VecVirtual{s.untried, s.own, s.shared, s.other, s.slots[0], s.slots[1]}
}

// layNext takes a vector of parents, and stores those that have another candidate. The children that it
// returns still have their parents' candidates.
func (l *fusedLoop) layNext(v fusedVariant) fusedState {
	set := l.set
	parent := l.load(v, l.source)
	asm.ADDQ(op.U8(4*set.lanes()), l.source)
	less := emit3(set, asm.VPADDD, l.ones, parent.untried)
	kept := parent
	kept.untried = set.and(parent.untried, less)
	l.store(v, kept, l.keep)
	return l.lay(parent, set.andNot(parent.untried, less))
}

// open stores the children that have a candidate.
func (l *fusedLoop) open(v fusedVariant, child fusedState) {
	set := l.set
	ownOfNext := child.own
	if v.has(swap) {
		ownOfNext = child.other
	}
	west, north := l.colour(child, 2), l.colour(child, 3)
	fitting := set.and(l.fitsOf(0, west, north), ownOfNext)
	asm.VPTERNLOGD(op.U8(orBoth), l.fitsOf(1, west, north), child.shared, fitting)
	child.untried = set.unlessZero(child.untried, fitting)
	l.store(v, child, l.out)
}

func (l *fusedLoop) load(v fusedVariant, from reg.Register) (s fusedState) {
	l.eachPlane(v, &s, from, func(vector *reg.VecVirtual, at op.Mem) {
		*vector = l.set.vector()
		l.set.move(at, *vector)
	})
	if v.has(ownInSlots) {
		s.own = s.slots[0]
	}
	if v.has(otherInSlots) {
		s.other = s.slots[0]
	}
	return s
}

// store appends the lanes that have a candidate to some planes, and advances the pointer.
func (l *fusedLoop) store(v fusedVariant, s fusedState, to reg.Register) {
	live := l.set.manyPacker(s.untried)
	l.eachPlane(v, &s, to, func(vector *reg.VecVirtual, at op.Mem) { l.set.move(live.pack(*vector), at) })
	asm.LEAQ(op.Mem{Base: to, Index: live.count, Scale: 4}, to)
}
