package batch

import (
	"math/bits"

	"github.com/edgewise/edgewise/backtrack/internal/index"
)

// wide is the layout for any board. A state is several words: the free pieces, then one byte for
// the open colour of each column. That is too much to move about, so states stay where they were
// written, and the buffer that is stepped holds small items that point to them.
type wide struct {
	*wideProgram
	levels []wideLevel
	// laid and firstSlots carry a batch from one pass of a step to the next.
	laid       [fullBatch]laying
	firstSlots [fullBatch]int32
}

// A laying is a move and the state that it is made in.
type laying struct{ state, move int32 }

// An item is the candidates of one state that lie in one word.
type item struct {
	untried     uint64
	state, slot int32
}

type wideLevel struct {
	// items are in the order of their states.
	items  []item
	states []uint64
}

// A slot is one word of a key's bitset.
type slot struct {
	fits uint64
	// word is its place in a state; moves is where the moves of its bits begin.
	word, moves int32
}

// A wideMove takes one copy of a kind from a word, and frees the next copy.
type wideMove struct {
	takes, frees         uint64
	takesWord, freesWord int32
	east, south          index.Colour
}

// A wideTable gives every key the same number of slots, so that the loop over them is predictable.
type wideTable struct {
	westStep, northStep int
	slotsPerKey         int
	firstSlot           []int32
	slots               []slot
	moves               []wideMove
}

type wideProgram struct {
	index  *index.Index
	shape  shape
	tables []*wideTable
	// The inner pieces come first in a state, the rim pieces at rimAt, and the colours at coloursAt.
	rimAt, coloursAt, stateWords int
	batch                        int
}

// wideMemory is about what one thread may spend on states.
const wideMemory = 16 << 20

// blockWords is the unit in which states are copied.
const blockWords = 4

// stateBatches is the room for states at a depth: a batch waiting, a batch of children, and slack
// for the dead states between them.
const stateBatches = 3

func compileWide(x *index.Index, s shape) *Program {
	p := &wideProgram{index: x, shape: s}
	p.rimAt = (p.shape.innerBits + 63) / 64
	p.coloursAt = p.rimAt + (p.shape.rimBits+63)/64
	p.stateWords = (p.coloursAt + (x.Cols+7)/8 + blockWords - 1) / blockWords * blockWords
	p.batch = min(max(1, wideMemory/(len(x.Tables)*stateBatches*8*p.stateWords)), fullBatch)
	p.tables = compileEach(levelTables(x), p.newTable)
	return &Program{len(x.Tables), p.batch, func() stepper { return &wide{wideProgram: p, levels: make([]wideLevel, len(p.tables))} }}
}

// place returns the word of a state that holds a bit of a run.
func (p *wideProgram) place(r run, bit int) int32 {
	if r.rim {
		return int32(p.rimAt + bit/64)
	}
	return int32(bit / 64)
}

func (p *wideProgram) newTable(t *index.Table) *wideTable {
	w := &wideTable{westStep: t.WestStep, northStep: t.NorthStep, firstSlot: make([]int32, len(t.First)-1)}
	rows := [][]slot{nil} // row 0 serves the keys that nothing fits
	for key, fits := range t.Keys() {
		var row []slot
		for _, c := range p.shape.candidates(fits) {
			if word := p.place(c.run, c.bit); len(row) == 0 || row[len(row)-1].word != word {
				row = append(row, slot{word: word, moves: int32(len(w.moves))})
			}
			row[len(row)-1].fits |= 1 << (c.bit % 64)
			move := wideMove{takes: c.run.ones() << (c.run.bit(c.copyNumber) % 64), takesWord: p.place(c.run, c.bit), east: c.East, south: c.South}
			if next := c.run.bit(c.copyNumber + 1); c.copyNumber+1 < c.run.copies {
				move.frees, move.freesWord = c.run.ones()<<(next%64), p.place(c.run, next)
			}
			w.moves = append(w.moves, move)
		}
		w.firstSlot[w.key(key.West, key.North)] = int32(len(rows))
		rows = append(rows, row)
		w.slotsPerKey = max(w.slotsPerKey, len(row))
	}
	w.slots = make([]slot, len(rows)*w.slotsPerKey)
	for i, row := range rows {
		copy(w.slots[i*w.slotsPerKey:], row)
	}
	for key := range w.firstSlot {
		w.firstSlot[key] *= int32(w.slotsPerKey)
	}
	return w
}

func (t *wideTable) key(west, north index.Colour) int {
	return int(west)*t.westStep + int(north)*t.northStep
}

// level returns the buffers of a depth, which are made on first use: most searches of a large
// board never get deep.
func (w *wide) level(d int) *wideLevel {
	l := &w.levels[d]
	if l.items == nil {
		l.items = make([]item, w.batch*(1+w.tables[d].slotsPerKey))
		l.states = make([]uint64, stateBatches*w.batch*w.stateWords)
	}
	return l
}

// colourAt returns the word and the shift of the open colour above a cell.
func (p *wideProgram) colourAt(cell int) (word int, shift uint) {
	col := cell % p.index.Cols
	return p.coloursAt + col/8, uint(col % 8 * 8)
}

func (w *wide) seed(prefix index.Path) int {
	l := w.level(len(prefix))
	state := l.states[:w.stateWords]
	clear(state)
	w.shape.freeAfter(w.index, prefix, func(r run, bit int) { state[w.place(r, bit)] |= r.ones() << (bit % 64) })
	var last index.Fit
	for cell, at := range prefix {
		last = w.index.Tables[cell].Fits[at]
		word, shift := w.colourAt(cell)
		state[word] = state[word]&^(0xff<<shift) | uint64(last.South)<<shift
	}
	word, shift := w.colourAt(len(prefix))
	t := w.tables[len(prefix)]
	first := t.firstSlot[t.key(last.East, index.Colour(state[word]>>shift))]
	return t.open(l, 0, 0, w.stateWords, []int32{first})
}

// step runs in three passes, each small enough to keep its variables in registers.
func (w *wide) step(d, m, here, next int) (keep, out int) {
	l, below := w.level(d), w.level(d+1)
	keep = here - m + w.tables[d].choose(l.items[here-m:here], w.laid[:m])
	childAt := below.makeRoom(next, m, w.stateWords)
	w.lay(d, l.states, below.states[childAt:], m)
	return keep, w.tables[d+1].open(below, next, childAt, w.stateWords, w.firstSlots[:m])
}

// choose takes the lowest candidate of each item. It returns how many items have more, and packs them.
func (t *wideTable) choose(items []item, laid []laying) (keep int) {
	slots := t.slots
	for i, it := range items {
		s, rest := &slots[it.slot], it.untried&(it.untried-1)
		laid[i] = laying{it.state, s.moves + int32(bits.OnesCount64(s.fits&((it.untried^rest)-1)))}
		items[keep] = item{rest, it.state, it.slot}
		keep += nonzero(rest)
	}
	return keep
}

// lay writes the children of a batch one after another, and looks up the slots of each.
func (w *wide) lay(d int, parents, children []uint64, m int) {
	size, moves, next := w.stateWords, w.tables[d].moves, w.tables[d+1]
	copyStates(children, parents, w.laid[:m], size)
	southWord, southShift := w.colourAt(d)
	northWord, northShift := w.colourAt(d + 1)
	for i, l := range w.laid[:m] {
		move, child := &moves[l.move], children[i*size:][:size]
		child[southWord] = child[southWord]&^(0xff<<(southShift&63)) | uint64(move.south)<<(southShift&63)
		w.firstSlots[i] = next.firstSlot[next.key(move.east, index.Colour(child[northWord]>>(northShift&63)))]
		child[move.takesWord] ^= move.takes
		if move.frees != 0 {
			child[move.freesWord] ^= move.frees
		}
	}
}

func copyStates(children, parents []uint64, laid []laying, size int) {
	for at := 0; at < size; at += blockWords {
		for i, l := range laid {
			from, to := (*[blockWords]uint64)(parents[int(l.state)+at:]), (*[blockWords]uint64)(children[i*size+at:])
			to[0], to[1], to[2], to[3] = from[0], from[1], from[2], from[3]
		}
	}
}

// open stores the items of the new states from stateAt on, and returns the level's new count.
func (t *wideTable) open(l *wideLevel, count, stateAt, size int, firstSlots []int32) int {
	items, states, slots := l.items, l.states, t.slots
	for _, first := range firstSlots {
		for at, end := first, first+int32(t.slotsPerKey); at < end; at++ {
			s := &slots[at]
			candidates := s.fits & states[stateAt+int(s.word)]
			items[count] = item{candidates, int32(stateAt), at}
			count += nonzero(candidates)
		}
		stateAt += size
	}
	return count
}

// makeRoom returns where m new states can go, after those of the level's first count items.
// When dead states have taken up the slack, it moves the live ones down.
func (l *wideLevel) makeRoom(count, m, size int) int {
	if count == 0 {
		return 0
	}
	if end := int(l.items[count-1].state) + size; end+m*size <= len(l.states) {
		return end
	}
	end, moved := 0, int32(-1)
	for i, it := range l.items[:count] {
		if it.state != moved {
			moved = it.state
			end += copy(l.states[end:end+size], l.states[moved:])
		}
		l.items[i].state = int32(end - size)
	}
	return end
}
