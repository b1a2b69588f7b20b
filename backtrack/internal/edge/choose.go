package edge

import (
	"context"
	"math"

	"github.com/edgewise/edgewise/backtrack/internal/batch"
	"github.com/edgewise/edgewise/backtrack/internal/index"
)

// quickPlan returns a good plan quickly, with a rough sample of its trees. Pins make the corners
// differ, so there the formula picks one.
func (p *problem) quickPlan(ctx context.Context) (*plan, error) {
	starts := startsOf(p.set)
	chosen := starts[0]
	if len(p.set.Pins) == 0 {
		return p.inBestOrder(ctx, chosen)
	}
	least := math.Inf(1)
	for _, s := range starts {
		ranked, err := p.formula.rankOrders(ctx, s.views[0])
		if err != nil {
			return nil, err
		}
		if ranked[0].lnNodes < least {
			chosen = s
			least = ranked[0].lnNodes
		}
	}
	return p.inBestOrder(ctx, chosen)
}

// inBestOrder returns a start's plan, roughly sampled. It leaves the rows only for an order that
// both the formula and the sample prefer, by enough to pay for its wider states.
func (p *problem) inBestOrder(ctx context.Context, s start) (*plan, error) {
	const shortlist = 2
	chosen, err := p.sampledPlan(ctx, s, index.Order{})
	if err != nil {
		return nil, err
	}
	ranked, err := p.formula.rankOrders(ctx, s.views[0])
	if err != nil {
		return nil, err
	}
	handicap := 1.2
	if batch.FitsLanes(chosen.trees[0].index) {
		handicap = 3
	}
	lnToBeat := p.formula.predict(s.views[0], index.Order{}).lnNodes - math.Log(handicap)
	toBeat := chosen.nodes() / handicap
	for _, predicted := range ranked[:shortlist] {
		promising := predicted.lnNodes < lnToBeat
		if !promising {
			continue
		}
		rival, err := p.sampledPlan(ctx, s, predicted.order)
		if err != nil {
			return nil, err
		}
		if rival.nodes() < toBeat {
			chosen = rival
			toBeat = rival.nodes()
		}
	}
	return chosen, nil
}

// samplesPerStart is enough to tell the error of their mean.
const samplesPerStart = 6

// bestPlan spends a small part of the count's own cost on sampling every start, and takes the one
// whose size, with the samples' error added, is least.
func (p *problem) bestPlan(ctx context.Context) (*plan, error) {
	const (
		share          = 1.0 / 2000 // a sampled node costs about 30 counted ones
		mostSampled    = 3e6
		leastWidth     = 100
		beyondAnyCount = 1e20
	)
	quick, err := p.quickPlan(ctx)
	if err != nil {
		return nil, err
	}
	starts := startsOf(p.set)
	sampled := int(min(quick.nodes()*share, mostSampled))
	width := sampled / (len(starts) * samplesPerStart * len(p.set.Pieces))
	if quick.nodes() > beyondAnyCount {
		return quick, nil
	}
	if width < leastWidth {
		return p.towardsPins(ctx, quick, quick.nodes())
	}
	chosen := quick
	toBeat := math.Inf(1)
	for _, s := range starts {
		rival, err := p.rivalPlan(ctx, s, quick)
		if err != nil {
			return nil, err
		}
		size, err := rival.cautiousSize(ctx, width)
		if err != nil {
			return nil, err
		}
		if size < toBeat {
			chosen = rival
			toBeat = size
		}
	}
	return chosen, nil
}

// rivalPlan returns a start's plan in the order of another, unless pins may make a different one better for it.
func (p *problem) rivalPlan(ctx context.Context, s start, other *plan) (*plan, error) {
	if len(p.set.Pins) == 0 {
		return p.newPlan(ctx, s, other.order)
	}
	rival, err := p.inBestOrder(ctx, s)
	if err != nil {
		return nil, err
	}
	return p.towardsPins(ctx, rival, other.nodes()/float64(len(startsOf(p.set))))
}

// towardsPins returns a sampled plan, or its start in stairs that reach the pins sooner if that has a smaller tree.
// It spends far less time than so many nodes take. Without pins, no stairs are better than the usual orders.
func (p *problem) towardsPins(ctx context.Context, usual *plan, atStake float64) (*plan, error) {
	const (
		nodesPerStaircase = 10_000
		leastWidth        = 8
		mostStaircases    = 30_000
		handicap          = 1.3 // for the wider states
	)
	width := int(min(atStake/nodesPerStaircase, mostStaircases)) / len(p.set.Pieces)
	if len(p.set.Pins) == 0 || p.set.Rows+p.set.Cols > mostOutline || width < leastWidth {
		return usual, nil
	}
	order, err := p.formula.bestStairs(ctx, usual.start.views[0], width)
	if err != nil {
		return nil, err
	}
	rival, err := p.sampledPlan(ctx, usual.start, order)
	if err != nil {
		return nil, err
	}
	if handicap*rival.nodes() < usual.nodes() {
		return rival, nil
	}
	return usual, nil
}

// cautiousSize returns the mean nodes of several samples, plus twice the error of that mean.
func (p *plan) cautiousSize(ctx context.Context, width int) (float64, error) {
	var sum, squares float64
	for seed := range uint64(samplesPerStart) {
		if err := p.sample(ctx, width, seed); err != nil {
			return 0, err
		}
		nodes := p.nodes()
		sum += nodes
		squares += nodes * nodes
	}
	mean := sum / samplesPerStart
	variance := max(0, squares/samplesPerStart-mean*mean)
	return mean + 2*math.Sqrt(variance/(samplesPerStart-1)), nil
}

// choosePlan returns the best plan, cut into work units.
func (p *problem) choosePlan(ctx context.Context) (*plan, error) {
	chosen, err := p.bestPlan(ctx)
	if err != nil {
		return nil, err
	}
	if err := chosen.cutUp(ctx); err != nil {
		return nil, err
	}
	return chosen, nil
}
