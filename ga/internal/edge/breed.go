package edge

import (
	"math"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/beam"
	"github.com/edgewise/edgewise/internal/model/fillorder"
)

// breed grows one opening from so many states. It is fresh, or it keeps the start of one parent and grows the
// rest again, saving for the end the pieces that both of its parents left.
func (is *Island) breed(states float64) {
	const (
		freshShare = 0.7
		mostKept   = 0.25
		inherited  = 0.02 // from each parent; much more would only make its copy
	)
	course, plan := is.freshPlan()
	parent, found := is.shared.archive.pick(is.rng)
	if found && is.rng.Float64() >= freshShare {
		course = parent.course
		plan.Layout = is.layoutOf(course)
		plan.Parent = parent.picture
		plan.Keep = stepsOf(plan.Layout, mostKept*is.rng.Float64())
		mate, _ := is.shared.archive.pick(is.rng)
		is.inherit(plan.Worth, parent, inherited)
		is.inherit(plan.Worth, mate, inherited)
	}
	steps := stepsOf(plan.Layout, openingShare)
	plan.Width = int(states) / max(1, steps-plan.Keep)
	if board := is.beam.Open(plan, steps, is.pay); board != nil {
		is.shared.archive.admit(is.judge(course, board.Picture))
	}
}

// freshPlan takes the courses in turn. A little noise in the worth of the pieces makes its board differ from others.
func (is *Island) freshPlan() (fillorder.Course, beam.Plan) {
	const noise = 0.02
	course := is.courses[is.turn%len(is.courses)]
	is.turn++
	return course, beam.Plan{Layout: is.layoutOf(course), Worth: is.beam.Noise(is.rng, noise)}
}

// inherit lowers the worth of the pieces that an opening laid early. Those that it left are known to go well together.
func (is *Island) inherit(worth []float32, from Opening, weight float64) {
	const earlyShare, lateShare = 0.6, 0.75
	set := is.shared.Set
	l := is.layoutOf(from.course)
	for step := range stepsOf(l, lateShare) {
		filled := float64(step) / float64(l.Steps())
		early := min(1, (lateShare-filled)/(lateShare-earlyShare))
		if kind, laid := set.KindOf(from.picture[l.Cell(step)]); laid {
			worth[kind] -= float32(weight * early / float64(len(set.Kinds[kind].Pieces)))
		}
	}
}

// judge makes an opening of a picture. One that is too short for that has the least promise.
func (is *Island) judge(course fillorder.Course, picture []edge.Piece) Opening {
	l := is.layoutOf(course)
	o := Opening{course: course, picture: picture, promise: math.Inf(-1)}
	for step := range stepsOf(l, stemShare) {
		o.stem = append(o.stem, picture[l.Cell(step)])
	}
	if promise, long := is.beam.Promise(l, picture, stepsOf(l, openingShare)); long {
		o.promise = promise
	}
	return o
}
