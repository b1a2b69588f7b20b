// Package search is the vocabulary that the three engines share: options, budgets and outcomes.
//
// An engine runs until it is done, its context ends or its meter runs out. Being stopped is not
// an error: the outcome then says that it is not complete.
package search

import (
	"math/big"
	"runtime"

	"github.com/edgewise/edgewise/instances/puzzle"
)

// Options are what every engine takes. The zero value uses all cores and has no budget.
type Options struct {
	Threads int
	// Seed fixes every random choice. One thread, a seed and a node budget repeat exactly.
	Seed uint64
	// Meter counts nodes and may limit them.
	Meter *Meter
	// Improved is given each board that beats the last, one call at a time. It must be quick.
	Improved func(board puzzle.Board, score int)
	// Counted is told now and then how many solutions a count has found so far.
	Counted func(atLeast uint64)
}

// Workers returns the number of threads to run.
func (o Options) Workers() int {
	if o.Threads > 0 {
		return o.Threads
	}
	return runtime.GOMAXPROCS(0)
}

// An Outcome is the end of a search for the best board.
type Outcome struct {
	// Board is the best one found, or nil. The engine has not run the puzzle's checker on it.
	Board puzzle.Board
	Score int
	// Bound is the best score that the search has not ruled out.
	Bound int
	// Unsolvable means that a complete search found no solution.
	Unsolvable bool
	// Kernel names the backtracker's inner loop, if it ran.
	Kernel string
}

// Settled reports whether more searching could not change the answer.
func (o Outcome) Settled() bool { return o.Unsolvable || o.Board != nil && o.Score >= o.Bound }

// A Tally is the end of a count.
type Tally struct {
	// Complete is false if the count was stopped. Count is then a lower bound.
	Complete bool
	// Count is the number of distinct pictures, with every turn of the board.
	Count *big.Int
	// UpToTurning counts a board and its turns once. It is nil if pins forbid turning or the count was stopped.
	UpToTurning *big.Int
	// Labelled also tells apart identical pieces, and the turns of a symmetric piece.
	Labelled *big.Int
	// Kernel names the backtracker's inner loop, if it ran.
	Kernel string
}
