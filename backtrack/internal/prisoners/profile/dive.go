package profile

// A search that keeps within its memory. A layer that is too wide is split in two, and one part waits
// until all that follows the other is done.

import (
	"slices"

	"github.com/edgewise/edgewise/backtrack/internal/prisoners/opening"
	"github.com/edgewise/edgewise/search"
)

// A dive looks for one board among some openings.
type dive struct {
	*stepper
	searcher *Searcher
	budget   search.Budget
	// openings is cut short where it has more than width prefixes of one length. widest is the most that it had then.
	openings      opening.Range
	width, widest int
	// path is nil, or has the links of each layer down to the one in hand.
	path  [][]link
	nodes uint64
}

// An ending is why a dive returned.
type ending int

const (
	noBoard ending = iota
	// atBoard leaves the board's state in the layer, and its way back in the path.
	atBoard
	outOfBudget
)

// narrowest is the states that a layer may have however little memory is left.
const narrowest = 256

// widthWithin returns the states of a layer that take half of some bytes. The rest is for parts that wait.
func widthWithin(memory int64) int { return int(max(narrowest, memory/(2*workingBytes))) }

func (d *dive) run() ending {
	d.states = append(d.states[:0], state{})
	return d.descend(0, d.searcher.Memory)
}

// descend goes on from the layer in hand, which has so many cells filled, within some bytes.
func (d *dive) descend(filled int, memory int64) ending {
	for ; filled < d.strips.Grid.Cells() && len(d.states) > 0; filled++ {
		for len(d.states) > widthWithin(memory) && filled > d.searcher.Depth() {
			if end := d.descendFromPart(filled, memory); end != noBoard {
				return end
			}
		}
		if !d.budget.Pay(len(d.states)) {
			return outOfBudget
		}
		d.nodes += uint64(len(d.states))
		next := d.step(filled, d.states)
		d.spare = d.states
		d.states = next
		d.trim(filled + 1)
		if d.path != nil {
			d.path[filled] = slices.Clone(d.links)
			memory -= int64(len(d.links)) * LinkBytes
		}
	}
	if len(d.states) > 0 {
		return atBoard
	}
	return noBoard
}

// descendFromPart searches below a part of the layer. If that has no board, it leaves the other part in hand.
func (d *dive) descendFromPart(filled int, memory int64) ending {
	age := dividingAge(d.states)
	goes := func(i int) bool { return d.states[i].cells.from(age)&1 == 1 }
	var waitingLinks []link
	if d.path != nil {
		d.path[filled-1], waitingLinks = partition(d.path[filled-1], goes)
	}
	var waiting []state
	d.states, waiting = partition(d.states, goes)
	end := d.descend(filled, memory-int64(cap(waiting))*stateBytes)
	if end != noBoard {
		return end
	}
	d.states = append(d.states[:0], waiting...)
	if d.path != nil {
		d.path[filled-1] = waitingLinks
	}
	return noBoard
}

// dividingAge returns that of the newest cell which divides some states about evenly, or else of the one that
// does so best. The parts cannot merge until that cell has left the profile, so the newest repeats the least work.
func dividingAge(states []state) (best uint) {
	fewest := 0
	for age := uint(0); age < historyCells && 4*fewest < len(states); age++ {
		prisoners := 0
		for i := range states {
			prisoners += int(states[i].cells.from(age) & 1)
		}
		if smaller := min(prisoners, len(states)-prisoners); smaller > fewest {
			best, fewest = age, smaller
		}
	}
	return best
}

// partition keeps the items that go in their place and order, and moves the rest to a new slice.
func partition[T state | link](items []T, goes func(i int) bool) (going, waiting []T) {
	going = items[:0]
	waiting = make([]T, 0, len(items)/2)
	for i, item := range items {
		if goes(i) {
			going = append(going, item)
		} else {
			waiting = append(waiting, item)
		}
	}
	return going, waiting
}

// trim drops the states that lie outside the openings. Until boards merge, each state is a prefix.
func (d *dive) trim(filled int) {
	if filled > d.searcher.Depth() {
		return
	}
	endsFirstRow := filled == d.strips.Grid.Cols
	kept := 0
	for i, st := range d.states {
		prefix := opening.Prefix{Bits: st.cells.low, Cells: filled}
		if !prefix.Range().Meets(d.openings) || endsFirstRow && !d.searcher.Admits(prefix) {
			continue
		}
		if kept == d.width {
			d.openings.To = prefix.Range().From
			break
		}
		d.states[kept] = st
		d.links[kept] = d.links[i]
		kept++
	}
	d.widest = max(d.widest, kept)
	d.states = d.states[:kept]
	d.links = d.links[:kept]
}
