// Package prisonersfamily joins Prisoners & Guards to its engines.
package prisonersfamily

import (
	"context"
	"time"

	"github.com/edgewise/edgewise/backtrack"
	"github.com/edgewise/edgewise/encode"
	"github.com/edgewise/edgewise/ga"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/internal/family/solver"
	"github.com/edgewise/edgewise/search"
)

// New returns the solver of a puzzle.
func New(p *prisoners.Puzzle) *solver.Solver {
	sat := solver.Exact(p, encode.SolvePrisoners, encode.CountPrisoners)
	sat.Fits = func() error { return encode.CheckPrisoners(p) }
	exact := solver.Exact(p, backtrack.SolvePrisoners, backtrack.CountPrisoners)
	exact.Solve = func(ctx context.Context, opts solver.Options) (search.Outcome, error) {
		return backtrack.SolvePrisonersShard(ctx, p, opts.Shared, opts.Shard)
	}
	exact.KeepsDescent = true
	genetic := solver.Heuristic(p, ga.SolvePrisoners, ga.CheckPrisoners)
	genetic.KeepsPopulation = true

	return &solver.Solver{
		Engines: map[search.Strategy]solver.Engine{
			search.SAT:       sat,
			search.Backtrack: exact,
			search.GA:        genetic,
		},
		Policy:  func(context.Context, solver.Situation) solver.Policy { return policy(p) },
		Formula: func(want solver.Export) (*encode.Formula, error) { return encode.Prisoners(p, want.AtLeast) },
		Describe: func(context.Context, solver.Options, bool) (solver.Description, error) {
			rows, cols := p.Size()
			return solver.Description{Rows: rows, Cols: cols, Torus: p.Torus()}, nil
		},
	}
}

// These are the longest short sides at which the optimum can be proved.
const (
	provablePlane = 32
	provableTorus = 16
)

// policy gives SAT no stage: the window bound beats it at every size.
func policy(p *prisoners.Puzzle) solver.Policy {
	rows, cols := p.Size()
	shortSide := min(rows, cols)
	rest := search.Stage{Strategy: search.GA, Share: 1, Why: "to look for a fuller board"}
	switch {
	case p.Torus() && shortSide <= provableTorus:
		return solver.Policy{Main: search.Backtrack, Why: "the torus is small enough to prove its optimum",
			Stages: []search.Stage{
				{Strategy: search.Backtrack, Share: 0.1, Limit: time.Second / 2, Why: "for a first bound"},
				{Strategy: search.GA, Share: 0.1, Limit: time.Second, Why: "for a board to beat"},
				{Strategy: search.Backtrack, Share: 0.7, Why: "to close the gap"},
				rest,
			}}
	case !p.Torus() && shortSide <= provablePlane:
		return solver.Policy{Main: search.Backtrack, Why: "the board is narrow enough to prove its optimum",
			Stages: []search.Stage{{Strategy: search.Backtrack, Share: 0.9, Why: "to prove the optimum"}, rest}}
	}
	// The GA goes first, since it does worse from the backtracker's board than from its own.
	return solver.Policy{Main: search.GA, Why: "the board is too large to prove its optimum",
		Stages: []search.Stage{
			{Strategy: search.GA, Share: 0.4, Limit: 10 * time.Minute, Why: "for a full board"},
			{Strategy: search.Backtrack, Share: 0.8, Limit: 10 * time.Minute, Why: "for a bound"},
			rest,
		}}
}
