package batch

import (
	"math/bits"

	"github.com/edgewise/edgewise/backtrack/internal/index"
)

// lanes is the layout of the AVX-512 kernel for small boards: narrow states whose words have 32 bits,
// kept in four planes so that one load brings the same word of many states.
type lanes struct {
	program *narrowProgram
	tables  []*laneTable
	kernel  laneStep
	levels  []lanePlanes
	call    laneCall
}

// lanePlanes has a row for each field of a [state], in order.
type lanePlanes = [4]plane

// A laneTable is a [narrowTable] of 32-bit words.
type laneTable struct {
	fits [256]uint32
	// byBit holds the moves in six AVX-512 registers, indexed by the count of leading zeros. For each
	// bit it has the change to the free pieces; the keys that it fits, a byte each; and in the
	// matching bytes, east XOR north and south.
	byBit [3][32]uint32
	rim   bool
}

// A laneCall is one step's work: the states from..to of here, and their children from out on.
type laneCall struct {
	here, next       *lanePlanes
	table, nextTable *laneTable
	from, to, out    int
	colourBits, cols int
}

// A laneStep is a twin of [stepStates]. It needs from < to, and returns the two new counts.
type laneStep func(*laneCall) (keep, out int)

func compileLanes(x *index.Index, s shape, kernel laneStep) func() stepper {
	p := newNarrowProgram(x, s, s.colourBits)
	tables := compileEach(p.tables, p.newLaneTable)
	return func() stepper {
		return &lanes{
			program: p,
			tables:  tables,
			kernel:  kernel,
			levels:  make([]lanePlanes, len(tables)),
			call:    laneCall{colourBits: p.colourBits, cols: x.Cols},
		}
	}
}

func (p *narrowProgram) newLaneTable(n *narrowTable) *laneTable {
	t := &laneTable{rim: n.rim}
	var keysSoFar [32]int
	for key, fits := range n.fits {
		t.fits[key] = uint32(fits)
		for ; fits != 0; fits &= fits - 1 {
			bit := bits.TrailingZeros64(fits)
			m := n.moves[key][bit]
			east := uint32(m.front) & (1<<p.colourBits - 1)
			south := uint32(m.front) >> (p.colourBits * p.index.Cols)
			colours := east | south<<p.colourBits
			at := 31 - bit
			shift := 8 * keysSoFar[bit]
			keysSoFar[bit]++
			t.byBit[0][at] = uint32(m.free)
			t.byBit[1][at] |= uint32(key) << shift
			t.byBit[2][at] |= colours << shift
		}
	}
	return t
}

func (*lanes) batch() int { return fullBatch }

func (l *lanes) seed(prefix index.Path) int {
	s := l.program.stateAfter(prefix)
	for plane, word := range [4]uint64{s.own, s.other, s.untried, s.front} {
		l.levels[len(prefix)][plane][0] = uint32(word)
	}
	return oneIf(s.untried != 0)
}

func (l *lanes) step(d, m, here, next int) (int, int) {
	c := &l.call
	c.here = &l.levels[d]
	c.next = &l.levels[d+1]
	c.table = l.tables[d]
	c.nextTable = l.tables[d+1]
	c.from = here - m
	c.to = here
	c.out = next
	return l.kernel(c)
}
