package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The planes of a depth, as in lanes.go.
const (
	own = iota
	other
	untried
	front
)

// A state is one vector from each plane.
type state [4]reg.VecVirtual

// constants are loaded once a call.
type constants struct {
	fits                      reg.Register
	ones, colourBits, keyMask reg.VecVirtual
}

const laneSignature = "func(here, next *[4][528]uint32, fits *[256]uint32, from, to, outAt, colourBits int, " +
	"swap bool, byBit *[3][32]uint32, cols int) (keep, out int)"

// laneKernel writes one loop, which follows stepStates in narrow.go.
func laneKernel(name, doc string, set *registers) {
	asm.TEXT(name, asm.NOSPLIT, laneSignature)
	asm.Doc(name + " " + doc)
	asm.Pragma("noescape")
	l := loop{
		set:  set,
		here: param("here"),
		next: param("next"),
		i:    param("from"),
		to:   param("to"),
		keep: param("from"),
		out:  param("outAt"),
	}
	l.fits = param("fits")
	l.ones = splat(set, 0xffffffff)
	l.colourBits = broadcast(set, param("colourBits"))
	aboveWest := shiftLeft(set, l.ones, l.colourBits)
	aboveKey := shiftLeft(set, aboveWest, l.colourBits)
	l.keyMask = set.andNot(l.ones, aboveKey)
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
	set                          *registers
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
	candidates := parent[untried]
	less := set.vector()
	asm.VPADDD(l.ones, candidates, less)
	lowest := set.andNot(candidates, less)
	key := set.and(l.keyMask, parent[front])
	flips, colours := set.lay(lowest, key)
	shifted := set.vector()
	asm.VPSRLVD(l.colourBits, parent[front], shifted)
	child := state{own: set.xor(flips, parent[own]), other: parent[other], front: set.xor(colours, shifted)}
	if swap {
		child[own], child[other] = child[other], child[own]
	}
	parent[untried] = set.and(candidates, less)
	l.pack(parent, l.here, l.keep)

	childKey := set.and(l.keyMask, child[front])
	child[untried] = set.and(child[own], set.fits(childKey, candidates))
	l.pack(child, l.next, l.out)

	asm.ADDQ(op.U8(set.lanes()), l.i)
	asm.CMPQ(l.i, l.to)
	asm.JLT(op.LabelRef(label))
}

// pack appends the lanes of s that have a candidate to the planes at level, and advances count.
func (l loop) pack(s state, level, count reg.Register) {
	live := l.set.packer(s[untried])
	for p, v := range s {
		l.set.move(live.pack(v), plane(level, count, p))
	}
	asm.ADDQ(live.count, count)
}
