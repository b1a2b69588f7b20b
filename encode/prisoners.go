package encode

import (
	"context"
	"fmt"

	"github.com/edgewise/edgewise/encode/internal/cnf"
	"github.com/edgewise/edgewise/encode/internal/sat"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/best"
	"github.com/edgewise/edgewise/internal/model/prisongrid"
	"github.com/edgewise/edgewise/search"
)

// Prisoners returns the formula whose models are the valid boards with at least atLeast prisoners.
// Variable n is true if cell n, counted from 1 row by row, holds a prisoner.
func Prisoners(p *prisoners.Puzzle, atLeast int) (*Formula, error) {
	if atLeast < 0 {
		return nil, fmt.Errorf("cannot ask for at least %d prisoners", atLeast)
	}
	if err := checkSize(prisonerClauses(p, atLeast)); err != nil {
		return nil, err
	}
	return &Formula{file: &decision{
		title:          fmt.Sprintf("%s, at least %d", p, atLeast),
		bound:          p.Bound(),
		boundIfRefuted: min(p.Bound(), atLeast-1),
		clauses:        func(b *cnf.Builder) variables { return writePrisoners(b, prisongrid.Of(p), atLeast) },
	}}, nil
}

// SolvePrisoners asks one solver for ever more prisoners, until it proves that there is no such board.
func SolvePrisoners(ctx context.Context, p *prisoners.Puzzle, opts search.Options) (search.Outcome, error) {
	if err := opts.Validate(p); err != nil {
		return search.Outcome{}, err
	}
	if len(p.Flaws()) > 0 {
		return search.Outcome{Unsolvable: true}, nil
	}
	bound := opts.BoundOf(p)
	clauses := prisonerClauses(p, bound)
	if err := checkSize(clauses); err != nil {
		return search.Outcome{}, err
	}
	start := opts.From
	if start == nil {
		start = p.Constructions(ctx)[0]
	}
	keeper := best.New(opts.Improved)
	keeper.Offer(prisongrid.Score(prisongrid.CellsOf(start)), func() puzzle.Board { return start })
	if !fitsMemory(clauses, opts) {
		return keeper.Outcome(bound), nil
	}

	solver := sat.New()
	b := cnf.NewBuilder(ctx, solver)
	vars := writePrisoners(b, prisongrid.Of(p), 0)
	count := vars.writeCount(b, bound)
	for keeper.Score() < bound && ctx.Err() == nil {
		requireAtLeast(b, count, keeper.Score()+1)
		verdict, model := solver.Solve(ctx)
		switch verdict {
		case cnf.Satisfiable:
			board, score := vars.decode(model)
			keeper.Offer(score, func() puzzle.Board { return board })
		case cnf.Unsatisfiable:
			bound = keeper.Score()
		}
	}
	return keeper.Outcome(bound), nil
}

// CountPrisoners proves the optimum and counts the boards that reach it, one by one. It calls visit
// with each unless it is nil. An error from visit stops the count and is returned.
func CountPrisoners(
	ctx context.Context, p *prisoners.Puzzle, opts search.Options, visit func(*prisoners.Board) error,
) (search.Tally, error) {
	optimum, err := SolvePrisoners(ctx, p, opts)
	if err != nil {
		return search.Tally{}, err
	}
	tally := search.Tally{Best: optimum}
	counter := prisongrid.Counter{Grid: prisongrid.Of(p)}
	if optimum.Score == optimum.Bound && fitsMemory(prisonerClauses(p, optimum.Score), opts) {
		solver := sat.New()
		vars := writePrisoners(cnf.NewBuilder(ctx, solver), counter.Grid, optimum.Score)
		tally.Complete, err = enumerate(ctx, solver, vars, visit, func(board *prisoners.Board) {
			counter.Add(prisongrid.CellsOf(board))
			if opts.Counted != nil {
				opts.Counted(counter.Boards)
			}
		})
	}
	tally.Count, tally.UpToSymmetry = counter.Totals(tally.Complete)
	return tally, err
}
