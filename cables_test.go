package edgewise_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/ga"
	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/cables"
	"github.com/edgewise/edgewise/internal/testkit"
)

var exactStrategies = []edgewise.Strategy{edgewise.Backtrack, edgewise.SAT}

func TestCableEnginesAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.SmallCables(t)
		want := testkit.BruteForceCables(p)
		for _, strategy := range exactStrategies {
			var got []string
			opts := edgewise.Options{Strategy: strategy}
			counted, solved := testkit.Must(edgewise.Count(t.Context(), p, opts)), testkit.Must(edgewise.Solve(t.Context(), p, opts))
			opts.Visit = func(r edgewise.Result) error {
				got = append(got, fmt.Sprintf("%x", r.Board.(*cables.Board).Cells))
				return nil
			}
			testkit.Must(edgewise.Count(t.Context(), p, opts))
			if slices.Sort(got); !slices.Equal(got, want) || counted.Count.Int64() != int64(len(want)) || (solved.Status == edgewise.Solved) != (len(want) > 0) {
				t.Fatalf("%s on %+v: %s, counts %s and lists %d; want %d", strategy, p.Board(), solved.Status, counted.Count, len(got), len(want))
			}
		}
		for _, variant := range []ga.Variant{ga.Memetic, ga.Classic} {
			r := testkit.Must(edgewise.Solve(t.Context(), p, edgewise.Options{Strategy: edgewise.GA, GA: variant, Nodes: 3000}))
			if (r.Status == edgewise.Solved) != slices.Contains(want, fmt.Sprintf("%x", r.Board.(*cables.Board).Cells)) {
				t.Fatalf("%s calls %+v %s", variant, r.Board, r.Status)
			}
		}
	})
}

func TestCableCountsByPartsAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(2, 24)
		p, _, _ := cables.Generate(cables.Recipe{
			Rows: side.Draw(t, "rows"), Cols: side.Draw(t, "cols"), Wrap: rapid.Bool().Draw(t, "wrap"), Unique: rapid.IntRange(0, 3).Draw(t, "unique") == 0, Seed: rapid.Uint64().Draw(t, "seed"),
		})
		listed := int64(0)
		testkit.Must(edgewise.Count(t.Context(), p, edgewise.Options{Visit: func(edgewise.Result) error { listed++; return nil }}))
		for _, strategy := range exactStrategies {
			if r := testkit.Must(edgewise.Count(t.Context(), p, edgewise.Options{Strategy: strategy})); r.Count.Int64() != listed || listed == 0 {
				t.Fatalf("%s counts %s, and %d were listed", strategy, r.Count, listed)
			}
		}
	})
}

func TestAUniqueCablePuzzleHasOneSolution(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(1, 40)
		p, _, _ := cables.Generate(cables.Recipe{Rows: side.Draw(t, "rows"), Cols: side.Draw(t, "cols"), Wrap: rapid.Bool().Draw(t, "wrap"), Unique: true, Seed: rapid.Uint64().Draw(t, "seed")})
		if r := testkit.Must(edgewise.Count(t.Context(), p, edgewise.Options{})); r.Count.String() != "1" {
			t.Fatalf("%s solutions", r.Count)
		}
	})
}

func TestSmallGameIDs(t *testing.T) {
	for id, want := range map[string]string{"3x3:1313f3131": "2", "2x2:1111": "0", "3x1:511": "0", "3x1w:511": "1", "2:0000": "1"} {
		for _, strategy := range exactStrategies {
			if r := testkit.Must(edgewise.Count(t.Context(), named(id), edgewise.Options{Strategy: strategy})); r.Count.String() != want {
				t.Errorf("%s by %s: %s, want %s", id, strategy, r.Count, want)
			}
		}
	}
}

func TestPublishedCablePuzzles(t *testing.T) {
	manifest := string(testkit.Must(os.ReadFile(testkit.Corpus(t, "cables/manifest.tsv"))))
	for _, row := range regexp.MustCompile(`(?m)^(\S+)\t(\w+)\t(\w+)\tsolutions=(\d+)`).FindAllStringSubmatch(manifest, -1) {
		path := testkit.Corpus(t, "cables/"+row[1])
		p := testkit.Must(instances.Load(path, instances.Options{Assume: instances.Assume{Wrap: row[2] == "task" && strings.HasSuffix(row[3], "w")}}))
		for _, strategy := range exactStrategies {
			opts := edgewise.Options{Strategy: strategy}
			if r := testkit.Must(edgewise.Count(t.Context(), p, opts)); r.Count.String() != row[4] || string(p.(*cables.Puzzle).Dialect()) != row[2] {
				t.Errorf("%s by %s: %s, want %s", row[1], strategy, r.Count, row[4])
			}
			if row[2] == "ist" {
				got, _, _ := testkit.Must(edgewise.Solve(t.Context(), p, opts)).Board.(*cables.Board).Write("ist")
				if got != string(testkit.Must(os.ReadFile(strings.TrimSuffix(path, "txt")+"out"))) {
					t.Errorf("%s by %s differs from its published answer", row[1], strategy)
				}
			}
		}
	}
}

func TestTheGATellsALightFromItsDecoys(t *testing.T) {
	for name, want := range map[string]string{"light": "solved 48", "decoys": "solved 48", "article": "best-found 44"} {
		p := testkit.Must(instances.Load(testkit.Corpus(t, "cables/hilt/"+name+".txt"), instances.Options{}))
		for seed := range uint64(20) {
			r := testkit.Must(edgewise.Solve(t.Context(), p, edgewise.Options{Strategy: edgewise.GA, Seed: seed, Threads: 1, Nodes: 2_000_000}))
			if got := fmt.Sprint(r.Status, " ", r.Score); got != want {
				t.Errorf("%s, seed %d: %s, want %s", name, seed, got, want)
			}
		}
	}
}
