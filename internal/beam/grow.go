package beam

// nearlyFull is a number of empty cells that takes no time to speak of to fill greedily.
const nearlyFull = 300

// Grow returns the best full board that a beam finds, or nil if the budget makes it give up or the
// pieces for a uniform rim run out. The beam is no wider than [Beam.Widest].
func (b *Beam) Grow(plan Plan, pay BudgetFunc) *Board {
	b.start(plan)
	w := b.newWalk(pay, len(plan.Layout.steps))
	if w.run() {
		b.finish(&b.parents)
	}
	return b.best
}

// Open is Grow for only the first steps of a board. It returns the one that ranks highest by then.
func (b *Beam) Open(plan Plan, steps int, pay BudgetFunc) *Board {
	b.start(plan)
	w := b.newWalk(pay, steps)
	if !w.run() {
		return nil
	}
	l := plan.Layout
	best, bestPromise := b.parents.at(0), rank(lowestRank)
	for i := range b.parents.n {
		if promise := b.plainRank(l, b.parents.at(i), w.t); promise > bestPromise {
			best, bestPromise = b.parents.at(i), promise
		}
	}
	return b.boardOf(best, w.t)
}

// Widest returns the width that fits in the beam's memory.
func (b *Beam) Widest(l *Layout) int {
	const ancestryBytes = 64 // for each unit of width
	states := b.memory / (2*sizeUpTo(l.format.talliesEnd) + ancestryBytes)
	return max(1, states*4/5)
}

// roomFor returns the most children that a step of some width keeps, should its sample mislead it.
// The widest beams have the largest samples.
func roomFor(width, widest int) int { return min(2*width, widest+widest/4) }

// A walk takes the beam's parents from step to step.
type walk struct {
	beam *Beam
	pay  BudgetFunc
	// t is the step that the parents are about to take, and end the first that they will not.
	t, end int
	widest int
	// mostMismatches is for one step.
	mostMismatches int
	// left is what the budget still affords.
	left float64

	guide *guide
	// sinceSurvey counts the states that were made under the guide.
	sinceSurvey int
	// trace, unless it is nil, records the steps for a dive.
	trace *trace
}

func (b *Beam) newWalk(pay BudgetFunc, end int) *walk {
	return &walk{
		beam:           b,
		pay:            pay,
		t:              b.first,
		end:            end,
		widest:         b.Widest(b.plan.Layout),
		mostMismatches: 4,
		left:           pay(b.first),
	}
}

// run returns false if it did not get to the end. The parents are then those that got furthest.
func (w *walk) run() bool {
	for w.t < w.end {
		if w.left < 0 && w.end-w.t > nearlyFull {
			return false
		}
		if !w.advance() {
			w.pay(w.t + 1) // so that failing again and again still ends a budget of nodes
			return false
		}
	}
	return true
}

// advance takes one step, and returns false if no child is left.
func (w *walk) advance() bool {
	b := w.beam
	width := w.widthNow()
	steps := w.t - b.first
	var fresh *ranker
	if steps%legLength == 0 {
		w.trace.offerRoots(w)
		if b.ancestry.isOvergrown() {
			b.ancestry.prune([]generation{b.parents}, steps)
		}
		fresh = w.surveyIfPaid(width)
	}
	if fresh != nil {
		fresh.rerank(&b.parents)
	}
	if steps%2 == 0 && fresh == nil && w.guide.detailed && b.plan.Layout.hasSurplus(w.t) {
		w.guide.refreshHopes(&b.parents)
	}
	s := w.guide.rankedStageFor(w.t)
	c := b.chooseCut(s, &b.parents, width, w.mostMismatches)
	w.trace.add(s, fresh, c)

	b.ancestry.record(&b.parents, steps)
	b.children.reset(b.parents.size)
	room := roomFor(width, w.widest)
	if !b.children.hasRoom(room) {
		// Widths vary from step to step, so this spares most of the allocations.
		b.children.reserve(roomFor(2*width, w.widest))
	}
	b.expand(s, &b.parents, &c, &b.children, room)
	if b.children.n == 0 {
		return false
	}
	b.parents, b.children = b.children, b.parents
	w.t++
	w.sinceSurvey += b.parents.n
	w.left = w.pay(b.parents.n)
	return true
}

// widthNow returns that of the next step, as far as the budget allows.
func (w *walk) widthNow() int {
	l := w.beam.plan.Layout
	work := l.steps[w.t].workLeft
	if w.end < len(l.steps) {
		work -= l.steps[w.end].workLeft
	}
	// What a time limit affords is reckoned from the speed of the last steps, and later ones are slower.
	affordable := w.left * l.cost(w.t) / work
	mean := min(float64(w.beam.plan.Width), affordable)
	return max(1, int(min(l.steps[w.t].effort*mean, float64(w.widest))))
}

// surveyIfPaid makes a new guide if enough states have been made to pay for its tables, and returns its ranker.
func (w *walk) surveyIfPaid(width int) *ranker {
	const statesPerEntry = 16
	b := w.beam
	if w.guide != nil && w.sinceSurvey < statesPerEntry*b.tableCost(w.t) {
		return nil
	}
	w.sinceSurvey = 0
	earlier := w.guide
	w.guide = b.survey(&b.parents, w.t, width)
	if w.trace.hasRoots() {
		w.guide.takeCensus(&w.trace.roots)
	}
	if earlier == nil {
		return nil
	}
	return newRanker(earlier, w.guide, w.t)
}
