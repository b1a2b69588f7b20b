package beam

import "slices"

// children are states that may be made: a parent each, and the face to lay.
type children struct {
	parents []uint32
	tags    []tag
	ranks   []rank
}

// A tag is a child's face, and its place in the pool's histogram.
type tag struct{ bin, face uint16 }

const (
	bins     = 4096
	binShift = 5
	// headroom is how far a child may outrank the best parent and still be told from its betters.
	headroom = 24 * nat
)

// A pool keeps the best children of a step. It sorts nothing: a histogram tells where to cut.
type pool struct {
	children
	size   int
	counts [bins]int32
	width  int
	// No child in a bin past cut can be kept. within counts the others.
	cut, within int
	tail        children
}

func (p *pool) reset(width int) {
	p.size, p.width, p.cut, p.within = 0, width, bins-1, 0
	clear(p.counts[:])
}

// room returns space for n more children.
func (p *pool) room(n int) *children {
	if p.size+n+lanes > len(p.parents) {
		p.trim()
		if want := 2*p.width + n + lanes; len(p.parents) < want {
			old := p.children
			p.children = children{make([]uint32, want+n), make([]tag, want+n), make([]rank, want+n)}
			copy(p.parents, old.parents[:p.size])
			copy(p.tags, old.tags[:p.size])
			copy(p.ranks, old.ranks[:p.size])
		}
	}
	p.tail = children{p.parents[p.size:], p.tags[p.size:], p.ranks[p.size:]}
	return &p.tail
}

// add takes in the first n children of the last room.
func (p *pool) add(n int) {
	for _, t := range p.tags[p.size : p.size+n] {
		p.counts[t.bin%bins]++
	}
	p.size, p.within = p.size+n, p.within+n
	p.narrow(p.width)
}

// narrow moves the cut up as far as a width allows.
func (p *pool) narrow(width int) {
	for p.width = min(p.width, width); p.within-int(p.counts[p.cut]) >= p.width; p.cut-- {
		p.within -= int(p.counts[p.cut])
	}
}

func (p *pool) full() bool { return p.within >= p.width }

// admits reports whether a child of this score could still be kept.
func (p *pool) admits(score rank) bool { return !p.full() || score >= scoreOf(p.cut) }

// best returns the first bin that holds a child.
func (p *pool) best() int { return slices.IndexFunc(p.counts[:], func(n int32) bool { return n > 0 }) }

func scoreOf(bin int) rank { return headroom - rank(bin)<<binShift }

// trim drops all but the best, and keeps their order.
func (p *pool) trim() {
	excess := max(0, p.within-p.width)
	p.within -= excess
	p.counts[p.cut] -= int32(excess)
	n, cut, ties := 0, uint16(p.cut), int(p.counts[p.cut])
	parents, tags, ranks := p.parents[:p.size], p.tags[:p.size], p.ranks[:p.size]
	for i, t := range tags {
		parents[n], tags[n], ranks[n] = parents[i], t, ranks[i]
		if t.bin == cut {
			n += is(ties > 0)
			ties--
		}
		n += is(t.bin < cut)
	}
	p.size = n
}
