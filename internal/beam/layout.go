package beam

import (
	"slices"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/model/fillorder"
)

// A site is a shape with the colours that pins demand of its sides. 0 is no demand.
type site struct {
	shape  *shape
	demand [4]colour
}

// A step is the laying of one cell that is not pinned.
type step struct {
	site
	cell int
	// position is the cell's place in the fill order, which counts pinned cells too.
	position int
	// reads has the offset of the slot that each known side meets, or 0 for a pin. writes has that of the
	// slot that each side fills.
	reads, writes [4]uint32
	// receivers has the step that each open side faces.
	receivers [4]int
	// effort is the step's share of a beam's width. workLeft is the sum of that times the cost, from here on.
	effort, workLeft float64
	// begins and ends are the dominoes that it does, or nil.
	begins, ends *domino
	// key finds the cell's key in a state. That of the next cell is ahead, plus each side's colour times its aheadBy.
	key, ahead wiring
	aheadBy    [4]uint16
}

// A wiring makes a key of two bytes of a state: each times its factor, plus base.
type wiring struct {
	at, by [2]uint32
	base   uint32
}

func (w *wiring) key(s state) uint32 {
	return uint32(*s.byte(int(w.at[0])))*w.by[0] + uint32(*s.byte(int(w.at[1])))*w.by[1] + w.base
}

// facing returns the colour that a known side of the cell has to match in a state.
func (st *step) facing(s state, side int) colour {
	if st.reads[side] == 0 {
		return st.demand[side]
	}
	return *s.byte(int(st.reads[side]))
}

// surroundings returns the colours that the sides of the cell have to match in a state, and 0 for the other sides.
func (st *step) surroundings(s state) (colours [4]colour) {
	for _, side := range st.shape.knownSides {
		colours[side] = st.facing(s, side)
	}
	return colours
}

// A Layout is all that a beam knows of a puzzle in one fill order before it starts.
type Layout struct {
	palette *palette
	steps   []step
	// stepAt is by cell, and -1 for a pin.
	stepAt []int
	format format
	// stockAt is by kind: see [face].
	stockAt []uint16
	// surplus is how many steps can expect an exact fit for about every state.
	surplus int
}

// NewLayout prepares the beam's puzzle for a fill order.
func (b *Beam) NewLayout(order fillorder.Order) *Layout {
	l := &Layout{palette: b.palette, stepAt: slices.Repeat([]int{-1}, len(order))}
	for position, cell := range order {
		if b.set.PinAt[cell] < 0 {
			l.stepAt[cell] = len(l.steps)
			l.steps = append(l.steps, step{cell: cell, position: position})
		}
	}
	l.placeStocks()
	l.placeSlots()
	shapes := map[outline]*shape{}
	for t := range l.steps {
		st := &l.steps[t]
		o := l.outlineOf(t)
		if shapes[o] == nil {
			shapes[o] = l.newShape(o, b.set.Bare(st.cell))
		}
		st.shape = shapes[o]
		l.wire(t)
	}
	l.findDominoes()
	l.surplus = l.countSurplus()
	l.shareEffort()
	return l
}

// Steps returns how many cells are not pinned.
func (l *Layout) Steps() int { return len(l.steps) }

// Cell returns the one that a step fills.
func (l *Layout) Cell(step int) int { return l.steps[step].cell }

func (l *Layout) placeStocks() {
	kinds := l.palette.set.Kinds
	l.format.stocks = freeAt + (len(kinds)+63)/64*8
	l.format.slots = l.format.stocks
	l.stockAt = make([]uint16, len(kinds))
	for k, kind := range kinds {
		if len(kind.Pieces) > 1 {
			l.stockAt[k] = uint16(l.format.slots)
			l.format.slots += 2
		}
	}
}

// placeSlots gives each open side a slot, which is used again once the cell beyond it is filled.
func (l *Layout) placeSlots() {
	end := uint32(l.format.slots)
	var vacant []uint32
	for t := range l.steps {
		st := &l.steps[t]
		for _, slot := range st.reads {
			if slot != 0 {
				vacant = append(vacant, slot)
			}
		}
		for side := range 4 {
			st.writes[side] = uint32(unreadAt)
			next := l.palette.set.Neighbour(st.cell, side)
			if next < 0 || l.stepAt[next] < t {
				continue
			}
			if len(vacant) == 0 {
				vacant = append(vacant, end)
				end++
			}
			st.writes[side] = vacant[len(vacant)-1]
			vacant = vacant[:len(vacant)-1]
			st.receivers[side] = l.stepAt[next]
			l.steps[l.stepAt[next]].reads[side^2] = st.writes[side]
		}
	}
	l.format.tallies = int(end+1) / 2 * 2
	l.format.talliesEnd = l.format.tallies + 2*len(l.palette.startTallies)
}

// outlineOf also notes the step's demand. Sides that vary from state to state make the better key.
func (l *Layout) outlineOf(t int) outline {
	p := l.palette
	st := &l.steps[t]
	o := outline{classes: p.classesOf(p.set.Bare(st.cell)), keySides: [2]int{noSide, noSide}}
	var slotSides, pinSides []int
	for _, side := range []int{edge.West, edge.North, edge.East, edge.South} {
		next := p.set.Neighbour(st.cell, side)
		switch {
		case next < 0:
			o.roles[side] = outside
		case l.stepAt[next] > t:
			o.roles[side] = open
		case l.stepAt[next] >= 0:
			o.roles[side] = known
			slotSides = append(slotSides, side)
		default:
			o.roles[side] = known
			pinSides = append(pinSides, side)
			st.demand[side] = p.numbers[o.classes[side]][p.set.Demand(st.cell)[side]]
		}
	}
	copy(o.keySides[:], append(slotSides, pinSides...))
	return o
}

// wire sets how a step's key is found, both by itself and by the step before.
func (l *Layout) wire(t int) {
	st := &l.steps[t]
	factors := [2]uint32{1, uint32(l.palette.colours)}
	for i, side := range st.shape.keySides {
		switch {
		case side == noSide:
		case st.reads[side] == 0:
			st.key.base += uint32(st.demand[side]) * factors[i]
		default:
			st.key.at[i] = st.reads[side]
			st.key.by[i] = factors[i]
		}
	}
	if t == 0 {
		return
	}
	before := &l.steps[t-1]
	before.ahead = st.key
	for i, slot := range st.key.at {
		if side := slices.Index(before.writes[:], slot); side >= 0 {
			before.ahead.by[i] = 0
			before.aheadBy[side] = uint16(factors[i])
		}
	}
}

// tallyAt returns the offset in a state of a colour's tally.
func (l *Layout) tallyAt(of class, c colour) int { return l.format.tallies + 2*l.palette.tally(of, c) }

// filled is the share of the steps that come before one.
func (l *Layout) filled(t int) float64 { return float64(t) / float64(len(l.steps)) }

// ramp rises in a line from 0 at start to 1 at end.
func ramp(x, start, end float64) float64 { return min(1, max(0, (x-start)/(end-start))) }
