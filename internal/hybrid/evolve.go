package hybrid

// A stage of the GA that hands its best board to an exact repair now and then.

import (
	"context"
	"time"

	"github.com/edgewise/edgewise/ga"
	"github.com/edgewise/edgewise/internal/text"
	"github.com/edgewise/edgewise/internal/verdict"
	"github.com/edgewise/edgewise/search"
)

// repairsBoards reports whether a stage is to hand its boards to a repair. The baselines are left as they are.
func (r *run) repairsBoards(stage search.Stage) bool {
	variant := r.request.Engine.Variant
	return stage.Repairs && variant != ga.Classic && variant != ga.MOEA
}

// evolveAndRepair lets the GA and a repair take turns. A repair seldom gains, so its turns are short, and it
// gets each board once. The GA has whatever the last of them leaves.
func (r *run) evolveAndRepair(ctx context.Context, threads int) (search.Outcome, error) {
	const (
		repairShare = 0.02
		longestTurn = time.Hour
	)
	if r.store == nil {
		r.population = new(search.Population)
	}
	evolve := search.Stage{Strategy: search.GA, Share: 1 - repairShare, Limit: longestTurn}
	repair := search.Stage{Share: 1, Limit: time.Duration(repairShare * float64(longestTurn))}
	repaired := -1
	gains := 0
	for {
		isLast := r.request.Nodes > 0 || r.timeFor(ctx, evolve) < longestTurn
		if isLast {
			evolve.Limit = 0
		}
		outcome, err := r.runEngine(ctx, evolve, threads, false)
		if err != nil {
			return outcome, err
		}
		r.record(outcome, search.GA)
		if before := r.snapshot(); before.Score > repaired && !r.over(ctx) {
			if err := r.repairBest(ctx, repair, before); err != nil {
				return outcome, err
			}
			repaired = r.snapshot().Score
			gains += repaired - before.Score
		}
		if r.over(ctx) || evolve.Share == 1 {
			return r.outcomeOfRepairs(gains), nil
		}
		if isLast {
			evolve.Share = 1
		}
	}
}

func (r *run) outcomeOfRepairs(gains int) search.Outcome {
	outcome := search.Outcome{Bound: r.snapshot().Bound}
	if gains > 0 {
		outcome.Note = "an exact repair gained " + text.Count(gains, "join")
	}
	return outcome
}

// repairBest works on a run of its own, so that only a better board takes the place of the GA's.
func (r *run) repairBest(ctx context.Context, budget search.Stage, best verdict.Evidence) error {
	ctx, cancel := r.contextFor(ctx, budget)
	defer cancel()
	request := Request{Strategy: search.Auto, Nodes: r.request.Nodes}
	request.Engine.Shared = r.request.Engine.Shared
	request.Engine.Shared.From = nil
	helper, err := newRunOn(r.puzzle, r.solver, request)
	if err != nil {
		return err
	}
	helper.meter = r.meterFor(budget)
	helper.offer(best.Board, best.Score, best.Strategy)
	x := &explorer{run: helper, repairs: r.solver.Repairs}
	err = x.explore(ctx)
	if after := helper.snapshot(); after.Score > best.Score {
		r.offer(after.Board, after.Score, after.Strategy)
	}
	return err
}
