package bench

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/edgewise/edgewise/bench/internal/chart"
	"github.com/edgewise/edgewise/instances/puzzle"
)

// A Plot is one figure of a report.
type Plot struct {
	// Name is unique in the report, and safe as a file's name.
	Name, Caption string
	SVG           []byte
}

// Plots draws the cactus plot, time against board size for each family, and score against time
// for each puzzle that some solver leaves unsettled. A plot with nothing to show is left out.
func (r Report) Plots() (plots []Plot, err error) {
	// A solver looks the same in every plot.
	style := map[string]int{}
	for i, rows := range groupBy(r.Rows, solverOf) {
		style[solverOf(rows[0])] = i
	}
	add := func(name, caption string, c chart.Chart) {
		c.Series = slices.DeleteFunc(c.Series, func(s chart.Series) bool { return len(s.Points) == 0 })
		if err != nil || len(c.Series) == 0 {
			return
		}
		for i, s := range c.Series {
			c.Series[i].Style = style[s.Name]
		}
		slices.SortFunc(c.Series, func(a, b chart.Series) int { return a.Style - b.Style })
		p := Plot{Name: name, Caption: caption}
		p.SVG, err = c.SVG()
		plots = append(plots, p)
	}
	add("cactus", "Each solver's runs that settled their puzzle, the fastest first. Lower and further right is better.", r.cactus())
	for _, tables := range groupBy(r.Tables, func(t Table) puzzle.Kind { return t.Family }) {
		add(fmt.Sprintf("size-%s", tables[0].Family), fmt.Sprintf("Median time to settle %s puzzles, where more than half of the runs did.", tables[0].Family), timeBySize(tables))
	}
	for i, t := range r.Tables {
		if !t.Lines[0].rows[0].Count && slices.ContainsFunc(t.Lines, func(l Line) bool { return l.Solved < l.Tried }) {
			add(fmt.Sprintf("score-%d", i+1), "Median score so far on "+t.Title+".", t.scoreByTime())
		}
	}
	return plots, err
}

func (r Report) cactus() chart.Chart {
	c := chart.Chart{Title: "Runs solved", X: chart.Axis{Label: "runs solved", Whole: true}, Y: chart.Axis{Label: "seconds", Log: true}}
	for _, rows := range groupBy(r.Rows, solverOf) {
		s := chart.Series{Name: solverOf(rows[0])}
		solved := slices.DeleteFunc(rows, func(r Row) bool { return !r.solved() })
		for i, seconds := range newSample(solved, func(r Row) float64 { return r.Seconds }) {
			s.Points = append(s.Points, chart.Point{X: float64(i + 1), Y: seconds})
		}
		c.Series = append(c.Series, s)
	}
	return c
}

func timeBySize(tables []Table) chart.Chart {
	c := chart.Chart{Title: fmt.Sprintf("Time by size: %s", tables[0].Family), X: chart.Axis{Label: "cells", Log: true}, Y: chart.Axis{Label: "seconds", Log: true}}
	points := map[string][]chart.Point{}
	for _, t := range slices.SortedStableFunc(slices.Values(tables), func(a, b Table) int { return cmp.Compare(a.Cells, b.Cells) }) {
		for _, l := range t.Lines {
			if l.Seconds.Median != nil {
				points[l.Solver] = append(points[l.Solver], chart.Point{X: float64(t.Cells), Y: *l.Seconds.Median})
			}
		}
	}
	for solver, line := range points {
		c.Series = append(c.Series, chart.Series{Name: solver, Points: line})
	}
	return c
}

func (t Table) scoreByTime() chart.Chart {
	c := chart.Chart{Title: t.Title, X: chart.Axis{Label: "seconds", Log: true}, Y: chart.Axis{Label: "score", Whole: true}, Steps: true}
	for _, l := range t.Lines {
		times := []float64{l.rows[0].Budget}
		for _, row := range l.rows {
			for _, step := range row.Trace {
				times = append(times, step.Seconds)
			}
			times[0] = max(times[0], row.Seconds)
		}
		slices.Sort(times)
		s := chart.Series{Name: l.Solver}
		for i, now := range times {
			median := newSample(l.rows, func(r Row) float64 { return r.scoreAt(now) }).median()
			if n := len(s.Points); !math.IsInf(median, 0) && (n == 0 || s.Points[n-1].Y != median || i == len(times)-1) {
				s.Points = append(s.Points, chart.Point{X: now, Y: median})
			}
		}
		c.Series = append(c.Series, s)
	}
	return c
}

func (r Row) scoreAt(seconds float64) float64 {
	for _, step := range slices.Backward(r.Trace) {
		if step.Seconds <= seconds {
			return float64(step.Score)
		}
	}
	return math.Inf(-1)
}
