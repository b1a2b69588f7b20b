package hybrid

// A plan is made, and every stage of it validated, before any runs.

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/family/solver"
	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/search/units"
)

// nominalRate is in nodes a second. It converts between time and nodes where the two must be compared.
const nominalRate = 1e8

// These are values of [solver.Situation.Reach]: a few core-years, and too little for any exact search.
const (
	unlimitedReach = 16
	noReach        = -10
)

// reach returns the nodes that the tighter of the two budgets affords, as a power of ten.
func (r *run) reach(ctx context.Context) float64 {
	nodes := math.Inf(1)
	if r.request.Nodes > 0 {
		nodes = float64(max(1, r.request.Nodes-r.meter.Used()))
	}
	if deadline, ok := ctx.Deadline(); ok {
		threads := float64(r.request.Engine.Shared.Workers())
		nodes = min(nodes, max(1, time.Until(deadline).Seconds()*nominalRate*threads))
	}
	if math.IsInf(nodes, 1) {
		return unlimitedReach
	}
	return math.Log10(nodes)
}

// policy returns the family's policy for some reach.
func (r *run) policy(ctx context.Context, reach float64) solver.Policy {
	return r.solver.Policy(ctx, solver.Situation{
		Round:    r.round,
		Reach:    reach,
		HasBoard: r.request.Engine.Shared.From != nil,
		Usable:   r.usable,
	})
}

func (r *run) usable(strategy search.Strategy) bool {
	engine, exists := r.solver.Engines[strategy]
	countsNoNodes := strategy == search.SAT && r.request.Nodes > 0
	return exists && !countsNoNodes && r.fits(engine) == nil
}

// fits takes any puzzle with flaws, since that needs no search.
func (r *run) fits(engine solver.Engine) error {
	if engine.Fits == nil || r.flaws != "" {
		return nil
	}
	return engine.Fits()
}

// planSolve returns the plan of a solve.
func (r *run) planSolve(ctx context.Context) (solver.Policy, error) {
	if r.traits.Aim == puzzle.CountOnly {
		return solver.Policy{}, fmt.Errorf("%s have nothing to solve: count them", r.puzzle.Kind())
	}
	if err := r.request.Engine.Shared.Validate(r.puzzle); err != nil {
		return solver.Policy{}, err
	}
	if err := r.checkHunt(); err != nil {
		return solver.Policy{}, err
	}
	if err := r.checkSteering(); err != nil {
		return solver.Policy{}, err
	}
	plan := r.plan(ctx)
	for _, stage := range plan.Stages {
		if _, err := r.engineFor(stage.Strategy); err != nil {
			return solver.Policy{}, err
		}
	}
	return plan, nil
}

// checkSteering refuses the options that only another family's backtracker would heed.
func (r *run) checkSteering() error {
	switch opts := r.request.Engine; {
	case opts.Schedule != nil && !r.solver.HasSchedules:
		return errors.New("breaks and a fill order are only for the plain solve of an edge-matching puzzle")
	case len(opts.Phases) > 0 && !r.solver.HasPhases:
		return fmt.Errorf("only a permutation puzzle has phases, and this is one of %s", r.puzzle.Kind())
	}
	return nil
}

// plan is fitted to what the checkpoint keeps, if there is one.
func (r *run) plan(ctx context.Context) solver.Policy {
	switch {
	case r.request.Strategy != search.Auto:
		return solver.Policy{Stages: []search.Stage{{Strategy: r.request.Strategy, Share: 1, Why: "as asked"}}}
	case r.request.sharded() && r.store.header.Goal == units.Optimise:
		return solver.Policy{Stages: []search.Stage{{Strategy: search.Backtrack, Share: 1, Why: "on its shard"}}}
	case r.store == nil || r.store.header.Goal == units.Prove || r.store.header.Goal == units.Optimise:
		policy := r.policy(ctx, r.reach(ctx))
		policy.Stages = r.heuristicFirst(policy.Stages)
		return policy
	case r.store.header.Goal == units.Evolve:
		return r.policy(ctx, noReach)
	}
	// A saved exact search gets the whole budget, after a short try of the others in its first run.
	const longestTry = 10 * time.Second
	var stages []search.Stage
	if r.store.stored.Header == nil && !r.request.sharded() {
		for _, stage := range r.policy(ctx, unlimitedReach).Stages {
			if stage.Limit > 0 {
				stage.Limit = min(stage.Limit, longestTry)
				stages = append(stages, stage)
			}
		}
	}
	sweep := search.Stage{Strategy: search.Backtrack, Share: 1, Why: "unit by unit, for the checkpoint"}
	return solver.Policy{Stages: append(stages, sweep)}
}

// planCount returns the engine of a count, which has one stage.
func (r *run) planCount() (solver.Engine, error) {
	if r.request.Strategy == search.GA {
		return solver.Engine{}, fmt.Errorf("a GA cannot count: use the %s or %s strategy", search.Backtrack, search.SAT)
	}
	engine, err := r.engineFor(r.running)
	switch {
	case err != nil:
		return engine, err
	case engine.Count == nil:
		return engine, fmt.Errorf("the %s strategy cannot count %s puzzles", r.running, r.puzzle.Kind())
	case r.request.Target > 0 || r.request.Keep > 0:
		return engine, errors.New("a count has no target and keeps no boards by score: only a solve does")
	case r.request.Engine.Schedule != nil:
		return engine, errors.New("a count makes no mismatches and chooses its own fill order")
	case r.request.Engine.Depths && !r.solver.HasDepths:
		return engine, fmt.Errorf("only a permutation puzzle has depths, and this is one of %s", r.puzzle.Kind())
	case r.request.Visit != nil && r.solver.CountedBy != "":
		return engine, fmt.Errorf("%ss are counted without being listed, so there is no list", r.traits.Counted)
	}
	return engine, nil
}

// engineFor returns the engine of a strategy, if it takes this puzzle and these options.
func (r *run) engineFor(strategy search.Strategy) (solver.Engine, error) {
	engine, exists := r.solver.Engines[strategy]
	if !exists {
		return engine, r.lacks(strategy)
	}
	if engine.Check != nil {
		if err := engine.Check(r.request.Engine); err != nil {
			return engine, err
		}
	}
	return engine, r.fits(engine)
}

func (r *run) lacks(strategy search.Strategy) error {
	what := string(strategy) + " strategy"
	if strategy == search.SAT {
		what = "SAT encoding"
	}
	return fmt.Errorf("the %s family has no %s: use the auto strategy", r.puzzle.Kind(), what)
}
