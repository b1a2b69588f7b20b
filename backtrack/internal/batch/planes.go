package batch

import (
	"math/bits"

	"github.com/edgewise/edgewise/backtrack/internal/index"
)

// planes is the vector layout of a [fold]. A depth has a plane for the untried candidates, one for
// each word of the free pieces, and as many as hold the slots, so one load brings the same word of
// many states.
type planes struct {
	*planeProgram
	levels  [][]plane
	scratch *[4]plane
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
	slots [4]struct {
		plane int
		// The slot counts towards a key as (plane>>shift ^ move>>change) & mask. bit is its place among all slots.
		shift, change, mask, bit uint32
	}
	northStep [2]uint32
}

// A planeKernel is a twin of [records.step] for the states from..to. It needs from < to, and returns the two new counts.
type planeKernel func(st *planeStep, here, next *plane, scratch *[4]plane, from, to, out int) (int, int)

type planeTable struct {
	*foldedFits
	moves                        []uint32
	westMask, northMask, northBy uint32
}

type planeProgram struct {
	index                  *index.Index
	fold                   fold
	kernel                 planeKernel
	steps                  []planeStep
	colourBits, slotPlanes int
}

func compilePlanes(x *index.Index, f fold, kernel planeKernel) func() stepper {
	p := &planeProgram{index: x, fold: f, kernel: kernel, colourBits: max(1, bits.Len(uint(x.Colours-1)))}
	p.slotPlanes = p.slotBit(x.SlotCount-1)/32 + 1
	tables, slots := compileEach(levelTables(x), p.newTable), levelSlots(x)
	for d, s := range x.Slots {
		t, next := tables[d], tables[d+1]
		st := planeStep{
			moves: &t.moves[0], fits: &next.rows[0], groupStride: groupBytes * next.keys, firstWord: next.firstWord, fitWords: next.words,
			words: f.words, slotPlanes: p.slotPlanes, northStep: [2]uint32{t.northBy, next.northBy},
		}
		masks := [4]uint32{t.westMask, t.northMask, next.westMask, next.northMask}
		for i, slot := range [4]int{s.West, s.North, slots[d+1].West, slots[d+1].North} {
			to, bit := &st.slots[i], p.slotBit(slot)
			to.plane, to.shift, to.mask, to.bit = 1+f.words+bit/32, uint32(bit%32), masks[i], uint32(bit)
			to.change = uint32(32 - 16*is(slot == s.West) - 8*is(slot == s.North))
		}
		p.steps = append(p.steps, st)
	}
	return func() stepper {
		return &planes{planeProgram: p, levels: make([][]plane, len(tables)), scratch: new([4]plane)}
	}
}

// slotBit places a slot so that it lies in one plane.
func (p *planeProgram) slotBit(slot int) int {
	perPlane := 32 / p.colourBits
	return slot/perPlane*32 + slot%perPlane*p.colourBits
}

func (p *planeProgram) newTable(t *index.Table) *planeTable {
	mask := uint32(1<<p.colourBits - 1)
	n := &planeTable{westMask: mask * uint32(t.WestStep), northMask: mask, northBy: uint32(t.NorthStep)}
	// The lanes past the last state hold anything, so there is room for every key that the masks let through.
	n.foldedFits = p.fold.fits(t, int(n.westMask+n.northMask*n.northBy)+1)
	n.moves = make([]uint32, 32*n.keys)
	p.fold.each(t, func(colours index.Key, c candidate) {
		n.moves[32*t.Key(colours.West, colours.North)+c.bit%32] = uint32(c.run.bit(c.copyNumber)) | uint32(c.flips())<<12 |
			uint32(c.East^colours.West)<<16 | uint32(c.South^colours.North)<<24
	})
	return n
}

func (p *planes) level(d int) []plane {
	if p.levels[d] == nil {
		// Words are looked up two at a time. After an odd one comes a plane of slots, which no fit matches.
		p.levels[d] = make([]plane, 1+p.fold.words+p.slotPlanes)
	}
	return p.levels[d]
}

func (p *planes) seed(prefix index.Path) int {
	pos, level := p.fold.positionAfter(p.index, prefix), p.level(len(prefix))
	level[0][0] = pos.untried
	for i := range level[1:] {
		if level[1+i][0] = 0; i < p.fold.words {
			level[1+i][0] = pos.free[i]
		}
	}
	for slot, colour := range pos.slots[:p.index.SlotCount] {
		bit := p.slotBit(slot)
		level[1+p.fold.words+bit/32][0] |= uint32(colour) << (bit % 32)
	}
	return is(pos.untried != 0)
}

func (p *planes) step(d, m, here, next int) (int, int) {
	return p.kernel(&p.steps[d], &p.level(d)[0], &p.level(d + 1)[0], p.scratch, here-m, here, next)
}
