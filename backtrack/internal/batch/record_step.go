package batch

// The step on records, in passes that are short enough to keep their variables in registers. Their pointers
// run, since from an index the compiler works out every address anew.

import (
	"math/bits"
	"unsafe"

	"github.com/edgewise/edgewise/backtrack/internal/index"
)

// scratch is what the passes of a step hand on, by a state's place in the batch.
type scratch struct {
	chosen [fullBatch]recordMove
	heads  [fullBatch]head
	// These list the states with a candidate for this cell, and for the next.
	kept, live [fullBatch]uint8
}

// at returns a part of a record or table. Every offset comes from the program that sized them.
func at[T any](start unsafe.Pointer, offset uintptr) *T { return (*T)(unsafe.Add(start, offset)) }

// step lays each move in the parent itself, so that only the states that have a candidate are copied.
func (r *records[Record]) step(d, m, here, next int) (keep, out int) {
	s := &r.scratch
	parents := r.level(d)[here-m : here]
	kept := choose(&r.steps[d], parents, s)
	lay(&r.steps[d], parents, s)
	open(&r.steps[d+1], parents, s)
	live := listLive(m, s)
	storeChildren(parents, r.level(d + 1)[next:next+m], s.live[:live], &s.heads)
	keepParents(parents, s.kept[:kept], &s.chosen)
	return here - m + kept, next + live
}

// choose strikes off each parent's lowest candidate. It lists and counts those that have more. It is apart from lay,
// because on some machines every load waits until the addresses of the stores before it are known.
func choose[Record recordSize](st *recordStep, parents []Record, s *scratch) (kept int) {
	moves := unsafe.Pointer(unsafe.SliceData(st.moves))
	parent := unsafe.Pointer(&parents[0])
	for i := range s.chosen[:len(parents)] {
		h := (*head)(parent)
		untried := h.untried
		number := uintptr(h.start) + uintptr(bits.TrailingZeros32(untried))
		s.chosen[i] = *at[recordMove](moves, number*unsafe.Sizeof(s.chosen[0]))
		untried &= untried - 1
		h.untried = untried
		s.kept[uint8(kept)] = uint8(i)
		kept += oneIf(untried != 0)
		parent = unsafe.Add(parent, unsafe.Sizeof(parents[0]))
	}
	return kept
}

// lay makes the chosen moves. It overwrites the colours that the cell had to match, since a parent has no more
// need of them.
func lay[Record recordSize](st *recordStep, parents []Record, s *scratch) {
	parent := unsafe.Pointer(&parents[0])
	west, north := st.west, st.north
	for _, move := range s.chosen[:len(parents)] {
		move.flip(parent)
		*at[uint8](parent, west) = uint8(move >> 40)
		*at[uint8](parent, north) = uint8(move >> 48)
		parent = unsafe.Add(parent, unsafe.Sizeof(parents[0]))
	}
}

// flip takes the piece out of a record's free ones, or puts it back.
func (m recordMove) flip(record unsafe.Pointer) {
	*at[uint32](record, uintptr(uint8(m>>32))) ^= uint32(m)
}

// rowSize is the pairs of words in a row. The last stands for any more than 4.
type rowSize interface {
	[fewestPairs]uint64 | [3]uint64 | [4]uint64 | [mostWords / 2]uint64
}

// open finds the heads of the next cell.
func open[Record recordSize](st *recordStep, states []Record, s *scratch) {
	switch st.rows.pairs {
	case fewestPairs:
		openRows[[fewestPairs]uint64](st, states, s)
	case 3:
		openRows[[3]uint64](st, states, s)
	case 4:
		openRows[[4]uint64](st, states, s)
	default:
		openRows[[mostWords / 2]uint64](st, states, s)
	}
}

// openRows is compiled for each size of row, which leaves only the last with a loop over its words.
func openRows[Pairs rowSize, Record recordSize](st *recordStep, states []Record, s *scratch) {
	var pairs Pairs
	rows := unsafe.Pointer(unsafe.SliceData(st.rows.all))
	words := unsafe.Add(unsafe.Pointer(&states[0]), st.rows.firstWord)
	// These are offsets from the words, which saves a register.
	west, north := st.west-st.rows.firstWord, st.north-st.rows.firstWord
	westBytes, northBytes := st.westBytes, st.northBytes
	for i := range s.heads[:len(states)] {
		byWest := uintptr(*at[index.Colour](words, west)) * westBytes
		byNorth := uintptr(*at[index.Colour](words, north)) * northBytes
		row := unsafe.Add(rows, byWest+byNorth)
		both := fitting(row, words, 0) | fitting(row, words, 1)
		if len(pairs) > 2 {
			both |= fitting(row, words, 2)
		}
		if len(pairs) > 3 {
			both |= fitting(row, words, 3)
		}
		for pair := 4; len(pairs) > 4 && pair < st.rows.pairs; pair++ {
			both |= fitting(row, words, pair)
		}
		s.heads[i] = head{untried: uint32(both) | uint32(both>>32), start: *(*uint32)(row)}
		words = unsafe.Add(words, unsafe.Sizeof(states[0]))
	}
}

// listLive lists and counts those of so many states that have a candidate for the next cell.
func listLive(states int, s *scratch) (live int) {
	for i := range s.heads[:states] {
		s.live[uint8(live)] = uint8(i)
		live += oneIf(s.heads[i].untried != 0)
	}
	return live
}

// fitting returns fits & free in one pair of words.
func fitting(row, words unsafe.Pointer, pair int) uint64 {
	return *at[uint64](row, fitsAt+8*uintptr(pair)) & *at[uint64](words, 8*uintptr(pair))
}

// storeChildren copies out the listed states, with their new heads.
func storeChildren[Record recordSize](states, children []Record, listed []uint8, heads *[fullBatch]head) {
	size := unsafe.Sizeof(states[0])
	first := unsafe.Pointer(&states[0])
	child := unsafe.Pointer(&children[0])
	for _, i := range listed {
		copyRecord(child, unsafe.Add(first, size*uintptr(i)), size)
		*(*head)(child) = heads[i]
		child = unsafe.Add(child, size)
	}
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
