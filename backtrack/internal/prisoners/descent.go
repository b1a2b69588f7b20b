package prisoners

// The last level's search, which may take long. It goes by ranges of openings on all threads, and can be saved
// and run in shards.

import (
	"context"
	"encoding/json"
	"errors"
	"math/bits"
	"slices"

	"github.com/edgewise/edgewise/backtrack/internal/prisoners/opening"
	"github.com/edgewise/edgewise/backtrack/internal/prisoners/profile"
	"github.com/edgewise/edgewise/backtrack/internal/prisoners/torus"
	"github.com/edgewise/edgewise/internal/workunit"
	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/search/units"
)

// storedDescent returns the descent that a proof holds, or nil.
func storedDescent(proof *search.Proof) (*units.Descent, error) {
	descent, err := units.ReadDescent(proof.Load())
	if descent == nil {
		return nil, err
	}
	for _, part := range descent.Done {
		if !opening.IsSpan(part.Span) {
			return nil, errors.New("the checkpoint's search is not one of this puzzle")
		}
	}
	return descent, nil
}

// descendByOpenings lowers the bound of the shard until a board reaches it, or the budget ends.
func (o *optimiser) descendByOpenings() error {
	fresh := &units.Descent{Bound: o.bound}
	if o.torus != nil {
		fresh.Fingerprint = o.torus.Fingerprint()
	}
	if o.descent == nil || o.descent.Fingerprint != fresh.Fingerprint || o.descent.Bound > o.bound {
		o.descent = fresh
	}
	for !o.descent.Settled(o.keeper.Score()) {
		refuted, err := o.refute()
		if err != nil {
			return err
		}
		if !refuted {
			break
		}
		o.descent.Bound--
		o.descent.Done = nil
		if o.shard.N <= 1 {
			o.tighten(o.descent.Bound)
		}
		if err := o.saveDescent(); err != nil {
			return err
		}
	}
	return o.saveDescent()
}

// refute reports whether it has shown that no board of the shard reaches the descent's bound.
func (o *optimiser) refute() (refuted bool, err error) {
	ctx, stop := context.WithCancel(o.ctx)
	defer stop()
	record := func(part units.Part) {
		if err == nil {
			o.descent.Done, err = units.Gather(append(o.descent.Done, part))
		}
		if err == nil {
			err = o.saveDescent()
		}
	}
	tree := opening.NewTree(o.searcher(), units.Total(o.descent.Done).Nodes, stop)
	refuted = workunit.Exhaust(ctx, tree, o.opts, slices.Clone(o.descent.Done), record)
	return refuted, err
}

func (o *optimiser) searcher() opening.Searcher {
	target := o.descent.Bound
	if o.torus != nil {
		return &torus.Searcher{Search: o.torus, Target: target, Admits: o.admits, Found: o.offerFirst}
	}
	memory := memoryShare(o.opts) / int64(o.opts.Workers())
	return &profile.Searcher{Strips: o.strips, Target: target, Memory: memory, Admits: o.admits, Found: o.offerFirst}
}

// admits takes the first rows of the shard. Of a plane and its mirror image, it takes one.
func (o *optimiser) admits(firstRow opening.Prefix) bool {
	mirrored := bits.Reverse64(firstRow.Bits) >> (64 - firstRow.Cells)
	if !o.scan.Torus && !o.scan.HasFixed() && mirrored < firstRow.Bits {
		return false
	}
	return opening.InShard(o.shard, firstRow)
}

func (o *optimiser) saveDescent() error {
	if o.opts.Proof == nil {
		return nil
	}
	state, err := json.Marshal(o.descent)
	if err != nil {
		return err
	}
	o.opts.Proof.Store(state)
	return nil
}
