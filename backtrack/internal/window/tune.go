package window

// Prices are tuned by making two windows agree on their overlap when each pattern has the weight
// exp(worth/T). That is coordinate descent on a smoothed bound, which tends to the real one as the
// temperature T falls.

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"
)

// A site is one window whose prices are being tuned.
type site struct {
	legal  []uint32
	shares shares
	ends   []*end
	// weight follows legal.
	weight []float64
}

// An end is one window's part in a trade.
type end struct {
	site *site
	// overlap gives the overlap's pattern for each legal pattern of the site.
	overlap []uint32
	trade   *trade
	sign    float64
}

// A trade is the prices on one overlap. The gainer adds them to its worth and the loser subtracts them.
type trade struct {
	gainer, loser *end
	// paying lists the ends that the prices change.
	paying []*end
	price  []float64
	// factor is the change to the gainer's weights at this temperature, not yet in price.
	factor []float64
	// gentle takes shorter steps, for a trade that changes one window twice.
	gentle bool
}

// A market is windows and their trades. The trades of one line share no window with those of
// another line of the same group, so threads can take a line each and the result is the same.
type market struct {
	shape  Shape
	sites  []*site
	groups [2][][]*trade
	// overlaps saves memory: many ends have the same projection of the same legal patterns.
	overlaps map[[2]*uint32][]uint32
}

func (m *market) end(s *site, p projection) *end {
	key := [2]*uint32{&s.legal[0], &p[0]}
	if m.overlaps == nil {
		m.overlaps = map[[2]*uint32][]uint32{}
	}
	if m.overlaps[key] == nil {
		m.overlaps[key] = projection(s.legal).then(p)
	}
	return &end{site: s, overlap: m.overlaps[key]}
}

func (m *market) trade(a axis, gainer, loser *end) *trade {
	n := 1 << m.shape.overlap(a).Cells()
	t := &trade{gainer: gainer, loser: loser, price: make([]float64, n), factor: make([]float64, n)}
	t.charge(gainer, 1)
	return t
}

func (t *trade) charge(e *end, sign float64) {
	e.trade, e.sign = t, sign
	t.paying, e.site.ends = append(t.paying, e), append(e.site.ends, e)
}

// The temperatures run from hottest down by cooling. A cold start gives much worse bounds.
const (
	hottest = 0.04
	cooling = 0.6
)

// A Schedule is how many temperatures the tuning passes through, and how many sweeps it makes at each.
type Schedule struct{ Temperatures, Sweeps int }

// tune returns false if ctx ended.
func (m *market) tune(ctx context.Context, schedule Schedule, threads int) bool {
	lines := slices.Concat(m.groups[:]...)
	for i := range schedule.Temperatures {
		temperature := hottest * math.Pow(cooling, float64(i))
		inParallel(ctx, threads, m.sites, func(s *site) { s.weigh(m.shape, temperature) })
		for range schedule.Sweeps {
			for _, group := range m.groups {
				inParallel(ctx, threads, group, sweep)
			}
		}
		inParallel(ctx, threads, lines, func(line []*trade) {
			for _, t := range line {
				for o, factor := range t.factor {
					t.price[o] += temperature * math.Log(factor)
				}
			}
		})
	}
	return ctx.Err() == nil
}

// inParallel calls do with each item, unless ctx has ended.
func inParallel[T any](ctx context.Context, threads int, items []T, do func(T)) {
	var next atomic.Int64
	work := func() {
		for i := next.Add(1); i <= int64(len(items)) && ctx.Err() == nil; i = next.Add(1) {
			do(items[i-1])
		}
	}
	var helpers sync.WaitGroup
	for range min(threads, len(items)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
}

// weigh sets the weights from the prices, with the heaviest at 1.
func (s *site) weigh(shape Shape, temperature float64) {
	worths := make([]int32, 1<<shape.Cells())
	shape.worths(worths, s.shares)
	s.weight = slices.Grow(s.weight[:0], len(s.legal))
	for _, pattern := range s.legal {
		s.weight = append(s.weight, float64(worths[pattern])/Unit)
	}
	for _, e := range s.ends {
		for i, o := range e.overlap {
			s.weight[i] += e.sign * e.trade.price[o]
		}
		if e == e.trade.gainer {
			for o := range e.trade.factor {
				e.trade.factor[o] = 1
			}
		}
	}
	const lightest = -200 // keeps clear of subnormal numbers, which are slow
	heaviest := slices.Max(s.weight)
	for i, worth := range s.weight {
		s.weight[i] = math.Exp(max((worth-heaviest)/temperature, lightest))
	}
}

// sweep moves each trade of a line towards agreement.
func sweep(line []*trade) {
	if len(line) == 0 {
		return
	}
	gain, loss := make([]float64, len(line[0].price)), make([]float64, len(line[0].price))
	for _, t := range line {
		t.gainer.sum(gain)
		t.loser.sum(loss)
		for o := range gain {
			// The square root of the ratio would make both agree. Going 1.75 times as far converges sooner.
			ratio := loss[o] / gain[o]
			step := math.Sqrt(ratio)
			if !t.gentle {
				step = ratio / math.Sqrt(math.Sqrt(step))
			}
			gain[o], loss[o] = step, 1/step
			t.factor[o] *= step
		}
		for _, e := range t.paying {
			if e.sign > 0 {
				e.scale(gain)
			} else {
				e.scale(loss)
			}
		}
	}
}

func (e *end) sum(totals []float64) {
	const negligible = 1e-30 // an overlap that only one side allows is not pushed away for ever
	for o := range totals {
		totals[o] = negligible
	}
	weight := e.site.weight[:len(e.overlap)]
	for i, o := range e.overlap {
		totals[o] += weight[i]
	}
}

func (e *end) scale(by []float64) {
	weight := e.site.weight[:len(e.overlap)]
	for i, o := range e.overlap {
		weight[i] *= by[o]
	}
}

// rounded returns the prices as integers. Any integers are sound, so wild values are simply cut off.
func (t *trade) rounded() []int32 {
	const dearest = 16
	prices := make([]int32, len(t.price))
	for o, price := range t.price {
		if !math.IsNaN(price) {
			prices[o] = int32(math.Round(Unit * min(max(price, -dearest), dearest)))
		}
	}
	return prices
}
