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

// A recordLevel has a record to spare, since a look at the last words of one may pass its end.
type recordLevel[Record recordSize] [2*fullBatch + 1]Record

// at returns a part of a record or table. Every offset comes from the program that sized them.
func at[T any](start unsafe.Pointer, offset uintptr) *T { return (*T)(unsafe.Add(start, offset)) }

type recordMove struct {
	flips uint32
	// word is the offset of the flips in a record.
	word        uint8
	east, south index.Colour
}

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
	case size <= 32 && f.words <= 4: // open looks at only one group of its words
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
	return func() stepper { return &records[Record]{p, make([]*recordLevel[Record], len(p.steps))} }
}

func (p *recordProgram) newMoves(t *index.Table) *[]recordMove {
	moves := make([]recordMove, 32*(len(t.First)-1))
	p.fold.each(t, func(colours index.Key, c candidate) {
		first := c.run.bit(c.copyNumber)
		moves[32*t.Key(colours.West, colours.North)+c.bit%32] = recordMove{uint32(c.flips()) << (first % 32), uint8(freeAt) + uint8(first/32*4), c.East, c.South}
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

// step runs in two passes, so that no load waits for a count and each keeps its variables in registers.
func (r *records[Record]) step(d, m, here, next int) (keep, out int) {
	children := r.level(d + 1)[next : next+m]
	return here - m + lay(&r.steps[d], r.level(d)[here-m:here], children), next + open(&r.steps[d+1], children)
}

// lay makes the next child of each parent. It packs the parents that have more, and counts them.
func lay[Record recordSize](st *recordStep, parents, children []Record) int {
	size, first, born := unsafe.Sizeof(parents[0]), unsafe.Pointer(&parents[0]), unsafe.Pointer(&children[0])
	moves, west, north, kept := unsafe.Pointer(unsafe.SliceData(*st.moves)), st.west, st.north, uintptr(0)
	for i, end := uintptr(0), size*uintptr(len(parents)); i < end; i += size {
		parent, child := unsafe.Add(first, i), unsafe.Add(born, i)
		h := *at[head](parent, 0)
		move := at[recordMove](moves, (32*uintptr(h.key)+uintptr(bits.TrailingZeros32(h.untried)))*unsafe.Sizeof(recordMove{}))
		copyRecord(child, parent, size)
		*at[uint32](child, uintptr(move.word)) ^= move.flips
		*at[index.Colour](child, west), *at[index.Colour](child, north) = move.east, move.south

		to, rest := unsafe.Add(first, kept), h.untried&(h.untried-1)
		copyRecord(to, parent, size)
		at[head](to, 0).untried = rest
		kept += size * uintptr(is(rest != 0))
	}
	return int(kept / size)
}

// open finds the candidates of new states. It packs those that have any, and counts them.
func open[Record recordSize](st *recordStep, states []Record) int {
	size, first, kept := unsafe.Sizeof(states[0]), unsafe.Pointer(&states[0]), uintptr(0)
	fits, words := unsafe.Pointer(unsafe.SliceData(st.fits.rows)), freeAt+4*uintptr(st.fits.firstWord)
	westStep, northStep := uintptr(st.table.WestStep), uintptr(st.table.NorthStep)
	for i, end := uintptr(0), size*uintptr(len(states)); i < end; i += size {
		s := unsafe.Add(first, i)
		key := uintptr(*at[index.Colour](s, st.west))*westStep + uintptr(*at[index.Colour](s, st.north))*northStep
		row, free := at[block](fits, groupBytes*key), at[block](s, words)
		all := row[0]&free[0] | row[1]&free[1]
		for group := uintptr(1); size > 32 && group < uintptr(st.fits.groups); group++ {
			row, free := at[block](fits, groupBytes*(key+group*uintptr(st.fits.keys))), at[block](s, words+groupBytes*group)
			all |= row[0]&free[0] | row[1]&free[1]
		}
		to, untried := unsafe.Add(first, kept), uint32(all)|uint32(all>>32)
		copyRecord(to, s, size)
		*at[head](to, 0) = head{untried, uint32(key)}
		kept += size * uintptr(is(untried != 0))
	}
	return int(kept / size)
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
