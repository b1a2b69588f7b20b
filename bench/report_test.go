package bench

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/internal/testkit"
)

// runs makes a row for each time under a budget of 10 s. A time of 10 is a timeout.
func runs(strategy edgewise.Strategy, seconds ...float64) (rows []Row) {
	for seed, s := range seconds {
		row := Row{Job: Job{Puzzle: "p", Solver: Solver{Strategy: strategy}, Seed: uint64(seed), Budget: 10}, Status: edgewise.Solved, Seconds: s, Bound: 9, Score: new(9)}
		if s == 10 {
			row.Status, row.Score = edgewise.BestFound, new(len(strategy)%9)
		}
		rows = append(rows, row)
	}
	return rows
}

func TestIntervalTakesTheTabulatedRanks(t *testing.T) {
	for n, rank := range map[int]float64{6: 1, 8: 1, 9: 2, 12: 3, 20: 6, 100: 40, 2000: 956} {
		s := make(sample, n)
		for i := range s {
			s[i] = float64(i + 1)
		}
		if low, high := s.interval(); low != rank || high != float64(n+1)-rank {
			t.Errorf("%d runs: ranks %g to %g, want from %g", n, low, high, rank)
		}
	}
	if e := (sample{1, 2, 3, 4, 5}).estimate(); e.Low != nil || e.High != nil || *e.Median != 3 {
		t.Errorf("five runs gave %s", testkit.Must(json.Marshal(e)))
	}
}

func TestATimeoutIsNeverATime(t *testing.T) {
	lines := Summarise(slices.Concat(runs("sat", 1, 2, 3, 4, 10, 10), runs("ga", 1, 1, 1, 10, 10, 10))).Tables[0].Lines
	if l := lines[0]; l.Solved != 4 || *l.Seconds.Median != 3.5 || *l.Seconds.Low != 1 || l.Seconds.High != nil || *l.PAR2 != 50.0/6 {
		t.Errorf("got %s", testkit.Must(json.Marshal(l)))
	}
	if lines[1].Seconds.Median != nil {
		t.Error("a median was made from a timeout")
	}
}

func TestAWinnerNeedsClearIntervals(t *testing.T) {
	for _, c := range []struct {
		sat, ga         []float64
		winner, measure string
	}{
		{[]float64{1, 1, 1, 1, 1, 2}, []float64{3, 3, 3, 10, 10, 10}, "sat", "seconds"},
		{[]float64{1, 1, 1, 1, 1, 3}, []float64{3, 9, 9, 9, 9, 9}, "", "seconds"},
		{[]float64{1, 1, 1, 1, 1}, []float64{9, 9, 9, 9, 9}, "", "seconds"},
		{[]float64{1, 1, 1, 1, 1, 10}, slices.Repeat([]float64{10}, 6), "", "seconds"},
		{slices.Repeat([]float64{10}, 6), slices.Repeat([]float64{10}, 6), "sat", "score"},
	} {
		if table := Summarise(slices.Concat(runs("sat", c.sat...), runs("ga", c.ga...))).Tables[0]; table.Winner != c.winner || table.Measure != c.measure {
			t.Errorf("%v against %v: %q wins by %s", c.sat, c.ga, table.Winner, table.Measure)
		}
	}
}

func TestAnyReportCanBeWritten(t *testing.T) {
	for _, rows := range [][]Row{nil, runs("sat", 0), runs("ga", 10), {{Status: Failed}}} {
		var out bytes.Buffer
		r := Summarise(rows)
		for _, err := range []error{r.WriteText(&out), r.WriteCSV(&out), r.WriteHTML(&out), r.WriteBenchstat(&out), json.NewEncoder(&out).Encode(r)} {
			if err != nil || strings.Contains(out.String(), "NaN") {
				t.Errorf("%+v: %v", rows, err)
			}
		}
	}
}

// version1Row is a row as format version 1 stores it.
const version1Row = `{"version":1,"kind":"bench-row","puzzle":"edge:4x4","puzzle_seed":1,"family":"edge","cells":16,"solver":{"strategy":"sat"},` +
	`"seed":1,"budget":0.3,"threads":1,"status":"solved","score":24,"bound":24,"seconds":0.003,"cpu_seconds":0.015,"peak_bytes":15577088,` +
	`"nodes":0,"trace":[{"seconds":0.003,"score":24}],"machine":{"edgewise":"v0.1.0","go":"go1.26.8","platform":"linux/amd64","cpu":"AMD EPYC","cores":2,"jobs":1}}` + "\n"

func TestJournalDropsOnlyALineThatWasCutShort(t *testing.T) {
	for cut := range len(version1Row) - 1 {
		rows, whole, err := parseJournal([]byte(version1Row + version1Row[:cut]))
		if err != nil || len(rows) != 1 || whole != len(version1Row) {
			t.Fatalf("cut at %d: %d rows in %d bytes, %v", cut, len(rows), whole, err)
		}
	}
	for _, foreign := range []string{"0 0 1 1", version1Row[:50] + "\n" + version1Row, `{"version":1,"kind":"edge"}`, strings.Replace(version1Row, ":1,", ":2,", 1)} {
		if _, _, err := parseJournal([]byte(foreign)); err == nil || !strings.HasPrefix(err.Error(), "1: ") {
			t.Errorf("%q gave %v", foreign, err)
		}
	}
}

func TestAVersion1RowAnswersItsJob(t *testing.T) {
	rows, _, err := parseJournal([]byte(version1Row))
	jobs := testkit.Must(Plan{Entries: testkit.Must(Suite("quick"))[:1], Seeds: []uint64{1}, PuzzleSeeds: []uint64{1}, Threads: 1}.Jobs())
	if row := rows[jobs[1].ID()]; err != nil || !row.solved() || *row.Score != 24 {
		t.Errorf("got %+v, %v", row, err)
	}
}

func TestEverySuiteMakesJobs(t *testing.T) {
	for _, name := range Suites() {
		if jobs, err := (Plan{Entries: testkit.Must(Suite(name)), Seeds: []uint64{1}, PuzzleSeeds: []uint64{1}}).Jobs(); err != nil || len(jobs) == 0 {
			t.Errorf("%s: %d jobs, %v", name, len(jobs), err)
		}
	}
}

func FuzzJournal(f *testing.F) {
	f.Add([]byte(version1Row + version1Row[:40]))
	f.Fuzz(func(t *testing.T, data []byte) {
		rows, whole, err := parseJournal(data)
		if again, _, errAgain := parseJournal(data[:whole]); err == nil && (errAgain != nil || len(again) != len(rows)) {
			t.Fatalf("cutting the file to %d bytes changes it", whole)
		}
	})
}
