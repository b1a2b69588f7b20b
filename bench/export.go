package bench

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/edgewise/edgewise/internal/text"
)

type column struct{ name, value string }

// word keeps a spreadsheet from taking text for a formula.
func word[T ~string](name string, s T) column {
	if trimmed := strings.TrimSpace(string(s)); trimmed != "" && strings.ContainsAny(trimmed[:1], "=+-@") {
		s = "'" + s
	}
	return column{name, text.OneLine(string(s))}
}

func number[T int | int64 | uint64 | float64 | bool](name string, x T) column {
	return column{name, fmt.Sprint(x)}
}

func (r Row) columns() []column {
	score := column{name: "score"}
	if r.Score != nil {
		score.value = strconv.Itoa(*r.Score)
	}
	s, m := r.Solver, r.Machine
	return []column{
		word("puzzle", r.Puzzle), number("puzzle_seed", r.PuzzleSeed), word("solver", s.String()), number("seed", r.Seed),
		word("status", r.Status), number("solved", r.solved()), score, number("bound", r.Bound), word("solutions", r.Solutions),
		number("seconds", r.Seconds), number("cpu_seconds", r.CPUSeconds), number("peak_bytes", r.PeakBytes), number("nodes", r.NodesUsed),
		word("kernel", r.KernelUsed), word("error", r.Error), word("family", r.Family), number("cells", r.Cells), number("pins", r.Pins),
		word("hints", r.Hints), word("format", r.Format), word("edge_order", r.EdgeOrder), number("count", r.Count),
		word("rim", r.Rim), word("turning", r.Turning), number("signed", r.Signed), word("size", r.Size), word("grey", r.Grey), word("hint_format", r.HintFormat),
		number("wrap", r.Wrap), number("unique", r.Unique), number("barriers", r.Barriers),
		word("scramble", r.Scramble), word("moves", r.Moves), word("only", r.Only), word("metric", r.Metric),
		word("strategy", s.Strategy), word("ga", s.GA), word("fitness", s.Fitness), word("command", shellquote.Join(s.Command...)),
		number("budget", r.Budget), number("node_budget", r.Nodes), number("threads", r.Threads), word("edgewise", m.Edgewise),
		word("go", m.Go), word("platform", m.Platform), word("cpu", m.CPU), number("cores", m.Cores), number("jobs", m.Jobs),
		number("version", formatVersion),
	}
}

// WriteCSV writes a header and a record for each row.
func (r Report) WriteCSV(w io.Writer) error {
	records := make([][]string, 1+len(r.Rows))
	for _, c := range (Row{}).columns() {
		records[0] = append(records[0], c.name)
	}
	for i, row := range r.Rows {
		for _, c := range row.columns() {
			records[i+1] = append(records[i+1], c.value)
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}

var notInName = regexp.MustCompile(`[\s\pZ\pC/=]+|-(\d+)$`)

// WriteBenchstat writes the rows in Go's benchmark format. A run that did not settle its puzzle
// has no time, so solvers are to be compared by "solved" and "par2-sec" as well.
func (r Report) WriteBenchstat(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, "Unit solved better=higher\nUnit nodes/s better=higher\n")
	// A closing hyphen and number would be read as a count of processors.
	name := func(s string) string { return notInName.ReplaceAllString(s, "_$1") }
	for _, rows := range groupBy(r.Rows, func(r Row) Machine { return r.Machine }) {
		goos, goarch, _ := strings.Cut(text.OneLine(rows[0].Machine.Platform), "/")
		fmt.Fprintf(out, "goos: %s\ngoarch: %s\ncpu: %s\n", goos, goarch, text.OneLine(rows[0].Machine.CPU))
		for _, row := range rows {
			task := map[bool]string{false: "Solve", true: "Count"}[row.Count]
			fmt.Fprintf(out, "Benchmark%s/puzzle=%s/solver=%s 1", task, name(row.instance()), name(solverOf(row)))
			switch {
			case row.solved():
				fmt.Fprintf(out, " %.0f ns/op %g par2-sec 1 solved", row.Seconds*1e9, row.Seconds)
			case row.Budget > 0:
				fmt.Fprintf(out, " %g par2-sec", 2*row.Budget)
				fallthrough
			default:
				fmt.Fprint(out, " 0 solved")
			}
			if row.Score != nil {
				fmt.Fprintf(out, " %d score", *row.Score)
			}
			if row.NodesUsed > 0 {
				fmt.Fprintf(out, " %.0f nodes/s", float64(row.NodesUsed)/row.Seconds)
			}
			fmt.Fprintln(out)
		}
	}
	return out.Flush()
}
