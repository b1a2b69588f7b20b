package batch

// The joint step is a faster twin of the step on [planes], for cells whose pieces lie in at most three words.
//
// A move settles one colour of the next cell's key, so a table by the move and the other colour has that cell's fits
// too. One load for each state then does the work of two. Such a table is large, and is built only for a busy search.

import (
	"sync"

	"github.com/edgewise/edgewise/backtrack/internal/index"
)

// A jointRow is a move, as a [planeStep] has it, and the fits of the next cell.
type jointRow = [1 + mostJointWords]uint32

const (
	mostJointWords = 3
	jointRowBytes  = 4 * len(jointRow{})
	// mostJointColours keeps a table under 4 MB, and the number of a move in the 15 bits that a kernel multiplies.
	mostJointColours = 20
)

// busyAfter returns the nodes that take about as long as building the tables, which grow as the cube of the colours.
func busyAfter(colours int) int { return 2048 * colours * colours * colours }

// jointTables are built on first use, by whichever thread comes first.
type jointTables struct {
	mu   sync.Mutex
	rows map[cellPair][]jointRow
}

// jointSteps returns one for each depth, which is nil where the joint kernel is not to take the step.
func (p *planeProgram) jointSteps() []*planeStep {
	steps := make([]*planeStep, len(p.steps))
	for d := p.fold.stem; d < len(steps) && p.kernel.joint != nil; d++ {
		if p.fused[d] == nil {
			steps[d] = p.jointStep(d)
		}
	}
	return steps
}

// jointStep returns nil if the joint kernel cannot take a depth.
func (p *planeProgram) jointStep(d int) *planeStep {
	st := p.steps[d]
	pair := p.pairAt(d)
	tooLarge := st.fitWords > mostJointWords || p.fold.words > 1+mostJointWords || p.index.Colours > mostJointColours
	if tooLarge || pair.sources == [2]source{fromSlot, fromSlot} {
		return nil
	}
	others := 1
	for side, from := range pair.sources {
		if from == fromSlot {
			st.other = st.slots[2+side]
			others = p.index.Colours
		}
	}
	st.moveBytes = uint32(others * jointRowBytes)

	p.joint.mu.Lock()
	defer p.joint.mu.Unlock()
	if p.joint.rows[pair] == nil {
		p.joint.rows[pair] = p.newJointRows(pair, others)
	}
	st.rows = &p.joint.rows[pair][0]
	return &st
}

// newJointRows has a row for each key, place and other colour, in that order.
func (p *planeProgram) newJointRows(pair cellPair, others int) []jointRow {
	rows := make([]jointRow, (len(pair.table.First)-1)*32*others)
	fits := p.fold.fits(pair.next, len(pair.next.First)-1)
	p.fold.each(pair.table, func(colours index.Key, c candidate) {
		number := 32*pair.table.Key(colours.West, colours.North) + c.bit%32
		for other := range others {
			nextKey := pair.nextKey(c.Fit, index.Colour(other))
			row := &rows[number*others+other]
			row[0] = planeMove(colours, c)
			copy(row[1:], fits.rows[4*nextKey:])
		}
	})
	return rows
}
