package backtrack

import (
	"context"
	"math/big"

	prisonsearch "github.com/edgewise/edgewise/backtrack/internal/prisoners"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/search/units"
)

// SolvePrisoners closes the gap between a board and a proved bound. It returns early, with both,
// when the board is too large for its memory. It goes on from opts.Proof, and keeps a [units.Descent] there.
func SolvePrisoners(ctx context.Context, p *prisoners.Puzzle, opts search.Options) (search.Outcome, error) {
	return SolvePrisonersShard(ctx, p, opts, units.Shard{})
}

// SolvePrisonersShard is [SolvePrisoners] for one shard. The outcome's bound holds for the whole puzzle,
// and the shard's own is that of the descent in opts.Proof.
func SolvePrisonersShard(
	ctx context.Context, p *prisoners.Puzzle, opts search.Options, shard units.Shard,
) (search.Outcome, error) {
	if err := opts.Validate(p); err != nil {
		return search.Outcome{}, err
	}
	if len(p.Flaws()) > 0 {
		return search.Outcome{Unsolvable: true}, nil
	}
	return prisonsearch.Solve(ctx, p, opts, shard)
}

// CountPrisoners proves the optimum and counts the boards that reach it. A plane with more than
// 20 million of them gets no count up to symmetry, unless they are visited. A board that no exact
// search can take is refused at once, with an error that gives the limit.
//
// If visit is not nil it is called with each board. An error from visit stops the count and is returned.
func CountPrisoners(
	ctx context.Context, p *prisoners.Puzzle, opts search.Options, visit func(*prisoners.Board) error,
) (search.Tally, error) {
	if err := opts.Validate(p); err != nil {
		return search.Tally{}, err
	}
	if len(p.Flaws()) > 0 {
		return search.Tally{Count: new(big.Int), UpToSymmetry: new(big.Int), Complete: true}, nil
	}
	return prisonsearch.Count(ctx, p, opts, visit)
}
