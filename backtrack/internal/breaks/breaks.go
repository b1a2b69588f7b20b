// Package breaks runs the depth-first search that may make mismatches from scheduled depths on, after
// Verhaard and Blackwood.
//
// Such a search never leaves the start of a large board. So it goes in rounds, each below openings of its own
// that a narrow beam has chosen for the colours that they leave.
package breaks

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/beam"
	"github.com/edgewise/edgewise/internal/best"
	"github.com/edgewise/edgewise/internal/model/fillorder"
	"github.com/edgewise/edgewise/internal/model/pieceset"
	"github.com/edgewise/edgewise/internal/random"
	"github.com/edgewise/edgewise/search"
)

type run struct {
	opts   search.Options
	budget search.Budget
	stop   context.CancelFunc
	bound  int
	// rims has a set for each colour that a uniform rim could have, and otherwise just one.
	rims   []*pieceset.Set
	order  fillorder.Order
	breaks beam.Breaks
	best   *best.Keeper
	// exhausted means that every board that keeps to the breaks has been searched.
	exhausted, hasFullBoard atomic.Bool

	mu sync.Mutex
	// derived is the last schedule that a round made for itself.
	derived beam.Breaks
	kernel  search.Kernel
}

// Solve searches a puzzle in a fill order. If breaks is nil, each round derives its own.
func Solve(
	ctx context.Context, p *edge.Puzzle, order fillorder.Order, breaks []int, opts search.Options,
) search.Outcome {
	if len(p.Flaws()) > 0 {
		return search.Outcome{Unsolvable: true, Bound: max(0, p.Bound()-1)}
	}
	rims, err := pieceset.Merge(p.Spec()).ByRim(ctx)
	if err != nil {
		return search.Outcome{Bound: p.Bound()}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	r := &run{
		opts: opts, budget: search.NewBudget(ctx, opts.Meter), stop: stop, bound: opts.BoundOf(p),
		rims: rims, order: order, breaks: slices.Clone(breaks), best: best.New(opts.Improved),
	}
	slices.Sort(r.breaks)
	var threads sync.WaitGroup
	for number := range opts.Workers() {
		t := &thread{run: r, rng: random.New(opts.Seed, uint64(number))}
		threads.Go(func() { t.search(number == 0) })
	}
	threads.Wait()
	return r.outcome()
}

func (r *run) outcome() search.Outcome {
	outcome := r.best.Outcome(r.bound)
	outcome.Kernel = string(r.kernel)
	if r.exhausted.Load() && !r.hasFullBoard.Load() {
		outcome.Unsolvable = true
		outcome.Bound = max(0, min(r.bound-1, outcome.Bound))
	}
	if len(r.derived) > 0 {
		var depths []string
		for _, depth := range r.derived {
			depths = append(depths, strconv.Itoa(depth))
		}
		outcome.Note = "its last breaks were " + strings.Join(depths, ",")
	}
	return outcome
}

// A thread has the beam of the rim that it last searched.
type thread struct {
	*run
	rng    *rand.Rand
	set    *pieceset.Set
	beam   *beam.Beam
	layout *beam.Layout
}

// search doubles its rounds until they take a minute or so. The thread that leads also tries now and then to
// search the whole tree, which is what ends the search of a small board.
func (t *thread) search(leads bool) {
	const (
		firstNodes    = 1 << 18
		mostDoublings = 14
		wholeEvery    = 4
		// A round's beam makes one state for so many of the search's.
		nodesPerOpening = 400
	)
	for round := 0; !t.budget.Ended(); round++ {
		nodes := math.Ldexp(firstNodes, min(round, mostDoublings))
		if leads && round%wholeEvery == 0 && round < mostDoublings && t.searchWholeTree(nodes) {
			t.exhausted.Store(true)
			t.stop()
			return
		}
		width := max(1, int(nodes/nodesPerOpening)/len(t.order))
		t.follow(t.rims[t.rng.IntN(len(t.rims))], width, nodes)
	}
}

func (t *thread) searchWholeTree(nodes float64) bool {
	for _, set := range t.rims {
		if !t.follow(set, 0, nodes) {
			return false
		}
	}
	return true
}

// follow plays one round, and reports whether that has searched the whole tree.
func (t *thread) follow(set *pieceset.Set, width int, nodes float64) bool {
	const noise = 0.03 // in the worth of each piece, so that rounds differ
	t.takeUp(set)
	plan := beam.Plan{Layout: t.layout, Width: width, Worth: t.beam.Noise(t.rng, noise), Found: t.offerFull}
	if t.opts.Collector != nil {
		plan.Wants = t.opts.Collector.Wants
	}
	schedule := beam.Schedule{Breaks: t.breaks, Nodes: nodes, ToBeat: -1}
	if t.hasFullBoard.Load() {
		schedule.ToBeat = t.best.Score()
	}
	followed := t.beam.Follow(plan, schedule, t.rng, t.pay)
	t.offer(followed.Deepest)

	t.mu.Lock()
	defer t.mu.Unlock()
	t.kernel = t.beam.Kernel()
	if t.breaks == nil && !t.budget.Ended() {
		t.derived = followed.Breaks
	}
	return followed.Exhausted
}

func (t *thread) takeUp(set *pieceset.Set) {
	const usualMemory = 128 << 20
	if t.set == set {
		return
	}
	memory := usualMemory
	if t.opts.Memory > 0 {
		memory = min(memory, t.opts.Memory/(2*t.opts.Workers()))
	}
	t.set = set
	t.beam = beam.New(set, memory, t.opts.Kernel)
	t.layout = t.beam.NewLayout(t.order)
}

func (t *thread) pay(states int) float64 {
	if !t.budget.Pay(states) {
		return -1
	}
	return math.Inf(1)
}

func (t *thread) offerFull(board *beam.Board) {
	if collector := t.opts.Collector; collector != nil && collector.Wants(board.Score) {
		collector.Collect(t.set.Board(board.Picture), board.Score)
	}
	t.offer(board)
	t.hasFullBoard.Store(true)
	if board.Score >= t.bound {
		t.stop()
	}
}

func (t *thread) offer(board *beam.Board) {
	t.best.Offer(board.Score, func() puzzle.Board { return t.set.Board(board.Picture) })
}
