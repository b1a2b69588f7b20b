package beam

import (
	"math"
	"math/rand/v2"
)

// A trace is what a pilot beam leaves for a dive: one of its generations, and every step from there on.
type trace struct {
	// The roots are about to take the step root.
	roots generation
	root  int
	steps []tracedStep
}

type tracedStep struct {
	stage *stage
	// ranker is nil unless the step begins with a new guide.
	ranker *ranker
	cut    cut
}

func (tr *trace) hasRoots() bool { return tr != nil && tr.roots.n > 0 }

// offerRoots takes the first generation that nearly fills the beam. The trace may be nil.
func (tr *trace) offerRoots(w *walk) {
	// By then the pilot has settled which colours to use up, and its tables suit all the roots.
	const rootShare = 0.25
	b := w.beam
	if tr == nil || tr.hasRoots() || w.t == b.first {
		return
	}
	if 2*b.parents.n < w.widthNow() || b.plan.Layout.filled(w.t) < rootShare {
		return
	}
	b.ancestry.prune([]generation{b.parents}, w.t-b.first)
	tr.root = w.t
	b.ancestry.keepLegs(len(b.ancestry.legs))
	tr.roots.reset(b.parents.size)
	tr.roots.reserve(b.parents.n)
	for i := range b.parents.n {
		tr.roots.add(b.parents.at(i))
	}
}

func (tr *trace) add(s *stage, fresh *ranker, c cut) {
	if tr.hasRoots() {
		tr.steps = append(tr.steps, tracedStep{stage: s, ranker: fresh, cut: c})
	}
}

// Dive is [Beam.Grow] for any width. A narrow pilot goes first, and then its early states are searched again depth
// first, a few at a time in random order. A child is kept if it passes a cut for its step. That starts as the
// pilot's, and moves up or down as the step gets ahead of its share of the width or falls behind.
func (b *Beam) Dive(plan Plan, rng *rand.Rand, pay BudgetFunc) *Board {
	const pilots = 24
	width := plan.Width
	plan.Width = width / pilots
	b.start(plan)
	pilot := b.newWalk(pay, len(plan.Layout.steps))
	pilot.trace = new(trace)
	if !pilot.run() {
		return nil
	}
	b.finish(&b.parents)
	if pilot.trace.hasRoots() {
		b.ancestry.keepLegs(b.ancestry.frozen)
		d := &dive{beam: b, trace: pilot.trace, pay: pay, left: pilot.left, made: make([]float64, len(pilot.trace.steps))}
		d.run(float64(width), rng)
	}
	return b.best
}

type dive struct {
	beam  *Beam
	trace *trace
	pay   BudgetFunc
	left  float64
	// made counts the children of each step, which is due to have made quota of them.
	made  []float64
	quota float64
	// slack softens the first moves of the cuts.
	slack float64
}

func (d *dive) run(width float64, rng *rand.Rand) {
	const (
		portions   = 256
		slackShare = 0.05
	)
	roots := &d.trace.roots
	descent := d.beam.newDescent(d.trace.root, roots.size, d.step)
	steps := float64(len(d.made))
	d.slack = max(1, slackShare*min(width, d.left/steps))
	for i, root := range rng.Perm(roots.n) {
		var made float64
		descent.depths[0].add(roots.at(root))
		portion := (i + 1) * portions / roots.n
		if portion == i*portions/roots.n {
			continue
		}
		for _, n := range d.made {
			made += n
		}
		// What the steps have left of their quotas is shared out again.
		affordable := min(width*steps-made, d.left)
		d.quota += max(0, affordable) / steps / float64(portions+1-portion)
		if !descent.run(0) {
			return
		}
	}
	descent.drain()
}

func (d *dive) step(t int, parents, children *generation) bool {
	const (
		gain = 2 // the nats of choice that a cut moves when its step has made e times its quota
		// Where the pilot's cuts mislead, a step would otherwise make children without end.
		mostQuotas = 16
	)
	depth := t - d.trace.root
	traced := &d.trace.steps[depth]
	if traced.ranker != nil {
		traced.ranker.rerank(parents)
	}
	lead := math.Log((d.made[depth]/traced.stage.effort + d.slack) / (d.quota + d.slack))
	c := traced.cut
	c.merit += toRank(gain * lead / traced.stage.guide.pressure)
	before := children.n
	room := mostQuotas*(d.quota+d.slack)*traced.stage.effort - d.made[depth]
	d.beam.expand(traced.stage, parents, &c, children, before+int(min(max(0, room), math.MaxInt32/2)))
	d.made[depth] += float64(children.n - before)
	d.left = d.pay(children.n - before)
	return d.left >= 0
}
