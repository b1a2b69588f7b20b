package batch

import (
	"math/bits"

	"github.com/edgewise/edgewise/backtrack/internal/index"
)

// planes is the vector layout of a [fold]. A depth has a plane for the untried candidates, one for
// each word of the free pieces, and as many as hold the slots, so one load brings the same word of
// many states. The last word may share its plane with the first slots.
type planes struct {
	*planeProgram
	levels  [][]plane
	scratch *[4]plane
	// joints has the joint step of each depth that can take it, once untilBusy has counted down the nodes.
	joints    []*planeStep
	untilBusy int
}

// A plane leaves a vector's width past the last state, which the kernels read and write.
type plane = [2*fullBatch + 16]uint32

// A planeStep is what stays the same for all states of a depth. The generator spells out the same type.
type planeStep = struct {
	// moves has 32 for each key: the bit number in bits 0 to 11, the flips from 12, and the changes to
	// the west and north slots from 16 and 24.
	moves *uint32
	// These four are the next cell's [foldedFits].
	fits                             *uint32
	groupStride, firstWord, fitWords int
	words, slotPlanes                int
	// These are the slots of this cell and of the next, west first.
	slots     [4]planeSlot
	northStep [2]uint32
	// These three are for the joint kernel. A move has moveBytes of rows, one for each colour of the other slot.
	rows      *jointRow
	other     planeSlot
	moveBytes uint32
}

type planeSlot = struct {
	plane int
	// The slot counts towards a key as (plane>>shift ^ move>>change) & mask. bit is its place among all slots.
	shift, change, mask, bit uint32
}

// These are where the fields of a move begin, after the bit number.
const (
	flipsAt       = 12
	westChangeAt  = 16
	northChangeAt = 24
)

// A planeKernel is a twin of [records.step] for the states from..to. It needs from < to, and returns
// the two new counts.
type planeKernel func(st *planeStep, here, next *plane, scratch *[4]plane, from, to, out int) (int, int)

type planeTable struct {
	fits                         *foldedFits
	moves                        []uint32
	westMask, northMask, northBy uint32
}

type planeProgram struct {
	index      *index.Index
	fold       fold
	kernel     vectorKernel
	fused      []*fusedStep
	joint      jointTables
	steps      []planeStep
	colourBits int
	// wordPlanes is the words that have a plane to themselves. Any other has the low sharedBits of the first slot plane.
	wordPlanes, slotPlanes, sharedBits int
}

func compilePlanes(x *index.Index, f fold, kernel vectorKernel) func() stepper {
	p := &planeProgram{index: x, fold: f, kernel: kernel, colourBits: max(1, bits.Len(uint(x.Colours-1)))}
	p.placeSlots()
	tables := compileEach(f.tables, p.newTable)
	slots := levelSlots(x)
	for d := range x.Slots {
		p.steps = append(p.steps, p.newStep(tables[d], tables[d+1], slots[d], slots[d+1]))
	}
	p.fused = p.fusedSteps()
	p.joint.rows = map[cellPair][]jointRow{}
	return func() stepper {
		return &planes{
			planeProgram: p,
			levels:       make([][]plane, len(tables)),
			scratch:      new([4]plane),
			joints:       make([]*planeStep, len(p.steps)),
			untilBusy:    busyAfter(x.Colours),
		}
	}
}

func (p *planeProgram) newStep(table, nextTable *planeTable, slots, nextSlots index.Slots) planeStep {
	st := planeStep{
		moves:       &table.moves[0],
		fits:        &nextTable.fits.rows[0],
		groupStride: groupBytes * nextTable.fits.keys,
		firstWord:   nextTable.fits.firstWord,
		fitWords:    nextTable.fits.words,
		words:       p.wordPlanes,
		slotPlanes:  p.slotPlanes,
		northStep:   [2]uint32{table.northBy, nextTable.northBy},
	}
	masks := [4]uint32{table.westMask, table.northMask, nextTable.westMask, nextTable.northMask}
	for i, slot := range [4]int{slots.West, slots.North, nextSlots.West, nextSlots.North} {
		bit := p.slotBit(slot)
		to := &st.slots[i]
		to.plane = 1 + p.wordPlanes + bit/32
		to.shift = uint32(bit % 32)
		to.mask = masks[i]
		to.bit = uint32(bit)
		switch slot {
		case slots.West:
			to.change = westChangeAt
		case slots.North:
			to.change = northChangeAt
		default:
			to.change = 32 // shifts the whole move away
		}
	}
	return st
}

// placeSlots starts them in the spare bits of the last word if that saves a plane, since moving the planes is half
// of the work. The fused step needs its first two words whole.
func (p *planeProgram) placeSlots() {
	lastSlot := p.index.SlotCount - 1
	p.wordPlanes = p.fold.words
	p.slotPlanes = p.slotBitAfter(0, lastSlot)/32 + 1
	taken := p.fold.bitsOfLastWord()
	if p.fold.words > 1+sharedWord && p.slotBitAfter(taken, lastSlot) < 32*p.slotPlanes {
		p.wordPlanes--
		p.sharedBits = taken
	}
}

func (p *planeProgram) slotBit(slot int) int { return p.slotBitAfter(p.sharedBits, slot) }

// slotBitAfter places a slot so that it lies in one plane, if so many low bits of the first plane are taken.
func (p *planeProgram) slotBitAfter(taken, slot int) int {
	inFirst := (32 - taken) / p.colourBits
	if slot < inFirst {
		return taken + slot*p.colourBits
	}
	slot -= inFirst
	perPlane := 32 / p.colourBits
	return 32 + slot/perPlane*32 + slot%perPlane*p.colourBits
}

func (p *planeProgram) newTable(t *index.Table) *planeTable {
	mask := uint32(1<<p.colourBits - 1)
	n := &planeTable{westMask: mask * uint32(t.WestStep), northMask: mask, northBy: uint32(t.NorthStep)}
	// The lanes past the last state hold anything, so there is room for every key that the masks let through.
	n.fits = p.fold.fits(t, int(n.westMask+n.northMask*n.northBy)+1)
	n.moves = make([]uint32, 32*n.fits.keys)
	p.fold.each(t, func(colours index.Key, c candidate) {
		n.moves[32*t.Key(colours.West, colours.North)+c.bit%32] = planeMove(colours, c)
	})
	return n
}

func planeMove(colours index.Key, c candidate) uint32 {
	move := uint32(c.run.bit(c.copyNumber))
	move |= uint32(c.flips()) << flipsAt
	move |= uint32(c.East^colours.West) << westChangeAt
	move |= uint32(c.South^colours.North) << northChangeAt
	return move
}

func (p *planes) level(d int) []plane {
	if p.levels[d] == nil {
		// Words are looked up two at a time. After an odd one comes another plane, which no fit matches.
		p.levels[d] = make([]plane, 1+max(p.wordPlanes+p.slotPlanes, p.fold.words+1))
	}
	return p.levels[d]
}

func (*planes) batch() int { return fullBatch }

func (p *planes) seed(prefix index.Path) int {
	pos := p.fold.positionAfter(p.index, prefix)
	level := p.level(len(prefix))
	level[0][0] = pos.untried
	for i := range level[1:] {
		level[1+i][0] = 0
		if i < p.fold.words {
			level[1+i][0] = pos.free[i]
		}
	}
	for slot, colour := range pos.slots[:p.index.SlotCount] {
		bit := p.slotBit(slot)
		level[1+p.wordPlanes+bit/32][0] |= uint32(colour) << (bit % 32)
	}
	return oneIf(pos.untried != 0)
}

func (p *planes) step(d, m, here, next int) (int, int) {
	parents, children := &p.level(d)[0], &p.level(d + 1)[0]
	if st := p.fused[d]; st != nil {
		return p.kernel.fused(st, parents, children, here-m, here, next)
	}
	if st := p.joints[d]; st != nil {
		return p.kernel.joint(st, parents, children, p.scratch, here-m, here, next)
	}
	if p.untilBusy > 0 {
		p.untilBusy -= m
		if p.untilBusy <= 0 {
			p.joints = p.jointSteps()
		}
	}
	return p.kernel.planes(&p.steps[d], parents, children, p.scratch, here-m, here, next)
}
