package bench

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/backtrack"
	"github.com/edgewise/edgewise/ga"
	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/internal/text"
)

// Suites lists the built-in suites, which need no files.
func Suites() []string { return slices.Sorted(maps.Keys(suites())) }

// Suite returns the entries of a built-in suite.
func Suite(name string) ([]Entry, error) {
	entries, ok := suites()[name]
	if !ok {
		return nil, fmt.Errorf("unknown suite %q: the suites are %s", text.Clip(name), text.List(Suites()))
	}
	return entries, nil
}

func suites() map[string][]Entry {
	const quick, usual = 300 * time.Millisecond, 3 * time.Second
	all := Matrix{Strategies: []edgewise.Strategy{edgewise.Auto, edgewise.SAT, edgewise.Backtrack, edgewise.GA}}.Solvers()
	// The formula of a large board is past SAT's limit.
	noSAT := Matrix{Strategies: []edgewise.Strategy{edgewise.Auto, edgewise.Backtrack, edgewise.GA}}.Solvers()
	fitnesses := Matrix{Strategies: []edgewise.Strategy{edgewise.GA}, Fitnesses: []ga.Fitness{ga.F1, ga.F2}}.Solvers()
	withFitnesses := slices.Concat(all, fitnesses)
	kernels := entries(time.Second, Matrix{Strategies: []edgewise.Strategy{edgewise.Backtrack}, Kernels: backtrack.Kernels()}.Solvers(),
		"edge:6x6", "edge:7x7", "edge:8x8", "edge:10x10", "edge:16x16:5:17")
	for i := range kernels {
		kernels[i].Count = true
	}
	pinned := func(name string, pins int) []Entry {
		return []Entry{{Puzzle: name, Options: instances.Options{Pins: pins}, Solvers: all, Time: usual}}
	}
	return map[string][]Entry{
		"quick": slices.Concat(
			entries(quick, all, "edge:4x4", "edge:5x5", "edge:6x6", "edge:12x12", "prisoners:4"),
			entries(quick, withFitnesses, "prisoners:6"), entries(quick, all, "prisoners:9")),
		"edge": slices.Concat(
			entries(usual, all, "edge:4x4", "edge:5x5", "edge:6x6", "edge:7x7", "edge:6x10", "edge:10x10:3:6", "edge:14x14:4:7", "edge:16x16:5:48"),
			pinned("edge:12x12", 30), pinned("edge:16x16", 45)),
		"prisoners": slices.Concat(
			entries(usual, withFitnesses, "prisoners:6"),
			entries(usual, all, "prisoners:9", "prisoners:13", "prisoners:19", "prisoners:8x30", "prisoners:7:torus")),
		"large": entries(usual, noSAT, "edge:12x12", "edge:16x16:5:17", "edge:32x32", "prisoners:40", "prisoners:100"),
		"cables": entries(usual, slices.Concat(all, []Solver{{Strategy: edgewise.GA, GA: ga.Classic}}),
			"cables:5x5", "cables:11x13", "cables:25x25:wrap", "cables:100x100"),
		"brainball": {{Puzzle: "brainball", Solvers: evolutions(), Time: 10 * time.Second, Puzzles: 15}},
		"kernels":   kernels,
	}
}

// evolutions has each fitness with the repairs, without them, and without the colour term. None
// falls back on the stabiliser chain, so a solved run is the evolution strategy's own.
func evolutions() (solvers []Solver) {
	for _, e := range []ga.Evolution{{}, {NoRepairs: true}, {NoColour: true}} {
		for _, cost := range [][2]int{{1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}, {0, 13}, {0, 16}, {0, 26}} {
			e.Alpha, e.Misplaced, e.NoFallback = cost[0], cost[1], true
			solvers = append(solvers, Solver{Strategy: edgewise.GA, Evolution: e})
		}
	}
	return solvers
}

func entries(budget time.Duration, solvers []Solver, names ...string) (all []Entry) {
	for _, name := range names {
		all = append(all, Entry{Puzzle: name, Solvers: solvers, Time: budget})
	}
	return all
}
