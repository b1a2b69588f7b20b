// Command gen writes the vector kernels of package batch. Run it with "make generate".
//
// This file holds the loop that all kernels share. It follows stepStates in narrow.go, which is the
// definition. Each instruction set supplies the operations of the isa interface.
package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The planes of a depth, as in lanes.go. The signatures make the compiler check the sizes.
const (
	own = iota
	other
	untried
	front

	planeBytes = 4 * 528
)

// A state is one vector from each plane.
type state [4]reg.VecVirtual

// An isa emits the parts of a step that differ between instruction sets.
type isa interface {
	lanes() int
	vector() reg.VecVirtual
	// params are the arguments that it needs beyond the shared ones, and setUp loads them.
	params() string
	setUp(c constants)
	move(from, to op.Op)
	and(a, b op.Op) reg.VecVirtual
	xor(a, b op.Op) reg.VecVirtual
	andNot(a, not op.Op) reg.VecVirtual
	// lay returns what the given candidate bit XORs into the free pieces and into the shifted front.
	lay(bit, key reg.VecVirtual) (flips, colours reg.VecVirtual)
	// fits looks up the next cell's candidates. Lanes whose parent is 0 must get none.
	fits(key, parent reg.VecVirtual) reg.VecVirtual
	// pack appends the lanes of s that have a candidate to the planes at level, and advances count.
	pack(s state, level, count reg.Register)
}

// constants are loaded once a call.
type constants struct {
	fits                      reg.Register
	ones, colourBits, keyMask reg.VecVirtual
}

func main() {
	asm.ConstraintExpr("!noasm")
	kernel("avx2", "takes 8 states at a time, and gathers from the tables.", &avx2{})
	kernel("avx512", "takes 16 states at a time, with all tables in registers. Colours have 3 bits.", &avx512{})
	kernel("avx512Gather", "is avx512 for colours of 4 bits, whose fits are too many for registers.", &avx512{gather: true})
	asm.Generate()
}

func kernel(name, doc string, set isa) {
	asm.TEXT(name, asm.NOSPLIT, "func(here, next *[4][528]uint32, fits *[256]uint32, from, to, outAt, colourBits int, swap bool, "+
		set.params()+") (keep, out int)")
	asm.Doc(name + " " + doc)
	asm.Pragma("noescape")
	l := loop{set: set, here: param("here"), next: param("next"), i: param("from"), to: param("to"), keep: param("from"), out: param("outAt")}
	l.constants = constants{fits: param("fits"), ones: splat(set, 0xffffffff), colourBits: broadcast(set, param("colourBits"))}
	l.keyMask = set.andNot(l.ones, shiftLeft(set, shiftLeft(set, l.ones, l.colourBits), l.colourBits))
	set.setUp(l.constants)

	asm.Comment("Lanes past the last state have no candidates, so they are dropped.")
	set.move(set.xor(l.ones, l.ones), plane(l.here, l.to, untried))

	swap := asm.Load(asm.Param("swap"), asm.GP8())
	asm.TESTB(swap, swap)
	asm.JNZ(op.LabelRef("swapped"))
	l.emit("straight", false)
	asm.JMP(op.LabelRef("done"))
	l.emit("swapped", true)

	asm.Label("done")
	asm.Store(l.keep, asm.Return("keep"))
	asm.Store(l.out, asm.Return("out"))
	asm.VZEROUPPER()
	asm.RET()
}

type loop struct {
	constants
	set                          isa
	here, next, i, to, keep, out reg.Register
}

// emit writes the loop. With swap, the next cell takes its pieces from the other class.
func (l loop) emit(label string, swap bool) {
	set := l.set
	asm.Label(label)
	var parent state
	for p := range parent {
		parent[p] = set.vector()
		set.move(plane(l.here, l.i, p), parent[p])
	}
	candidates, less := parent[untried], set.vector()
	asm.VPADDD(l.ones, candidates, less)
	flips, colours := set.lay(set.andNot(candidates, less), set.and(l.keyMask, parent[front]))
	shifted := set.vector()
	asm.VPSRLVD(l.colourBits, parent[front], shifted)
	child := state{own: set.xor(flips, parent[own]), other: parent[other], front: set.xor(colours, shifted)}
	if swap {
		child[own], child[other] = child[other], child[own]
	}
	parent[untried] = set.and(candidates, less)
	set.pack(parent, l.here, l.keep)

	child[untried] = set.and(child[own], set.fits(set.and(l.keyMask, child[front]), candidates))
	set.pack(child, l.next, l.out)

	asm.ADDQ(op.U8(set.lanes()), l.i)
	asm.CMPQ(l.i, l.to)
	asm.JLT(op.LabelRef(label))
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
	x, v := asm.XMM(), set.vector()
	asm.VMOVQ(r, x)
	asm.VPBROADCASTD(x, v)
	return v
}

func splat(set isa, value uint32) reg.VecVirtual {
	r := asm.GP64()
	asm.MOVL(op.U32(value), r.As32())
	return broadcast(set, r)
}
