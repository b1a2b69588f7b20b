package edge

import (
	"time"

	"github.com/edgewise/edgewise/backtrack/internal/index"
	"github.com/edgewise/edgewise/internal/random"
	"github.com/edgewise/edgewise/search"
)

// An ending is how far the count of a subtree has come.
type ending int

const (
	running ending = iota
	// finished means that the count is whole, or that a solve has met a solution.
	finished
	tooLarge
	stopped
)

// An attempt is the count of one subtree, which is given up if the subtree proves too large.
type attempt struct {
	sweeper *sweeper
	budget  search.Budget
	tree    *tree
	prefix  index.Path
	// grain is the most nodes that the subtree should have. It is sampled again after nextLook nodes.
	grain, nextLook int64
	// tolerated is the size above which a count that has begun is given up.
	tolerated int64
	// deadline is zero under a node budget, where a run must repeat exactly.
	deadline time.Time
}

// A count is given up at this many times the tolerated size, or after this long, whatever the samples say.
const (
	mostOverrun    = 4
	longestAttempt = 30 * time.Second
)

// count counts a subtree, unless it proves too large.
func (w *sweeper) count(b search.Budget, t *tree, prefix index.Path) (subtree, ending) {
	const firstGrain = 1 << 12
	a := attempt{sweeper: w, budget: b, tree: t, prefix: prefix, grain: w.grain}
	if w.units.job.Saved {
		a.grain = min(a.grain, firstGrain+w.finished)
	}
	if _, limited := b.NodesLeft(); !limited {
		a.deadline = time.Now().Add(longestAttempt)
	}
	a.tolerated = a.grain * w.patience
	a.nextLook = a.grain / 64

	expected := 0.0
	wasSplit := len(prefix) > t.cut.depth
	meanUnit := t.nodes() / float64(t.cut.units())
	if wasSplit || meanUnit > float64(w.grain/4) {
		var end ending
		expected, end = a.screen()
		if end != running {
			return subtree{}, end
		}
		a.nextLook = a.grain / 2
	}
	w.runner.start(t, prefix, expected)
	end := a.run()
	return w.runner.counted(), end
}

// screen samples a subtree that may well be large, before any of it is counted.
//
// A narrow sample often dies out, so it can only show that a subtree is large. Most wide ones are
// too low as well, and a needless split costs less than a count that is dropped.
func (a *attempt) screen() (expected float64, _ ending) {
	for _, atStake := range [...]int64{a.grain / 32, a.grain} {
		var err error
		expected, err = a.sample(atStake)
		if err != nil {
			return 0, stopped
		}
		if expected > float64(a.grain/2) {
			return expected, tooLarge
		}
	}
	return expected, running
}

// sample estimates the subtree's nodes, at under a hundredth of the cost of those that are at stake.
func (a *attempt) sample(atStake int64) (float64, error) {
	width := atMost(4*roughWidth(a.tree.index.Set), max(4, atStake>>19))
	widths, err := a.tree.index.Sample(a.budget, width, random.New(uint64(atStake), 0), a.prefix)
	return total(widths), err
}

// run counts to the end, and pauses for each round of restarts that falls due.
func (a *attempt) run() ending {
	w := a.sweeper
	end := running
	for end == running {
		ok := w.restartIfDue(a.budget) && a.budget.Spend(func(slice int) (int, bool) {
			laid, done := w.runner.run(atMost(slice, mostOverrun*a.tolerated-w.runner.nodes))
			end = a.judge(done)
			restartDue := w.restarter != nil && w.restarter.noteSwept(laid)
			return laid, end != running || restartDue
		})
		if !ok {
			return stopped
		}
	}
	return end
}

// judge decides, after each slice of nodes, whether the count goes on.
func (a *attempt) judge(done bool) ending {
	w := a.sweeper
	counted := w.runner.counted()
	switch {
	case w.units.solver != nil && counted.solutions > 0:
		return finished
	case w.needsBoards && counted.solutions > w.mostBoards:
		return tooLarge
	case done:
		return finished
	case counted.nodes == mostOverrun*a.tolerated:
		return tooLarge
	case !a.deadline.IsZero() && time.Now().After(a.deadline):
		return tooLarge
	case counted.nodes <= a.nextLook:
		return running
	}
	a.nextLook = 8 * counted.nodes
	expected, err := a.sample(4 * counted.nodes)
	if err != nil {
		return stopped
	}
	if expected > float64(a.tolerated+4*counted.nodes) {
		return tooLarge
	}
	return running
}
