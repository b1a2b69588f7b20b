// Package solver says what a family of puzzles must supply for the hybrid to search it.
package solver

import (
	"context"

	"github.com/edgewise/edgewise/backtrack"
	"github.com/edgewise/edgewise/encode"
	"github.com/edgewise/edgewise/ga"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/search/units"
)

// A Solver joins one puzzle to the engines that serve its family. Only Engines and Policy are required.
type Solver struct {
	Engines map[search.Strategy]Engine
	// Policy plans the hybrid.
	Policy func(context.Context, Situation) Policy
	// Describe tells the size of the puzzle and of its search. With forecast it may probe for a second or two.
	Describe func(ctx context.Context, opts Options, forecast bool) (Description, error)
	// Formula returns the puzzle for another solver.
	Formula func(Export) (*encode.Formula, error)
	// FirstBoard returns a board that needs no search, which the result is never worse than.
	FirstBoard func() puzzle.Board
	// Repairs makes regions of the puzzle's boards.
	Repairs Repairs
	// Units cuts the exact search into work units, which a checkpoint can keep.
	Units func(context.Context, search.Options, units.Job) (units.Search, error)

	// CountedBy, unless it is empty, says how a count is found without going through the things
	// that it counts. Such a count has no list.
	CountedBy string
	// HasDepths means that a count takes [Options.Depths].
	HasDepths bool
	// HasPhases and HasSchedules mean that a solve takes [Options.Phases] and [Options.Schedule].
	HasPhases, HasSchedules bool
}

// An Engine is one strategy on one puzzle. What it cannot do, or need not check, is nil.
type Engine struct {
	Solve func(context.Context, Options) (search.Outcome, error)
	Count func(context.Context, Options, Visit) (search.Tally, error)
	// Check returns an error for options that Solve would refuse.
	Check func(Options) error
	// Fits returns an error if the puzzle is too large for this engine. The hybrid then leaves it out.
	Fits func() error
	// KeepsPopulation means that Solve goes on from [search.Options.Population], and fills it.
	KeepsPopulation bool
	// KeepsProof means the same of [search.Options.Proof].
	KeepsProof bool
	// KeepsDescent means that it keeps a [units.Descent] there, of [Options.Shard].
	KeepsDescent bool
	// TakesFlaws means that, when it is asked for by name, it gives the best board of a puzzle that has no solution.
	TakesFlaws bool
}

// Options are all that any engine takes.
type Options struct {
	Shared    search.Options
	Shard     units.Shard
	Variant   ga.Variant
	Params    ga.Params
	Evolution ga.Evolution
	// Phases names the moves of each phase after the first, for a permutation puzzle.
	Phases [][]string
	// Schedule, unless it is nil, lets the backtracker make mismatches on an edge-matching puzzle.
	Schedule *backtrack.Schedule
	// Depths has a count also give the positions by distance, up to MaxDepth unless that is nil.
	Depths   bool
	MaxDepth *int
}

// GA returns the options of the genetic algorithm.
func (o Options) GA() ga.Options {
	return ga.Options{Options: o.Shared, Variant: o.Variant, Params: o.Params, Evolution: o.Evolution}
}

// A Visit is called with each solution of a count, unless it is nil. An error stops the count.
type Visit func(puzzle.Board) error

// A Situation is what a policy may go by.
type Situation struct {
	// Reach is the nodes that the budget affords, as a power of ten.
	Reach float64
	// Round counts those that a policy which repeats has had.
	Round int
	// HasBoard means that there is a board to start from.
	HasBoard bool
	// Usable reports whether a strategy can run on this puzzle under this budget.
	Usable func(search.Strategy) bool
}

// A Policy is the stages that the hybrid runs until one settles the puzzle.
type Policy struct {
	Stages []search.Stage
	// Repeats means that the policy is asked again after its last stage, until the budget ends.
	Repeats bool
	// Main is the strategy that the policy counts on, and Why says so.
	Main search.Strategy
	Why  string
}

// An Export says which formula is wanted.
type Export struct {
	Syntax encode.Syntax
	// AtLeast is a least score for DIMACS, or 0.
	AtLeast int
}

// Repairs makes the regions of one puzzle.
type Repairs interface {
	// Region frees some cells of a board, and Maximised all of them.
	Region(puzzle.Board, []puzzle.Cell) (puzzle.Region, error)
	Maximised() (puzzle.Region, error)
	// Neighbourhoods returns some series of ever larger regions round the faults of a valid board.
	Neighbourhoods(puzzle.Board) [][][]puzzle.Cell
}

// A Description is what a family knows of a puzzle without solving it.
type Description struct {
	Rows, Cols int
	Torus      bool
	// Dialect is empty for a generated puzzle.
	Dialect puzzle.Dialect
	// Official means that the pieces are those of Eternity II.
	Official bool
	// Edge is nil for other families.
	Edge *backtrack.EdgeInfo
}
