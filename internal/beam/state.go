package beam

import "unsafe"

// legLength is how many steps a state remembers. The ancestry holds the earlier ones.
const legLength = 8

// A header is the start of a state.
type header struct {
	rank rank
	// link is the state's last leg in the ancestry, and trail holds the faces that it has laid since.
	link       uint32
	mismatches uint16
	// key is that of the next cell. ahead is the part of the one after that no child changes.
	key, ahead uint16
	// unread takes the colours that no later cell will meet.
	unread uint16
	trail  [legLength]faceID
}

const (
	unreadAt = int(unsafe.Offsetof(header{}.unread))
	trailAt  = int(unsafe.Offsetof(header{}.trail))
	// freeAt is the offset of the bits of the kinds that have a piece left.
	freeAt = int(unsafe.Sizeof(header{}))
)

// A format gives the offsets of the parts of a state that follow the free kinds.
type format struct {
	// stocks has a word for each kind with several pieces: how many are left.
	stocks int
	// slots has a byte for each side that is laid and has an empty cell beyond it: its colour.
	slots int
	// tallies has a word for each colour: see [pairings]. A state that is not ranked ends before them.
	tallies, talliesEnd int
}

// sizeUpTo returns the size of the states that end at an offset.
func sizeUpTo(end int) int { return (end + 15) / 16 * 16 }

// A state is a partial board. Its methods check no bounds: every offset comes from its layout.
type state struct{ start unsafe.Pointer }

func (s state) header() *header         { return (*header)(s.start) }
func (s state) byte(offset int) *uint8  { return (*uint8)(unsafe.Add(s.start, offset)) }
func (s state) word(offset int) *uint16 { return (*uint16)(unsafe.Add(s.start, offset)) }

func (s state) bytes(size int) []byte       { return unsafe.Slice(s.byte(0), size) }
func (s state) words(from, to int) []uint16 { return unsafe.Slice(s.word(from), (to-from)/2) }

func (s state) longs(from, to int) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Add(s.start, from)), (to-from)/8)
}

// after returns the state that begins so many bytes later.
func (s state) after(bytes uint32) state { return state{start: unsafe.Add(s.start, bytes)} }

func (s state) freeWord(number uint16) *uint32 {
	return (*uint32)(unsafe.Add(s.start, freeAt+4*int(number)))
}

// has returns 1 if a piece of the kind is left.
func (s state) has(kind kindBit) int { return int(*s.freeWord(kind.word()) << kind.shift() >> 31) }

// toggle changes whether a piece of the kind is left.
func (s state) toggle(kind kindBit) { *s.freeWord(kind.word()) ^= 1 << 31 >> kind.shift() }

// take uses up a piece. stock is the offset of how many its kind has left, or 0 if it has only one.
func (s state) take(kind kindBit, stock uint16) {
	if stock != 0 {
		left := s.word(int(stock))
		*left--
		if *left > 0 {
			return
		}
	}
	s.toggle(kind)
}

// A kindBit says where a kind is among the free ones: in which word of 32 bits, and what shift to the
// left makes it that word's sign.
type kindBit uint16

const (
	shiftAt = 10
	// noKind is shifted out of its word, so that no state has it.
	noKind kindBit = 32 << shiftAt
)

func bitOf(kind int) kindBit { return kindBit(kind/32 | (31-kind%32)<<shiftAt) }

func (k kindBit) word() uint16  { return uint16(k) & (1<<shiftAt - 1) }
func (k kindBit) shift() uint16 { return uint16(k) >> shiftAt }

// A generation is an array of states that have laid the same cells.
type generation struct {
	memory  []byte
	size, n int
}

// reset empties the generation, for states of some size.
func (g *generation) reset(size int) {
	g.size = size
	g.n = 0
}

// overrun is how far past the last state a kernel may write, since it copies whole cache lines.
const overrun = 64

func (g *generation) hasRoom(n int) bool { return (g.n+n)*g.size+overrun <= len(g.memory) }

// reserve makes room for n more states.
func (g *generation) reserve(n int) {
	if g.hasRoom(n) {
		return
	}
	larger := make([]byte, (g.n+max(n, g.n))*g.size+overrun)
	copy(larger, g.memory[:g.n*g.size])
	g.memory = larger
}

func (g *generation) at(i int) state {
	return state{start: unsafe.Add(unsafe.Pointer(unsafe.SliceData(g.memory)), i*g.size)}
}

// add appends as much of a state as fits.
func (g *generation) add(s state) {
	g.reserve(1)
	copy(g.at(g.n).bytes(g.size), s.bytes(g.size))
	g.n++
}

// part returns some of the states, which share their memory with g.
func (g *generation) part(from, to int) generation {
	return generation{memory: g.memory[from*g.size:], size: g.size, n: to - from}
}
