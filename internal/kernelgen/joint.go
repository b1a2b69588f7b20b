package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// jointKernel writes the step of joint.go as three passes. One row has both a move and the fits that follow it.
func jointKernel(name string, set isa) {
	k := beginPasses(name, set)
	k.findRows()
	k.foldRows()
	k.store(middlingSizes...)
	asm.VZEROUPPER()
	asm.RET()
}

func (k *passes) findRows() {
	asm.Comment("Find the row of each state's lowest candidate.")
	set := k.set
	number := k.numbers()
	other := k.colours(k.st.Field("other"))
	moveBytes := k.splat(k.st.Field("moveBytes"))
	k.each("find", func(i reg.Register) {
		firstOfMove := emit3(set, asm.VPMADDWD, moveBytes, number(i))
		withinMove := emit3(set, asm.VPSLLD, op.U8(4), other(i))
		set.move(emit3(set, asm.VPADDD, firstOfMove, withinMove), plane(k.scratch, i, fitOffsets))
	})
	asm.Comment("Lanes past the last state hold anything, so they take the first row.")
	set.move(splat(set, 0), plane(k.scratch, k.end, fitOffsets))
}

func (k *passes) foldRows() {
	asm.Comment("Fetch the rows, and fold fits & free into the children's candidates.")
	set := k.set
	f := newFlipper(set)
	table := k.field("rows")
	free := k.planeAt(k.st.Field("firstWord"))
	firstBit := emit3(set, asm.VPSLLD, op.U8(5), broadcast(set, k.field("firstWord")))
	fold := func(label string, words int) {
		k.each(label, func(i reg.Register) {
			row := k.fetchRows(table, plane(k.scratch, i, fitOffsets), 4)
			set.move(row[0], plane(k.scratch, i, moves))
			flips, at := f.decode(row[0])
			asm.VPSUBD(firstBit, at, at)
			all := set.and(row[1], f.flip(plane(free, i, 1), flips, at))
			for w := 1; w < words; w++ {
				all = set.xor(all, set.and(row[1+w], f.flip(plane(free, i, 1+w), flips, at)))
			}
			set.move(all, plane(k.scratch, i, candidates))
		})
	}
	asm.CMPQ(address(k.st.Field("fitWords")), op.U8(2))
	asm.JGT(op.LabelRef("three"))
	fold("fold2", 2)
	asm.JMP(op.LabelRef("folded"))
	asm.Label("three")
	fold("fold3", 3)
	asm.Label("folded")
}
