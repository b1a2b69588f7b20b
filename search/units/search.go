package units

import (
	"context"

	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/search"
)

// A Goal is what a long search is after.
type Goal string

// The goals. Only the first two have a [Plan]. Optimise keeps a [Descent].
const (
	Count    Goal = "count"
	Solve    Goal = "solve"
	Evolve   Goal = "ga"
	Prove    Goal = "repair"
	Optimise Goal = "optimum"
)

// A Plan fixes the units of a puzzle. It is chosen by sampling, in floating point, and is stored with
// the results so that another processor or release need not choose the same.
type Plan struct {
	// Anchor is the corner piece that is held in place, or 0. Views are the corners and directions of the scans.
	Anchor int   `json:"anchor"`
	Views  []int `json:"views"`
	// Square and Hooks are the fill order.
	Square int `json:"square"`
	Hooks  int `json:"hooks"`
	// Stairs, unless it is empty, is the fill order instead: the row of each cell in turn.
	Stairs []int `json:"stairs,omitempty"`
	// Depths is the length of the units' prefixes in each tree.
	Depths []int `json:"depths"`
	Units  int   `json:"units"`
	// Fingerprint covers the tables and the prefixes, and so the meaning of every [Place].
	Fingerprint string `json:"fingerprint"`
}

// A Job asks for a [Search].
type Job struct {
	Goal Goal
	// Boards keeps the solutions of a count in its parts.
	Boards bool
	// Plan is a stored one, or nil for the best.
	Plan *Plan
	// Saved starts with small steps, so that even a short run has something to save.
	Saved bool
	// Restarts lets a solve spend a small part of its time anywhere in the tree.
	Restarts bool
}

// A Tree is work that can be shared out: units, and the nodes below them in order.
type Tree interface {
	Units() int
	// NewSweep returns a sweep for one thread.
	NewSweep(thread int) Sweep
	// Halve cuts a span in two, or returns it alone if it is one subtree.
	Halve(Span) []Span
	// Estimate samples the nodes in some spans. It fails if ctx ends.
	Estimate(ctx context.Context, spans []Span, seed uint64) (float64, error)
}

// A Search is the tree of one puzzle's solutions. A solve hands its boards to
// [search.Options.Improved], and its parts never hold a solution.
type Search interface {
	Tree
	Plan() Plan
	// Boards returns the boards that a solution stands for.
	Boards(solution Place) ([]puzzle.Board, error)
	// Pictures is the Count of the Tally.
	Pictures(Sum) uint64
	Tally(sum Sum, complete bool) search.Tally
}

// A Sweep searches a span from its start, one subtree of a few seconds at most after another,
// until enough says so. It keeps nothing of the span between calls.
type Sweep func(b search.Budget, span Span, enough func() bool) Swept

// Swept is how far a [Sweep] came. Its part may be empty only if it was stopped.
type Swept struct {
	Part
	// Stopped means that the budget ended or that a solve has its solution.
	Stopped bool
	// Beyond counts the solutions seen past the end of the part.
	Beyond uint64
}
