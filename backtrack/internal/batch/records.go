package batch

import (
	"math/bits"
	"unsafe"

	"github.com/edgewise/edgewise/backtrack/internal/index"
)

// records is the portable layout of a [fold]: each state is one record of a fixed size. Its step is
// the definition that the vector kernels on [planes] follow, node for node.
type records[Record recordSize] struct {
	*recordProgram
	levels []*recordLevel[Record]
	chosen [fullBatch]recordMove
}

// A record is a head, the words of the free pieces, and a byte for each slot.
type recordSize interface {
	[2]block | [3]block | [4]block | [8]block
}

// A block is the most that the compiler copies without a call.
type block = [2]uint64

type head struct {
	untried uint32
	// key is that of the next cell.
	key uint32
}

const freeAt = unsafe.Sizeof(head{})

// A recordLevel has a record to spare, for a pointer or a look at the last words to pass the end of one.
type recordLevel[Record recordSize] [2*fullBatch + 1]Record

// at returns a part of a record or table. Every offset comes from the program that sized them.
func at[T any](start unsafe.Pointer, offset uintptr) *T { return (*T)(unsafe.Add(start, offset)) }

// A recordMove has the flips of a word, and from bit 32 a byte each for that word's offset, east and south.
type recordMove uint64

// A recordStep is what stays the same for all states of a depth.
type recordStep struct {
	moves *[]recordMove
	fits  *foldedFits
	table *index.Table
	// These are offsets in a record.
	west, north uintptr
}

type recordProgram struct {
	index   *index.Index
	fold    fold
	steps   []recordStep
	slotsAt uintptr
}

func compileRecords(x *index.Index, f fold) func() stepper {
	p := &recordProgram{index: x, fold: f, slotsAt: freeAt + 4*uintptr(f.words)}
	tables := levelTables(x)
	moves := compileEach(tables, p.newMoves)
	fits := compileEach(tables, func(t *index.Table) *foldedFits { return f.fits(t, len(t.First)-1) })
	for d, s := range levelSlots(x) {
		p.steps = append(p.steps, recordStep{moves[d], fits[d], tables[d], p.slotsAt + uintptr(s.West), p.slotsAt + uintptr(s.North)})
	}
	switch size := p.slotsAt + uintptr(x.SlotCount); {
	case size <= 32:
		return newRecords[[2]block](p)
	case size <= 48:
		return newRecords[[3]block](p)
	case size <= 64:
		return newRecords[[4]block](p)
	default:
		return newRecords[[8]block](p)
	}
}

func newRecords[Record recordSize](p *recordProgram) func() stepper {
	return func() stepper {
		return &records[Record]{recordProgram: p, levels: make([]*recordLevel[Record], len(p.steps))}
	}
}

func (p *recordProgram) newMoves(t *index.Table) *[]recordMove {
	moves := make([]recordMove, 32*(len(t.First)-1))
	p.fold.each(t, func(colours index.Key, c candidate) {
		first := c.run.bit(c.copyNumber)
		moves[32*t.Key(colours.West, colours.North)+c.bit%32] = recordMove(c.flips()<<(first%32)) |
			recordMove(int(freeAt)+first/32*4)<<32 | recordMove(c.East)<<40 | recordMove(c.South)<<48
	})
	return &moves
}

// level makes the buffer of a depth on first use: most searches of a large board never get deep.
func (r *records[Record]) level(d int) *recordLevel[Record] {
	if r.levels[d] == nil {
		r.levels[d] = new(recordLevel[Record])
	}
	return r.levels[d]
}

func (r *records[Record]) seed(prefix index.Path) int {
	d := len(prefix)
	p, s, slots := r.fold.positionAfter(r.index, prefix), unsafe.Pointer(r.level(d)), r.index.Slots[d]
	*at[head](s, 0) = head{p.untried, uint32(r.index.Tables[d].Key(p.slots[slots.West], p.slots[slots.North]))}
	copy(unsafe.Slice(at[uint32](s, freeAt), r.fold.words), p.free[:])
	copy(unsafe.Slice(at[index.Colour](s, r.slotsAt), r.index.SlotCount), p.slots[:])
	return is(p.untried != 0)
}

// step runs in four passes, each short enough to keep its variables in registers.
// Their pointers run, since from an index the compiler works out every address anew.
func (r *records[Record]) step(d, m, here, next int) (keep, out int) {
	parents, children := r.level(d)[here-m:here], r.level(d + 1)[next:next+m]
	choose(&r.steps[d], parents, r.chosen[:m])
	keep = here - m + lay(&r.steps[d], r.chosen[:m], parents, children)
	open(&r.steps[d+1], children)
	return keep, next + pack(children)
}

// choose looks up the move of each parent's lowest candidate, and strikes that off.
func choose[Record recordSize](st *recordStep, parents []Record, chosen []recordMove) {
	moves, parent := unsafe.Pointer(unsafe.SliceData(*st.moves)), unsafe.Pointer(&parents[0])
	for i := range chosen {
		h := (*head)(parent)
		chosen[i] = *at[recordMove](moves, (32*uintptr(h.key)+uintptr(bits.TrailingZeros32(h.untried)))*unsafe.Sizeof(chosen[0]))
		h.untried &= h.untried - 1
		parent = unsafe.Add(parent, unsafe.Sizeof(parents[0]))
	}
}

// lay makes a child of each parent. It packs the parents that have more candidates, and counts them.
func lay[Record recordSize](st *recordStep, chosen []recordMove, parents, children []Record) int {
	size, first, child := unsafe.Sizeof(parents[0]), unsafe.Pointer(&parents[0]), unsafe.Pointer(&children[0])
	west, north, parent, kept := st.west, st.north, first, first
	for _, move := range chosen {
		word := uintptr(uint8(move >> 32))
		flipped, more := *at[uint32](parent, word)^uint32(move), (*head)(parent).untried != 0
		copyRecord(child, parent, size)
		copyRecord(kept, parent, size)
		*at[uint32](child, word), *at[uint8](child, west), *at[uint8](child, north) = flipped, uint8(move>>40), uint8(move>>48)
		parent, child, kept = unsafe.Add(parent, size), unsafe.Add(child, size), unsafe.Add(kept, size*uintptr(is(more)))
	}
	return int((uintptr(kept) - uintptr(first)) / size)
}

// open finds the key and the candidates of new states.
func open[Record recordSize](st *recordStep, states []Record) {
	size, first := unsafe.Sizeof(states[0]), unsafe.Pointer(&states[0])
	end, fits, words := unsafe.Add(first, size*uintptr(len(states))), unsafe.Pointer(unsafe.SliceData(st.fits.rows)), freeAt+4*uintptr(st.fits.firstWord)
	west, north, westStep, northStep := st.west, st.north, uint32(st.table.WestStep), uint32(st.table.NorthStep)
	for s := first; s != end; s = unsafe.Add(s, size) {
		key := uint32(*at[uint8](s, west))*westStep + uint32(*at[uint8](s, north))*northStep
		*(*head)(s) = head{foldGroup(unsafe.Add(fits, groupBytes*uintptr(key)), unsafe.Add(s, words)), key}
	}
	for range st.fits.groups - 1 {
		fits, words = unsafe.Add(fits, groupBytes*st.fits.keys), words+groupBytes
		for s := first; s != end; s = unsafe.Add(s, size) {
			(*head)(s).untried |= foldGroup(unsafe.Add(fits, groupBytes*uintptr((*head)(s).key)), unsafe.Add(s, words))
		}
	}
}

func foldGroup(fits, free unsafe.Pointer) uint32 {
	both := (*block)(fits)[0]&(*block)(free)[0] | (*block)(fits)[1]&(*block)(free)[1]
	return uint32(both) | uint32(both>>32)
}

// pack moves the states that have a candidate to the front, and counts them.
func pack[Record recordSize](states []Record) int {
	size, first := unsafe.Sizeof(states[0]), unsafe.Pointer(&states[0])
	kept := first
	for s, end := first, unsafe.Add(first, size*uintptr(len(states))); s != end; s = unsafe.Add(s, size) {
		live := (*head)(s).untried != 0
		copyRecord(kept, s, size)
		kept = unsafe.Add(kept, size*uintptr(is(live)))
	}
	return int((uintptr(kept) - uintptr(first)) / size)
}

// copyRecord is inlined with a constant size, which leaves only the moves.
func copyRecord(to, from unsafe.Pointer, size uintptr) {
	*(*block)(to) = *(*block)(from)
	*(*block)(unsafe.Add(to, 16)) = *(*block)(unsafe.Add(from, 16))
	if size > 32 {
		*(*block)(unsafe.Add(to, 32)) = *(*block)(unsafe.Add(from, 32))
	}
	if size > 48 {
		*(*block)(unsafe.Add(to, 48)) = *(*block)(unsafe.Add(from, 48))
	}
	if size > 64 {
		*(*[4]block)(unsafe.Add(to, 64)) = *(*[4]block)(unsafe.Add(from, 64))
	}
}
