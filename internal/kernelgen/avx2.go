package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type avx2 struct{ packing *op.Mem }

func (*avx2) lanes() int             { return 8 }
func (*avx2) vector() reg.VecVirtual { return asm.YMM() }
func (*avx2) move(from, to op.Op)    { asm.VMOVDQU(from, to) }

func (s *avx2) apply(instruction func(a, b, to op.Op), a, b op.Op) reg.VecVirtual {
	v := s.vector()
	instruction(a, b, v)
	return v
}

func (s *avx2) and(a, b op.Op) reg.VecVirtual      { return s.apply(asm.VPAND, a, b) }
func (s *avx2) xor(a, b op.Op) reg.VecVirtual      { return s.apply(asm.VPXOR, a, b) }
func (s *avx2) andNot(a, not op.Op) reg.VecVirtual { return s.apply(asm.VPANDN, a, not) }

func (s *avx2) isZero(v reg.VecVirtual) reg.VecVirtual {
	zero := s.vector()
	asm.VPXOR(zero, zero, zero)
	return emit3(s, asm.VPCMPEQD, zero, v)
}

func (s *avx2) unlessZero(test, v reg.VecVirtual) reg.VecVirtual { return s.andNot(v, s.isZero(test)) }

func (*avx2) insert(quarter int, from op.Mem, to reg.VecVirtual) {
	if quarter == 0 {
		asm.VBROADCASTI128(from, to)
	} else {
		asm.VINSERTI128(op.U8(1), from, to, to)
	}
}

func (s *avx2) packer(test reg.VecVirtual) packer {
	live := s.signs(s.isZero(test))
	asm.XORL(op.U32(0xff), live.As32())
	return s.packerOf(live)
}

func (*avx2) signs(v reg.VecVirtual) reg.GPVirtual {
	lanes := asm.GP64()
	asm.VMOVMSKPS(v, lanes.As32())
	return lanes
}

func (s *avx2) packerOf(live reg.GPVirtual) packer {
	table := asm.GP64()
	order := s.vector()
	asm.LEAQ(s.packingTable(), table)
	asm.VPMOVZXBD(op.Mem{Base: table, Index: live, Scale: 8}, order)
	asm.POPCNTQ(live, live)
	pack := func(v reg.VecVirtual) reg.VecVirtual { return emit3(s, asm.VPERMD, v, order) }
	return packer{pack: pack, count: live}
}

// packingTable lists, for each mask, the lanes that are set in it. VPERMD moves those to the low end.
func (s *avx2) packingTable() op.Mem {
	if s.packing == nil {
		table := asm.GLOBL("packing", asm.RODATA|asm.NOPTR)
		for mask := range 256 {
			var lanes uint64
			for lane := 7; lane >= 0; lane-- {
				if mask>>lane&1 == 1 {
					lanes = lanes<<8 | uint64(lane)
				}
			}
			asm.DATA(8*mask, op.U64(lanes))
		}
		s.packing = &table
	}
	return *s.packing
}

func (s *avx2) gatherWords(from op.Mem) reg.VecVirtual {
	all := s.vector()
	words := s.vector()
	asm.VPCMPEQD(from.Index, from.Index, all)
	asm.VPXOR(words, words, words)
	asm.VPGATHERDD(all, from, words)
	return words
}
