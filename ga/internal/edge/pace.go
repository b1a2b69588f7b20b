package edge

import (
	"math"
	"time"

	"github.com/edgewise/edgewise/search"
)

// A pace sizes an island's rounds. Each costs as much as all before it, so that there is a board at once and a
// good one whenever the search is stopped. A budget with a known end goes mostly to one last round.
type pace struct {
	budget  search.Budget
	islands float64
	// spent counts the states of this run, and earlier those of the runs before.
	spent, earlier float64
	// rate is states a second, as measured when spent was at mark.
	rate, mark float64
	marked     time.Time
}

func newPace(budget search.Budget, islands int, earlier float64) pace {
	return pace{budget: budget, islands: float64(islands), earlier: earlier, rate: math.Inf(1), marked: time.Now()}
}

func (p *pace) effort() float64 { return p.earlier + p.spent }

// doubled returns the states of all rounds so far. Those of earlier runs count once the speed is known.
func (p *pace) doubled() float64 {
	const (
		first  = 20_000
		warmUp = 1 << 21
	)
	if p.spent < warmUp {
		return max(first, p.spent)
	}
	return p.effort()
}

// nextRound returns the states that it may take, and whether they are all that is left.
func (p *pace) nextRound() (states float64, isLast bool) {
	const lastRound = 24 // it may be so many times as large as it was due to be
	states = p.doubled()
	if left := p.pay(0); left < lastRound*states {
		return max(0, left), true
	}
	return states, false
}

// pay charges for states, and returns how many more this island can afford, or -1 if the budget has ended.
func (p *pace) pay(states int) float64 {
	p.spent += float64(states)
	if !p.budget.Pay(states) {
		return -1
	}
	// Under a node budget the clock is not asked, so that a run repeats exactly.
	if nodes, limited := p.budget.NodesLeft(); limited {
		return float64(nodes) / p.islands
	}
	deadline, limited := p.budget.Deadline()
	if !limited {
		return math.Inf(1)
	}
	const margin = 0.95
	now := time.Now()
	p.measureRate(now)
	// The time left is never 0, since the rate may still be infinite.
	return margin * p.rate * max(deadline.Sub(now), time.Nanosecond).Seconds()
}

// measureRate updates a moving average, if enough time has passed to measure.
func (p *pace) measureRate(now time.Time) {
	const shortestSample = 2 * time.Millisecond
	took := now.Sub(p.marked)
	if took <= shortestSample || p.spent == p.mark {
		return
	}
	rate := (p.spent - p.mark) / took.Seconds()
	if !math.IsInf(p.rate, 1) {
		rate = (3*p.rate + rate) / 4
	}
	p.rate = rate
	p.mark = p.spent
	p.marked = now
}
