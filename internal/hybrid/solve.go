package hybrid

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/family/solver"
	"github.com/edgewise/edgewise/internal/verdict"
	"github.com/edgewise/edgewise/search"
)

// Solve returns a solution, an optimum, a proof that there is none, or the best board within the budget.
func Solve(ctx context.Context, p puzzle.Instance, request Request) (search.Result, error) {
	r, err := newRun(p, request)
	if err != nil {
		return search.Result{}, err
	}
	return r.solve(ctx)
}

func (r *run) solve(ctx context.Context) (search.Result, error) {
	if err := r.openStore(ctx, false); err != nil {
		return search.Result{}, err
	}
	plan, err := r.planSolve(ctx)
	if err != nil {
		return search.Result{}, errors.Join(err, r.store.close())
	}
	ctx = r.startHunt(ctx)
	defer r.hunt.stop()
	r.takeFirstBoards()
	result, err := r.execute(ctx, func(ctx context.Context) error { return r.runPlan(ctx, plan) })
	if errors.Is(r.hunt.err, verdict.ErrInternal) {
		return search.Result{}, r.hunt.err
	}
	if err == nil {
		err = r.hunt.err
	}
	isSolution := result.Status == search.Solved || (result.Status == search.Optimal && !verdict.DeniesSolution(result))
	if err == nil && isSolution && r.request.Visit != nil {
		err = r.request.Visit(result)
	}
	return result, err
}

// takeFirstBoards offers those that need no search.
func (r *run) takeFirstBoards() {
	if r.solver.FirstBoard != nil {
		first := r.solver.FirstBoard()
		r.offer(first, r.puzzle.Check(first).Score, r.running)
	}
	if from := r.request.Engine.Shared.From; from != nil {
		r.offer(from, r.puzzle.Check(from).Score, search.GA)
		r.evidence.KeepBoard = true
	}
}

func (r *run) runPlan(ctx context.Context, plan solver.Policy) error {
	if r.flaws != "" && !r.solver.Engines[r.request.Strategy].TakesFlaws {
		r.update(func(e *verdict.Evidence) { e.Refutation = r.flaws })
		return nil
	}
	if r.prelude != nil {
		if err := r.prelude(ctx); err != nil {
			return err
		}
	}
	if plan.Repeats {
		return r.runRounds(ctx)
	}
	return r.runStages(ctx, plan.Stages)
}

// runStages runs stages until one settles the puzzle.
func (r *run) runStages(ctx context.Context, stages []search.Stage) error {
	var story []string
	gaHasRun := false
	for i, stage := range stages {
		if r.judge.Settled(r.snapshot()) || r.isOnTarget() {
			break
		}
		// The GA returns a full board at once, so its first turn is worth taking even after the time is up.
		lastChance := stage.Strategy == search.GA && !gaHasRun && errors.Is(ctx.Err(), context.DeadlineExceeded)
		if i > 0 && ctx.Err() != nil && !lastChance {
			continue
		}
		outcome, err := r.runStage(ctx, stage, r.request.Engine.Shared.Threads, i == len(stages)-1)
		if err != nil {
			return err
		}
		r.record(outcome, stage.Strategy)
		gaHasRun = gaHasRun || stage.Strategy == search.GA
		story = append(story, describeStage(stage, outcome))
	}
	r.explain(ctx, strings.Join(story, "; then "))
	return r.noteShardDone()
}

// explain gives the reason of a solve, from an account of the stages that ran.
func (r *run) explain(ctx context.Context, story string) {
	settled := r.judge.Settled(r.snapshot())
	reason := story
	switch {
	case story == "" && settled:
		reason = "the best board at hand reaches the bound, so nothing was left to search"
	case story == "":
		reason = r.whyStopped(ctx)
	case !settled:
		reason += "; " + r.whyStopped(ctx)
	}
	r.update(func(e *verdict.Evidence) { e.Reason = reason })
}

func describeStage(stage search.Stage, outcome search.Outcome) string {
	sentence := fmt.Sprintf("%s ran %s", stage.Strategy, stage.Why)
	if outcome.Note != "" {
		sentence += " (" + outcome.Note + ")"
	}
	return sentence
}

func (r *run) runStage(ctx context.Context, stage search.Stage, threads int, last bool) (search.Outcome, error) {
	if r.repairsBoards(stage) {
		return r.evolveAndRepair(ctx, threads)
	}
	return r.runEngine(ctx, stage, threads, last)
}

// runEngine gives a stage its share. The last stage of a saved exact search goes unit by unit.
func (r *run) runEngine(ctx context.Context, stage search.Stage, threads int, last bool) (search.Outcome, error) {
	ctx, cancel := r.contextFor(ctx, stage)
	defer cancel()
	opts := r.engineOptions(stage.Strategy, r.meterFor(stage))
	opts.Shared.Threads = threads
	var outcome search.Outcome
	err := r.as(ctx, stage.Strategy, func(ctx context.Context) error {
		var err error
		if last && r.store.keepsUnits() {
			outcome, err = r.sweepForSolution(ctx, opts.Shared)
		} else {
			outcome, err = r.solver.Engines[stage.Strategy].Solve(ctx, opts)
		}
		return err
	})
	return outcome, err
}

func (r *run) contextFor(ctx context.Context, stage search.Stage) (context.Context, context.CancelFunc) {
	if limit := r.timeFor(ctx, stage); limit > 0 {
		return context.WithTimeout(ctx, limit)
	}
	return context.WithCancel(ctx)
}

// timeFor returns how long a stage may run, or 0 for all the time that is left. Under a node budget
// its limit is counted in nodes, so that a run repeats exactly.
func (r *run) timeFor(ctx context.Context, stage search.Stage) time.Duration {
	limit := stage.Limit
	if r.request.Nodes > 0 {
		limit = 0
	}
	deadline, timed := ctx.Deadline()
	if !timed || stage.Share >= 1 {
		return limit
	}
	share := max(1, time.Duration(stage.Share*float64(time.Until(deadline))))
	if limit == 0 {
		return share
	}
	return min(limit, share)
}

func (r *run) meterFor(stage search.Stage) *search.Meter {
	if r.request.Nodes == 0 || (stage.Share >= 1 && stage.Limit == 0) {
		return r.meter
	}
	left, _ := r.meter.Left()
	nodes := stage.Share * float64(left)
	if stage.Limit > 0 {
		nodes = min(nodes, stage.Limit.Seconds()*nominalRate)
	}
	return r.meter.Share(uint64(nodes))
}
