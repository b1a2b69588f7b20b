package edge

import (
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/backtrack/internal/batch"
	"github.com/edgewise/edgewise/backtrack/internal/index"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/testkit"
	"github.com/edgewise/edgewise/internal/workunit"
	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/search/units"
)

func TestTheBestStairsBeatEveryOtherOrderAndCountTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ctx := t.Context()
		p := searchable(t)
		prob := testkit.Must(newProblem(ctx, p))
		s := rapid.SampledFrom(startsOf(prob.set)).Draw(t, "start")
		stairs := testkit.Must(prob.formula.bestStairs(ctx, s.views[0], math.MaxInt))
		least := prob.formula.predict(s.views[0], stairs).lnNodes
		for _, order := range index.Orders(4) {
			if lnNodes := prob.formula.predict(s.views[0], order).lnNodes; lnNodes < least-1e-9 {
				t.Fatalf("%+v has %g nodes, and the stairs %g", order, math.Exp(lnNodes), math.Exp(least))
			}
		}

		plan := testkit.Must(prob.sampledPlan(ctx, s, stairs))
		if err := plan.cutUp(ctx); err != nil {
			t.Fatal(err)
		}
		restored := unitsOf(p, fastest(), units.Job{Goal: units.Count, Plan: new(plan.describe())})
		tally := testkit.Must(workunit.Run{Search: restored}.Do(ctx))
		if want := len(testkit.BruteForceEdge(p).Pictures); !tally.Complete || tally.Count.Uint64() != uint64(want) {
			t.Fatalf("%+v; want %d", tally, want)
		}
	})
}

func TestALongCountWithPinsTakesTheStairs(t *testing.T) {
	testkit.Slow(t)
	prob := testkit.Must(newProblem(t.Context(), testkit.Generate(edge.Recipe{Rows: 12, Cols: 12, Pins: 12, Seed: 3})))
	usual := testkit.Must(prob.quickPlan(t.Context()))
	best := testkit.Must(prob.bestPlan(t.Context()))
	if best.order.FilledRows() == nil || 4*best.nodes() > usual.nodes() {
		t.Errorf("%+v has %g nodes, and the usual order %g", best.order, best.nodes(), usual.nodes())
	}
}

func TestStoredStairsThatAreNoneAreRefused(t *testing.T) {
	p := testkit.Generate(edge.Recipe{Rows: 2, Cols: 2})
	stored := unitsOf(p, batch.Go, units.Job{Goal: units.Count}).Plan()
	for _, stairs := range [][]int{{1}, {0, 1, 1}, {0, 0, 0}, {0, 1, 2}, {-1}} {
		stored.Stairs = stairs
		_, err := Units(t.Context(), p, batch.Go, search.Options{}, units.Job{Goal: units.Count, Plan: &stored})
		if !errors.Is(err, errOtherPlan) {
			t.Errorf("the stairs %v give %v", stairs, err)
		}
	}
}
