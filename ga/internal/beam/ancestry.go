package beam

// A link tells how a state came about.
type link struct {
	parent     uint32
	face, kind uint16
}

// An ancestry holds the links of every step. Lines die out fast, so it keeps few of the older ones.
type ancestry struct {
	links []link
	// starts gives the first link of each generation.
	starts []int
	moved  []uint32
}

func (a *ancestry) reset() { a.links, a.starts = a.links[:0], a.starts[:0] }

// extend returns room for a new generation.
func (a *ancestry) extend(n int) []link {
	const generationsKept, fewest = 16, 1 << 20
	if len(a.links)+n > cap(a.links) {
		a.prune()
		if room := max(fewest, 2*len(a.links)+generationsKept*n); cap(a.links) < room*3/4 {
			a.links = append(make([]link, 0, room), a.links...)
		}
	}
	start := len(a.links)
	a.starts, a.links = append(a.starts, start), a.links[:start+n]
	return a.links[start:]
}

// prune drops the links that have no descendant in the last generation.
func (a *ancestry) prune() {
	if len(a.starts) == 0 {
		return
	}
	// The survivors are packed towards the end, from the newest generation back.
	last := len(a.starts) - 1
	end, out := a.starts[last], a.starts[last]
	children := a.links[out:]
	for g := last - 1; g >= 0; g-- {
		generation := a.links[a.starts[g]:end]
		a.moved = append(a.moved[:0], make([]uint32, len(generation))...)
		moved, kept := a.moved, 0
		for _, child := range children {
			kept += int(1 - moved[child.parent])
			moved[child.parent] = 1
		}
		end, out = a.starts[g], out-kept
		survivors := a.links[out : out+kept]
		for i := len(generation) - 1; kept > 0; i-- {
			alive := moved[i]
			survivors[kept-1] = generation[i]
			kept -= int(alive)
			moved[i] = uint32(kept)
		}
		for i := range children {
			children[i].parent = moved[children[i].parent]
		}
		a.starts[g], a.moved, children = out, moved, survivors
	}
	a.links = a.links[:copy(a.links, a.links[out:])]
	for g := range a.starts {
		a.starts[g] -= out
	}
}

// faces returns the face laid at each step on the way to a state of the last generation.
func (a *ancestry) faces(state int) []uint16 {
	faces := make([]uint16, len(a.starts))
	for g := len(faces) - 1; g >= 0; g-- {
		l := a.links[a.starts[g]+state]
		faces[g], state = l.face, int(l.parent)
	}
	return faces
}
