package prisoners

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/backtrack/internal/prisoners/window"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/best"
	"github.com/edgewise/edgewise/internal/model/prisongrid"
	"github.com/edgewise/edgewise/internal/testkit"
	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/search/units"
)

// weakOptimiser has loose tables and the emptiest board, which leaves all the work to the descent by openings.
func weakOptimiser(ctx context.Context, p *prisoners.Puzzle, opts search.Options, sweeps int) *optimiser {
	o := newOptimiser(ctx, p, opts)
	schedule := window.Schedule{Temperatures: 4, Sweeps: sweeps, Hottest: 0.04}
	shape := window.Shape{Rows: 3, Cols: 3}
	if o.scan.Torus {
		o.useDensity(level{shape: shape, schedule: schedule}, 0)
	} else {
		o.strips = window.Plane(ctx, o.scan, shape.Within(o.scan), schedule, 1)
		o.tighten(int(o.strips.Total / window.Unit))
	}
	emptiest := make([]byte, o.board.Cells())
	o.board.Fix(emptiest)
	o.keeper = best.New(nil)
	o.keeper.Offer(prisongrid.Score(emptiest), func() puzzle.Board { return o.board.Board(emptiest) })
	return o
}

// descendInRuns stops after ever more nodes, and each time goes on from the stored descent alone.
func descendInRuns(o *optimiser, nodes uint64) {
	for ; !o.descent.Settled(o.keeper.Score()); nodes += nodes / 2 {
		o.opts.Meter = search.NewMeter(nodes)
		if err := o.descendByOpenings(); err != nil {
			panic(err)
		}
		o.descent = testkit.Must(storedDescent(o.opts.Proof))
	}
}

func TestShardsThatAreStoppedAndResumedFindTheOptimum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.SmallPrisoners(t, 49)
		if rapid.Bool().Draw(t, "has fixed cells") {
			p = testkit.WithFixedCells(t, p)
		}
		if len(p.Flaws()) > 0 {
			t.Skip("no search is needed")
		}
		want := testkit.Must(Solve(t.Context(), p, search.Options{}, units.Shard{}))
		shards := rapid.IntRange(1, 3).Draw(t, "shards")
		threads := rapid.IntRange(1, 3).Draw(t, "threads")
		memory := rapid.SampledFrom([]int{0, 1}).Draw(t, "memory")
		score, bound := 0, 0
		for k := 1; k <= shards; k++ {
			opts := search.Options{Threads: threads, Memory: memory, Proof: new(search.Proof)}
			o := weakOptimiser(t.Context(), p, opts, 3)
			o.shard = units.Shard{K: k, N: shards}
			// A shard may be all but empty, and to show that would take long.
			o.keeper.Offer(want.Score-2, func() puzzle.Board { return nil })
			descendInRuns(o, 100)
			score = max(score, o.keeper.Score())
			bound = max(bound, o.descent.Bound)
		}
		if score != want.Score || bound != want.Bound {
			t.Fatalf("got %d to %d, want %d to %d", score, bound, want.Score, want.Bound)
		}
	})
}

func TestALongDescentKeepsItsWorkBetweenRuns(t *testing.T) {
	for _, c := range []struct {
		side, optimum int
		torus         bool
	}{{12, 86, false}, {11, 71, true}} {
		p := testkit.Must(prisoners.New(c.side, c.side, c.torus))
		o := weakOptimiser(t.Context(), p, search.Options{Threads: 1, Proof: new(search.Proof)}, 20)
		savedParts := false
		for runs := 0; !o.settled(); runs++ {
			o.opts.Meter = search.NewMeter(500_000)
			if err := o.descendByOpenings(); err != nil || runs == 500 {
				t.Fatalf("%v: %v after %d runs", p, err, runs)
			}
			o.descent = testkit.Must(storedDescent(o.opts.Proof))
			savedParts = savedParts || len(o.descent.Done) > 0
		}
		if o.bound != c.optimum || !savedParts {
			t.Errorf("%v: the optimum is %d, and parts were saved: %t", p, o.bound, savedParts)
		}
	}
}

func TestATorusDropsTheWorkOfOtherPrices(t *testing.T) {
	const optimum = 21
	o := weakOptimiser(t.Context(), testkit.Must(prisoners.New(6, 6, true)), search.Options{}, 3)
	everything := []units.Part{{Span: units.Range(0, 1)}}
	o.descent = &units.Descent{Bound: optimum, Fingerprint: "other", Done: everything}
	if err := o.descendByOpenings(); err != nil || o.bound != optimum {
		t.Errorf("got %d, %v", o.bound, err)
	}
}

func TestAForeignDescentIsRefused(t *testing.T) {
	for _, state := range []string{
		`[]`,
		`{"bound":9,"done":[{"from":[0],"to":[2]}]}`,
		`{"bound":9,"done":[{"from":[],"to":[1]}]}`,
		`{"bound":9,"done":[{"from":[0,5],"to":[1]}]}`,
		`{"bound":9,"done":[{"from":[0,5,-1],"to":[1]}]}`,
	} {
		proof := new(search.Proof)
		proof.Store(json.RawMessage(state))
		if _, err := storedDescent(proof); err == nil {
			t.Errorf("%s is taken", state)
		}
	}
}

// BenchmarkOneShape proves an optimum with windows of one shape alone, to confirm the proof of another shape.
// Some cases take minutes and gigabytes, so choose them by name.
func BenchmarkOneShape(b *testing.B) {
	l := planeLevels[len(planeLevels)-1]
	for side := 24; side <= 32; side++ {
		for _, l.shape = range []window.Shape{{Rows: 3, Cols: 5}, {Rows: 3, Cols: 6}, {Rows: 4, Cols: 5}} {
			b.Run(fmt.Sprintf("%d/%dx%d", side, l.shape.Rows, l.shape.Cols), func(b *testing.B) {
				p := testkit.Must(prisoners.New(side, side, false))
				for b.Loop() {
					o := newOptimiser(b.Context(), p, search.Options{Memory: 12 << 30})
					o.useStrips(l, 0)
					b.ReportMetric(float64(o.strips.Total)/window.Unit, "window-bound")
					if err := o.descendByOpenings(); err != nil || !o.settled() {
						b.Fatalf("%d to %d: %v", o.keeper.Score(), o.bound, err)
					}
					b.ReportMetric(float64(o.bound), "prisoners")
				}
			})
		}
	}
}
