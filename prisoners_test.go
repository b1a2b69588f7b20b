package edgewise_test

import (
	"encoding/csv"
	"fmt"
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

func allGuards(p *prisoners.Puzzle) *prisoners.Board {
	rows, cols := p.Size()
	return &prisoners.Board{Rows: rows, Cols: cols, Lines: slices.Repeat([]string{strings.Repeat(".", cols)}, rows)}
}

func checkPrisonersOptimum(t *rapid.T, p *prisoners.Puzzle, want int) {
	for _, opts := range []edgewise.Options{
		{From: allGuards(p)}, // that keeps the constructions from doing the engines' work
		{Strategy: edgewise.SAT},
		{Strategy: edgewise.Backtrack},
		{Strategy: edgewise.GA, Nodes: 1_000_000},
		{Strategy: edgewise.GA, GA: ga.Classic, Nodes: 200_000},
	} {
		opts.Threads = 1
		r := solve(p, opts)
		if r.Score != want || (r.Status != edgewise.Optimal && opts.Strategy != edgewise.GA) {
			t.Fatalf("%+v: %s with %d of at most %d; want %d", opts, r.Status, r.Score, r.Bound, want)
		}
	}
}

func TestPrisonersAgreeWithBruteForce(t *testing.T) {
	testkit.Slow(t)
	passed := map[string]bool{}
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.SmallPrisoners(t, 18)
		if passed[p.String()] {
			return
		}
		truth := testkit.BruteForcePrisoners(p)
		checkPrisonersOptimum(t, p, truth.Optimum)
		checkPrisonersCount(t, p, truth)
		passed[p.String()] = true
	})
}

func checkPrisonersCount(t *rapid.T, p *prisoners.Puzzle, truth testkit.PrisonersTruth) {
	for _, strategy := range exactStrategies {
		r, boards := list(p, edgewise.Options{Strategy: strategy}, (*prisoners.Board).String)
		slices.Sort(boards)
		got := fmt.Sprint(r.Count, r.UpToSymmetry)
		want := fmt.Sprint(len(truth.Boards), truth.UpToSymmetry)
		if !slices.Equal(boards, truth.Boards) || got != want {
			t.Fatalf("%s lists %d, and its boards and classes are %s; want %s", strategy, len(boards), got, want)
		}
	}
}

func TestFixedCellsAgreeWithBruteForce(t *testing.T) {
	testkit.Slow(t)
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.WithFixedCells(t, testkit.SmallPrisoners(t, 13))
		truth := testkit.BruteForcePrisoners(p)
		for _, opts := range []edgewise.Options{
			{},
			{Strategy: edgewise.SAT},
			{Strategy: edgewise.Backtrack},
			{Strategy: edgewise.GA, Nodes: 100_000},
			{Strategy: edgewise.GA, GA: ga.Classic, Nodes: 1000},
		} {
			opts.Threads = 1
			r := solve(p, opts)
			isRight := r.Status == edgewise.Optimal && r.Score == truth.Optimum
			switch {
			case len(truth.Boards) == 0:
				isRight = r.Status == edgewise.Unsolvable
			case opts.Strategy == edgewise.GA:
				isRight = p.Check(r.Board).Valid && r.Score <= truth.Optimum && r.Bound >= truth.Optimum
			}
			if !isRight {
				t.Fatalf("%+v: %s with %d of at most %d; want %d", opts, r.Status, r.Score, r.Bound, truth.Optimum)
			}
		}
		if len(truth.Boards) > 0 {
			checkPrisonersCount(t, p, truth)
		}
	})
}

func TestFixedCellsAgreeWithSATBeyondBruteForce(t *testing.T) {
	testkit.Slow(t)
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.SampledFrom([]string{"5x7", "7x6", "5:torus", "4x6:torus"}).Draw(t, "size")
		p := testkit.WithFixedCells(t, named("prisoners:"+size).(*prisoners.Puzzle))
		countBy := func(s edgewise.Strategy) string {
			r := count(p, edgewise.Options{Strategy: s, Threads: 1})
			return fmt.Sprint(r.Status, r.Score, r.Count, r.UpToSymmetry)
		}
		if bySAT, byBacktrack := countBy(edgewise.SAT), countBy(edgewise.Backtrack); bySAT != byBacktrack {
			t.Fatalf("SAT gives %s, and the backtracker %s", bySAT, byBacktrack)
		}
	})
}

func TestPrisonersCounts(t *testing.T) {
	const largestForSAT = 6
	for n, want := range map[int]int64{3: 2, 4: 16, 5: 2, 6: 8, 7: 3700, 8: 8, 9: 2, 10: 3680, 11: 12, 12: 16} {
		for _, strategy := range exactStrategies {
			if strategy == edgewise.SAT && n > largestForSAT {
				continue
			}
			r := count(named(fmt.Sprint("prisoners:", n)), edgewise.Options{Strategy: strategy})
			if r.Status != edgewise.Counted || r.Count.Int64() != want {
				t.Errorf("n = %d by %s: %s %s, want %d", n, strategy, r.Status, r.Count, want)
			}
		}
	}
}

func TestPrisonersEnginesAgreeBeyondBruteForce(t *testing.T) {
	for _, size := range []string{"5x7", "9x4", "2x13", "5:torus", "4x6:torus"} {
		countBy := func(s edgewise.Strategy) string {
			r := count(named("prisoners:"+size), edgewise.Options{Strategy: s})
			return fmt.Sprint(r.Status, r.Score, r.Count, r.UpToSymmetry)
		}
		if bySAT, byBacktrack := countBy(edgewise.SAT), countBy(edgewise.Backtrack); bySAT != byBacktrack {
			t.Errorf("%s: SAT gives %s, and the backtracker %s", size, bySAT, byBacktrack)
		}
	}
}

func TestPublishedPrisonersValues(t *testing.T) {
	testkit.Slow(t)
	reader := csv.NewReader(strings.NewReader(corpusText(t, "prisoners/values.tsv")))
	reader.Comma = '\t'
	for _, row := range testkit.Must(reader.ReadAll())[1:] {
		number := func(field int) int { return testkit.Must(strconv.Atoi(row[field])) }
		p := testkit.Must(prisoners.New(number(0), number(1), row[2] == "torus"))
		want := number(3)
		witness := testkit.Must(instances.LoadBoards(t.Context(), testkit.Corpus(t, "prisoners/"+row[8]), nil, ""))[0].Board
		if report := p.Check(witness); !report.Valid || report.Score != want || report.Bound < want {
			t.Errorf("%s: %+v", row[8], report)
		}
		if cells := number(0) * number(1); cells > 18*18 || (p.Torus() && cells > 12*12) {
			continue
		}
		if r := solve(p, edgewise.Options{}); r.Status != edgewise.Optimal || r.Score != want {
			t.Errorf("%s: %s %d, want %d", p, r.Status, r.Score, want)
		}
	}
}

func TestLargePrisonersBoardsGetABoardAndABound(t *testing.T) {
	testkit.Slow(t)
	r := solve(named("prisoners:100"), edgewise.Options{Threads: 1, Seed: 1, Nodes: 400_000_000})
	if r.Status != edgewise.BestFound || r.Strategy != edgewise.GA || r.Score < 6005 || r.Bound > 6150 {
		t.Errorf("%s by %s: %d of at most %d", r.Status, r.Strategy, r.Score, r.Bound)
	}
}

func TestAStoppedPrisonersSearchClaimsNothing(t *testing.T) {
	opts := edgewise.Options{Strategy: edgewise.Backtrack, Nodes: 50}
	for _, name := range []string{"prisoners:16", "prisoners:7:torus"} {
		if r := solve(named(name), opts); r.Status != edgewise.BestFound || r.Bound <= r.Score {
			t.Errorf("%s: %s, %d of at most %d", name, r.Status, r.Score, r.Bound)
		}
		if r := count(named(name), opts); r.Status != edgewise.Unknown || r.UpToSymmetry != nil {
			t.Errorf("%s: %s, %s boards", name, r.Status, r.Count)
		}
	}
}

func TestClassicGAOnSmallPrisonersBoards(t *testing.T) {
	testkit.Slow(t)
	for n, want := range map[int]int{5: 15, 6: 21} {
		reached := 0
		for seed := range uint64(5) {
			opts := edgewise.Options{Strategy: edgewise.GA, GA: ga.Classic, Seed: seed, Threads: 1, Nodes: 400_000}
			if solve(named(fmt.Sprint("prisoners:", n)), opts).Score >= want {
				reached++
			}
		}
		if reached < 4 {
			t.Errorf("n = %d: %d of 5 seeds reach %d", n, reached, want)
		}
	}
}
