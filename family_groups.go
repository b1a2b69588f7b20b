package edgewise

import (
	"context"
	"errors"
	"math/big"

	"github.com/edgewise/edgewise/backtrack"
	"github.com/edgewise/edgewise/encode"
	"github.com/edgewise/edgewise/ga"
	"github.com/edgewise/edgewise/instances/orbits"
	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/search"
)

var (
	errNoSAT  = errors.New("this family has no SAT encoding: use the backtrack or ga strategy on a permutation puzzle, and count on orbits")
	errNoList = errors.New("positions and orbits are counted without being listed, so there is no list")
)

type permutationFamily struct{ *permutation.Puzzle }

func (permutationFamily) settled() Status { return Optimal }

func (f permutationFamily) solve(ctx context.Context, s Strategy, opts Options, shared search.Options) (search.Outcome, error) {
	switch s {
	case SAT:
		return search.Outcome{}, errNoSAT
	case GA:
		return ga.SolvePermutation(ctx, f.Puzzle, opts.forGA(shared))
	default:
		return backtrack.SolvePermutation(ctx, f.Puzzle, shared)
	}
}

func (f permutationFamily) count(ctx context.Context, s Strategy, opts Options, shared search.Options, visit func(puzzle.Board) error) (search.Tally, error) {
	if err := refuseCount(s, visit); err != nil {
		return search.Tally{}, err
	}
	count, err := f.Group().Images(ctx, f.Colours(f.Solved()))
	tally := search.Tally{Complete: err == nil, Count: count, Labelled: f.Group().Order()}
	if !tally.Complete {
		tally.Count = big.NewInt(1)
	} else if opts.Depths {
		most := -1
		if opts.MaxDepth != nil {
			most = *opts.MaxDepth
		}
		tally.Depths, tally.Complete = backtrack.PermutationDepths(ctx, f.Definition, most, shared)
	}
	return tally, nil
}

func refuseCount(s Strategy, visit func(puzzle.Board) error) error {
	if s == SAT {
		return errNoSAT
	} else if visit != nil {
		return errNoList
	}
	return nil
}

func (permutationFamily) formula(CNFOptions) (*encode.Formula, error) { return nil, errNoSAT }

func (permutationFamily) policy(float64, Options) policy {
	return policy{[]stage{
		{GA, 1, 0, "for a first solution"}, {Backtrack, 0.8, 0, "to find the shortest"}, {GA, 1, 0, "to shorten what it had"},
	}, Backtrack, "a search from both ends finds the shortest solution, once the GA has one"}
}

func (f permutationFamily) describe(info *Info) { info.Rows, info.Cols = 1, len(f.Slots()) }

type orbitsFamily struct{ *orbits.Puzzle }

func (orbitsFamily) settled() Status { return Counted }

func (orbitsFamily) solve(context.Context, Strategy, Options, search.Options) (search.Outcome, error) {
	return search.Outcome{}, errors.New("orbits have nothing to solve: count them")
}

func (f orbitsFamily) count(ctx context.Context, s Strategy, _ Options, _ search.Options, visit func(puzzle.Board) error) (search.Tally, error) {
	if err := refuseCount(s, visit); err != nil {
		return search.Tally{}, err
	}
	classes, terms, stopped := f.Arrangements().Classes(ctx, f.Group())
	if stopped != nil {
		return search.Tally{Count: new(big.Int)}, nil //nolint:nilerr // running out of time is no error
	}
	return search.Tally{Complete: true, Count: classes, Terms: terms}, nil
}

func (orbitsFamily) formula(CNFOptions) (*encode.Formula, error) { return nil, errNoSAT }

func (orbitsFamily) policy(float64, Options) policy {
	return policy{[]stage{{Backtrack, 1, 0, ""}}, Backtrack, "Burnside's lemma goes through every symmetry"}
}

func (f orbitsFamily) describe(info *Info) { info.Rows, info.Cols = 1, f.Arrangements().Slots }
