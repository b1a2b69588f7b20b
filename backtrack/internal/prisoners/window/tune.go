package window

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"
)

// Prices are tuned by making two windows agree on their overlap when each pattern has the weight
// exp(worth/T). That is coordinate descent on a smoothed bound, which tends to the real one as the
// temperature T falls.

// A site is one window whose prices are being tuned.
type site struct {
	legal  []uint32
	shares shares
	ends   []*end
	// weight follows legal.
	weight []float64
	// owed, unless it is nil, is the end whose overlaps have yet to scale the weights by owedFactor.
	// The next sum does so on its way, which saves a pass over them.
	owed       *end
	owedFactor []float64
}

// An end is one window's part in a coupling.
type end struct {
	site *site
	// overlap gives the overlap's pattern for each legal pattern of the site.
	overlap  []uint32
	coupling *coupling
	sign     float64
}

// A coupling is the prices on one overlap. One window adds them to its worth and the other subtracts them.
type coupling struct {
	adder, subtracter *end
	// affected lists the ends that the prices change.
	affected []*end
	price    []float64
	// factor is the change to the adder's weights at this temperature, not yet in price.
	factor []float64
	// gentle takes shorter steps, for a coupling that changes one window twice.
	gentle bool
}

// A tuner holds windows and their couplings. The couplings of one line share no window with those
// of another line of the same group, so threads can take a line each and the result is the same.
type tuner struct {
	shape  Shape
	sites  []*site
	groups [2][][]*coupling
	// overlaps saves memory: many ends have the same projection of the same legal patterns.
	overlaps map[[2]*uint32][]uint32
}

func (t *tuner) end(s *site, p projection) *end {
	key := [2]*uint32{&s.legal[0], &p[0]}
	if t.overlaps == nil {
		t.overlaps = map[[2]*uint32][]uint32{}
	}
	if t.overlaps[key] == nil {
		t.overlaps[key] = projection(s.legal).then(p)
	}
	return &end{site: s, overlap: t.overlaps[key]}
}

func (t *tuner) couple(a axis, adder, subtracter *end) *coupling {
	n := 1 << t.shape.overlap(a).Cells()
	c := &coupling{adder: adder, subtracter: subtracter, price: make([]float64, n), factor: make([]float64, n)}
	c.attach(adder, 1)
	return c
}

func (c *coupling) attach(e *end, sign float64) {
	e.coupling = c
	e.sign = sign
	e.site.ends = append(e.site.ends, e)
	c.affected = append(c.affected, e)
}

// cooling is the ratio of each temperature to the last.
const cooling = 0.6

// A Schedule is how many temperatures the tuning passes through, and how many sweeps it makes at each.
type Schedule struct {
	Temperatures, Sweeps int
	// Hottest is the first temperature. A much colder start gives worse bounds.
	Hottest float64
}

// tune returns false if ctx ended.
func (t *tuner) tune(ctx context.Context, schedule Schedule, threads int) bool {
	lines := slices.Concat(t.groups[:]...)
	for i := range schedule.Temperatures {
		temperature := schedule.Hottest * math.Pow(cooling, float64(i))
		inParallel(ctx, threads, t.sites, func(s *site) { s.weigh(t.shape, temperature) })
		for range schedule.Sweeps {
			for _, group := range t.groups {
				inParallel(ctx, threads, group, sweep)
			}
		}
		inParallel(ctx, threads, lines, func(line []*coupling) { updatePrices(line, temperature) })
	}
	return ctx.Err() == nil
}

// updatePrices moves the factors that one temperature has found into the prices.
func updatePrices(line []*coupling, temperature float64) {
	for _, c := range line {
		for o, factor := range c.factor {
			c.price[o] += temperature * math.Log(factor)
		}
	}
}

// inParallel calls do with each item, unless ctx has ended.
func inParallel[T any](ctx context.Context, threads int, items []T, do func(T)) {
	var next atomic.Int64
	work := func() {
		for ctx.Err() == nil {
			i := next.Add(1) - 1
			if i >= int64(len(items)) {
				return
			}
			do(items[i])
		}
	}
	var others sync.WaitGroup
	for range min(threads, len(items)) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}

// weigh sets the weights from the prices, with the heaviest at 1.
func (s *site) weigh(shape Shape, temperature float64) {
	worths := shape.worths(s.shares)
	s.owed = nil
	s.weight = slices.Grow(s.weight[:0], len(s.legal))
	for _, pattern := range s.legal {
		s.weight = append(s.weight, float64(worths.of(pattern))/Unit)
	}
	for _, e := range s.ends {
		for i, o := range e.overlap {
			s.weight[i] += e.sign * e.coupling.price[o]
		}
		if e == e.coupling.adder {
			for o := range e.coupling.factor {
				e.coupling.factor[o] = 1
			}
		}
	}
	const lightest = -200 // keeps clear of subnormal numbers, which are slow
	least := math.Exp(lightest)
	heaviest := slices.Max(s.weight)
	for i, worth := range s.weight {
		s.weight[i] = least
		if exponent := (worth - heaviest) / temperature; exponent > lightest {
			s.weight[i] = math.Exp(exponent)
		}
	}
}

// sweep moves each coupling of a line towards agreement.
func sweep(line []*coupling) {
	if len(line) == 0 {
		return
	}
	gain := make([]float64, len(line[0].price))
	loss := make([]float64, len(line[0].price))
	for _, c := range line {
		c.adder.sum(gain)
		c.subtracter.sum(loss)
		// The square root of the ratio would make both agree. Going 1.75 times as far converges sooner.
		eighths := int64(7)
		if c.gentle {
			eighths = 4
		}
		for o := range gain {
			step := roughPower(loss[o]/gain[o], eighths)
			gain[o] = step
			loss[o] = 1 / step
			c.factor[o] *= step
		}
		for _, e := range c.affected {
			if e.sign > 0 {
				e.scale(gain)
			} else {
				e.scale(loss)
			}
		}
	}
}

// roughPower raises x to so many eighths, by taking the bits of a float for its logarithm. It is exact near 1.
func roughPower(x float64, eighths int64) float64 {
	const one = 1023 << 52
	logarithm := int64(math.Float64bits(x)) - one
	return math.Float64frombits(uint64(logarithm>>3*eighths + one))
}

func (e *end) sum(totals []float64) {
	const negligible = 1e-30 // an overlap that only one side allows is not pushed away for ever
	for o := range totals {
		totals[o] = negligible
	}
	s := e.site
	weight := s.weight[:len(e.overlap)]
	if s.owed == nil {
		for i, o := range e.overlap {
			totals[o] += weight[i]
		}
		return
	}
	owedOverlap := s.owed.overlap[:len(e.overlap)]
	factor := s.owedFactor
	for i, o := range e.overlap {
		scaled := weight[i] * factor[owedOverlap[i]]
		weight[i] = scaled
		totals[o] += scaled
	}
	s.owed = nil
}

// scale has each weight multiplied by the factor of its overlap before it is next read.
func (e *end) scale(by []float64) {
	s := e.site
	if s.owed != nil {
		for i, o := range s.owed.overlap {
			s.weight[i] *= s.owedFactor[o]
		}
	}
	s.owed = e
	s.owedFactor = append(s.owedFactor[:0], by...)
}

// rounded returns the prices as integers. Any integers are sound, so wild values are simply cut off.
func (c *coupling) rounded() []int32 {
	const highest = 16
	prices := make([]int32, len(c.price))
	for o, price := range c.price {
		if !math.IsNaN(price) {
			prices[o] = int32(math.Round(Unit * min(max(price, -highest), highest)))
		}
	}
	return prices
}
