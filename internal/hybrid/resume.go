package hybrid

// Opening a checkpoint, and taking up what it holds.

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/edgewise/edgewise/ga"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/checkpoint"
	"github.com/edgewise/edgewise/internal/family/solver"
	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/search/units"
)

// openStore locks and reads the checkpoint, if one is wanted, and refuses one of another search.
// It writes nothing.
func (r *run) openStore(ctx context.Context, counting bool) error {
	path := r.request.Checkpoint
	if path == "" {
		return nil
	}
	if r.solver.Units == nil && !r.solver.Engines[search.GA].KeepsPopulation && !r.keepsProof() {
		return fmt.Errorf("a search of a %s puzzle keeps no checkpoint", r.puzzle.Kind())
	}
	file, stored, err := checkpoint.Open(path)
	if err != nil {
		return err
	}
	header, err := r.headerFor(r.goal(ctx, stored.Header, counting), stored.Header)
	if err != nil {
		return errors.Join(err, file.Close())
	}
	r.store = &store{path: path, file: file, stored: stored, header: header}
	return nil
}

func (r *run) keepsProof() bool { return r.solver.Engines[search.Backtrack].KeepsProof }

// goal decides what the checkpoint keeps. Auto goes on with what the file holds, and otherwise
// plans for as many runs as it may take.
func (r *run) goal(ctx context.Context, stored *checkpoint.Header, counting bool) units.Goal {
	exact := units.Solve
	if r.solver.Engines[search.Backtrack].KeepsDescent {
		exact = units.Optimise
	}
	switch {
	case counting:
		return units.Count
	case r.keepsProof():
		return units.Prove
	case r.request.Strategy == search.Backtrack || r.request.sharded():
		return exact
	case r.request.Strategy == search.GA || r.solver.Units == nil && exact == units.Solve:
		return units.Evolve
	case stored != nil && stored.Goal != units.Count:
		return stored.Goal
	case r.request.Engine.Shared.From != nil || r.aimsShortOfSolution():
		return units.Evolve
	}
	savable := func(strategy search.Strategy) bool { return strategy != search.SAT }
	if r.solver.Policy(ctx, solver.Situation{Reach: unlimitedReach, Usable: savable}).Main == search.GA {
		return units.Evolve
	}
	return exact
}

// headerFor returns the stored header if this search may go on from it, and a new one if there is none.
func (r *run) headerFor(goal units.Goal, stored *checkpoint.Header) (checkpoint.Header, error) {
	wanted := checkpoint.Header{
		Goal: goal, Puzzle: r.puzzle.Digest(), Shard: r.request.Shard,
		Boards: goal == units.Count && r.request.Visit != nil,
	}
	switch {
	case goal == units.Evolve:
		wanted.GA = gaDigest(r.request.Engine)
	case goal == units.Prove && r.request.sharded():
		return wanted, errors.New("a search for the best score has no shards")
	case goal == units.Optimise:
		wanted.Embed(r.puzzle)
	case goal == units.Count && r.solver.Engines[search.Backtrack].KeepsDescent:
		return wanted, fmt.Errorf("the count of a %s puzzle keeps no checkpoint: only its solve does", r.puzzle.Kind())
	case goal != units.Prove && r.solver.Units == nil:
		return wanted, fmt.Errorf("the exact search of a %s puzzle keeps no checkpoint: only its GA does", r.puzzle.Kind())
	}
	if stored == nil {
		return wanted, nil
	}
	if err := admits(*stored, wanted); err != nil {
		return wanted, fmt.Errorf("%s: %w", r.request.Checkpoint, err)
	}
	return *stored, nil
}

// storedGA is the stored form of the options that shape a population. Checkpoints hold its digest,
// so its keys and their order may never change.
type storedGA struct {
	Variant ga.Variant `json:"Variant"`
	Seed    uint64     `json:"Seed"`
	// Sizes are the population, the elite and the stagnation.
	Sizes     [3]*int    `json:"Sizes"`
	Crossover *float64   `json:"Crossover"`
	Mutation  *float64   `json:"Mutation"`
	Fitness   ga.Fitness `json:"Fitness"`
}

func gaDigest(opts solver.Options) string {
	params := opts.Params
	stored := storedGA{
		Variant: opts.Variant, Seed: opts.Shared.Seed,
		Sizes:     [3]*int{params.Population, params.Elite, params.Stagnation},
		Crossover: params.Crossover, Mutation: params.Mutation, Fitness: params.Fitness,
	}
	if stored.Variant == ga.Memetic {
		stored.Variant = "" // it is the default
	}
	return puzzle.Digest(stored)
}

var goalNames = map[units.Goal]string{
	units.Count: "a count", units.Solve: "an exact solve", units.Evolve: "a GA", units.Prove: "a repair",
	units.Optimise: "a proof of the optimum",
}

// admits returns an error unless a search may go on from a stored one.
func admits(stored, wanted checkpoint.Header) error {
	whole := units.Shard{K: 1, N: 1}
	storedShard := cmp.Or(stored.Shard, whole)
	wantedShard := cmp.Or(wanted.Shard, whole)
	switch {
	case stored.Puzzle != wanted.Puzzle:
		return errors.New("this checkpoint is of another puzzle, or of other hints, rules or cells")
	case stored.Goal != wanted.Goal:
		storedGoal := cmp.Or(goalNames[stored.Goal], "something else")
		return fmt.Errorf("this checkpoint is of %s, not of %s", storedGoal, goalNames[wanted.Goal])
	case storedShard != wantedShard:
		return fmt.Errorf("this checkpoint is of shard %s, not of shard %s", storedShard, wantedShard)
	case stored.GA != wanted.GA:
		return errors.New("this checkpoint is of a GA with another variant, seed or parameters")
	case wanted.Boards && !stored.Boards:
		return errors.New("this count was begun without a list, so its solutions were not kept")
	}
	return nil
}

// resume takes up what the file holds. It writes only once all of that has been accepted.
func (r *run) resume(ctx context.Context) error {
	s := r.store
	if err := r.restore(s.stored, s.path); err != nil {
		return err
	}
	switch {
	case s.header.Goal == units.Evolve:
		s.population = new(search.Population)
		if s.stored.Population != nil {
			s.population = search.NewPopulation(*s.stored.Population)
		}
	case s.header.Goal == units.Prove || s.header.Goal == units.Optimise:
		s.proof = new(search.Proof)
		if stored := s.stored.Proof; stored != nil {
			s.proof.Store(stored.State)
			r.tighten(stored.Bound)
		}
	case r.flaws != "":
		return nil // there will be no search
	default:
		if err := r.cutUnits(ctx); err != nil {
			return fmt.Errorf("%s: %w", s.path, err)
		}
	}
	contents := s.stored
	contents.Header = &s.header
	return s.file.Replace(contents)
}

// restore takes in the best board of a checkpoint, and tells of its damage.
func (r *run) restore(stored checkpoint.Contents, path string) error {
	if stored.Damage != "" {
		r.request.notify(stored.Damage)
	}
	if stored.Best == nil {
		return nil
	}
	errForeign := fmt.Errorf("%s: its best board is not one of this puzzle", path)
	var best search.Result
	if json.Unmarshal(stored.Best, &best) != nil || best.Board == nil {
		return errForeign
	}
	report := r.puzzle.Check(best.Board)
	if !report.Valid {
		return errForeign
	}
	finder := search.Backtrack
	if stored.Header.Goal == units.Evolve {
		finder = search.GA
	}
	r.offer(best.Board, report.Score, finder)
	return nil
}
