package torus

import (
	"slices"

	"github.com/edgewise/edgewise/backtrack/internal/prisoners/opening"
	"github.com/edgewise/edgewise/search"
)

// windowRows is the height of the windows that a search uses.
const windowRows = 3

// A room is the loss that a partial board can still afford.
type room struct {
	all int64
	// early is for the windows that start at least so many rows above the present one. See [Search.Some].
	early [windowRows]int64
}

// exhausted is the room of a choice that has been tried.
var exhausted = room{all: -1}

func (r *room) isOverdrawn() bool { return r.all|r.early[0]|r.early[1]|r.early[2] < 0 }

// A walk is one depth-first search, which can pause and go on.
type walk struct {
	*Search
	visit func(cells []byte) bool
	// perRow is what each row of windows adds to the early rooms.
	perRow int64
	// shifts means that one board stands for all its shifts.
	shifts bool
	// admits, unless it is nil, chooses among the first rows.
	admits func(firstRow opening.Prefix) bool
	// ordered is how many of the first cells try a guard first, whatever it loses.
	ordered int
	// cell is the next to fill, or -1 at the end. stopped means that visit wants no more.
	cell    int
	stopped bool
	cells   []byte
	// patterns has that of each window, with 0 for the cells that are not yet filled.
	patterns []uint32
	// At each depth, rooms is what is left with a guard and with a prisoner there.
	rooms [][2]room
}

// open works out both choices for a cell, from the room that is left.
func (w *walk) open(cell int, left room) {
	cols := w.grid.Cols
	if cell == cols && !w.takes(w.cells[:cols]) {
		left = exhausted
	}
	if cell%cols == 0 {
		left.early = [windowRows]int64{left.early[0] + w.perRow, left.early[0], left.early[1]}
	}
	// losses is by the age of a window, and then by what the cell holds.
	var losses [windowRows + 1][2]int64
	patterns := w.patterns
	for i := range w.covers[cell] {
		c := &w.covers[cell][i]
		p := patterns[c.window]
		losses[c.age&3][0] += int64(c.after[p] - c.before[p])
		losses[c.age&3][1] += int64(c.after[p|c.bits] - c.before[p])
	}
	for holds := range w.rooms[cell] {
		r := &w.rooms[cell][holds]
		loss := int64(0)
		for age := windowRows - 1; age >= 0; age-- {
			loss += losses[age][holds]
			r.early[age] = left.early[age] - loss
		}
		r.all = left.all - loss - losses[wraps][holds]
		if r.isOverdrawn() {
			r.all = exhausted.all
		}
	}
	if holds, isFixed := w.grid.Fixed(cell); isFixed {
		w.rooms[cell][1-holds] = exhausted
	}
}

func (w *walk) takes(firstRow []byte) bool {
	if w.shifts && !isGreatestShift(firstRow) {
		return false
	}
	return w.admits == nil || w.admits(opening.PrefixOf(firstRow))
}

// isGreatestShift reports whether no shift of a row comes after it in order. Its mirror image is of no account, since
// that may have other losses.
func isGreatestShift(row []byte) bool {
	twice := slices.Concat(row, row)
	for shift := range row {
		if slices.Compare(twice[shift:][:len(row)], row) > 0 {
			return false
		}
	}
	return true
}

func (w *walk) set(cell int, holds byte) {
	if w.cells[cell] == holds {
		return
	}
	patterns := w.patterns
	for i := range w.covers[cell] {
		c := &w.covers[cell][i]
		patterns[c.window] ^= c.bits
	}
	w.cells[cell] = holds
}

// finish reports whether the walk came to its end.
func (w *walk) finish(b search.Budget) bool { return b.Spend(w.run) && !w.stopped }

// run fills at most limit cells. Past the ordered ones, it tries the choice that loses less first.
func (w *walk) run(limit int) (nodes int, done bool) {
	cell := w.cell
	for nodes < limit && cell >= 0 && !w.stopped {
		rooms := &w.rooms[cell]
		holds := byte(0)
		if rooms[0].all < 0 || cell >= w.ordered && rooms[1].all >= rooms[0].all {
			holds = 1
		}
		left := rooms[holds]
		if left.all < 0 {
			w.set(cell, 0)
			cell--
			continue
		}
		nodes++
		rooms[holds].all = exhausted.all
		w.set(cell, holds)
		if cell == len(w.cells)-1 {
			w.stopped = !w.visit(w.cells)
			continue
		}
		cell++
		w.open(cell, left)
	}
	w.cell = cell
	return nodes, cell < 0 || w.stopped
}
