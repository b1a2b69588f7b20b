package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// registers emits the look-ups of the lanes layout, whose tables fit in the registers of AVX-512.
type registers struct {
	*avx512
	constants
	// gather reads the fits from memory.
	gather bool

	flips, keys, colours, lowFits, highFits                  table32
	spread, byteOnes, wordOnes, highKey, southBy, colourMask reg.VecVirtual
}

// A table32 is 32 words in two registers.
type table32 [2]reg.VecVirtual

func (s *registers) setUp(c constants) {
	s.constants = c
	byBit := param("byBit")
	s.flips = s.load(byBit, 0)
	s.keys = s.load(byBit, 1)
	s.colours = s.load(byBit, 2)
	if !s.gather {
		s.lowFits = s.load(c.fits, 0)
		s.highFits = s.load(c.fits, 1)
		s.highKey = splat(s, 32)
	}
	s.byteOnes = splat(s, 0x01010101)
	s.wordOnes = splat(s, 0x00010001)
	s.spread = s.lowByteSpreader()

	asm.Comment("South is the second colour of its byte, and belongs at colour number cols of a front.")
	by := param("cols")
	asm.DECQ(by)
	asm.IMULQ(param("colourBits"), by)
	s.southBy = broadcast(s, by)
	east := s.andNot(c.ones, shiftLeft(s, c.ones, c.colourBits))
	second := shiftLeft(s, east, c.colourBits)
	south := shiftLeft(s, second, s.southBy)
	s.colourMask = s.xor(east, south)
}

func (s *registers) load(base reg.Register, number int) (t table32) {
	for i := range t {
		t[i] = s.vector()
		s.move(op.Mem{Base: base, Disp: 128*number + 64*i}, t[i])
	}
	return t
}

func (s *registers) lookUp(t table32, at reg.VecVirtual) reg.VecVirtual {
	v := s.vector()
	s.move(at, v)
	asm.VPERMI2D(t[1], t[0], v)
	return v
}

// lay returns what the given candidate bit XORs into the free pieces and into the shifted front.
func (s *registers) lay(bit, key reg.VecVirtual) (flips, colours reg.VecVirtual) {
	at := s.vector()
	turn := asm.K()
	asm.VPLZCNTD(bit, at)
	asm.Comment("Keep the byte of colours whose key matches, and add the four bytes to bring it down.")
	keys := s.lookUp(s.keys, at)
	keyInEachByte := emit3(s, asm.VPSHUFB, s.spread, key)
	asm.VPCMPEQB(keys, keyInEachByte, turn)
	colours = s.lookUp(s.colours, at)
	asm.VMOVDQU8_Z(colours, turn, colours)
	asm.VPMADDUBSW(s.byteOnes, colours, colours)
	asm.VPMADDWD(s.wordOnes, colours, colours)
	const eitherAndMask = (0xf0 | 0xcc) & 0xaa
	asm.VPTERNLOGD(op.U8(eitherAndMask), s.colourMask, shiftLeft(s, colours, s.southBy), colours)
	return s.lookUp(s.flips, at), colours
}

// fits looks up the next cell's candidates. Lanes whose parent is 0 get none.
func (s *registers) fits(key, parent reg.VecVirtual) reg.VecVirtual {
	live := asm.K()
	asm.VPTESTMD(parent, parent, live)
	if s.gather {
		fits := s.xor(s.ones, s.ones)
		asm.VPGATHERDD(op.Mem{Base: s.constants.fits, Index: key, Scale: 4}, live, fits)
		return fits
	}
	high := asm.K()
	fits := s.vector()
	asm.VPTESTMD(s.highKey, key, high)
	asm.VPBLENDMD(s.lookUp(s.highFits, key), s.lookUp(s.lowFits, key), high, fits)
	asm.VMOVDQA32_Z(fits, live, fits)
	return fits
}
