package bench

import (
	"math"
	"slices"
)

// An Estimate is a median with its confidence interval. A figure is nil if it lies among the runs
// that gave no value, such as timeouts, and both ends are nil if there are fewer than six runs.
type Estimate struct {
	Median *float64 `json:"median"`
	Low    *float64 `json:"low"`
	High   *float64 `json:"high"`
}

// A sample is sorted. Runs that gave no value are infinitely bad: they count, and are never averaged.
type sample []float64

func newSample(rows []Row, value func(Row) float64) (s sample) {
	for _, row := range rows {
		s = append(s, value(row))
	}
	slices.Sort(s)
	return s
}

func (s sample) median() float64 { return (s[(len(s)-1)/2] + s[len(s)/2]) / 2 }

// interval returns the order statistics that hold the true median with at least 95% confidence,
// whatever the distribution. Each run falls below the median as a fair coin falls heads.
func (s sample) interval() (low, high float64) {
	const tail = 0.025
	n, outside := len(s), 0
	for lnChance, sum := -float64(n)*math.Ln2, 0.0; ; outside++ {
		if sum += math.Exp(lnChance); sum > tail {
			break
		}
		lnChance += math.Log(float64(n-outside) / float64(outside+1))
	}
	if outside == 0 {
		return math.Inf(-1), math.Inf(1)
	}
	return s[outside-1], s[n-outside]
}

func (s sample) estimate() Estimate {
	low, high := s.interval()
	return Estimate{finite(s.median()), finite(low), finite(high)}
}

func finite(x float64) *float64 {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return nil
	}
	return &x
}

// leaders returns the samples, of which less is better, that no other beats beyond both their intervals.
func leaders(samples []sample) (indexes []int) {
	toBeat := math.Inf(1)
	for _, s := range samples {
		_, high := s.interval()
		toBeat = min(toBeat, high)
	}
	for i, s := range samples {
		if low, _ := s.interval(); low <= toBeat {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
