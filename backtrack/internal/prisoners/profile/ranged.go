package profile

// A search that keeps within its memory. A layer that is too wide is split in two, and one part waits
// until all that follows the other is done.

import (
	"slices"

	"github.com/edgewise/edgewise/backtrack/internal/prisoners/opening"
	"github.com/edgewise/edgewise/search"
)

// A rangeSearch looks for one board among some openings.
type rangeSearch struct {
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

// An ending is why a search returned.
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

func (r *rangeSearch) run() ending {
	r.restart()
	return r.descend(0, r.searcher.Memory)
}

// descend goes on from the layer in hand, which has so many cells filled, within some bytes.
func (r *rangeSearch) descend(filled int, memory int64) ending {
	for ; filled < r.strips.Grid.Cells() && len(r.states) > 0; filled++ {
		for len(r.states) > widthWithin(memory) && filled > r.searcher.Depth() {
			if end := r.descendFromPart(filled, memory); end != noBoard {
				return end
			}
		}
		if !r.budget.Pay(len(r.states)) {
			return outOfBudget
		}
		r.nodes += uint64(len(r.states))
		r.step(filled)
		r.trim(filled + 1)
		if r.path != nil {
			r.path[filled] = slices.Clone(r.links)
			memory -= int64(len(r.links)) * LinkBytes
		}
	}
	if len(r.states) > 0 {
		return atBoard
	}
	return noBoard
}

// descendFromPart searches below a part of the layer. If that has no board, it leaves the other part in hand.
func (r *rangeSearch) descendFromPart(filled int, memory int64) ending {
	age := dividingAge(r.states)
	goes := func(i int) bool { return r.states[i].cells.from(age)&1 == 1 }
	var waitingLinks []link
	if r.path != nil {
		r.path[filled-1], waitingLinks = partition(r.path[filled-1], goes)
	}
	var waiting []state
	r.states, waiting = partition(r.states, goes)
	end := r.descend(filled, memory-int64(cap(waiting))*stateBytes)
	if end != noBoard {
		return end
	}
	r.states = append(r.states[:0], waiting...)
	if r.path != nil {
		r.path[filled-1] = waitingLinks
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
func (r *rangeSearch) trim(filled int) {
	if filled > r.searcher.Depth() {
		return
	}
	endsFirstRow := filled == r.strips.Grid.Cols
	kept := 0
	for i, st := range r.states {
		prefix := opening.Prefix{Bits: st.cells.low, Cells: filled}
		if !prefix.Range().Meets(r.openings) || endsFirstRow && !r.searcher.Admits(prefix) {
			continue
		}
		if kept == r.width {
			r.openings.To = prefix.Range().From
			break
		}
		r.states[kept] = st
		r.links[kept] = r.links[i]
		kept++
	}
	r.widest = max(r.widest, kept)
	r.states = r.states[:kept]
	r.links = r.links[:kept]
}
