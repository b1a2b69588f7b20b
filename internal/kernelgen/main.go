// Command kernelgen writes the vector kernels of the package that its argument names. Run it with "make generate".
//
// For batch, planes.go writes the step for any board, in any instruction set that supplies the operations of
// the isa interface. lanes.go and fused.go write the faster ones for smaller boards, which need AVX-512.
// For beam, the files of that name write the four loops of a step.
package main

import (
	"flag"
	"log"

	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// planeBytes is the size of a plane. The signatures make the compiler check it.
const planeBytes = 4 * 528

// An isa emits the operations that differ between instruction sets.
type isa interface {
	lanes() int
	vector() reg.VecVirtual
	move(from, to op.Op)
	and(a, b op.Op) reg.VecVirtual
	xor(a, b op.Op) reg.VecVirtual
	andNot(a, not op.Op) reg.VecVirtual
	// unlessZero returns v, with 0 in the lanes where test is 0.
	unlessZero(test, v reg.VecVirtual) reg.VecVirtual
	// insert loads one quarter of 128 bits. Quarter 0 comes first.
	insert(quarter int, from op.Mem, to reg.VecVirtual)
	// packer is for the lanes in which live is not 0.
	packer(live reg.VecVirtual) packer
	// signs returns a bit for each lane: 1 if it is negative. packerOf is for the lanes whose bit is 1.
	signs(v reg.VecVirtual) reg.GPVirtual
	packerOf(lanes reg.GPVirtual) packer
	// gatherWords loads a word for each lane of an address whose index is a vector.
	gatherWords(from op.Mem) reg.VecVirtual
}

// A packer moves some lanes of any vector to its low end.
type packer struct {
	pack  func(v reg.VecVirtual) reg.VecVirtual
	count reg.Register
}

func main() {
	flag.Parse()
	asm.ConstraintExpr("!noasm")
	switch flag.Arg(0) {
	case "batch":
		batchKernels()
	case "beam":
		beamKernels()
	default:
		log.Fatal("name the package to write for: batch or beam")
	}
	asm.Generate()
}

func batchKernels() {
	laneKernel("avx512", "takes 16 states at a time, with all tables in registers. Colours have 3 bits.", &registers{})
	laneKernel("avx512Gather", "is avx512 for colours of 4 bits, whose fits are too many for registers.",
		&registers{gather: true})
	narrow := &avx2{} // its kernels share one table
	planeKernel("planesAVX2", narrow)
	planeKernel("planesAVX512", &avx512{})
	jointKernel("jointAVX2", narrow)
	jointKernel("jointAVX512", &avx512{})
	fusedKernel("fusedAVX512")
}

func param(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }

func plane(level, at reg.Register, p int) op.Mem {
	return op.Mem{Base: level, Index: at, Scale: 4, Disp: p * planeBytes}
}

// emit3 emits an instruction of two sources, and returns its result in a new register.
func emit3(set isa, instruction func(...op.Op), a, b op.Op) reg.VecVirtual {
	v := set.vector()
	instruction(a, b, v)
	return v
}

func shiftLeft(set isa, v, by op.Op) reg.VecVirtual { return emit3(set, asm.VPSLLVD, by, v) }

func broadcast(set isa, r reg.Register) reg.VecVirtual {
	x := asm.XMM()
	v := set.vector()
	asm.VMOVQ(r, x)
	asm.VPBROADCASTD(x, v)
	return v
}

func splat(set isa, value uint32) reg.VecVirtual {
	r := asm.GP64()
	asm.MOVL(op.U32(value), r.As32())
	return broadcast(set, r)
}

func shiftRight(set isa, v, by op.Op) reg.VecVirtual { return emit3(set, asm.VPSRLVD, by, v) }

// bitNumber returns the place of each lane's one bit. As a float, bit number n has the exponent n+127.
func bitNumber(set isa, bit, ones, low5 reg.VecVirtual) reg.VecVirtual {
	float := set.vector()
	asm.VCVTDQ2PS(bit, float)
	exponent := emit3(set, asm.VPSRLD, op.U8(23), float)
	plusOne := emit3(set, asm.VPSUBD, ones, exponent)
	return set.and(low5, plusOne)
}
