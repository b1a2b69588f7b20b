package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type avx2 struct {
	constants
	moves   reg.Register
	low5    reg.VecVirtual
	scratch op.Mem
}

func (*avx2) lanes() int             { return 8 }
func (*avx2) vector() reg.VecVirtual { return asm.YMM() }
func (*avx2) params() string         { return "moves *[8192][2]uint32" }
func (*avx2) move(from, to op.Op)    { asm.VMOVDQU(from, to) }

func (s *avx2) setUp(c constants) {
	s.constants, s.moves, s.low5 = c, param("moves"), splat(s, 31)
	s.scratch = asm.AllocLocal(32)
}

func (s *avx2) apply(instruction func(a, b, to op.Op), a, b op.Op) reg.VecVirtual {
	v := s.vector()
	instruction(a, b, v)
	return v
}

func (s *avx2) and(a, b op.Op) reg.VecVirtual      { return s.apply(asm.VPAND, a, b) }
func (s *avx2) xor(a, b op.Op) reg.VecVirtual      { return s.apply(asm.VPXOR, a, b) }
func (s *avx2) andNot(a, not op.Op) reg.VecVirtual { return s.apply(asm.VPANDN, a, not) }

func (s *avx2) lay(bit, key reg.VecVirtual) (flips, colours reg.VecVirtual) {
	at := bitNumber(s, bit, s.ones, s.low5)
	asm.VPOR(emit3(s, asm.VPSLLD, op.U8(5), key), at, at)

	asm.Comment("Load the moves of lanes 0 1 4 5 and 2 3 6 7, and part their halves.")
	s.move(at, s.scratch)
	low, high := s.gather(s.moves, 8, 0, 1, 4, 5), s.gather(s.moves, 8, 2, 3, 6, 7)
	flips, colours = s.vector(), s.vector()
	asm.VSHUFPS(op.U8(0b10_00_10_00), high, low, flips)
	asm.VSHUFPS(op.U8(0b11_01_11_01), high, low, colours)
	return flips, colours
}

func (s *avx2) fits(key, parent reg.VecVirtual) reg.VecVirtual {
	s.move(key, s.scratch)
	fits := s.gather(s.constants.fits, 4, 0, 1, 2, 3, 4, 5, 6, 7)
	return s.unlessZero(parent, fits)
}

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

// gather loads the table entries, of size bytes each, that the given lanes of scratch point to.
// Plain loads beat the gather instructions, which run from microcode on AMD.
func (s *avx2) gather(table reg.Register, size uint8, lanes ...int) reg.VecVirtual {
	load := asm.VPBROADCASTD
	if size == 8 {
		load = asm.VPBROADCASTQ
	}
	words := size / 4
	all := s.vector()
	for i, lane := range lanes {
		at, one := asm.GP64(), all
		if i > 0 {
			one = s.vector()
		}
		asm.MOVL(s.scratch.Offset(4*lane), at.As32())
		load(op.Mem{Base: table, Index: at, Scale: size}, one)
		if i > 0 {
			asm.VPBLENDD(op.U8(uint8(1<<words-1)<<(uint8(i)*words)), one, all, all)
		}
	}
	return all
}

func (s *avx2) packer(test reg.VecVirtual) packer {
	live, row, table, order := asm.GP64(), asm.GP64(), asm.GP64(), s.vector()
	asm.VMOVMSKPS(s.isZero(test), live.As32())
	asm.XORL(op.U32(0xff), live.As32())
	asm.LEAQ(op.NewDataAddr(op.Symbol{Name: "·packing"}, 0), table)
	asm.IMUL3Q(op.U8(32), live, row)
	s.move(op.Mem{Base: table, Index: row, Scale: 1}, order)
	asm.POPCNTQ(live, live)
	return packer{func(v reg.VecVirtual) reg.VecVirtual { return emit3(s, asm.VPERMD, v, order) }, live}
}
