package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A storePass is the last pass of a plane kernel, with the registers that it keeps for the whole batch.
type storePass struct {
	passes  *passes
	flipper flipper
	ones    reg.VecVirtual
	// keep and out point to where the next parent and the next child go.
	keep, out reg.Register
	// freeEnd and slotsEnd are the offsets of the last plane of the free pieces, and of the slots.
	freeEnd, slotsEnd reg.Register
	// westBit and northBit are the places of this cell's two slots among all slots.
	westBit, northBit reg.VecVirtual
}

func (k *passes) store() {
	asm.Comment("Store each plane of the parents and the children that have a candidate.")
	s := storePass{passes: k, flipper: newFlipper(k.set), ones: splat(k.set, 0xffffffff)}
	s.keep = asm.GP64()
	s.out = param("next")
	asm.MOVQ(k.batch, s.keep)
	asm.LEAQ(op.Mem{Base: s.out, Index: param("outAt"), Scale: 4}, s.out)
	s.freeEnd = k.field("words")
	s.slotsEnd = k.field("slotPlanes")
	asm.ADDQ(s.freeEnd, s.slotsEnd)
	asm.IMUL3Q(op.U32(planeBytes), s.freeEnd, s.freeEnd)
	asm.IMUL3Q(op.U32(planeBytes), s.slotsEnd, s.slotsEnd)
	s.westBit = k.splat(k.st.Field("slots").Index(0).Field("bit"))
	s.northBit = k.splat(k.st.Field("slots").Index(1).Field("bit"))
	k.each("store", s.storeVector)
	returnCount("keep", "here", s.keep)
	returnCount("out", "next", s.out)
}

// storeVector stores the parents and the children of the vector of states that begins at i.
func (s storePass) storeVector(i reg.Register) {
	k := s.passes
	set := k.set
	source := asm.GP64()
	offset := asm.GP64()
	asm.LEAQ(plane(k.batch, i, 0), source)
	asm.XORL(offset.As32(), offset.As32())
	at := func(start reg.Register) op.Mem { return op.Mem{Base: start, Index: offset, Scale: 1} }

	untried := k.load(at(source))
	rest := set.and(untried, emit3(set, asm.VPADDD, s.ones, untried))
	next := set.unlessZero(untried, k.load(plane(k.scratch, i, candidates)))
	parents := set.packer(rest)
	children := set.packer(next)
	set.move(parents.pack(rest), at(s.keep))
	set.move(children.pack(next), at(s.out))

	// eachPlane emits a loop over the following planes, up to the one at the offset last.
	eachPlane := func(label string, last reg.Register, childOf func(parent reg.VecVirtual) reg.VecVirtual) {
		asm.Label(label)
		asm.ADDQ(op.U32(planeBytes), offset)
		parent := k.load(at(source))
		set.move(parents.pack(parent), at(s.keep))
		set.move(children.pack(childOf(parent)), at(s.out))
		asm.CMPQ(offset, last)
		asm.JLT(op.LabelRef(label))
	}
	flips, bit := s.flipper.decode(k.load(plane(k.scratch, i, moves)))
	eachPlane("free", s.freeEnd, func(parent reg.VecVirtual) reg.VecVirtual {
		return s.flipper.flip(parent, flips, bit)
	})

	move := k.load(plane(k.scratch, i, moves))
	withoutSouth := emit3(set, asm.VPSLLD, op.U8(8), move)
	east := emit3(set, asm.VPSRLD, op.U8(24), withoutSouth)
	south := emit3(set, asm.VPSRLD, op.U8(24), move)
	west := k.load(s.westBit)
	north := k.load(s.northBit)
	eachPlane("slots", s.slotsEnd, func(parent reg.VecVirtual) reg.VecVirtual {
		withEast := s.flipper.flip(parent, east, west)
		return s.flipper.flip(withEast, south, north)
	})
	asm.LEAQ(op.Mem{Base: s.keep, Index: parents.count, Scale: 4}, s.keep)
	asm.LEAQ(op.Mem{Base: s.out, Index: children.count, Scale: 4}, s.out)
}

// returnCount sets a result to the number of states between a parameter and a pointer.
func returnCount(result, start string, end reg.Register) {
	asm.SUBQ(param(start), end)
	asm.SHRQ(op.U8(2), end)
	asm.Store(end, asm.Return(result))
}
