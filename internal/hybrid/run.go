package hybrid

import (
	"context"
	"errors"
	"math/big"
	"runtime/pprof"
	"sync"
	"time"

	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/family"
	"github.com/edgewise/edgewise/internal/family/solver"
	"github.com/edgewise/edgewise/internal/verdict"
	"github.com/edgewise/edgewise/search"
)

// A run is one search: its budget, and the evidence so far.
type run struct {
	puzzle  puzzle.Instance
	traits  puzzle.Traits
	solver  *solver.Solver
	request Request
	judge   *verdict.Judge
	// flaws, unless it is empty, refutes the puzzle with no search.
	flaws string
	meter *search.Meter
	start time.Time
	// store is nil unless a checkpoint is kept.
	store *store
	// population, unless it is nil, is that of a GA which runs several times with no store.
	population *search.Population
	hunt       hunt
	// parent, unless it is nil, is the run that this one works for. It gets every board.
	parent *run
	// prelude, unless it is nil, runs before the stages of a solve.
	prelude func(context.Context) error
	// round counts those of a plan that repeats.
	round int

	mu       sync.Mutex
	evidence verdict.Evidence
	running  search.Strategy
	// share and secondsLeft are those of [search.Progress].
	share, secondsLeft float64
	// earlierNodes is what the checkpoint holds from earlier runs. It is nil unless work units are saved.
	earlierNodes *uint64
}

func newRun(p puzzle.Instance, request Request) (*run, error) {
	s, err := family.SolverOf(p)
	if err != nil {
		return nil, err
	}
	return newRunOn(p, s, request)
}

func newRunOn(p puzzle.Instance, s *solver.Solver, request Request) (*run, error) {
	if err := request.Validate(); err != nil {
		return nil, err
	}
	r := &run{
		puzzle: p, solver: s, request: request, running: request.Strategy, start: time.Now(),
		traits: verdict.TraitsOf(p), judge: verdict.New(p), flaws: verdict.Flaws(p),
		meter: search.NewMeter(request.Nodes),
	}
	if r.running == search.Auto {
		r.running = search.Backtrack
	}
	r.evidence = verdict.Evidence{
		Bound: p.Bound(), Strategy: r.running, Reason: "the search is still running", Seed: request.Engine.Shared.Seed,
	}
	return r, nil
}

func (r *run) update(change func(*verdict.Evidence)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change(&r.evidence)
}

// snapshot returns the evidence so far.
func (r *run) snapshot() verdict.Evidence {
	r.mu.Lock()
	defer r.mu.Unlock()
	e := r.evidence
	e.Nodes = r.meter.Used()
	e.Elapsed = time.Since(r.start)
	if r.earlierNodes != nil {
		e.TotalNodes = *r.earlierNodes + e.Nodes
	}
	return e
}

// offer keeps a board unless a better one is known. It lets a board replace one of the same score,
// since an engine may rank by more than the score.
func (r *run) offer(board puzzle.Board, score int, by search.Strategy) {
	r.collect(board, score)
	defer r.stopOnTarget()
	r.update(func(e *verdict.Evidence) {
		if board != e.Board && (e.Board == nil || !r.traits.Aim.Better(e.Score, score)) {
			e.Board, e.Score, e.Strategy = board, score, by
		}
	})
	if r.parent != nil {
		r.parent.offer(board, score, by)
	}
}

// tighten keeps a bound unless a tighter one is known.
func (r *run) tighten(bound int) {
	r.update(func(e *verdict.Evidence) {
		if r.traits.Aim.Better(e.Bound, bound) {
			e.Bound = bound
		}
	})
}

// record takes in the end of a stage.
func (r *run) record(outcome search.Outcome, by search.Strategy) {
	if outcome.Board != nil {
		r.offer(outcome.Board, outcome.Score, by)
	}
	r.tighten(outcome.Bound)
	r.update(func(e *verdict.Evidence) {
		if outcome.Kernel != "" {
			e.Kernel = outcome.Kernel
		}
		if outcome.Unsolvable {
			e.Refutation, e.Strategy = verdict.NoSolution, by
		}
		e.Front = outcome.Front
	})
}

// as runs an engine, and labels its samples in a profile with the strategy.
func (r *run) as(ctx context.Context, strategy search.Strategy, engine func(context.Context) error) error {
	for working := r; working != nil; working = working.parent {
		working.update(func(*verdict.Evidence) { working.running = strategy })
	}
	var err error
	pprof.Do(ctx, pprof.Labels("strategy", string(strategy)), func(ctx context.Context) { err = engine(ctx) })
	return err
}

// engineOptions starts an engine from the evidence so far, and has it report back.
func (r *run) engineOptions(strategy search.Strategy, meter *search.Meter) solver.Options {
	now := r.snapshot()
	opts := r.request.Engine
	opts.Shard = r.request.Shard
	shared := &opts.Shared
	shared.From, shared.Bound = now.Board, now.Bound
	shared.Meter = meter
	shared.Improved = func(board puzzle.Board, score int) { r.offer(board, score, strategy) }
	shared.Bounded = r.tighten
	shared.Collector = r.collector()
	if now.Tally != nil {
		shared.Counted = func(atLeast uint64) {
			r.update(func(e *verdict.Evidence) { e.Tally = &search.Tally{Count: new(big.Int).SetUint64(atLeast)} })
		}
	}
	shared.Population = r.population
	if r.store != nil {
		shared.Population, shared.Proof = r.store.population, r.store.proof
	}
	if r.request.Progress != nil {
		shared.Covered = r.coverage()
	}
	return opts
}

// whyStopped names what ended a search that was not complete.
func (r *run) whyStopped(ctx context.Context) string {
	switch {
	case r.isOnTarget():
		return "the target was reached"
	case r.hunt.err != nil:
		return "a board could not be kept"
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return "the time ran out"
	case ctx.Err() != nil:
		return "the search was interrupted"
	case r.request.Nodes > 0 && r.meter.Used() >= r.request.Nodes:
		return "the nodes ran out"
	case r.request.Engine.Schedule != nil:
		return "no better board keeps to the breaks"
	case r.running == search.GA && r.traits.Aim == puzzle.Fewest:
		return "the GA proves no length the shortest"
	case r.running == search.GA:
		return "the last generation has been bred"
	}
	return "going on would take too much memory"
}

// conclude gives the final verdict. Before it says that there is no solution, it searches the other
// readings of the puzzle's file.
func (r *run) conclude(ctx context.Context) (search.Result, error) {
	evidence := r.snapshot()
	result, err := r.judge.Decide(evidence)
	if err == nil && verdict.DeniesSolution(result) {
		evidence.Doubt = r.doubt(ctx)
		result, err = r.judge.Decide(evidence)
	}
	if err != nil {
		return search.Result{}, err
	}
	if result.Status == search.Unsolvable && result.Count == nil && r.solver.Repairs != nil {
		result.Reason += "; solve --maximise finds the best score"
	}
	asked := r.request.Engine.Shared.Kernel
	if result.Kernel != "" && asked != "" && asked != search.KernelAuto && string(asked) != result.Kernel {
		result.Reason += "; the board is too wide for the " + string(asked) + " kernel"
	}
	return result, nil
}
