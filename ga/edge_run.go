package ga

import (
	"math/rand/v2"
	"slices"
	"sync"

	edgega "github.com/edgewise/edgewise/ga/internal/edge"
	"github.com/edgewise/edgewise/ga/internal/evolve"
	"github.com/edgewise/edgewise/ga/internal/islands"
	"github.com/edgewise/edgewise/ga/internal/nsga"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/beam"
	"github.com/edgewise/edgewise/internal/model/pieceset"
	"github.com/edgewise/edgewise/internal/random"
	"github.com/edgewise/edgewise/search"
)

type edgeRun struct {
	*run
	puzzle *edge.Puzzle
	// from is the board to start from, or nil.
	from *edge.Board

	mu sync.Mutex
	// front is the Pareto front of all the MOEA's islands.
	front []nsga.Member[puzzle.Board]
}

// A rim is the search among the boards with one colour on the rim. Only a uniform rim can have several.
type rim struct {
	set *pieceset.Set
	// generations counts, by island, those that the classic GA has bred in this run.
	generations []int
}

func (r *edgeRun) newRim(set *pieceset.Set) *rim {
	return &rim{set: set, generations: make([]int, r.config.islands)}
}

// hasGenerationsLeft reports whether some island of a rim may still breed.
func (r *edgeRun) hasGenerationsLeft(rim *rim) bool {
	limit := r.config.params.Generations
	return limit == 0 || slices.Min(rim.generations) < limit
}

// A turn is one stretch of the search of a rim.
type turn struct {
	rim    *rim
	budget search.Budget
	seed   uint64
}

// takeTurns shares the budget among several rims, in rounds that double in length. Between its turns, the boards
// of a rim wait in the population.
func (r *edgeRun) takeTurns(sets []*pieceset.Set) {
	const (
		firstNodes    uint64 = 1 << 15
		mostDoublings        = 25
	)
	if r.opts.Population == nil {
		r.opts.Population = new(search.Population)
	}
	// Each run starts with another rim, so that even very short ones get round to all.
	first := int(r.earlierRuns % uint64(len(sets)))
	var rims []*rim
	for _, set := range slices.Concat(sets[first:], sets[:first]) {
		rims = append(rims, r.newRim(set))
	}
	seed := r.seed()
	for round := 0; slices.ContainsFunc(rims, r.hasGenerationsLeft); round++ {
		nodes := firstNodes << min(round, mostDoublings)
		for _, rim := range rims {
			r.evolve(turn{rim: rim, budget: search.NewBudget(r.budget, r.opts.Meter.Share(nodes)), seed: seed})
			if r.budget.Ended() {
				return
			}
			seed++
		}
	}
}

func (r *edgeRun) evolve(t turn) {
	switch r.config.variant {
	case Classic:
		r.classic(t)
	case MOEA:
		r.moea(t)
	case Restarts:
		r.beams(t, (*edgega.Island).Restart)
	default:
		r.beams(t, (*edgega.Island).Evolve)
	}
}

func (r *edgeRun) outcome() search.Outcome {
	outcome := r.best.Outcome(r.bound)
	for _, m := range r.front {
		outcome.Front = append(outcome.Front, search.Tradeoff{
			Score:   m.Point[0],
			Matched: puzzle.Matched{Regions: m.Point[1], Pieces: m.Point[2]},
			Board:   m.Genome,
		})
	}
	return outcome
}

func (r *edgeRun) newClassic(set *pieceset.Set) *edgega.Classic {
	var species *edgega.Classic
	species = edgega.NewClassic(set, func(l *edgega.Layout) {
		r.offer(l.Score, func() puzzle.Board { return species.Board(l) })
	})
	return species
}

// firstLayout reports and returns the board to start from with its empty cells filled. Where there is none,
// or it cannot have this rim, the layout is random.
func (r *edgeRun) firstLayout(species *edgega.Classic, rng *rand.Rand) (layout *edgega.Layout, isRandom bool) {
	if r.from != nil {
		layout = species.Complete(r.from, rng)
	}
	isRandom = layout == nil
	if isRandom {
		layout = species.Random(rng)
	}
	species.Fitness(layout)
	return layout, isRandom
}

func (r *edgeRun) classic(t turn) {
	r.onEachIsland(t.seed, func(place islands.Place, rng *rand.Rand) {
		bred := &t.rim.generations[place.Island]
		params := r.config.params
		if params.Generations > 0 {
			params.Generations -= *bred
			if params.Generations == 0 {
				return
			}
		}
		species := r.newClassic(t.rim.set)
		founder, _ := r.firstLayout(species, rng)
		*bred += evolve.Run(t.budget, species, params, rng, species.Store(r.puzzle, place, rng), founder)
	})
}

func (r *edgeRun) moea(t turn) {
	r.onEachIsland(t.seed, func(place islands.Place, rng *rand.Rand) {
		species := r.newClassic(t.rim.set)
		founder, _ := r.firstLayout(species, rng)
		members := nsga.Run(t.budget, species, moeaParams, rng, species.Store(r.puzzle, place, rng), founder)
		r.mu.Lock()
		defer r.mu.Unlock()
		for _, m := range nsga.Front(members) {
			r.front = append(r.front, nsga.Member[puzzle.Board]{Genome: species.Board(m.Genome), Point: m.Point})
		}
		r.front = nsga.Front(r.front)
	})
}

// beams runs one of the methods of an island on each.
func (r *edgeRun) beams(t turn, method func(*edgega.Island)) {
	memetic := r.newMemetic(t)
	r.onEachIsland(t.seed, func(place islands.Place, rng *rand.Rand) {
		method(memetic.NewIsland(rng, memetic.Store(r.puzzle, place)))
	})
}

func (r *edgeRun) newMemetic(t turn) *edgega.Memetic {
	set := t.rim.set
	memetic := &edgega.Memetic{
		Set:        set,
		Budget:     t.budget,
		Islands:    r.config.islands,
		BeamMemory: r.opts.beamMemory(),
		Kernel:     r.opts.Kernel,
		// A beam can run out of pieces for a uniform rim, so there some board is made first.
		HasBoard: set.Rules.Rim == edge.Uniform,
		Report: func(b *beam.Board) {
			r.offer(b.Score, func() puzzle.Board { return set.Board(b.Picture) })
		},
	}
	if r.opts.Collector != nil {
		memetic.Wants = r.opts.Collector.Wants
	}
	if memetic.HasBoard || r.from != nil {
		_, isRandom := r.firstLayout(r.newClassic(set), random.New(t.seed, 0))
		if !isRandom {
			memetic.Founder = set.Picture(r.from)
		}
	}
	return memetic
}
