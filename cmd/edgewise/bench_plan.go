package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/bench"
	"github.com/edgewise/edgewise/internal/text"
)

// planFlags say what a benchmark runs.
type planFlags struct {
	puzzle             *puzzleFlags
	budget             *budgetFlags
	suites, peers      []string
	matrix             bench.Matrix
	count              bool
	seeds, puzzleSeeds int
}

func addPlanFlags(cmd *cobra.Command) *planFlags {
	f, flags := &planFlags{puzzle: addPuzzleFlags(cmd), budget: addBudgetFlags(cmd, 10*time.Second)}, cmd.Flags()
	wordsVar(cmd, &f.suites, "suite", "run the built-in suites in `LIST`: "+text.List(bench.Suites()))
	wordsVar(cmd, &f.matrix.Strategies, "strategy", "compare the strategies in `LIST` (default: auto,sat,backtrack,ga)")
	wordsVar(cmd, &f.matrix.Variants, "ga", "compare the GA variants in `LIST`")
	wordsVar(cmd, &f.matrix.Fitnesses, "fitness", "compare the classic GA's fitness functions in `LIST`: f1,f2")
	wordsVar(cmd, &f.matrix.Kernels, "kernel", "compare the kernels in `LIST`")
	flags.StringArrayVar(&f.peers, "peer", nil, "add an outside SAT solver, as `'NAME=COMMAND {cnf}'`; {model} is a file for its answer")
	flags.BoolVar(&f.count, "count", false, "count the solutions in place of finding one")
	flags.IntVar(&f.seeds, "seeds", 6, "run `N` seeds, from --seed on; an interval needs 6 runs")
	flags.IntVar(&f.puzzleSeeds, "puzzle-seeds", 1, "generate `N` puzzles for each name, from --puzzle-seed on")
	f.budget.threads = 1
	flags.Lookup("threads").Usage = "give each run `N` threads (default 1)"
	flags.Lookup("time").Usage = "stop each run after `D`; a suite has its own default"
	flags.Lookup("puzzle-seed").Usage = "the first seed `N` of generated puzzles (default 1)"
	return f
}

// wordsVar binds a flag to a list of words, which it takes with commas or again and again.
func wordsVar[T ~string](cmd *cobra.Command, to *[]T, name, usage string) {
	cmd.Flags().Func(name, usage, func(s string) error {
		words := strings.Fields(strings.ReplaceAll(strings.ToLower(s), ",", " "))
		for _, word := range words {
			*to = append(*to, T(word))
		}
		if len(words) == 0 {
			return errors.New("want one or more names, with commas between them")
		}
		return nil
	})
}

func (f *planFlags) jobs(puzzles []string) ([]bench.Job, error) {
	given := f.puzzle.cmd.Flags().Changed
	switch {
	case len(puzzles)+len(f.suites) == 0:
		return nil, errors.New("name some puzzles or a suite, as in: edgewise bench --suite quick")
	case min(f.seeds, f.puzzleSeeds) < 1 || max(f.seeds, f.puzzleSeeds) > bench.MaxJobs:
		return nil, fmt.Errorf("--seeds and --puzzle-seeds take 1 to %d", bench.MaxJobs)
	case len(puzzles) == 0 && slices.ContainsFunc([]string{"hints", "pins", "format", "edge-order", "rim", "turning", "signed", "size", "grey", "wrap", "unique", "barriers", "scramble", "moves", "only", "metric"}, given):
		return nil, errors.New("pins, rules and formats apply to the puzzles that you name, not to a suite")
	}
	if err := f.budget.validate(); err != nil {
		return nil, err
	}
	if !given("puzzle-seed") {
		f.puzzle.opts.Seed = 1
	}
	plan := bench.Plan{Seeds: bench.Seeds(f.puzzle.seed, f.seeds), PuzzleSeeds: bench.Seeds(f.puzzle.opts.Seed, f.puzzleSeeds), Threads: f.budget.threads}
	for _, name := range f.suites {
		entries, err := bench.Suite(name)
		if err != nil {
			return nil, err
		}
		plan.Entries = append(plan.Entries, entries...)
	}
	for _, source := range puzzles {
		plan.Entries = append(plan.Entries, bench.Entry{Puzzle: source, Options: f.puzzle.opts, Time: f.budget.time})
	}
	var peers []bench.Solver
	for _, spec := range f.peers {
		peer, err := bench.ParsePeer(spec)
		if err != nil {
			return nil, err
		}
		peers = append(peers, peer)
	}
	for i := range plan.Entries {
		e := &plan.Entries[i]
		if e.Count, e.Nodes = e.Count || f.count, uint64(f.budget.nodes); given("time") {
			e.Time = f.budget.time
		}
		if given("seeds") || given("puzzle-seeds") {
			e.Puzzles = 0
		}
		if e.Solvers == nil || slices.ContainsFunc([]string{"strategy", "ga", "fitness", "kernel", "count", "nodes"}, given) {
			var err error
			if e.Solvers, err = f.solvers(e.Count); err != nil {
				return nil, err
			}
		}
		e.Solvers = slices.Concat(e.Solvers, peers)
	}
	return plan.Jobs()
}

// solvers crosses the choices. By default it takes every strategy that can do the job.
func (f *planFlags) solvers(count bool) ([]bench.Solver, error) {
	m := f.matrix
	if m.Strategies == nil {
		m.Strategies = slices.DeleteFunc([]edgewise.Strategy{edgewise.Auto, edgewise.SAT, edgewise.Backtrack, edgewise.GA}, func(s edgewise.Strategy) bool {
			return s == edgewise.SAT && f.budget.nodes > 0 || count && (s == edgewise.GA || s == edgewise.Auto)
		})
	}
	solvers := m.Solvers()
	switch {
	case len(m.Variants)+len(m.Fitnesses) > 0 && !slices.Contains(m.Strategies, edgewise.GA):
		return nil, errors.New("--ga and --fitness need the ga strategy")
	case len(m.Kernels) > 0 && !slices.ContainsFunc(solvers, func(s bench.Solver) bool { return s.Kernel != "" }):
		return nil, errors.New("--kernel needs the backtrack or auto strategy")
	}
	return solvers, nil
}
