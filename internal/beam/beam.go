// Package beam searches for edge-matching boards that may have mismatches, many partial boards at a time.
//
// Cells are filled in a fixed order. A partial board's rank is its mismatches, at a fixed price each,
// against the number of ways in which the sides that are left could still pair up. So it keeps the
// colours that its ending will need, and takes a mismatch when that pays.
//
// Three searches share the tables and the kernels. [Beam.Grow] goes breadth first, and keeps the best of
// each step. [Beam.Dive] goes depth first under cuts that it learns from such a beam, so that memory does not
// bound its width. [Beam.Follow] goes depth first with no ranks, under a schedule of mismatches.
package beam

import (
	"math/rand/v2"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/model/pieceset"
	"github.com/edgewise/edgewise/search"
)

// A Beam searches one puzzle. It belongs to one thread.
type Beam struct {
	set     *pieceset.Set
	palette *palette
	kernel  kernel
	// memory is the bytes that its states may take.
	memory int
	// price is that of a mismatch, and perfect the score of a board that makes none.
	price   rank
	perfect int
	// tables holds the pairings by the mismatches that are still expected.
	tables [mostExpected + 1]*pairings

	// These belong to the present search, whose first step follows those that it keeps of a parent.
	plan     Plan
	first    int
	best     *Board
	ancestry ancestry

	// The rest is scratch space.
	job               job
	parents, children generation
	depths            []generation
	sample            sample
	histogram         histogram
	offsets           [block]uint32
	hopeful           [5][]uint32
}

// New returns a beam for a puzzle without flaws, whose states will take about the given bytes at most.
// It runs the kernel that is chosen if the processor has it, and otherwise the fastest.
func New(set *pieceset.Set, memory int, choice search.Kernel) *Beam {
	b := &Beam{set: set, palette: newPalette(set), kernel: portable, memory: memory}
	b.price = toRank(b.palette.mismatchPrice)
	b.perfect = b.perfectScore()
	b.job.gathers = len(set.Kinds) > 256
	for i := range b.hopeful {
		b.hopeful[i] = make([]uint32, block)
	}
	for _, faster := range vectorKernels() {
		if b.kernel.name != choice {
			b.kernel = faster
		}
	}
	return b
}

// Kernel returns the kernel that the beam runs.
func (b *Beam) Kernel() search.Kernel { return b.kernel.name }

// A Plan is the choices that make one search.
type Plan struct {
	Layout *Layout
	// Width is how many partial boards to keep at each step.
	Width int
	// Worth gives, for each kind, the nats that it is worth to keep a piece for the end. It may be nil.
	Worth []float32
	// The first Keep steps are those of the picture Parent, as far as it has no empty cell.
	Parent []edge.Piece
	Keep   int

	// Found, unless it is nil, is given each full board that is the search's best so far. It is given the
	// others too, if Wants is not nil and takes their score.
	Found func(*Board)
	Wants func(score int) bool
}

// Noise returns a worth for each kind that is 0 but for a normal error of some nats. It makes searches differ.
func (b *Beam) Noise(rng *rand.Rand, deviation float64) []float32 {
	worth := make([]float32, len(b.set.Kinds))
	for kind := range worth {
		worth[kind] = float32(deviation * rng.NormFloat64())
	}
	return worth
}

// A BudgetFunc is told of the states that were made, and returns how many more it can afford.
// At 0 a beam finishes its board greedily, and below 0 it gives that up unless it is nearly full.
type BudgetFunc func(states int) (left float64)

// start makes the state that a plan begins with the only parent.
func (b *Beam) start(plan Plan) {
	b.plan = plan
	b.first = b.replay(plan.Layout, plan.Parent, plan.Keep, &b.parents)
	if b.first < len(plan.Layout.steps) {
		st := &plan.Layout.steps[b.first]
		only := b.parents.at(0)
		only.header().key = uint16(st.key.key(only))
		only.header().ahead = uint16(st.ahead.key(only))
	}
	b.best = nil
	b.ancestry.keepLegs(0)
}
