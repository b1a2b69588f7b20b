// Package hybrid is the middle of edgewise. It validates a request, plans a list of stages, runs
// them under one budget, keeps the checkpoint, and hands the evidence to the verdict.
// It knows the families only through their table.
package hybrid

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/edgewise/edgewise/backtrack"
	"github.com/edgewise/edgewise/internal/family/solver"
	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/search/units"
)

// A Request is how a search is to be made. The options of package edgewise explain its fields.
type Request struct {
	// Strategy is never empty.
	Strategy search.Strategy
	// Engine has no meter, bound, population or callbacks: the run supplies those.
	Engine solver.Options
	Nodes  uint64

	Target, Keep int
	Kept         func(search.Result) error

	Checkpoint string
	Shard      units.Shard

	Progress      func(search.Progress)
	ProgressEvery time.Duration
	Visit         func(search.Result) error
	Notice        func(string)
}

const maxThreads = 4096

var strategies = []search.Strategy{search.Auto, search.SAT, search.Backtrack, search.GA}

// Validate returns an error if an option is wrong whatever the puzzle.
func (q Request) Validate() error {
	shared := q.Engine.Shared
	switch {
	case !slices.Contains(strategies, q.Strategy):
		return fmt.Errorf("unknown strategy %q: the strategies are auto, sat, backtrack and ga", q.Strategy)
	case shared.Threads < 0 || shared.Threads > maxThreads:
		return fmt.Errorf("cannot run %d threads: want 1 to %d, or 0 for all cores", shared.Threads, maxThreads)
	case shared.Memory < 0 || (q.Engine.MaxDepth != nil && *q.Engine.MaxDepth < 0):
		return errors.New("the memory and the depth cannot be negative")
	case q.Strategy == search.SAT && q.Nodes > 0:
		return errors.New("the sat strategy counts no nodes: give it a time budget")
	case shared.From != nil && (q.Strategy == search.SAT || q.Strategy == search.Backtrack):
		return fmt.Errorf("only the GA starts from a board, not the %s strategy", q.Strategy)
	}
	if err := q.validateSchedule(); err != nil {
		return err
	}
	if err := q.validateHunt(); err != nil {
		return err
	}
	if err := q.validateSaving(); err != nil {
		return err
	}
	if err := q.Engine.GA().Check(); err != nil {
		return err
	}
	return backtrack.CheckKernel(shared.Kernel)
}

func (q Request) validateSchedule() error {
	switch {
	case q.Engine.Schedule == nil:
		return nil
	case q.Strategy != search.Backtrack:
		return fmt.Errorf("breaks and a fill order are for the backtracker, not the %s strategy", q.Strategy)
	case q.Checkpoint != "":
		return errors.New("a search with breaks keeps no checkpoint: give each run a seed of its own")
	}
	return nil
}

func (q Request) validateSaving() error {
	switch {
	case !q.Shard.Valid():
		return fmt.Errorf("there is no shard %s: they run from 1/N to N/N", q.Shard)
	case q.sharded() && q.Checkpoint == "":
		return errors.New("a shard needs a checkpoint, which is where its result goes")
	case q.sharded() && (q.Strategy == search.GA || q.Engine.Shared.From != nil):
		return errors.New("only an exact search has shards: give each GA its own seed")
	case q.Checkpoint != "" && q.Strategy == search.SAT:
		return errors.New("the sat strategy keeps no checkpoint")
	}
	return nil
}

func (q Request) sharded() bool { return q.Shard != units.Shard{} }

func (q Request) notify(message string) {
	if q.Notice != nil {
		q.Notice(message)
	}
}
