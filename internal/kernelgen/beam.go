package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These are constants of package beam.
const (
	shiftAt  = 10
	faceBits = 5 // a face has 32 bytes, and so has an outlook
)

// These are in bytes.
const (
	cacheLine     = 64
	prefetchAhead = 4096
)

// beamKernels writes twins of the loops in kernel.go of package beam.
func beamKernels() {
	d := loadDeclarations("../beam")
	if d.sizeOf("face") != 1<<faceBits || d.sizeOf("outlook") != 1<<faceBits {
		panic("a face or an outlook has changed its size")
	}
	narrow := &avx2{}
	narrow.packingTable()
	rateKernel(d, narrow)
	for _, set := range []struct {
		name string
		isa  isa
	}{{"AVX2", narrow}, {"AVX512", &avx512{}}} {
		listKernel("list"+set.name, d, set.isa)
		siftKernel("sift"+set.name, d, set.isa)
		layKernel("lay"+set.name, d, set.isa)
	}
}

// A beamLoop is one function that takes a job.
type beamLoop struct {
	declarations
	set isa
	job reg.Register
}

func newBeamLoop(name, signature string, d declarations, set isa) *beamLoop {
	asm.TEXT(name, asm.NOSPLIT, signature)
	return &beamLoop{declarations: d, set: set, job: param("j")}
}

// in returns the address of a field, given a pointer to its struct.
func (l *beamLoop) in(pointer reg.Register, path string) op.Mem {
	return op.Mem{Base: pointer, Disp: l.offsetOf(path)}
}

func (l *beamLoop) field(path string) op.Mem { return l.in(l.job, "job."+path) }

// pointer loads a pointer of the job, or the start of a slice.
func (l *beamLoop) pointer(path string) reg.GPVirtual { return load(asm.MOVQ, l.field(path)) }

// branchOn emits one of two bodies, by a flag of the job. Each gets a label of its own to build others from.
func (l *beamLoop) branchOn(label, flag string, body func(label string, isSet bool)) {
	asm.CMPB(l.field(flag), op.U8(0))
	asm.JNE(op.LabelRef(label + "_" + flag))
	body(label+"_plain", false)
	asm.JMP(op.LabelRef(label + "_done"))
	asm.Label(label + "_" + flag)
	body(label+"_"+flag, true)
	asm.Label(label + "_done")
}

// repeat emits a loop with i from 0 to below n, so many at a time.
func repeat(label string, n op.Op, stride int, body func(i reg.Register)) {
	i := asm.GP64()
	asm.XORL(i.As32(), i.As32())
	asm.JMP(op.LabelRef(label + "_test"))
	asm.Label(label + "_loop")
	body(i)
	asm.ADDQ(op.U8(stride), i)
	asm.Label(label + "_test")
	asm.CMPQ(i, n)
	asm.JLT(op.LabelRef(label + "_loop"))
}

// load emits a move whose destination is a whole register.
func load(move func(from, to op.Op), from op.Op) reg.GPVirtual {
	r := asm.GP64()
	move(from, r)
	return r
}

func loadWord(from op.Op) reg.GPVirtual {
	r := asm.GP64()
	asm.MOVL(from, r.As32())
	return r
}

// word returns the address of an element of an array of 32-bit words.
func word(array, i reg.Register) op.Mem { return op.Mem{Base: array, Index: i, Scale: 4} }

func at(start, offset reg.Register) op.Mem { return op.Mem{Base: start, Index: offset, Scale: 1} }

// parentOf returns the state whose offset is at an address.
func (l *beamLoop) parentOf(offset op.Mem) reg.GPVirtual {
	parent := loadWord(offset)
	asm.ADDQ(l.field("first"), parent)
	return parent
}

// faceOf returns the face of the candidate at an address.
func (l *beamLoop) faceOf(pick op.Mem) reg.GPVirtual {
	face := load(asm.MOVWQZX, pick.Offset(l.offsetOf("candidate.face")))
	asm.SHLQ(op.U8(faceBits), face)
	asm.ADDQ(l.field("faces"), face)
	return face
}

// freeWords returns, for each lane's kind, the word of a state's free kinds that holds it.
func (l *beamLoop) freeWords(state reg.Register, kinds, wordMask reg.VecVirtual, gathers bool) reg.VecVirtual {
	free := op.Mem{Base: state, Disp: l.sizeOf("header")}
	if !gathers {
		return emit3(l.set, asm.VPERMD, free, kinds)
	}
	free.Index = l.set.and(wordMask, kinds)
	free.Scale = 4
	return l.set.gatherWords(free)
}

// keepFirst clears the bits of all lanes but the first so many.
func (l *beamLoop) keepFirst(lanes, count reg.GPVirtual) {
	most := asm.GP64()
	asm.MOVL(op.U32(l.set.lanes()), most.As32())
	asm.CMPQ(count, most)
	asm.CMOVQLT(count, most)
	asm.BZHIQ(most, lanes, lanes)
}

// key follows wiring.key.
func (l *beamLoop) key(state reg.Register, wiring string) reg.GPVirtual {
	key := loadWord(l.field(wiring + ".base"))
	for i := range 2 {
		slot := loadWord(l.field(wiring + ".at").Offset(4 * i))
		colour := load(asm.MOVBQZX, at(state, slot))
		asm.IMULL(l.field(wiring+".by").Offset(4*i), colour.As32())
		asm.ADDL(colour.As32(), key.As32())
	}
	return key
}
