package edge

import (
	"math"

	"github.com/edgewise/edgewise/backtrack/internal/index"
	"github.com/edgewise/edgewise/internal/model/pieceset"
	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/search/units"
)

// A sweeper searches spans of work units for one thread. The batched search cannot say where in a
// subtree it stands, so the sweeper gives it only those that it should finish in seconds. A larger
// one is dropped, as soon as a sample shows its size, and its children are tried in turn.
type sweeper struct {
	units  *unitSearch
	cursor cursor
	runner runner
	// restarter is nil if there are no restarts.
	restarter *restarter
	// finished is the nodes of the subtrees that it has searched to their end.
	finished int64
	// grain is the most nodes that a subtree should have.
	grain int64
	// patience is the grains that a count may grow to. Dropping one wastes its work, so it is more than 1 in a tree
	// so large that no other thread will run short.
	patience int64
	// needsBoards is true in a count that must look at its solutions, and mostBoards is how many a part should have.
	needsBoards bool
	mostBoards  uint64
}

func newSweeper(s *unitSearch, thread int) *sweeper {
	const leastGrain, mostGrain = 1 << 25, 1 << 29
	const mostPatience = 4
	set := s.plan.set
	w := &sweeper{
		units:       s,
		cursor:      newCursor(s.plan),
		runner:      runner{kernel: s.plan.kernel},
		grain:       int64(min(max(leastGrain, s.plan.nodes()/64), mostGrain)),
		patience:    int64(min(max(1, s.plan.nodes()/64/mostGrain), mostPatience)),
		needsBoards: s.solver == nil && (s.job.Boards || set.MayBeSymmetric()),
		mostBoards:  uint64(min(1<<10, 1<<16/len(set.Pieces))),
	}
	if s.restarterOf != nil {
		w.restarter = s.restarterOf(thread)
	}
	return w
}

// sweep is a [units.Sweep].
func (w *sweeper) sweep(b search.Budget, span units.Span, enough func() bool) units.Swept {
	var swept units.Swept
	swept.From = span.From
	swept.To = w.cursor.enter(span.From)
	for steps := 0; swept.To.Before(span.To); steps++ {
		if steps > 0 && (enough() || uint64(len(swept.Boards)) >= w.mostBoards) {
			return swept
		}
		if !w.restartIfDue(b) || !w.step(b, &swept, span) {
			swept.Stopped = true
			return swept
		}
	}
	swept.To = span.To
	return swept
}

// restartIfDue returns false if the solve is over or the budget has ended.
func (w *sweeper) restartIfDue(b search.Budget) bool {
	return w.restarter == nil || w.restarter.runIfDue(b)
}

// step extends a part by the node at its end, with its subtree unless that is to be split.
// It returns false if it was stopped.
func (w *sweeper) step(b search.Budget, swept *units.Swept, span units.Span) bool {
	at := swept.To
	approach := w.approach(at)
	if !b.Pay(approach) {
		return false
	}
	t, prefix := w.units.plan.node(at)
	found := subtree{prefix: prefix}
	end := finished
	switch {
	case straddles(at, span):
		end = tooLarge
	case len(prefix) == t.cells():
		found.solutions = 1
	default:
		found, end = w.count(b, t, prefix)
	}

	if end == stopped {
		if !w.units.job.Boards {
			swept.Beyond = found.solutions
		}
		return false
	}
	if end == tooLarge {
		// The children will lay these nodes again, and the meter counts each node of the tree once.
		refund(b, found.nodes)
		swept.To = w.cursor.into(at)
		swept.Nodes += uint64(approach)
		return true
	}
	part := units.Part{Sum: units.Sum{Solutions: found.solutions, Nodes: uint64(approach) + uint64(found.nodes)}}
	if !w.takeBoards(b, t, at.Unit(), found, &part) {
		return false
	}
	w.finished += int64(part.Nodes)
	swept.Add(part.Sum)
	swept.Boards = append(swept.Boards, part.Boards...)
	swept.To = w.cursor.past(at)
	return true
}

// approach returns the nodes that lead to a node from the one before it, itself included.
func (w *sweeper) approach(at units.Place) int {
	if len(at) > 1 {
		return 1
	}
	t, unit := w.units.plan.locate(at.Unit())
	return int(t.cut.approaches[unit])
}

// refund gives nodes back in amounts that fit an int on any platform.
func refund(b search.Budget, nodes int64) {
	for nodes > 0 {
		amount := atMost(math.MaxInt32, nodes)
		b.Refund(amount)
		nodes -= int64(amount)
	}
}

// takeBoards rebuilds the boards of a counted subtree where they are needed. It returns false if it
// was stopped, or if it has given a solve its solution.
func (w *sweeper) takeBoards(b search.Budget, t *tree, unit int, found subtree, part *units.Part) bool {
	if w.units.solver != nil {
		return w.offerBoard(b, t, found)
	}
	if found.solutions == 0 || !w.needsBoards {
		return true
	}
	counter := pieceset.Counter{Set: w.units.plan.set}
	mayBeSymmetric := counter.Set.MayBeSymmetric()
	take := func(path index.Path) bool {
		if w.units.job.Boards {
			place := append(units.Place{int32(unit)}, path[t.cut.depth:]...)
			part.Boards = append(part.Boards, place)
		}
		if mayBeSymmetric {
			for _, picture := range w.units.picturesOf(t, path) {
				counter.Add(picture)
			}
			part.Symmetries = counter.Symmetries
		}
		return true
	}
	if len(found.prefix) == t.cells() {
		return take(found.prefix)
	}
	return rebuilder{runner: &w.runner, budget: b, yield: take}.rebuild(found)
}

// offerBoard hands a solve the best board of a counted subtree, and reports whether the solve goes on.
func (w *sweeper) offerBoard(b search.Budget, t *tree, found subtree) bool {
	s := w.units.solver
	switch {
	case len(found.prefix) == t.cells():
		s.offerSolution(t.index, found.prefix)
	case found.solutions > 0:
		s.rebuildSolution(b, &w.runner)
	case !w.units.job.Saved:
		s.rebuildRecord(b, &w.runner)
	}
	return found.solutions == 0
}
