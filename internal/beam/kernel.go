package beam

import "github.com/edgewise/edgewise/search"

// lanes is how far past the end of a list a kernel may read or write.
const lanes = 16

// A kernel is the loops in which a search spends most of its time. The Go ones are the definition.
// They add 0 or 1 to a length where a branch could not be predicted.
type kernel struct {
	name search.Kernel
	// list adds to the batch, of length n, the candidates that each parent has left, and returns its new length.
	// A picky job leaves out those that cannot hope to pass the cut.
	list func(j *job, parents []uint32, spans []span, n int) int
	// rate gives merits to the first n of the batch. With no ranks, it takes minus their parents' mismatches for those.
	rate func(j *job, n int)
	// sift drops those of the first n whose merit is below the cut, and returns how many are left.
	sift func(j *job, n int) int
	// lay makes states of the first n, one after another.
	lay func(j *job, n int, children state)
}

var portable = kernel{name: search.KernelGo, list: listGo, rate: rateGo, sift: siftGo, lay: layGo}

// A job is what a kernel needs to know of a step.
type job struct {
	// A parent is named by its offset from the first.
	first state
	size  int
	// ranked is false if the states have no tallies. gathers is true if they have more than 256 kinds.
	ranked, gathers bool
	// picky means that a child's merit is taken to be its parent's rank plus the hope of its candidate.
	picky bool
	hopes []rank
	// cut is the least merit to keep.
	cut rank

	// writes has the slot of each side. ahead is the wiring that the children will need.
	writes [4]uint32
	ahead  wiring
	// trail is the offset at which a child notes its face.
	trail int

	candidates []candidate
	faces      []face
	pairings   *pairings
	outlooks   []outlook
	// A child gains by the domino that its step begins, and loses what its parent had by the one that it ends.
	begins, ends keyGains
	// Every child of the batch makes so many mismatches, which cost it the handicap.
	mismatches uint16
	handicap   rank

	// The batch is children that are yet to be made. A merit is a rank with the prospect of the next cell.
	parents []uint32
	picks   []candidate
	merits  []rank
}

// reserve makes room for a batch of n, and loses the one that it held.
func (j *job) reserve(n int) {
	if n+lanes > len(j.parents) {
		j.parents = make([]uint32, n+lanes)
		j.picks = make([]candidate, n+lanes)
		j.merits = make([]rank, n+lanes)
	}
}

func listGo(j *job, parents []uint32, spans []span, n int) int {
	listed := j.parents
	picks := j.picks[:len(listed)]
	for _, parent := range parents {
		s := j.first.after(parent)
		within := spans[s.header().key]
		candidates := j.candidates[within.start:within.end]
		if !j.picky {
			for _, c := range candidates {
				listed[n], picks[n] = parent, c
				n += s.has(c.kind)
			}
			continue
		}
		needed := j.cut - s.header().rank
		for i, hope := range j.hopes[within.start:][:len(candidates)] {
			listed[n], picks[n] = parent, candidates[i]
			n += s.has(candidates[i].kind) & oneIf(hope >= needed)
		}
	}
	return n
}

func rateGo(j *job, n int) {
	table := j.pairings
	parents, merits := j.parents[:n], j.merits[:n]
	for i, c := range j.picks[:n] {
		s := j.first.after(parents[i])
		f := &j.faces[c.face]
		gain := func(side int) rank {
			tally := *s.word(int(f.tallies[side]))
			return table[tally+f.changes[side]] - table[tally]
		}
		r := -rank(s.header().mismatches)
		if j.ranked {
			r = s.header().rank + f.value - j.handicap + gain(0) + gain(1) + gain(2) + gain(3)
		}

		next := &j.outlooks[s.header().ahead+f.ahead]
		fits := 0
		for _, kind := range &next.kinds {
			if kind == noKind {
				break
			}
			fits += s.has(kind) & oneIf(kind != c.kind)
		}
		merits[i] = r + rank(next.prospects[fits%len(next.prospects)])
	}
}

func siftGo(j *job, n int) (kept int) {
	parents, picks := j.parents[:n], j.picks[:n]
	for i, merit := range j.merits[:n] {
		parents[kept], picks[kept] = parents[i], picks[i]
		kept += oneIf(merit >= j.cut)
	}
	return kept
}

func layGo(j *job, n int, children state) {
	for i, c := range j.picks[:n] {
		s := children.after(uint32(i * j.size))
		parent := j.first.after(j.parents[i])
		copy(s.bytes(j.size), parent.bytes(j.size))
		f := &j.faces[c.face]
		s.header().mismatches += j.mismatches
		*s.word(j.trail) = uint16(f.id)
		s.take(f.kind, f.stock)
		*s.byte(int(j.writes[0])) = f.colours[0]
		*s.byte(int(j.writes[1])) = f.colours[1]
		*s.byte(int(j.writes[2])) = f.colours[2]
		*s.byte(int(j.writes[3])) = f.colours[3]
		s.header().key = s.header().ahead + f.ahead
		s.header().ahead = uint16(j.ahead.key(s))
		if j.ranked {
			gain := func(side int) rank { return j.pairings.change(s.word(int(f.tallies[side])), f.changes[side]) }
			s.header().rank += f.value - j.handicap + gain(0) + gain(1) + gain(2) + gain(3)
			s.header().rank += j.begins.of(s) - j.ends.of(parent)
		}
	}
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
