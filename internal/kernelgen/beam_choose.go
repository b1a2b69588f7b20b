package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A lister writes the loop whose lanes are the candidates of one parent.
type lister struct {
	*beamLoop
	spans, candidates, n, listed, picks reg.Register
	wordMask, shiftMask                 reg.VecVirtual
	gathers, picky                      bool
}

func listKernel(name string, d declarations, set isa) {
	l := lister{beamLoop: newBeamLoop(name, "func(j *byte, parents []uint32, spans []uint64, n int) int", d, set)}
	parents := asm.Load(asm.Param("parents").Base(), asm.GP64())
	count := asm.Load(asm.Param("parents").Len(), asm.GP64())
	l.spans = asm.Load(asm.Param("spans").Base(), asm.GP64())
	l.n = param("n")
	l.candidates = l.pointer("candidates")
	l.listed, l.picks = l.pointer("parents"), l.pointer("picks")
	l.wordMask, l.shiftMask = splat(set, 1<<shiftAt-1), splat(set, 31)
	l.branchOn("list", "gathers", func(label string, gathers bool) {
		l.branchOn(label, "picky", func(label string, picky bool) {
			l.gathers, l.picky = gathers, picky
			below := l.belowCut()
			repeat(label, count, 1, func(i reg.Register) { l.listParent(label, word(parents, i), below) })
		})
	})
	asm.VZEROUPPER()
	asm.Store(l.n, asm.ReturnIndex(0))
	asm.RET()
}

// belowCut returns the highest merit that does not pass, in every lane.
func (l *beamLoop) belowCut() reg.VecVirtual {
	below := loadWord(l.field("cut"))
	asm.DECL(below.As32())
	return broadcast(l.set, below)
}

func (l lister) listParent(label string, offset op.Mem, below reg.VecVirtual) {
	set := l.set
	parent := l.parentOf(offset)
	offsets := set.vector()
	asm.VPBROADCASTD(offset, offsets)
	if l.picky {
		asm.PREFETCHT0(op.Mem{Base: parent, Disp: prefetchAhead})
		asm.PREFETCHT0(op.Mem{Base: parent, Disp: prefetchAhead + cacheLine})
	}
	within := op.Mem{Base: l.spans, Index: load(asm.MOVWQZX, l.in(parent, "header.key")), Scale: 8}
	next := loadWord(within)
	left := loadWord(within.Offset(l.offsetOf("span.end")))
	asm.SUBQ(next, left)
	tooLittle := set.vector()
	if l.picky {
		asm.VPBROADCASTD(l.in(parent, "header.rank"), tooLittle)
		asm.VPSUBD(tooLittle, below, tooLittle)
	}

	asm.Label(label + "_candidates")
	candidates := set.vector()
	set.move(word(l.candidates, next), candidates)
	shifts := set.and(l.shiftMask, emit3(set, asm.VPSRLD, op.U8(shiftAt), candidates))
	// Lanes past the end hold other candidates, or 0, so they too name a word of the state.
	wanted := shiftLeft(set, l.freeWords(parent, candidates, l.wordMask, l.gathers), shifts)
	if l.picky {
		wanted = set.and(wanted, emit3(set, asm.VPSUBD, word(l.pointer("hopes"), next), tooLittle))
	}
	lanes := set.signs(wanted)
	l.keepFirst(lanes, left)
	chosen := set.packerOf(lanes)
	set.move(offsets, word(l.listed, l.n))
	set.move(chosen.pack(candidates), word(l.picks, l.n))
	asm.ADDQ(chosen.count, l.n)
	asm.ADDQ(op.U8(set.lanes()), next)
	asm.SUBQ(op.U8(set.lanes()), left)
	asm.JGT(op.LabelRef(label + "_candidates"))
}

// rateKernel uses plain loads for the tallies, which most processors run faster than a gather.
// Its lanes are the kinds of an outlook.
func rateKernel(d declarations, set *avx2) {
	l := newBeamLoop("rate", "func(j *byte, n int)", d, set)
	n := param("n")
	parents, picks, merits := l.pointer("parents"), l.pointer("picks"), l.pointer("merits")
	table := l.pointer("pairings")
	wordMask := splat(set, 1<<shiftAt-1)
	outlooks := l.pointer("outlooks")
	rateChild := func(i reg.Register, gathers, ranked bool) {
		parent := l.parentOf(word(parents, i))
		face := l.faceOf(word(picks, i))
		outlook := l.childKey(parent, face)
		asm.SHLQ(op.U8(faceBits), outlook)
		asm.ADDQ(outlooks, outlook)
		fits := l.countFits(parent, word(picks, i), op.Mem{Base: outlook}, wordMask, gathers)
		merit := load(asm.MOVWQSX, l.in(outlook, "outlook.prospects").Idx(fits, 2))
		if ranked {
			asm.ADDL(l.childRank(parent, face, table, nil).As32(), merit.As32())
		} else {
			asm.SUBL(load(asm.MOVWQZX, l.in(parent, "header.mismatches")).As32(), merit.As32())
		}
		asm.MOVL(merit.As32(), word(merits, i))
	}
	l.branchOn("rate", "gathers", func(label string, gathers bool) {
		l.branchOn(label, "ranked", func(label string, ranked bool) {
			repeat(label, n, 1, func(i reg.Register) { rateChild(i, gathers, ranked) })
		})
	})
	asm.VZEROUPPER()
	asm.RET()
}

func (l *beamLoop) childKey(parent, face reg.Register) reg.GPVirtual {
	key := load(asm.MOVWQZX, l.in(parent, "header.ahead"))
	asm.ADDW(l.in(face, "face.ahead"), key.As16())
	return key
}

// childRank also stores the new tallies in the child, unless that is nil. A tally that two sides share is
// changed by the first of them, so that one is stored last.
func (l *beamLoop) childRank(parent, face, table, child reg.Register) reg.GPVirtual {
	rank := loadWord(l.in(parent, "header.rank"))
	asm.ADDL(l.in(face, "face.value"), rank.As32())
	asm.SUBL(l.field("handicap"), rank.As32())
	for side := 3; side >= 0; side-- {
		offset := load(asm.MOVWQZX, l.in(face, "face.tallies").Offset(2*side))
		tally := load(asm.MOVWQZX, at(parent, offset))
		asm.SUBL(word(table, tally), rank.As32())
		asm.ADDW(l.in(face, "face.changes").Offset(2*side), tally.As16())
		asm.ADDL(word(table, tally), rank.As32())
		if child != nil {
			asm.MOVW(tally.As16(), at(child, offset))
		}
	}
	return rank
}

// countFits counts the kinds of an outlook that a parent has left, but for that of its child's own face.
func (l *beamLoop) countFits(
	parent reg.Register, pick, outlook op.Mem, wordMask reg.VecVirtual, gathers bool,
) reg.GPVirtual {
	set := l.set
	listed := outlook.Offset(l.offsetOf("outlook.kinds"))
	kinds := set.vector()
	others := asm.XMM()
	shifts := set.vector()
	asm.VPMOVZXWD(listed, kinds)
	asm.Comment("The child's own kind gets a shift that leaves nothing.")
	asm.VPBROADCASTW(pick.Offset(l.offsetOf("candidate.kind")), others)
	asm.VPCMPEQW(listed, others, others)
	asm.VPOR(listed, others, others)
	asm.VPSRLW(op.U8(shiftAt), others, others)
	asm.VPMOVZXWD(others, shifts)
	fits := set.signs(shiftLeft(set, l.freeWords(parent, kinds, wordMask, gathers), shifts))
	asm.POPCNTQ(fits, fits)
	return fits
}

// siftKernel has children in its lanes.
func siftKernel(name string, d declarations, set isa) {
	l := newBeamLoop(name, "func(j *byte, n int) int", d, set)
	n := param("n")
	below := l.belowCut()
	merits := l.pointer("merits")
	arrays := []reg.GPVirtual{l.pointer("parents"), l.pointer("picks")}
	kept := asm.GP64()
	asm.XORL(kept.As32(), kept.As32())
	repeat("children", n, set.lanes(), func(i reg.Register) {
		passing := set.signs(emit3(set, asm.VPSUBD, word(merits, i), below))
		left := load(asm.MOVQ, n)
		asm.SUBQ(i, left)
		l.keepFirst(passing, left)
		chosen := set.packerOf(passing)
		for _, array := range arrays {
			all := set.vector()
			set.move(word(array, i), all)
			set.move(chosen.pack(all), word(array, kept))
		}
		asm.ADDQ(chosen.count, kept)
	})
	asm.VZEROUPPER()
	asm.Store(kept, asm.ReturnIndex(0))
	asm.RET()
}
