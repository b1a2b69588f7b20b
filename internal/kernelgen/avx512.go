package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type avx512 struct{ numbers *op.Mem }

func (*avx512) lanes() int             { return 16 }
func (*avx512) vector() reg.VecVirtual { return asm.ZMM() }
func (*avx512) move(from, to op.Op)    { asm.VMOVDQU32(from, to) }

func (s *avx512) and(a, b op.Op) reg.VecVirtual      { return emit3(s, asm.VPANDD, a, b) }
func (s *avx512) xor(a, b op.Op) reg.VecVirtual      { return emit3(s, asm.VPXORD, a, b) }
func (s *avx512) andNot(a, not op.Op) reg.VecVirtual { return emit3(s, asm.VPANDND, a, not) }

func (s *avx512) unlessZero(test, v reg.VecVirtual) reg.VecVirtual {
	live := asm.K()
	kept := s.vector()
	asm.VPTESTMD(test, test, live)
	asm.VMOVDQA32_Z(v, live, kept)
	return kept
}

func (*avx512) insert(quarter int, from op.Mem, to reg.VecVirtual) {
	if quarter == 0 {
		asm.VBROADCASTI32X4(from, to)
	} else {
		asm.VINSERTI32X4(op.U8(quarter), from, to, to)
	}
}

func (s *avx512) packer(test reg.VecVirtual) packer {
	live := asm.K()
	count := asm.GP64()
	asm.VPTESTMD(test, test, live)
	asm.KMOVW(live, count.As32())
	return s.compressor(live, count)
}

func (s *avx512) signs(v reg.VecVirtual) reg.GPVirtual {
	negative := asm.K()
	lanes := asm.GP64()
	zero := s.vector()
	asm.VPXORD(zero, zero, zero)
	asm.VPCMPGTD(v, zero, negative)
	asm.KMOVW(negative, lanes.As32())
	return lanes
}

func (s *avx512) packerOf(lanes reg.GPVirtual) packer {
	live := asm.K()
	asm.KMOVW(lanes.As32(), live)
	return s.compressor(live, lanes)
}

// compressor works in a register: the form that stores is very slow on Zen 4. It turns lanes into their count.
func (s *avx512) compressor(live reg.OpmaskVirtual, lanes reg.GPVirtual) packer {
	asm.POPCNTQ(lanes, lanes)
	pack := func(v reg.VecVirtual) reg.VecVirtual {
		packed := s.vector()
		asm.VPCOMPRESSD_Z(v, live, packed)
		return packed
	}
	return packer{pack: pack, count: lanes}
}

// manyPacker is a packer for many vectors. It compresses only the lanes' numbers, since a permutation is cheaper.
func (s *avx512) manyPacker(test reg.VecVirtual) packer {
	live := s.packer(test)
	numbers := s.vector()
	s.move(s.laneNumbers(), numbers)
	order := live.pack(numbers)
	pack := func(v reg.VecVirtual) reg.VecVirtual { return emit3(s, asm.VPERMD, v, order) }
	return packer{pack: pack, count: live.count}
}

func (s *avx512) laneNumbers() op.Mem {
	if s.numbers == nil {
		table := asm.GLOBL("laneNumbers", asm.RODATA|asm.NOPTR)
		for lane := range s.lanes() {
			asm.DATA(4*lane, op.U32(lane))
		}
		s.numbers = &table
	}
	return *s.numbers
}

func (s *avx512) gatherWords(from op.Mem) reg.VecVirtual {
	all := asm.K()
	words := s.vector()
	asm.KXNORW(all, all, all)
	asm.VPXORD(words, words, words)
	asm.VPGATHERDD(from, all, words)
	return words
}

// lowByteSpreader returns the shuffle that copies the low byte of each word to the other three.
func (s *avx512) lowByteSpreader() reg.VecVirtual {
	half := asm.XMM()
	r := asm.GP64()
	asm.MOVQ(op.U64(0x04040404_00000000), r)
	asm.VMOVQ(r, half)
	asm.MOVQ(op.U64(0x0c0c0c0c_08080808), r)
	asm.VPINSRQ(op.U8(1), r, half, half)
	spread := s.vector()
	asm.VSHUFI32X4(op.U8(0), half.AsZ(), half.AsZ(), spread)
	return spread
}
