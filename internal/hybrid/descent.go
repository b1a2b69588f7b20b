package hybrid

// The shards of a search for the optimum. Each lowers its own bound, and the highest of those holds for the puzzle.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/edgewise/edgewise/internal/verdict"
	"github.com/edgewise/edgewise/search/units"
)

// noteShardDone tells the evidence if the shard in hand has no board that beats the best.
func (r *run) noteShardDone() error {
	if r.request.Shard.N <= 1 || r.store.header.Goal != units.Optimise {
		return nil
	}
	descent, err := units.ReadDescent(r.store.proof.Load())
	if descent.Settled(r.snapshot().Score) {
		r.update(func(e *verdict.Evidence) { e.ShardDone = r.request.Shard.String() })
	}
	return err
}

// joinDescents turns the bounds of shards into evidence.
func (m *merger) joinDescents(files []shardFile) error {
	r := m.run
	if r.flaws != "" {
		r.evidence.Refutation = r.flaws
		return nil
	}
	bounds, err := unitBounds(files, r.puzzle.Bound())
	if err != nil {
		return err
	}
	r.tighten(slices.Max(bounds))
	var gaps []units.Span
	for unit, bound := range bounds {
		if bound > r.evidence.Score || r.evidence.Board == nil {
			gaps = append(gaps, units.Range(unit, unit+1))
		}
	}
	r.evidence.Reason = "no shard has a better board"
	if len(gaps) > 0 {
		m.noteMissing(gaps, len(bounds))
	}
	return nil
}

// unitBounds returns the lowest bound that any file has for each unit.
func unitBounds(files []shardFile, loosest int) ([]int, error) {
	bounds := slices.Repeat([]int{loosest}, units.DescentUnits)
	whole := loosest
	var first *units.Descent
	for _, file := range files {
		proof := file.contents.Proof
		if proof == nil {
			continue
		}
		descent, err := units.ReadDescent(proof.State)
		if first == nil {
			first = descent
		}
		if descent != nil && descent.Fingerprint != first.Fingerprint {
			err = errors.New("its prices are not those of the shards before it: " + sameProcessor)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.path, err)
		}
		whole = min(whole, proof.Bound)
		if descent != nil {
			lowerBounds(bounds, file.contents.Header.Shard, descent.Bound)
		}
	}
	lowerBounds(bounds, units.Shard{}, whole)
	return bounds, nil
}

// lowerBounds gives each unit of a shard a bound, unless it has a lower one.
func lowerBounds(bounds []int, shard units.Shard, bound int) {
	for _, span := range shard.Gaps(len(bounds), nil) {
		first, end := span.Units()
		for unit := first; unit < end; unit++ {
			bounds[unit] = min(bounds[unit], bound)
		}
	}
}
