package edgewise

import (
	"cmp"
	"time"

	"github.com/edgewise/edgewise/backtrack"
	"github.com/edgewise/edgewise/ga"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/family/solver"
	"github.com/edgewise/edgewise/internal/hybrid"
	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/search/units"
)

// A Strategy is a way to search. The empty Strategy is [Auto].
type Strategy = search.Strategy

// The strategies. Auto is the hybrid, which runs the other three in stages.
const (
	Auto      = search.Auto
	SAT       = search.SAT
	Backtrack = search.Backtrack
	GA        = search.GA
)

// A Shard is part K of an exact search that is cut into N, with K from 1. The zero Shard is the whole.
type Shard = units.Shard

// Options steer a search. The zero value runs the hybrid on all cores until the context ends.
type Options struct {
	Strategy Strategy
	// Threads is how many to run, or 0 for one on each core.
	Threads int
	// Seed fixes every random choice. One thread, a seed and Nodes repeat exactly.
	Seed uint64
	// Nodes limits the steps of the backtracker and the GA, unless it is 0.
	// Gini counts no nodes, so under this limit Auto skips it and SAT is refused.
	Nodes uint64
	// Memory and Cache are those of [search.Options].
	Memory int
	Cache  *search.Cache
	// Kernel is the inner loop of the backtracker and of the GA's beam.
	Kernel search.Kernel

	// Maximise has [Solve] look for the best score with a proof, also where there is no solution.
	Maximise bool

	// GA is the heuristic that the GA strategy runs.
	GA ga.Variant
	// From is a valid board for [Solve] to start from. The result is never worse.
	From puzzle.Board
	// Target, unless it is 0, ends [Solve] at a board of this score or a better one. A search that
	// ends short of it, and has proved nothing, is [Unknown] and still gives its best board.
	Target int
	// Keep, unless it is 0, has [Solve] call Kept with each distinct board that it completes of this
	// score or a better one. Turns of one board count once, and so do boards that only swap identical pieces.
	// The calls come one at a time. An error stops the search, and is returned along with its result.
	Keep int
	Kept func(Result) error
	// GAParams replace the sizes and rates of the classic GA.
	GAParams ga.Params
	// Evolution steers the GA strategy on a permutation puzzle.
	Evolution ga.Evolution
	// Phases names the moves of each phase after the first, for the backtracker on a permutation
	// puzzle. If it is empty, a large puzzle gets a chain that is derived from its definition.
	Phases [][]string
	// Schedule, unless it is nil, has [Solve] run the backtracker that may make mismatches, on an edge-matching puzzle.
	Schedule *backtrack.Schedule

	// Depths has [Count] also give the positions of a permutation puzzle by distance, up to
	// MaxDepth unless that is nil.
	Depths   bool
	MaxDepth *int
	// Forecast has [Describe] spend a second or two on probes.
	Forecast bool

	// Checkpoint is a file that keeps the progress of an exact edge-matching search, of a repair or
	// of a GA on a board. A search goes on from what it holds. If a write fails the search stops, and
	// its result is returned along with the error.
	Checkpoint string
	// Shard limits an exact search with a Checkpoint to one part. [Merge] joins the parts.
	Shard Shard

	// Progress is called one call at a time, and never after the search returns.
	// ProgressEvery is how often, and by default a tenth of a second.
	Progress      func(Progress)
	ProgressEvery time.Duration
	// Visit is called with each solution, one call at a time: by [Count] with all that it counts,
	// and by [Solve] with the one that it finds. An error stops the search and is returned.
	Visit func(Result) error
	// Notice is told what the user should know but need not act on, such as a damaged record.
	Notice func(string)
}

// Validate returns an error if an option is unknown, out of range or at odds with another.
func (o Options) Validate() error { return o.request().Validate() }

func (o Options) request() hybrid.Request {
	strategy := cmp.Or(o.Strategy, Auto)
	if strategy == Auto && o.Schedule != nil {
		strategy = Backtrack
	}
	return hybrid.Request{
		Strategy: strategy,
		Nodes:    o.Nodes,
		Engine: solver.Options{
			Shared: search.Options{
				Threads: o.Threads, Seed: o.Seed, Kernel: o.Kernel, Memory: o.Memory, Cache: o.Cache, From: o.From,
			},
			Variant: o.GA, Params: o.GAParams, Evolution: o.Evolution, Phases: o.Phases, Schedule: o.Schedule,
			Depths: o.Depths, MaxDepth: o.MaxDepth,
		},
		Target: o.Target, Keep: o.Keep, Kept: o.Kept,
		Checkpoint: o.Checkpoint, Shard: o.Shard,
		Progress: o.Progress, ProgressEvery: o.ProgressEvery, Visit: o.Visit, Notice: o.Notice,
	}
}
