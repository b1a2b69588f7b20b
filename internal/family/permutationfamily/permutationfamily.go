// Package permutationfamily joins permutation puzzles to their engines.
package permutationfamily

import (
	"context"
	"time"

	"github.com/edgewise/edgewise/backtrack"
	"github.com/edgewise/edgewise/ga"
	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/internal/family/solver"
	"github.com/edgewise/edgewise/search"
)

// New returns the solver of a puzzle.
func New(p *permutation.Puzzle) *solver.Solver {
	exact := solver.Engine{
		Solve: func(ctx context.Context, opts solver.Options) (search.Outcome, error) {
			if len(opts.Phases) > 0 || backtrack.SuitsPhases(ctx, p.Definition) {
				return backtrack.SolveInPhases(ctx, p, opts.Phases, opts.Shared)
			}
			return backtrack.SolvePermutation(ctx, p, opts.Shared)
		},
		Check: func(opts solver.Options) error { return backtrack.CheckPhases(p.Definition, opts.Phases) },
		Count: func(ctx context.Context, opts solver.Options, _ solver.Visit) (search.Tally, error) {
			maxDepth := -1
			if opts.MaxDepth != nil {
				maxDepth = *opts.MaxDepth
			}
			return backtrack.CountPermutation(ctx, p, opts.Depths, maxDepth, opts.Shared)
		},
	}
	return &solver.Solver{
		Engines: map[search.Strategy]solver.Engine{
			search.Backtrack: exact,
			search.GA:        solver.Heuristic(p, ga.SolvePermutation, ga.CheckPermutation),
		},
		Policy: func(ctx context.Context, given solver.Situation) solver.Policy {
			return policy(given, backtrack.SuitsPhases(ctx, p.Definition))
		},
		Describe: func(context.Context, solver.Options, bool) (solver.Description, error) {
			return solver.Description{Rows: 1, Cols: len(p.Slots())}, nil
		},
		CountedBy: "the stabiliser chain gives the order of the group",
		HasDepths: true,
		HasPhases: true,
	}
}

// policy lets the GA go first only when there is no solution yet. It then returns with its first,
// whereas from a solution it would spend the whole budget on shortening it.
func policy(given solver.Situation, inPhases bool) solver.Policy {
	first := search.Stage{Strategy: search.GA, Share: 1, Why: "for a first solution"}
	main := search.Stage{Strategy: search.Backtrack, Share: 0.8, Why: "to find the shortest"}
	last := search.Stage{Strategy: search.GA, Share: 1, Why: "to shorten what it had"}
	why := "a search from both ends finds the shortest solution, once the GA has one"
	if inPhases {
		// Where the GA takes longer than this, the phases answer sooner.
		first.Limit = 4 * time.Second
		main = search.Stage{Strategy: search.Backtrack, Share: 0.95, Why: "for a short solution, or the shortest"}
		why = "a search in phases finds short solutions where the shortest is out of reach"
	}
	stages := []search.Stage{first, main, last}
	if given.HasBoard {
		stages = stages[1:]
	}
	return solver.Policy{Stages: stages, Main: search.Backtrack, Why: why}
}
