// Package edge holds the GAs for edge matching.
//
// The memetic GA evolves openings, which narrow beams grow, and gives the best of them a wide ending.
// The classic GA and the MOEA move the pieces of full boards.
package edge

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/beam"
	"github.com/edgewise/edgewise/internal/model/fillorder"
	"github.com/edgewise/edgewise/internal/model/pieceset"
	"github.com/edgewise/edgewise/search"
)

// Memetic is what the islands of one memetic search share.
type Memetic struct {
	Set     *pieceset.Set
	Budget  search.Budget
	Islands int
	// BeamMemory is the bytes that the states of each island's beam may take.
	BeamMemory int
	Kernel     search.Kernel
	// Founder is a picture to start from, or nil. It may have empty cells.
	Founder []edge.Piece
	// HasBoard is true if the search has a full board already. If not, the islands outlast the budget until one has.
	HasBoard bool
	// Report is given the best board of every search, by any island.
	Report func(*beam.Board)
	// Wants, unless it is nil, says which of the other boards that a search ends with are reported too.
	Wants func(score int) bool

	archive archive
	// champion has the best score so far.
	champion atomic.Pointer[beam.Board]
}

func (m *Memetic) needsBoard() bool { return !m.HasBoard && m.champion.Load() == nil }

func (m *Memetic) announce(board *beam.Board) {
	m.Report(board)
	for {
		old := m.champion.Load()
		if old != nil && old.Score >= board.Score {
			return
		}
		if m.champion.CompareAndSwap(old, board) {
			return
		}
	}
}

// An Island is one thread of a memetic search.
type Island struct {
	shared *Memetic
	store  *IslandStore
	rng    *rand.Rand
	beam   *beam.Beam
	pace   pace

	// courses are in an order of the island's own, and turn counts those that it has taken.
	courses []fillorder.Course
	turn    int
	layouts map[fillorder.Course]*beam.Layout
	// founder is nil unless there is one that earlier runs of the island have not met.
	founder *Opening
}

// NewIsland returns an island that has added the store's openings, and the founder, to the archive.
func (m *Memetic) NewIsland(rng *rand.Rand, store *IslandStore) *Island {
	saved, spent := store.Load(m.Budget)
	is := &Island{
		shared:  m,
		store:   store,
		rng:     rng,
		beam:    beam.New(m.Set, m.BeamMemory, m.Kernel),
		pace:    newPace(m.Budget, m.Islands, spent),
		courses: coursesOf(m.Set),
		layouts: map[fillorder.Course]*beam.Layout{},
	}
	rng.Shuffle(len(is.courses), func(i, j int) { is.courses[i], is.courses[j] = is.courses[j], is.courses[i] })
	for _, o := range saved {
		is.takeIn(o)
	}
	isFounder := func(o *Opening) bool { return slices.Equal(o.picture, m.Founder) }
	if m.Founder != nil && !slices.ContainsFunc(saved, isFounder) {
		is.founder = new(is.takeIn(foreignOpening(m.Set, m.Founder)))
	}
	return is
}

// takeIn judges an opening and adds it to the archive.
func (is *Island) takeIn(o *Opening) Opening {
	judged := is.judge(o.course, o.picture)
	judged.ended = o.ended
	is.shared.archive.admit(judged)
	if !slices.Contains(o.picture, pieceset.Empty) {
		is.shared.announce(beam.NewBoard(is.shared.Set, o.picture))
	}
	return judged
}

// Kernel returns the kernel that the island's beam runs.
func (is *Island) Kernel() search.Kernel { return is.beam.Kernel() }

// Evolve plays one round after another until the budget ends.
func (is *Island) Evolve() { is.repeat(is.playRound) }

// Restart grows one fresh board after another, each at the cost of all before it, as far as memory allows.
func (is *Island) Restart() {
	is.repeat(func() {
		_, plan := is.freshPlan()
		plan.Width = widthFor(is.pace.doubled(), plan)
		is.beam.Grow(is.reporting(plan), is.pay)
	})
}

func (is *Island) repeat(round func()) {
	for is.shared.needsBoard() || !is.shared.Budget.Ended() {
		if is.store.Due() {
			is.save()
		}
		round()
	}
	is.save()
}

func (is *Island) save() {
	var genomes []*Opening
	if champion := is.shared.champion.Load(); champion != nil {
		genomes = append(genomes, &Opening{picture: champion.Picture, ended: neverAgain})
	}
	for _, o := range is.shared.archive.all() {
		genomes = append(genomes, &o)
	}
	is.store.Save(genomes, is.pace.effort())
}

// playRound breeds a few openings, and then spends the rest of its states on one ending.
func (is *Island) playRound() {
	const (
		children      = 20
		breedingShare = 0.1
		founderShare  = 0.25
		// Narrower beams differ by luck alone.
		leastWidth = 400
	)
	states, isLast := is.pace.nextRound()
	states = min(states, is.largestRound())
	if is.founderLeads() {
		is.regrowFounder(founderShare * states)
		states -= founderShare * states
	}
	if each := breedingShare * states / children; each >= float64(leastWidth*len(is.shared.Set.Pieces)) {
		for range children {
			if is.shared.Budget.Ended() {
				return
			}
			is.breed(each)
			states -= each
			if is.store.Due() {
				is.save()
			}
		}
	}
	is.end(states, isLast)
}

// mostPilots is how many times wider than a beam in memory a dive may be. Beyond that its pilot's cuts say too little.
const mostPilots = 32

func (is *Island) largestRound() float64 {
	l := is.layoutOf(is.courses[is.turn%len(is.courses)])
	return mostPilots * float64(is.beam.Widest(l)) * float64(l.Steps()+1)
}

// end grows full boards in the course of the best opening that has not yet guided so wide a search, and
// saves the pieces that it left. It keeps none of its cells, since a wide beam finds a better start by itself.
func (is *Island) end(states float64, isLast bool) {
	const inherited = 0.02
	course, plan := is.freshPlan()
	width := float64(widthFor(states, plan))
	if o, found := is.shared.archive.claim(width, is.rng); found {
		course = o.course
		plan.Layout = is.layoutOf(course)
		is.inherit(plan.Worth, o, inherited)
	}
	if board := is.search(plan, states, isLast); board != nil {
		found := is.judge(course, board.Picture)
		found.ended = width
		is.shared.archive.admit(found)
	}
}

// founderLeads reports whether there is a founder, and no board has a better score or no opening more promise.
func (is *Island) founderLeads() bool {
	if is.founder == nil {
		return false
	}
	champion := is.shared.champion.Load()
	if champion == nil || beam.NewBoard(is.shared.Set, is.founder.picture).Score >= champion.Score {
		return true
	}
	isBetter := func(o Opening) bool { return o.promise > is.founder.promise && !o.sharesStem(is.founder) }
	return !slices.ContainsFunc(is.shared.archive.all(), isBetter)
}

// regrowFounder keeps most of the board that the search started from, and looks for a better end to it.
func (is *Island) regrowFounder(states float64) {
	const leastKept, mostKept = 0.3, 0.85
	_, plan := is.freshPlan()
	plan.Layout = is.layoutOf(is.founder.course)
	plan.Parent = is.founder.picture
	plan.Keep = stepsOf(plan.Layout, leastKept+(mostKept-leastKept)*is.rng.Float64())
	board := is.search(plan, states, false)
	if board != nil && board.Score >= beam.NewBoard(is.shared.Set, is.founder.picture).Score {
		is.founder.picture = board.Picture
	}
}

// search runs a beam if one of so many states fits in memory, and otherwise a dive. The last search
// of a run may widen, since the budget can turn out larger than was foreseen. It returns nil if it gives up.
func (is *Island) search(plan beam.Plan, states float64, isLast bool) *beam.Board {
	const beamLeeway, diveLeeway = 4, 1.5
	plan.Width = widthFor(states, plan)
	if plan.Width <= is.beam.Widest(plan.Layout) {
		if isLast {
			plan.Width = widthFor(beamLeeway*states, plan)
		}
		return is.beam.Grow(is.reporting(plan), is.pay)
	}
	if isLast {
		plan.Width = widthFor(diveLeeway*states, plan)
	}
	return is.beam.Dive(is.reporting(plan), is.rng, is.pay)
}

func widthFor(states float64, plan beam.Plan) int {
	const widest = 1 << 29
	return int(min(states/float64(max(1, plan.Layout.Steps()-plan.Keep)), widest))
}

// reporting has a plan report its boards. Runners-up are taken for a moment after the time is up, since the
// last search is the widest and best.
func (is *Island) reporting(plan beam.Plan) beam.Plan {
	const grace = 100 * time.Millisecond
	plan.Found = is.shared.announce
	if is.shared.Wants == nil {
		return plan
	}
	var ended time.Time
	plan.Wants = func(score int) bool {
		if !is.shared.Wants(score) {
			return false
		}
		if ended.IsZero() && is.shared.Budget.Err() != nil {
			ended = time.Now()
		}
		return ended.IsZero() || time.Since(ended) < grace
	}
	return plan
}

func (is *Island) pay(states int) float64 {
	left := is.pace.pay(states)
	if is.shared.needsBoard() {
		return max(0, left)
	}
	return left
}
