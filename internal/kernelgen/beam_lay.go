package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A layer writes the loop that makes states. It copies each parent in whole registers, and so may spoil the
// start of the state after its child.
type layer struct {
	*beamLoop
	child, parents, picks, size reg.Register
	ranked                      bool
	// These stay in registers, for which only a loop without ranks has room. Otherwise they are nil.
	slots [4]reg.GPVirtual
}

func layKernel(name string, d declarations, set isa) {
	l := layer{beamLoop: newBeamLoop(name, "func(j *byte, n int, children struct{ start *byte })", d, set)}
	n := param("n")
	l.child = asm.Load(asm.Param("children").Field("start"), asm.GP64())
	l.parents, l.picks, l.size = l.pointer("parents"), l.pointer("picks"), l.pointer("size")
	l.branchOn("lay", "ranked", func(label string, ranked bool) {
		l.ranked = ranked
		l.slots = [4]reg.GPVirtual{}
		var table reg.Register
		if ranked {
			table = l.pointer("pairings")
		} else {
			for side := range l.slots {
				l.slots[side] = l.slot(side)
			}
		}
		repeat(label, n, 1, func(i reg.Register) { l.layChild(label, i, table) })
	})
	asm.VZEROUPPER()
	asm.RET()
}

func (l layer) slot(side int) reg.GPVirtual {
	if l.slots[side] != nil {
		return l.slots[side]
	}
	return loadWord(l.field("writes").Offset(4 * side))
}

func (l layer) layChild(label string, i, table reg.Register) {
	child := l.child
	parent := l.parentOf(word(l.parents, i))
	face := l.faceOf(word(l.picks, i))
	l.copyState(label, parent)
	asm.ADDW(load(asm.MOVWQZX, l.field("mismatches")).As16(), l.in(child, "header.mismatches"))
	asm.MOVW(load(asm.MOVWQZX, l.in(face, "face.id")).As16(), at(child, l.pointer("trail")))
	for side := range 4 {
		asm.MOVB(load(asm.MOVBQZX, l.in(face, "face.colours").Offset(side)).As8(), at(child, l.slot(side)))
	}
	if l.ranked {
		rank := l.childRank(parent, face, table, child)
		asm.ADDL(l.keyGain(child, "begins"), rank.As32())
		asm.SUBL(l.keyGain(parent, "ends"), rank.As32())
		asm.MOVL(rank.As32(), l.in(child, "header.rank"))
	}
	asm.MOVW(l.childKey(parent, face).As16(), l.in(child, "header.key"))
	asm.MOVW(l.key(child, "ahead").As16(), l.in(child, "header.ahead"))
	l.takePiece(label, child, face)
	asm.ADDQ(l.size, child)
}

// keyGain follows keyGains.of.
func (l *beamLoop) keyGain(state reg.Register, gains string) op.Mem {
	key := l.key(state, gains+".key")
	return word(l.pointer(gains+".gains"), key)
}

// copyState has no loop for the sizes that most boards have. Only a beam writes more than the cache holds.
func (l layer) copyState(label string, parent reg.Register) {
	const usualSize = 192
	width := 4 * l.set.lanes()
	move := func(from, to op.Mem) {
		part := l.set.vector()
		l.set.move(from, part)
		l.set.move(part, to)
	}
	for offset := 0; offset < usualSize; offset += width {
		if offset >= cacheLine {
			asm.CMPQ(l.size, op.U32(offset))
			asm.JLE(op.LabelRef(label + "_copied"))
		}
		if l.ranked && offset%cacheLine == 0 {
			asm.PREFETCHT0(op.Mem{Base: l.child, Disp: offset + prefetchAhead/2})
		}
		move(op.Mem{Base: parent, Disp: offset}, op.Mem{Base: l.child, Disp: offset})
	}
	offset := load(asm.MOVQ, op.U32(usualSize))
	asm.Label(label + "_copy")
	asm.CMPQ(offset, l.size)
	asm.JGE(op.LabelRef(label + "_copied"))
	move(at(parent, offset), at(l.child, offset))
	asm.ADDQ(op.U8(width), offset)
	asm.JMP(op.LabelRef(label + "_copy"))
	asm.Label(label + "_copied")
}

// takePiece follows state.take.
func (l *beamLoop) takePiece(label string, child, face reg.Register) {
	stock := load(asm.MOVWQZX, l.in(face, "face.stock"))
	asm.TESTQ(stock, stock)
	asm.JZ(op.LabelRef(label + "_spent"))
	asm.DECW(at(child, stock))
	asm.JNZ(op.LabelRef(label + "_taken"))
	asm.Label(label + "_spent")
	kind := load(asm.MOVWQZX, l.in(face, "face.kind"))
	shift := asm.GP32()
	bit := asm.GP32()
	asm.RORXL(op.U8(shiftAt), kind.As32(), shift)
	asm.MOVL(op.U32(1<<31), bit)
	asm.SHRXL(shift, bit, bit)
	asm.ANDL(op.U32(1<<shiftAt-1), kind.As32())
	asm.XORL(bit, word(child, kind).Offset(l.sizeOf("header")))
	asm.Label(label + "_taken")
}
