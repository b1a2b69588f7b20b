package bench

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/puzzle"
)

// A Report is a benchmark's rows and their statistics. It marshals to the JSON of docs/bench.md.
type Report struct {
	Version int     `json:"version"`
	Kind    string  `json:"kind"`
	Tables  []Table `json:"tables"`
	Rows    []Row   `json:"rows"`
}

// A Table compares the solvers on one puzzle under one budget, over all seeds and puzzle seeds.
type Table struct {
	Title  string      `json:"title"`
	Family puzzle.Kind `json:"family"`
	Cells  int         `json:"cells"`
	Lines  []Line      `json:"lines"`
	// Measure is "seconds" if any solver's median run settles the puzzle, and otherwise "score" or, for a count, "rate".
	Measure string `json:"measure"`
	// Leaders are the solvers that no other is shown to beat. Winner is the only one, if it had rivals.
	Leaders []string `json:"leaders"`
	Winner  string   `json:"winner,omitempty"`
}

// A Line sums up one solver's runs.
type Line struct {
	Solver string `json:"solver"`
	Tried  int    `json:"tried"`
	Solved int    `json:"solved"`
	Failed int    `json:"failed"`
	// Seconds is the time to settle the puzzle. PAR2 is its mean with twice the budget for each run that did not.
	Seconds   Estimate `json:"seconds"`
	PAR2      *float64 `json:"par2"`
	BestScore *float64 `json:"best_score"`
	Score     Estimate `json:"score"`
	// Rate is nodes a second.
	Rate      Estimate `json:"rate"`
	PeakBytes int64    `json:"peak_bytes"`

	rows []Row
}

// Summarise makes a table for each puzzle, in the order of the rows.
func Summarise(rows []Row) Report {
	report := Report{Version: formatVersion, Kind: "bench", Tables: []Table{}, Rows: append([]Row{}, rows...)}
	refute(report.Rows)
	for _, rows := range groupBy(report.Rows, Row.title) {
		report.Tables = append(report.Tables, newTable(rows))
	}
	return report
}

// groupBy keeps the order in which keys first appear.
func groupBy[T any, K comparable](items []T, key func(T) K) (groups [][]T) {
	at := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, seen := at[k]; !seen {
			at[k], groups = len(groups), append(groups, nil)
		}
		groups[at[k]] = append(groups[at[k]], item)
	}
	return groups
}

func solverOf(r Row) string { return r.Solver.String() }

// instance names the puzzle with its pins.
func (r Row) instance() string {
	name := instances.Name(r.Puzzle)
	if name != r.Puzzle {
		name += " " + digest([]byte(r.Puzzle))[:6]
	}
	if r.Pins > 0 {
		name += fmt.Sprintf(" with %d pins", r.Pins)
	}
	if r.Hints != "" {
		name += " with " + r.Hints
	}
	return name
}

func (r Row) title() string {
	parts := []string{r.instance()}
	if r.Count {
		parts = append(parts, "counted")
	}
	if r.Budget > 0 {
		parts = append(parts, r.budget().String())
	}
	if r.Nodes > 0 {
		parts = append(parts, fmt.Sprintf("%d nodes", r.Nodes))
	}
	return strings.Join(parts, ", ")
}

// refute fails a peer that denies a board which passed the checker in another run.
func refute(rows []Row) {
	type instance struct {
		name string
		seed uint64
	}
	best, solved := map[instance]int{}, map[instance]bool{}
	for _, r := range rows {
		if key := (instance{r.instance(), r.PuzzleSeed}); r.Score != nil {
			best[key], solved[key] = max(best[key], *r.Score), solved[key] || r.Status == edgewise.Solved || r.Status == edgewise.Optimal
		}
	}
	for i, r := range rows {
		key := instance{r.instance(), r.PuzzleSeed}
		if r.Solver.Peer != "" && (r.Status == edgewise.Unsolvable && solved[key] || r.Status == edgewise.Optimal && r.Bound < best[key]) {
			rows[i].Status, rows[i].Error = Failed, "it says that there is no such board, but another run found one"
		}
	}
}

func newTable(rows []Row) Table {
	t := Table{Title: rows[0].title(), Family: rows[0].Family, Cells: rows[0].Cells, Measure: "score"}
	// Where boards score above their bound, as moves do, less is better.
	worse := -1.0
	if slices.ContainsFunc(rows, func(r Row) bool { return r.Score != nil && *r.Score > r.Bound }) {
		worse = 1
	}
	value := func(has bool, x, missing float64) float64 {
		if has {
			return x
		}
		return missing * math.Inf(1)
	}
	seconds := func(r Row) float64 { return value(r.solved(), r.Seconds, 1) }
	rate := func(r Row) float64 {
		return value(r.Status != Failed && r.NodesUsed > 0, float64(r.NodesUsed)/r.Seconds, -1)
	}
	score := func(r Row) float64 {
		if r.Score == nil {
			return math.Inf(int(worse))
		}
		return float64(*r.Score)
	}
	cost := func(r Row) float64 { return worse * score(r) }
	if rows[0].Count {
		t.Measure, cost = "rate", func(r Row) float64 { return -rate(r) }
	}
	for _, rows := range groupBy(rows, solverOf) {
		l := Line{
			Solver: solverOf(rows[0]), Tried: len(rows), rows: rows,
			Seconds: newSample(rows, seconds).estimate(), Score: newSample(rows, score).estimate(), Rate: newSample(rows, rate).estimate(),
			BestScore: finite(worse * newSample(rows, func(r Row) float64 { return worse * score(r) })[0]),
		}
		penalised := 0.0
		for _, r := range rows {
			if l.PeakBytes = max(l.PeakBytes, r.PeakBytes); r.Status == Failed {
				l.Failed++
			}
			if r.solved() {
				l.Solved++
			}
			penalised += min(seconds(r), value(r.Budget > 0, 2*r.Budget, 1))
		}
		if l.PAR2 = finite(penalised / float64(len(rows))); l.Seconds.Median != nil {
			t.Measure, cost = "seconds", seconds
		}
		t.Lines = append(t.Lines, l)
	}
	var samples []sample
	for _, l := range t.Lines {
		samples = append(samples, newSample(l.rows, cost))
	}
	for _, i := range leaders(samples) {
		t.Leaders = append(t.Leaders, t.Lines[i].Solver)
	}
	if len(t.Leaders) == 1 && len(t.Lines) > 1 {
		t.Winner = t.Leaders[0]
	}
	return t
}
