package bench

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/edgewise/edgewise/internal/text"
)

// A view is a table as people read it, on the terminal or the page.
type view struct {
	Title, Verdict string
	Head           []string
	Body           [][]string
	Failures       []string
}

func (t Table) view() view {
	v := view{Title: t.Title, Verdict: t.verdict(), Head: []string{"solver", "solved", "median s [95%]", "PAR-2", "best", "median score [95%]", "M nodes/s", "peak MB"}}
	for _, l := range t.Lines {
		v.Body = append(v.Body, []string{
			l.Solver, fmt.Sprintf("%d/%d", l.Solved, l.Tried), l.Seconds.format(3, l.Tried), figure(l.PAR2, 1, 3), figure(l.BestScore, 1, 8),
			l.Score.format(8, l.Tried), figure(l.Rate.Median, 1e6, 3), figure(finite(float64(l.PeakBytes)), 1<<20, 3),
		})
		failed := slices.DeleteFunc(slices.Clone(l.rows), func(r Row) bool { return r.Status != Failed })
		for _, rows := range groupBy(failed, func(r Row) string { return r.Error }) {
			v.Failures = append(v.Failures, fmt.Sprintf("%s failed in %s: %s", l.Solver, text.Count(len(rows), "run"), rows[0].Error))
		}
	}
	return v
}

// fewestRuns is the least number that gives an interval.
const fewestRuns = 6

func (t Table) verdict() string {
	by := map[string]string{"seconds": "time", "score": "score", "rate": "nodes a second"}[t.Measure]
	switch {
	case t.Winner != "":
		return fmt.Sprintf("%s wins by %s", t.Winner, by)
	case len(t.Lines) == 1:
		return "no rival"
	case slices.ContainsFunc(t.Lines, func(l Line) bool { return l.Tried < fewestRuns }):
		return fmt.Sprintf("no winner: an interval needs %d runs", fewestRuns)
	}
	return fmt.Sprintf("no winner by %s: the intervals do not part %s", by, text.List(t.Leaders))
}

func (e Estimate) format(digits, runs int) string {
	if e.Median == nil || runs < fewestRuns {
		return figure(e.Median, 1, digits)
	}
	return fmt.Sprintf("%s [%s, %s]", figure(e.Median, 1, digits), figure(e.Low, 1, digits), figure(e.High, 1, digits))
}

// figure rounds to some digits, with no exponent.
func figure(x *float64, unit float64, digits int) string {
	if x == nil {
		return "-"
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(*x/unit, 'g', digits, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// machines describes each build and computer that the rows come from.
func (r Report) machines() (lines []string) {
	for _, rows := range groupBy(r.Rows, func(r Row) Machine { return r.Machine }) {
		m := rows[0].Machine
		lines = append(lines, fmt.Sprintf("%s of %s each, %d at a time, on %s (%s, %s); edgewise %s, %s",
			text.Count(len(rows), "run"), text.Count(rows[0].Threads, "thread"), m.Jobs, m.CPU, text.Count(m.Cores, "core"), m.Platform, m.Edgewise, m.Go))
	}
	return lines
}

// WriteText writes the tables for a terminal.
func (r Report) WriteText(w io.Writer) error {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	line := func(cells ...string) {
		for i := range cells {
			cells[i] = text.OneLine(cells[i])
		}
		fmt.Fprintln(out, strings.Join(cells, "\t"))
	}
	for _, t := range r.Tables {
		v := t.view()
		line(v.Title)
		for _, cells := range append([][]string{v.Head}, v.Body...) {
			line(append([]string{""}, cells...)...)
		}
		for _, note := range append(v.Failures, v.Verdict) {
			line("", note)
		}
		line()
	}
	for _, machine := range r.machines() {
		line(machine)
	}
	return out.Flush()
}
