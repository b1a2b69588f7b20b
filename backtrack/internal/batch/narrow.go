package batch

import (
	"math/bits"

	"github.com/edgewise/edgewise/backtrack/internal/index"
)

// narrow is the portable layout for boards whose rim pieces, inner pieces and open colours each
// fit in a word. Its step is the definition that the vector kernels follow, node for node.
type narrow struct {
	program *narrowProgram
	levels  []narrowLevel
}

type narrowLevel [2 * fullBatch]state

// A state is a partly filled board that has a candidate left for its next cell.
type state struct {
	// own is the free pieces of the class, rim or inner, that the next cell takes. other is the rest.
	own, other uint64
	untried    uint64
	// front is the open colours: west, north, then the norths of the cells that follow.
	front uint64
}

// narrowColourBits makes the key of a table the low byte of a front.
const narrowColourBits = 4

// A narrowTable is an [index.Table] as bitsets. Its key is the lowest two colours of a front.
type narrowTable struct {
	fits  [256]uint64
	moves [256][64]move
	rim   bool
}

// A move is what laying a candidate XORs into the free pieces, and into the front once that is
// shifted by a colour. The shift leaves north where east belongs, so it holds east XOR north.
type move struct{ free, front uint64 }

type narrowProgram struct {
	index      *index.Index
	shape      shape
	colourBits int
	tables     []*narrowTable
}

func newNarrowProgram(x *index.Index, s shape, colourBits int) *narrowProgram {
	p := &narrowProgram{index: x, shape: s, colourBits: colourBits}
	p.tables = compileEach(s.tables, p.newTable)
	return p
}

func compileNarrow(x *index.Index, s shape) func() stepper {
	p := newNarrowProgram(x, s, narrowColourBits)
	return func() stepper { return &narrow{program: p, levels: make([]narrowLevel, len(p.tables))} }
}

func (p *narrowProgram) newTable(t *index.Table) *narrowTable {
	n := &narrowTable{rim: t.Rim}
	for colours, fits := range t.Keys() {
		key := int(colours.West) | int(colours.North)<<p.colourBits
		for _, c := range p.shape.candidates(fits) {
			n.fits[key] |= 1 << c.bit
			n.moves[key][c.bit] = move{
				free:  c.flips() << c.run.bit(c.copyNumber),
				front: uint64(c.East^colours.North) | uint64(c.South)<<(p.colourBits*p.index.Cols),
			}
		}
	}
	return n
}

// stateAfter returns the state that follows prefix. It may have no candidate.
func (p *narrowProgram) stateAfter(prefix index.Path) (s state) {
	table := p.tables[len(prefix)]
	b := p.colourBits
	p.shape.freeAfter(p.index, prefix, func(r run, bit int) {
		if r.rim == table.rim {
			s.own |= r.ones() << bit
		} else {
			s.other |= r.ones() << bit
		}
	})
	for cell, at := range prefix {
		fit := p.index.Tables[cell].Fits[at]
		s.front = s.front>>(2*b)<<b | uint64(fit.East) | uint64(fit.South)<<(b*p.index.Cols)
	}
	s.untried = table.fits[s.front&(1<<(2*b)-1)] & s.own
	return s
}

func (*narrow) batch() int { return fullBatch }

func (n *narrow) seed(prefix index.Path) int {
	s := n.program.stateAfter(prefix)
	n.levels[len(prefix)][0] = s
	return oneIf(s.untried != 0)
}

func (n *narrow) step(d, m, here, next int) (int, int) {
	levels := (*[2]narrowLevel)(n.levels[d:])
	table := n.program.tables[d]
	nextTable := n.program.tables[d+1]
	if table.rim == nextTable.rim {
		return stepStates[straight](levels, &table.moves, &nextTable.fits, here-m, here, next)
	}
	return stepStates[swapped](levels, &table.moves, &nextTable.fits, here-m, here, next)
}

// These say at compile time whether the next cell takes its pieces from the other class.
// As a run-time flag it would cost the loop a register that amd64 does not have.
type (
	straight [0]byte
	swapped  [1]byte
)

// stepStates steps the states from..to of the first level, and stores their children from out on in the second.
func stepStates[Order straight | swapped](
	levels *[2]narrowLevel, moves *[256][64]move, fits *[256]uint64, from, to, out int,
) (int, int) {
	const wrap = len(levels[0]) - 1 // never reached, but it spares the bounds checks
	var order Order
	_, _ = &moves[0], &fits[0] // takes the nil checks out of the loop
	keep := from
	for _, s := range levels[0][from:to] {
		rest := s.untried & (s.untried - 1)
		levels[0][keep&wrap] = state{own: s.own, other: s.other, untried: rest, front: s.front}
		keep += oneIf(rest != 0)

		move := &moves[uint8(s.front)][bits.TrailingZeros64(s.untried|1<<63)&63]
		s.own ^= move.free
		s.front = s.front>>narrowColourBits ^ move.front
		if len(order) > 0 {
			s.own, s.other = s.other, s.own
		}
		s.untried = fits[uint8(s.front)] & s.own
		levels[1][out&wrap] = s
		out += oneIf(s.untried != 0)
	}
	return keep, out
}
