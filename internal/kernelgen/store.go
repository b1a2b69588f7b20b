package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A size is the planes of free pieces and of slots that a state has.
type size struct{ words, slots int }

// middlingSizes are those of boards up to about 12x12. Unrolling gains nothing on larger ones.
var middlingSizes = []size{{2, 1}, {2, 2}, {3, 1}, {3, 2}, {4, 2}}

func (s size) label() string { return fmt.Sprintf("store%d_%d", s.words, s.slots) }

// A storePass is the last pass of a plane kernel, with the registers that it keeps for the whole batch.
type storePass struct {
	passes  *passes
	flipper flipper
	ones    reg.VecVirtual
	// keep and out point to where the next parent and the next child go.
	keep, out reg.Register
	// westBit and northBit are the places of this cell's two slots among all slots.
	westBit, northBit reg.VecVirtual
}

// store has a loop of its own for each of some sizes, with the planes unrolled.
func (k *passes) store(sizes ...size) {
	asm.Comment("Store each plane of the parents and the children that have a candidate.")
	s := storePass{passes: k, flipper: newFlipper(k.set), ones: splat(k.set, 0xffffffff)}
	k.set.move(k.set.xor(s.ones, s.ones), plane(k.scratch, k.end, candidates))
	s.keep = asm.GP64()
	s.out = param("next")
	asm.MOVQ(k.batch, s.keep)
	asm.LEAQ(op.Mem{Base: s.out, Index: param("outAt"), Scale: 4}, s.out)
	s.westBit = k.splat(k.st.Field("slots").Index(0).Field("bit"))
	s.northBit = k.splat(k.st.Field("slots").Index(1).Field("bit"))

	for _, z := range sizes {
		other := z.label() + "_not"
		asm.CMPQ(address(k.st.Field("words")), op.U8(z.words))
		asm.JNE(op.LabelRef(other))
		asm.CMPQ(address(k.st.Field("slotPlanes")), op.U8(z.slots))
		asm.JEQ(op.LabelRef(z.label()))
		asm.Label(other)
	}
	s.anyPlanes()
	for _, z := range sizes {
		asm.JMP(op.LabelRef("stored"))
		asm.Label(z.label())
		s.unrolled(z)
	}
	asm.Label("stored")
	returnCount("keep", "here", s.keep)
	returnCount("out", "next", s.out)
}

// A vectorStore stores the parents and the children of one vector of states, plane by plane.
type vectorStore struct {
	storePass
	parents, children packer
	// i is the first state.
	i reg.Register
}

// A change turns a plane of parents into that of their children, and moves on to the next plane.
type change func(parent reg.VecVirtual) reg.VecVirtual

// begin stores the candidates.
func (s storePass) begin(i reg.Register) vectorStore {
	k := s.passes
	untried := k.load(plane(k.batch, i, 0))
	rest := k.set.and(untried, emit3(k.set, asm.VPADDD, s.ones, untried))
	next := k.load(plane(k.scratch, i, candidates))
	v := vectorStore{storePass: s, parents: k.set.packer(rest), children: k.set.packer(next), i: i}
	k.set.move(v.parents.pack(rest), op.Mem{Base: s.keep})
	k.set.move(v.children.pack(next), op.Mem{Base: s.out})
	return v
}

func (v vectorStore) wordChange() change {
	flips, bit := v.flipper.decode(v.passes.load(plane(v.passes.scratch, v.i, moves)))
	return func(parent reg.VecVirtual) reg.VecVirtual { return v.flipper.flip(parent, flips, bit) }
}

// then returns both changes, for the first plane of slots. The last word may lie in it.
func (c change) then(next change) change {
	return func(parent reg.VecVirtual) reg.VecVirtual { return next(c(parent)) }
}

func (v vectorStore) slotChange() change {
	k := v.passes
	move := k.load(plane(k.scratch, v.i, moves))
	withoutSouth := emit3(k.set, asm.VPSLLD, op.U8(8), move)
	east := emit3(k.set, asm.VPSRLD, op.U8(24), withoutSouth)
	south := emit3(k.set, asm.VPSRLD, op.U8(24), move)
	west := k.load(v.westBit)
	north := k.load(v.northBit)
	return func(parent reg.VecVirtual) reg.VecVirtual {
		withEast := v.flipper.flip(parent, east, west)
		return v.flipper.flip(withEast, south, north)
	}
}

func (v vectorStore) plane(childOf change, from, keep, out op.Mem) {
	set := v.passes.set
	parent := v.passes.load(from)
	set.move(v.parents.pack(parent), keep)
	set.move(v.children.pack(childOf(parent)), out)
}

func (v vectorStore) advance() {
	asm.LEAQ(op.Mem{Base: v.keep, Index: v.parents.count, Scale: 4}, v.keep)
	asm.LEAQ(op.Mem{Base: v.out, Index: v.children.count, Scale: 4}, v.out)
}

func (s storePass) unrolled(z size) {
	k := s.passes
	k.each(z.label()+"_next", func(i reg.Register) {
		v := s.begin(i)
		p := 0
		eachPlane := func(planes int, childOf change) {
			for range planes {
				p++
				offset := p * planeBytes
				v.plane(childOf, plane(k.batch, i, p), op.Mem{Base: s.keep, Disp: offset}, op.Mem{Base: s.out, Disp: offset})
			}
		}
		ofWords := v.wordChange()
		eachPlane(z.words, ofWords)
		ofSlots := v.slotChange()
		eachPlane(1, ofWords.then(ofSlots))
		eachPlane(z.slots-1, ofSlots)
		v.advance()
	})
}

// anyPlanes goes through as many planes as the step says.
func (s storePass) anyPlanes() {
	k := s.passes
	freeEnd := k.field("words")
	slotsEnd := k.field("slotPlanes")
	asm.ADDQ(freeEnd, slotsEnd)
	asm.IMUL3Q(op.U32(planeBytes), freeEnd, freeEnd)
	asm.IMUL3Q(op.U32(planeBytes), slotsEnd, slotsEnd)
	k.each("store", func(i reg.Register) {
		v := s.begin(i)
		source := asm.GP64()
		offset := asm.GP64()
		asm.LEAQ(plane(k.batch, i, 0), source)
		asm.XORL(offset.As32(), offset.As32())
		at := func(start reg.Register) op.Mem { return op.Mem{Base: start, Index: offset, Scale: 1} }
		// eachPlane emits a loop over the following planes, up to the one at the offset last.
		eachPlane := func(label string, last reg.Register, childOf change) {
			asm.Label(label)
			asm.ADDQ(op.U32(planeBytes), offset)
			v.plane(childOf, at(source), at(s.keep), at(s.out))
			asm.CMPQ(offset, last)
			asm.JLT(op.LabelRef(label))
		}
		ofWords := v.wordChange()
		eachPlane("free", freeEnd, ofWords)
		ofSlots := v.slotChange()
		asm.ADDQ(op.U32(planeBytes), offset)
		v.plane(ofWords.then(ofSlots), at(source), at(s.keep), at(s.out))
		asm.CMPQ(offset, slotsEnd)
		asm.JGE(op.LabelRef("advance"))
		eachPlane("slots", slotsEnd, ofSlots)
		asm.Label("advance")
		v.advance()
	})
}

// returnCount sets a result to the number of states between a parameter and a pointer.
func returnCount(result, start string, end reg.Register) {
	asm.SUBQ(param(start), end)
	asm.SHRQ(op.U8(2), end)
	asm.Store(end, asm.Return(result))
}
