package edgewise_test

import (
	"context"
	"encoding/csv"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/ga"
	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/internal/testkit"
)

func TestPrisonersAgreeWithBruteForce(t *testing.T) {
	passed := map[string]bool{}
	rapid.Check(t, func(t *rapid.T) {
		p, ctx := testkit.SmallPrisoners(t, 18), context.Background()
		if passed[p.String()] {
			return
		}
		truth := testkit.BruteForcePrisoners(p)
		rows, cols := p.Size()
		// Starting from no prisoners keeps the constructions from doing the engines' work.
		guards := &prisoners.Board{Rows: rows, Cols: cols, Lines: slices.Repeat([]string{strings.Repeat(".", cols)}, rows)}
		for _, opts := range []edgewise.Options{
			{From: guards}, {Strategy: edgewise.SAT}, {Strategy: edgewise.Backtrack},
			{Strategy: edgewise.GA, Nodes: 1_000_000}, {Strategy: edgewise.GA, GA: ga.Classic, Nodes: 200_000},
		} {
			opts.Threads = 1
			r, err := edgewise.Solve(ctx, p, opts)
			if err != nil || r.Score != truth.Optimum || r.Bound < r.Score || r.Status != edgewise.Optimal && opts.Strategy != edgewise.GA {
				t.Fatalf("%+v: %s with %d of at most %d, %v; want %d", opts, r.Status, r.Score, r.Bound, err, truth.Optimum)
			}
		}
		for _, strategy := range []edgewise.Strategy{edgewise.SAT, edgewise.Backtrack} {
			var boards []string
			r, err := edgewise.Count(ctx, p, edgewise.Options{Strategy: strategy, Visit: func(r edgewise.Result) error {
				boards = append(boards, r.Board.(*prisoners.Board).String())
				return nil
			}})
			slices.Sort(boards)
			if err != nil || !slices.Equal(boards, truth.Boards) || fmt.Sprint(r.Count, r.UpToSymmetry) != fmt.Sprint(len(boards), truth.UpToSymmetry) {
				t.Fatalf("%s: %d listed, %s counted, %s classes, %v; want %d and %d", strategy, len(boards), r.Count, r.UpToSymmetry, err, len(truth.Boards), truth.UpToSymmetry)
			}
		}
		passed[p.String()] = true
	})
}

func TestPrisonersCounts(t *testing.T) {
	for i, want := range []int64{2, 16, 2, 8, 3700, 8, 2, 3680, 12, 16} {
		n := i + 3
		for _, strategy := range []edgewise.Strategy{edgewise.Backtrack, edgewise.SAT} {
			if strategy == edgewise.SAT && n > 6 {
				continue
			}
			r := testkit.Must(edgewise.Count(t.Context(), named(fmt.Sprint("prisoners:", n)), edgewise.Options{Strategy: strategy}))
			if r.Status != edgewise.Counted || r.Count.Int64() != want {
				t.Errorf("n = %d by %s: %s %s, want %d", n, strategy, r.Status, r.Count, want)
			}
		}
	}
}

func TestPrisonersEnginesAgreeBeyondBruteForce(t *testing.T) {
	for _, name := range []string{"prisoners:5x7", "prisoners:9x4", "prisoners:2x13", "prisoners:5:torus", "prisoners:4x6:torus"} {
		count := func(s edgewise.Strategy) string {
			r := testkit.Must(edgewise.Count(t.Context(), named(name), edgewise.Options{Strategy: s}))
			return fmt.Sprint(r.Status, r.Score, r.Count, r.UpToSymmetry)
		}
		if bySAT, byBacktrack := count(edgewise.SAT), count(edgewise.Backtrack); bySAT != byBacktrack {
			t.Errorf("%s: SAT gives %s, and the backtracker %s", name, bySAT, byBacktrack)
		}
	}
}

func TestPublishedPrisonersValues(t *testing.T) {
	reader := csv.NewReader(testkit.Must(os.Open(testkit.Corpus(t, "prisoners/values.tsv"))))
	reader.Comma = '\t'
	for _, row := range testkit.Must(reader.ReadAll())[1:] {
		number := func(field int) int { return testkit.Must(strconv.Atoi(row[field])) }
		p := testkit.Must(prisoners.New(number(0), number(1), row[2] == "torus"))
		witness := testkit.Must(instances.LoadBoards(testkit.Corpus(t, "prisoners/"+row[8]), nil, ""))[0].Board
		if report := p.Check(witness); !report.Valid || report.Score != number(3) || report.Bound < number(3) {
			t.Errorf("%s: %+v", row[8], report)
		}
		if cells := number(0) * number(1); cells > 18*18 || p.Torus() && cells > 7*7 {
			continue
		}
		if r := testkit.Must(edgewise.Solve(t.Context(), p, edgewise.Options{})); r.Status != edgewise.Optimal || r.Score != number(3) {
			t.Errorf("%s: %s %d, want %s", p, r.Status, r.Score, row[3])
		}
	}
}

func TestLargePrisonersBoardsGetABoardAndABound(t *testing.T) {
	r := testkit.Must(edgewise.Solve(t.Context(), named("prisoners:100"), edgewise.Options{Threads: 1, Seed: 1, Nodes: 400_000_000}))
	if r.Status != edgewise.BestFound || r.Strategy != edgewise.GA || r.Score < 6005 || r.Bound > 6150 || r.Bound < r.Score {
		t.Errorf("%s by %s: %d of at most %d", r.Status, r.Strategy, r.Score, r.Bound)
	}
}

func TestAStoppedPrisonersSearchClaimsNothing(t *testing.T) {
	for _, name := range []string{"prisoners:16", "prisoners:7:torus"} {
		p, opts := named(name), edgewise.Options{Strategy: edgewise.Backtrack, Nodes: 50}
		if r := testkit.Must(edgewise.Solve(t.Context(), p, opts)); r.Status != edgewise.BestFound || r.Bound <= r.Score {
			t.Errorf("%s: %s, %d of at most %d", name, r.Status, r.Score, r.Bound)
		}
		if r := testkit.Must(edgewise.Count(t.Context(), p, opts)); r.Status != edgewise.Unknown || r.UpToSymmetry != nil {
			t.Errorf("%s: %s, %s boards", name, r.Status, r.Count)
		}
	}
}

func TestClassicGAOnSmallYards(t *testing.T) {
	for n, want := range map[int]int{5: 15, 6: 21} {
		reached := 0
		for seed := range uint64(5) {
			opts := edgewise.Options{Strategy: edgewise.GA, GA: ga.Classic, Seed: seed, Threads: 1, Nodes: 400_000}
			if testkit.Must(edgewise.Solve(t.Context(), named(fmt.Sprint("prisoners:", n)), opts)).Score >= want {
				reached++
			}
		}
		if reached < 4 {
			t.Errorf("n = %d: %d of 5 seeds reach %d", n, reached, want)
		}
	}
}
