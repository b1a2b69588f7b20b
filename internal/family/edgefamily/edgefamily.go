// Package edgefamily joins edge-matching puzzles to their engines.
package edgefamily

import (
	"context"
	"math"

	"github.com/edgewise/edgewise/backtrack"
	"github.com/edgewise/edgewise/encode"
	"github.com/edgewise/edgewise/ga"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/family/solver"
	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/search/units"
)

type family struct {
	puzzle *edge.Puzzle
	// estimated is nil until it is needed.
	estimated *backtrack.Estimate
}

// New returns the solver of a puzzle.
func New(p *edge.Puzzle) *solver.Solver {
	sat := solver.Exact(p, encode.SolveEdge, encode.CountEdge)
	sat.Fits = func() error { return encode.CheckEdge(p) }
	genetic := solver.Heuristic(p, ga.SolveEdge, ga.CheckEdge)
	genetic.KeepsPopulation = true

	f := &family{puzzle: p}
	return &solver.Solver{
		Engines: map[search.Strategy]solver.Engine{
			search.SAT:       sat,
			search.Backtrack: backtracker(p),
			search.GA:        genetic,
		},
		Policy:   f.policy,
		Describe: f.describe,
		Formula:  func(solver.Export) (*encode.Formula, error) { return encode.Edge(p) },
		Units:    f.units,
		Repairs:  repairs{puzzle: p},

		HasSchedules: true,
	}
}

// backtracker is the exact search, unless a solve has a schedule.
func backtracker(p *edge.Puzzle) solver.Engine {
	engine := solver.Exact(p, backtrack.SolveEdge, backtrack.CountEdge)
	solveExactly := engine.Solve
	engine.Solve = func(ctx context.Context, opts solver.Options) (search.Outcome, error) {
		if opts.Schedule == nil {
			return solveExactly(ctx, opts)
		}
		return backtrack.SolveEdgeWithBreaks(ctx, p, *opts.Schedule, opts.Shared)
	}
	engine.Check = func(opts solver.Options) error {
		if opts.Schedule == nil {
			return nil
		}
		return backtrack.CheckSchedule(p, *opts.Schedule)
	}
	return engine
}

func (f *family) estimate(ctx context.Context) backtrack.Estimate {
	if f.estimated == nil {
		f.estimated = new(backtrack.EstimateEdge(ctx, f.puzzle))
	}
	return *f.estimated
}

func (f *family) units(ctx context.Context, opts search.Options, job units.Job) (units.Search, error) {
	return backtrack.EdgeUnits(ctx, f.puzzle, opts, job)
}

func (f *family) describe(ctx context.Context, opts solver.Options, forecast bool) (solver.Description, error) {
	spec := f.puzzle.Spec()
	reading := f.puzzle.Reading()
	estimate := f.estimate(ctx)
	info := &backtrack.EdgeInfo{
		EdgeOrder: reading.Order, Grey: spec.Grey, Rules: spec.Rules,
		Pieces: len(spec.Pieces), Colours: len(f.puzzle.Colours()), Pins: len(spec.Pins),
		Log10CountNodes: estimate.Log10Count, Log10SolveNodes: estimate.Log10Solve,
	}
	if forecast {
		var err error
		info.Forecast, err = backtrack.ForecastEdge(ctx, f.puzzle, opts.Shared)
		if err != nil {
			return solver.Description{}, err
		}
	}
	if info.Forecast != nil {
		info.Log10CountNodes = math.Log10(max(1, info.Forecast.Placements.Estimate))
		info.Log10SolveNodes = min(info.Log10SolveNodes, info.Log10CountNodes)
	}
	return solver.Description{
		Rows: spec.Rows, Cols: spec.Cols, Dialect: reading.Dialect, Official: f.puzzle.IsOfficial(), Edge: info,
	}, nil
}
