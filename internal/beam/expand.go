package beam

import "slices"

// block is how many parents are expanded together, while they are in the cache.
const block = 64

// A stage is a step with the tables of one guide.
type stage struct {
	*step
	t      int
	guide  *guide
	index  *index
	ranked bool
	// outlooks and exact are made at once, and the rest when a state first makes a mismatch here.
	outlooks []outlook
	// hopes is nil unless the exact children are chosen by their mean gain. It is by candidate.
	hopes          []rank
	exact, entered []face
	begins, ends   keyGains
	exposures      [4][]rank
}

func (g *guide) stageFor(t int) *stage {
	st := &g.layout.steps[t]
	return &stage{step: st, t: t, guide: g, index: g.indexOf(st.shape), exact: g.facesFor(t, false)}
}

func (g *guide) rankedStageFor(t int) *stage {
	s := g.stageFor(t)
	s.ranked = true
	s.begins = g.keyGainsOf(s.step.begins)
	s.ends = g.keyGainsOf(s.step.ends)
	if g.detailed && g.layout.hasSurplus(t) {
		s.hopes = g.hopesFor(t)
		s.outlooks = g.layout.palette.blankOutlooks()
	} else {
		s.outlooks = g.outlooksFor(t + 1)
	}
	return s
}

// A cut says which children of a step live on.
type cut struct {
	// merit is the least that a child must have.
	merit rank
	// luck is, by the mismatches that they make, what the best such child of a parent can expect to gain on its
	// rank. A parent tries only those that would then pass.
	luck           [5]rank
	mostMismatches int
}

// aim tells the kernel of a stage.
func (b *Beam) aim(s *stage, size int) {
	j := &b.job
	j.size = size
	j.ranked = s.ranked
	j.ahead = wiring{}
	if steps := s.guide.layout.steps; s.t+1 < len(steps) {
		j.ahead = steps[s.t+1].ahead
	}
	j.writes = s.writes
	j.trail = trailAt + 2*((s.t-b.first)%legLength)
	j.candidates = s.index.candidates
	j.pairings = s.guide.pairings
	j.outlooks = s.outlooks
	j.hopes = s.hopes
	j.begins = s.begins
	j.ends = s.ends
	j.picky = false
	for i := range b.offsets {
		b.offsets[i] = uint32(i * size)
	}
}

// expand adds to children those of some parents that pass the cut, until it holds most. It spoils the parents.
func (b *Beam) expand(s *stage, parents *generation, c *cut, children *generation, most int) {
	b.aim(s, parents.size)
	j := &b.job
	j.cut = c.merit
	keep := func(n int) {
		if !j.picky {
			b.kernel.rate(j, n)
			n = b.kernel.sift(j, n)
		}
		b.lay(min(n, most-children.n), children)
	}
	for from := 0; from < parents.n; from += block {
		j.first = parents.at(from)
		hopeful := b.offsets[:min(block, parents.n-from)]
		j.picky = s.hopes != nil
		b.listChildren(s, hopeful, 0, keep)
		j.picky = false
		if c.mostMismatches == 0 {
			continue
		}
		for mismatches := 1; mismatches <= c.mostMismatches; mismatches++ {
			hopeful = b.rankingAtLeast(hopeful, c.merit-c.luck[mismatches], mismatches)
			b.hopeful[mismatches] = hopeful
		}
		b.enter(s, b.hopeful[1])
		for mismatches := 1; mismatches <= c.mostMismatches; mismatches++ {
			b.listChildren(s, b.hopeful[mismatches], mismatches, keep)
		}
	}
}

// rankingAtLeast returns those of some parents that do, in the scratch space of a number of mismatches.
func (b *Beam) rankingAtLeast(parents []uint32, least rank, mismatches int) []uint32 {
	chosen := b.hopeful[mismatches][:block]
	first := b.job.first
	n := 0
	for _, parent := range parents {
		chosen[n] = parent
		n += oneIf(first.after(parent).header().rank >= least)
	}
	return chosen[:n]
}

// enter settles the sides that wait at a stage's cell, whatever is laid there.
func (b *Beam) enter(s *stage, parents []uint32) {
	const settled = 1<<16 - waiting // adding it takes one waiting side off a tally
	if len(parents) == 0 {
		return
	}
	table := s.guide.pairings
	for _, side := range s.shape.knownSides {
		if s.exposures[side] == nil {
			s.exposures[side] = s.guide.exposure(s.t, side)
		}
		exposure := s.exposures[side]
		tallies := s.guide.layout.tallyAt(s.shape.classes[side], 1)
		for _, offset := range parents {
			parent := b.job.first.after(offset)
			c := s.facing(parent, side)
			parent.header().rank += table.change(parent.word(tallies+2*int(c-1)), settled) - exposure[c]
		}
	}
}

// listChildren fills the kernel's batch with the children of some parents that make so many mismatches, and
// tells use its length. It may do so several times. For any mismatch, ranked parents must have entered the stage.
func (b *Beam) listChildren(s *stage, parents []uint32, mismatches int, use func(n int)) {
	const usualBatch = 4096
	if len(parents) == 0 {
		return
	}
	j := &b.job
	j.mismatches = uint16(mismatches)
	j.handicap = rank(mismatches) * b.price
	j.faces = s.exact
	if mismatches > 0 && j.ranked {
		if s.entered == nil {
			s.entered = s.guide.facesFor(s.t, true)
		}
		j.faces = s.entered
	}
	tables, longest, precise := s.spansFor(mismatches)
	together := max(1, usualBatch/max(1, longest))
	j.reserve(together * longest)
	for some := range slices.Chunk(parents, together) {
		n := 0
		for _, spans := range tables {
			if spans != nil {
				n = b.kernel.list(j, some, spans, n)
			}
		}
		if !precise {
			n = b.dropOthers(s, n)
		}
		use(n)
	}
}

// spansFor returns the tables that hold the candidates with so many mismatches, and the most that they have
// for one key. If they are not precise, they hold other candidates too.
func (s *stage) spansFor(mismatches int) (tables [3][]span, longest int, precise bool) {
	const plenty = 512
	x := s.index
	keyTellsAll := len(s.shape.knownSides) <= 2
	// Among so many faces, a beam can spare those that miss both sides of the key.
	hasPlenty := s.ranked && len(x.faces) > plenty && mismatches < len(s.shape.knownSides)
	switch {
	case mismatches == 0:
		return [3][]span{x.exact}, x.longestExact, keyTellsAll
	case mismatches > 1 && !hasPlenty:
		return [3][]span{x.all}, len(x.faces), false
	case keyTellsAll:
		return [3][]span{x.oneSide[0], x.oneSide[1]}, 2 * x.longestRow, true
	default:
		return [3][]span{x.oneSide[0], x.oneSide[1], x.exact}, 2 * x.longestRow, false
	}
}

// dropOthers keeps those of a batch of n that make the job's mismatches, and returns how many they are.
func (b *Beam) dropOthers(s *stage, n int) (kept int) {
	j := &b.job
	parents, picks, faces := j.parents[:n], j.picks[:n], j.faces
	for i := 0; i < n; {
		parent := parents[i]
		wanted := s.surroundings(j.first.after(parent))
		for ; i < n && parents[i] == parent; i++ {
			c := picks[i]
			parents[kept], picks[kept] = parent, c
			kept += oneIf(faces[c.face].misses(wanted) == int(j.mismatches))
		}
	}
	return kept
}

// lay adds the first n of the kernel's batch to a generation.
func (b *Beam) lay(n int, children *generation) {
	children.reserve(n)
	b.kernel.lay(&b.job, n, children.at(children.n))
	children.n += n
}
