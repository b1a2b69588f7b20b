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
	scratch
}

// scratch is what the passes of a step hand on, by a state's place in the batch.
type scratch struct {
	chosen [fullBatch]recordMove
	heads  [fullBatch]head
	// These list the states with a candidate for this cell, and for the next.
	kept, live [fullBatch]uint8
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

// recordMoves holds the move of each place of a key at that key's start, plus the place. Keys use few of their
// places, so they interlock like combs, and the table stays in the cache.
type recordMoves struct {
	starts []uint32
	all    []recordMove
}

// A recordStep is what stays the same for all states of a depth.
type recordStep struct {
	moves *recordMoves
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
	tables := f.tables
	moves := compileEach(tables, p.newMoves)
	fits := compileEach(tables, func(t *index.Table) *foldedFits { return f.fits(t, len(t.First)-1) })
	for d, s := range levelSlots(x) {
		p.steps = append(p.steps, recordStep{
			moves: moves[d],
			fits:  fits[d],
			table: tables[d],
			west:  p.slotsAt + uintptr(s.West),
			north: p.slotsAt + uintptr(s.North),
		})
	}
	size := p.slotsAt + uintptr(x.SlotCount)
	switch {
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

func (p *recordProgram) newMoves(t *index.Table) *recordMoves {
	places := make([]uint32, len(t.First)-1)
	p.fold.each(t, func(colours index.Key, c candidate) {
		places[t.Key(colours.West, colours.North)] |= 1 << (c.bit % 32)
	})
	moves := &recordMoves{starts: interlock(places)}
	moves.all = make([]recordMove, moves.starts[len(places)-1]+32)
	p.fold.each(t, func(colours index.Key, c candidate) {
		first := c.run.bit(c.copyNumber)
		move := recordMove(c.flips() << (first % 32))
		move |= recordMove(int(freeAt)+first/32*4) << 32
		move |= recordMove(c.East) << 40
		move |= recordMove(c.South) << 48
		start := moves.starts[t.Key(colours.West, colours.North)]
		moves.all[int(start)+c.bit%32] = move
	})
	return moves
}

// interlock returns a start for each mask, in rising order, from which none of their bits coincide.
func interlock(masks []uint32) (starts []uint32) {
	var start, taken uint32
	for _, mask := range masks {
		for taken&mask != 0 {
			taken >>= 1
			start++
		}
		taken |= mask
		starts = append(starts, start)
	}
	return starts
}

// batch is short, since whole records fill the cache sooner than planes do.
func (*records[Record]) batch() int { return fullBatch / 2 }

// level makes the buffer of a depth on first use: most searches of a large board never get deep.
func (r *records[Record]) level(d int) *recordLevel[Record] {
	if r.levels[d] == nil {
		r.levels[d] = new(recordLevel[Record])
	}
	return r.levels[d]
}

func (r *records[Record]) seed(prefix index.Path) int {
	d := len(prefix)
	p := r.fold.positionAfter(r.index, prefix)
	slots := r.index.Slots[d]
	key := r.index.Tables[d].Key(p.slots[slots.West], p.slots[slots.North])
	s := unsafe.Pointer(r.level(d))
	*at[head](s, 0) = head{untried: p.untried, key: uint32(key)}
	copy(unsafe.Slice(at[uint32](s, freeAt), r.fold.words), p.free[:])
	copy(unsafe.Slice(at[index.Colour](s, r.slotsAt), r.index.SlotCount), p.slots[:])
	return oneIf(p.untried != 0)
}

// step lays each move in the parent itself, so that only the states that have a candidate are copied.
// Each pass is short enough to keep its variables in registers. Their pointers run, since from an
// index the compiler works out every address anew.
func (r *records[Record]) step(d, m, here, next int) (keep, out int) {
	parents := r.level(d)[here-m : here]
	kept := lay(&r.steps[d], parents, &r.scratch)
	open(&r.steps[d+1], parents, &r.scratch)
	out = next + storeChildren(parents, r.level(d + 1)[next:next+m], &r.scratch)
	keepParents(parents, r.kept[:kept], &r.chosen)
	return here - m + kept, out
}

// lay strikes off each parent's lowest candidate and makes that move. It counts those that have more.
// It overwrites the colours that the cell had to match, since a parent needs only its key.
func lay[Record recordSize](st *recordStep, parents []Record, s *scratch) (kept int) {
	moves := unsafe.Pointer(unsafe.SliceData(st.moves.all))
	starts := unsafe.Pointer(unsafe.SliceData(st.moves.starts))
	parent := unsafe.Pointer(&parents[0])
	west, north := st.west, st.north
	chosen := s.chosen[:len(parents)]
	for i := range chosen {
		h := (*head)(parent)
		start := *at[uint32](starts, 4*uintptr(h.key))
		number := uintptr(start) + uintptr(bits.TrailingZeros32(h.untried))
		move := *at[recordMove](moves, number*unsafe.Sizeof(chosen[0]))
		chosen[i] = move
		h.untried &= h.untried - 1
		s.kept[uint8(kept)] = uint8(i)
		kept += oneIf(h.untried != 0)
		move.flip(parent)
		*at[uint8](parent, west) = uint8(move >> 40)
		*at[uint8](parent, north) = uint8(move >> 48)
		parent = unsafe.Add(parent, unsafe.Sizeof(parents[0]))
	}
	return kept
}

// flip takes the piece out of a record's free ones, or puts it back.
func (m recordMove) flip(record unsafe.Pointer) {
	*at[uint32](record, uintptr(uint8(m>>32))) ^= uint32(m)
}

// open finds the key and the candidates of the next cell.
func open[Record recordSize](st *recordStep, states []Record, s *scratch) {
	size := unsafe.Sizeof(states[0])
	heads := s.heads[:len(states)]
	state := unsafe.Pointer(&states[0])
	fits := unsafe.Pointer(unsafe.SliceData(st.fits.rows))
	words := freeAt + 4*uintptr(st.fits.firstWord)
	west, north := st.west, st.north
	westStep, northStep := uint32(st.table.WestStep), uint32(st.table.NorthStep)
	for i := range heads {
		key := uint32(*at[uint8](state, west))*westStep + uint32(*at[uint8](state, north))*northStep
		heads[i] = head{untried: foldGroup(unsafe.Add(fits, groupBytes*uintptr(key)), unsafe.Add(state, words)), key: key}
		state = unsafe.Add(state, size)
	}
	for range st.fits.groups - 1 {
		fits = unsafe.Add(fits, groupBytes*st.fits.keys)
		words += groupBytes
		free := unsafe.Add(unsafe.Pointer(&states[0]), words)
		for i := range heads {
			heads[i].untried |= foldGroup(unsafe.Add(fits, groupBytes*uintptr(heads[i].key)), free)
			free = unsafe.Add(free, size)
		}
	}
}

// foldGroup ORs four words of fits & free into one.
func foldGroup(fits, free unsafe.Pointer) uint32 {
	both := (*block)(fits)[0]&(*block)(free)[0] | (*block)(fits)[1]&(*block)(free)[1]
	return uint32(both) | uint32(both>>32)
}

// storeChildren copies out the states that have a candidate for the next cell, and counts them.
func storeChildren[Record recordSize](states, children []Record, s *scratch) (n int) {
	for i, h := range s.heads[:len(states)] {
		s.live[uint8(n)] = uint8(i)
		n += oneIf(h.untried != 0)
	}
	size := unsafe.Sizeof(states[0])
	first := unsafe.Pointer(&states[0])
	child := unsafe.Pointer(&children[0])
	for _, i := range s.live[:n] {
		copyRecord(child, unsafe.Add(first, size*uintptr(i)), size)
		*(*head)(child) = s.heads[i]
		child = unsafe.Add(child, size)
	}
	return n
}

// keepParents moves the listed ones to the front, and takes their moves back.
func keepParents[Record recordSize](parents []Record, listed []uint8, chosen *[fullBatch]recordMove) {
	size := unsafe.Sizeof(parents[0])
	first := unsafe.Pointer(&parents[0])
	kept := first
	for _, i := range listed {
		copyRecord(kept, unsafe.Add(first, size*uintptr(i)), size)
		chosen[i].flip(kept)
		kept = unsafe.Add(kept, size)
	}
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
