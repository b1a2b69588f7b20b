package batch

import (
	"unsafe"

	"github.com/edgewise/edgewise/backtrack/internal/index"
)

// records is the portable layout of a [fold]: each state is one record of a fixed size. Its step, in
// record_step.go, is the definition that the vector kernels on [planes] follow, node for node.
type records[Record recordSize] struct {
	*recordProgram
	levels  []*recordLevel[Record]
	scratch scratch
}

// A record is a head, the words of the free pieces, and a byte for each slot.
type recordSize interface {
	[2]block | [3]block | [4]block | [8]block
}

// A block is the most that the compiler copies without a call.
type block = [2]uint64

type head struct {
	untried uint32
	// start is where the moves of the cell's key begin. Each is at the place of its candidate from there.
	start uint32
}

const freeAt = unsafe.Sizeof(head{})

// A recordLevel has a record to spare, for a pointer or a look at the last words to pass the end of one.
type recordLevel[Record recordSize] [2*fullBatch + 1]Record

// A recordMove has the flips of a word, and from bit 32 a byte each for that word's offset, east and south.
type recordMove uint64

// recordRows has a row for each key of a table: its start, a word of padding, and its fits two words at a time.
type recordRows struct {
	all []uint32
	// firstWord is the offset in a record of the first word that the fits are for.
	firstWord uintptr
	pairs     int
}

const (
	fitsAt      = 8
	fewestPairs = 2
)

func (r *recordRows) bytesPerRow() int { return fitsAt + 8*r.pairs }

func (r *recordRows) row(key int) []uint32 { return r.all[key*r.bytesPerRow()/4:] }

// A recordStep is what stays the same for all states of a depth.
type recordStep struct {
	moves []recordMove
	rows  *recordRows
	// These are offsets in a record, and what each colour there adds to the offset of a row.
	west, north           uintptr
	westBytes, northBytes uintptr
}

type recordProgram struct {
	index   *index.Index
	fold    fold
	steps   []recordStep
	slotsAt uintptr
}

func compileRecords(x *index.Index, f fold) func() stepper {
	p := &recordProgram{index: x, fold: f, slotsAt: freeAt + 4*uintptr(f.words)}
	steps := compileEach(f.tables, p.newStep)
	for d, slots := range levelSlots(x) {
		st := *steps[d]
		st.west = p.slotsAt + uintptr(slots.West)
		st.north = p.slotsAt + uintptr(slots.North)
		p.steps = append(p.steps, st)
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

func (p *recordProgram) newRows(t *index.Table) *recordRows {
	firstWord, words := p.fold.wordsOf(t)
	rows := &recordRows{firstWord: freeAt + 4*uintptr(firstWord), pairs: max(fewestPairs, (words+1)/2)}
	places := make([]uint32, len(t.First)-1)
	rows.all = make([]uint32, len(places)*rows.bytesPerRow()/4)
	p.fold.each(t, func(colours index.Key, c candidate) {
		key := t.Key(colours.West, colours.North)
		places[key] |= 1 << (c.bit % 32)
		rows.row(key)[fitsAt/4+c.bit/32-firstWord] |= 1 << (c.bit % 32)
	})
	for key, start := range interlock(places) {
		rows.row(key)[0] = start
	}
	return rows
}

// interlock returns a start for each mask, in rising order, from which none of their bits coincide. Keys use few
// of their places, so their moves interlock like combs, and the table stays in the cache.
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

// newStep leaves out the slots, which differ between the cells of one table.
func (p *recordProgram) newStep(t *index.Table) *recordStep {
	rows := p.newRows(t)
	lastStart := rows.row(len(t.First) - 2)[0]
	moves := make([]recordMove, lastStart+32)
	p.fold.each(t, func(colours index.Key, c candidate) {
		first := c.run.bit(c.copyNumber)
		move := recordMove(c.flips() << (first % 32))
		move |= recordMove(int(freeAt)+first/32*4) << 32
		move |= recordMove(c.East) << 40
		move |= recordMove(c.South) << 48
		start := rows.row(t.Key(colours.West, colours.North))[0]
		moves[int(start)+c.bit%32] = move
	})
	return &recordStep{
		moves:      moves,
		rows:       rows,
		westBytes:  uintptr(t.WestStep * rows.bytesPerRow()),
		northBytes: uintptr(t.NorthStep * rows.bytesPerRow()),
	}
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
	*at[head](s, 0) = head{untried: p.untried, start: r.steps[d].rows.row(key)[0]}
	copy(unsafe.Slice(at[uint32](s, freeAt), r.fold.words), p.free[:])
	copy(unsafe.Slice(at[index.Colour](s, r.slotsAt), r.index.SlotCount), p.slots[:])
	return oneIf(p.untried != 0)
}
