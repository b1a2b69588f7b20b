package beam

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Breaks are positions in a fill order, in rising order. A board may make one more mismatch from each of them on.
type Breaks []int

// allowed returns the most mismatches that a board may have once it has filled a position.
func (breaks Breaks) allowed(position int) int {
	n, _ := slices.BinarySearch(breaks, position+1)
	return n
}

// A Schedule is a depth-first search with no ranks. It keeps every child whose mismatches the breaks allow.
type Schedule struct {
	// Breaks is nil if the search is to derive its own, under which it can expect to finish a board.
	Breaks Breaks
	// Nodes is how many states it may make.
	Nodes float64
	// ToBeat is a score that is of no interest, unless the plan wants it.
	ToBeat int
}

// Followed is the end of a search under a schedule.
type Followed struct {
	Breaks Breaks
	// Deepest is the first board that filled most cells, or nil if none was filled.
	Deepest *Board
	// Exhausted means that no other board keeps to the breaks, and beats the best that was found.
	Exhausted bool
}

// Follow searches under a schedule. If the plan has a width, it starts from the openings of such a beam, best first.
// Those have no mismatch, and leave it the steps where a board has about one exact fit or fewer.
func (b *Beam) Follow(plan Plan, schedule Schedule, rng *rand.Rand, pay BudgetFunc) Followed {
	b.start(plan)
	f := &follower{beam: b, schedule: schedule, pay: pay}
	root := f.open()
	roots := f.unrankedRoots()
	if schedule.Breaks == nil {
		f.schedule.Breaks = f.deriveBreaks(roots, root, rng)
	}
	b.ancestry.keepLegs(legsBehind(root - b.first))
	f.deepest = root - 1
	f.noteDepth(&roots, root)
	exhausted := f.descend(roots, root) && root == b.first
	return Followed{Breaks: f.schedule.Breaks, Deepest: f.deepestBoard, Exhausted: exhausted}
}

type follower struct {
	beam     *Beam
	schedule Schedule
	pay      BudgetFunc
	// stages is by step.
	stages []*stage
	// made counts the states, and deepest is the most steps that one has made.
	made         float64
	deepest      int
	deepestBoard *Board
}

// open runs the beam, and returns the step that its parents are about to take.
func (f *follower) open() int {
	const shareOfSurplus = 0.8
	b := f.beam
	l := b.plan.Layout
	end := int(shareOfSurplus * float64(l.surplus))
	for end > 0 && f.schedule.Breaks.allowed(l.steps[end-1].position) > 0 {
		end--
	}
	if b.plan.Width == 0 {
		return b.first
	}
	w := b.newWalk(f.pay, end)
	w.mostMismatches = 0
	for w.t < end && w.left >= 0 && w.advance() {
	}
	if w.t < end {
		// The beam died, or the budget did. Its last parents were spoilt, so the search starts afresh.
		b.start(b.plan)
		return b.first
	}
	return w.t
}

// unrankedRoots returns the beam's parents best first, without their tallies.
func (f *follower) unrankedRoots() (roots generation) {
	b := f.beam
	byRank := make([]state, b.parents.n)
	for i := range byRank {
		byRank[i] = b.parents.at(i)
	}
	slices.SortStableFunc(byRank, func(x, y state) int { return cmp.Compare(y.header().rank, x.header().rank) })
	roots.reset(sizeUpTo(b.plan.Layout.format.tallies))
	for _, s := range byRank {
		roots.add(s)
	}
	return roots
}

// stageFor makes all stages from one survey, since the search has no use for what a guide says of ranks.
func (f *follower) stageFor(t int) *stage {
	b := f.beam
	if f.stages == nil {
		g := b.survey(&b.parents, t, 0)
		f.stages = make([]*stage, len(b.plan.Layout.steps))
		for later := t; later < len(f.stages); later++ {
			f.stages[later] = g.stageFor(later)
			f.stages[later].outlooks = g.fitsFor(later + 1)
		}
	}
	return f.stages[t]
}

// descend returns true if it has searched below all the roots.
func (f *follower) descend(roots generation, root int) bool {
	const rootsAtOnce = 16
	descent := f.beam.newDescent(root, roots.size, f.step)
	for i := range roots.n {
		descent.depths[0].add(roots.at(i))
		if i%rootsAtOnce == 0 && !descent.run(0) {
			return false
		}
	}
	return descent.drain()
}

func (f *follower) step(t int, parents, children *generation) bool {
	steps := f.beam.plan.Layout.steps
	ofInterest := f.mostOfInterest()
	allowed := min(f.schedule.Breaks.allowed(steps[t].position), ofInterest)
	allowedNext := allowed + 1
	if t+1 < len(steps) {
		allowedNext = min(f.schedule.Breaks.allowed(steps[t+1].position), ofInterest)
	}
	laid := f.beam.expandWithin(f.stageFor(t), parents, allowed, allowedNext, children)
	f.noteDepth(children, t+1)
	f.made += float64(laid)
	return f.pay(laid) >= 0 && f.made < f.schedule.Nodes
}

// mostOfInterest returns the most mismatches of a board that is still wanted.
func (f *follower) mostOfInterest() int {
	b := f.beam
	toBeat := f.schedule.ToBeat
	if b.best != nil {
		toBeat = max(toBeat, b.best.Score)
	}
	for toBeat >= 0 && b.plan.Wants != nil && b.plan.Wants(toBeat) {
		toBeat--
	}
	return b.perfect - toBeat - 1
}

func (f *follower) noteDepth(states *generation, t int) {
	if t > f.deepest && states.n > 0 {
		f.deepest = t
		f.deepestBoard = f.beam.boardOf(states.at(0), t)
	}
}

// deriveBreaks follows a random sample of the search, and adds a break wherever the boards that are left would
// otherwise be too few. They may dwindle from what the nodes afford to one at the last step, slowly at first.
func (f *follower) deriveBreaks(roots generation, root int, rng *rand.Rand) Breaks {
	const (
		sampleSize = 1024
		busySteps  = 30 // about so many steps take nearly all the nodes
	)
	b := f.beam
	steps := len(b.plan.Layout.steps)
	logMost := math.Log(max(1, f.schedule.Nodes/busySteps))
	breaks := Breaks{}
	var sample, children generation
	sample.drawFrom(&roots, sampleSize, rng)
	// logLeft is that of the number of boards, which a search can visit no more than logMost of.
	logLeft := logMost
	for t := root; t < steps && sample.n > 0; t++ {
		s := f.stageFor(t)
		logLeast := logMost * math.Cbrt(float64(steps-1-t)/float64(steps-root))
		growth := func() float64 {
			children.reset(sample.size)
			b.expandWithin(s, &sample, len(breaks), len(breaks)+1, &children)
			return math.Log(float64(children.n) / float64(sample.n))
		}
		logGrowth := growth()
		for added := 0; logLeft+logGrowth < logLeast-1 && added < len(s.shape.knownSides); added++ {
			breaks = append(breaks, s.position)
			logGrowth = growth()
		}
		logLeft = min(logMost, logLeft+logGrowth)
		sample.drawFrom(&children, sampleSize, rng)
		if f.pay(children.n) < 0 {
			break
		}
	}
	return breaks
}

// drawFrom makes the generation at most so many states of another, at random.
func (g *generation) drawFrom(from *generation, most int, rng *rand.Rand) {
	g.reset(from.size)
	for i := range from.n {
		if rng.IntN(from.n-i) < most-g.n {
			g.add(from.at(i))
		}
	}
}

// expandWithin lays all the children of some unranked parents that have at most so many mismatches, and returns
// how many they are. It keeps those that have an exact fit for the next cell, or fewer mismatches than that allows.
func (b *Beam) expandWithin(s *stage, parents *generation, allowed, allowedNext int, children *generation) (laid int) {
	b.aim(s, parents.size)
	j := &b.job
	keep := func(n int) {
		laid += n
		j.cut = rank(1 + int(j.mismatches) - allowedNext)
		b.kernel.rate(j, n)
		b.lay(b.kernel.sift(j, n), children)
	}
	for from := 0; from < parents.n; from += block {
		j.first = parents.at(from)
		able := b.offsets[:min(block, parents.n-from)]
		b.listChildren(s, able, 0, keep)
		for mismatches := 1; mismatches <= min(allowed, len(s.shape.knownSides)); mismatches++ {
			able = b.havingAtMost(able, allowed-mismatches)
			b.listChildren(s, able, mismatches, keep)
		}
	}
	return laid
}

// fitsFor returns outlooks for step t whose prospect is 0 where a child has no exact fit, and otherwise 1.
func (g *guide) fitsFor(t int) []outlook {
	l := g.layout
	if t == len(l.steps) {
		return l.palette.blankOutlooks()
	}
	shape := l.steps[t].shape
	at := setting{site: site{shape: shape}}
	if g.outlooks[at] != nil {
		return g.outlooks[at]
	}
	x := g.indexOf(shape)
	outlooks := make([]outlook, len(x.exact))
	for key, exact := range x.exact {
		o := outlook{kinds: noFits, prospects: [...]int16{0, 1, 1, 1, 1, 1, 1, 1}}
		for i, c := range x.candidates[exact.start:exact.end] {
			// An outlook cannot rule out a fit that it has no room for, or another piece of the child's own kind.
			if i == mostFits || shape.exact[x.faces[c.face]].stock != 0 {
				o.prospects[0] = 1
				break
			}
			o.kinds[i] = c.kind
		}
		outlooks[key] = o
	}
	g.outlooks[at] = outlooks
	return outlooks
}

// havingAtMost returns those of some parents that have at most so many mismatches, in scratch space.
func (b *Beam) havingAtMost(parents []uint32, mismatches int) []uint32 {
	chosen := b.hopeful[0][:block]
	first := b.job.first
	n := 0
	for _, parent := range parents {
		chosen[n] = parent
		n += oneIf(int(first.after(parent).header().mismatches) <= mismatches)
	}
	return chosen[:n]
}
