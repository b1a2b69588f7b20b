package backtrack

import (
	"sync"

	"github.com/edgewise/edgewise/backtrack/internal/batch"
	"github.com/edgewise/edgewise/backtrack/internal/index"
	"github.com/edgewise/edgewise/backtrack/internal/plain"
)

// A unit is a prefix of one of a plan's trees. Units and their order depend on the plan alone.
type unit struct {
	number int
	tree   int
	prefix index.Path
}

// unitDepth returns the length of a tree's prefixes. It aims at a million nodes a unit: enough to
// fill the batches, and few enough to share out evenly and to run again. A small tree gets smaller
// units. A vast one gets larger, if they may be large, since most of its units fall far below the mean.
func (t *tree) unitDepth(mayBeLarge bool) int {
	size := min(max(t.nodes()/64, 1<<14), 1<<20)
	if mayBeLarge {
		size = min(max(t.nodes()/(1<<16), size), 1<<28)
	}
	return t.depthOf(size)
}

// depthOf returns the length of the prefixes that have about so many nodes below them.
func (t *tree) depthOf(size float64) int {
	total := t.nodes()
	widest := 0
	for d, width := range t.widths[:min(len(t.widths), len(t.Tables)-1)] {
		if width >= total/size {
			return d + 1
		}
		if width > t.widths[widest] {
			widest = d
		}
	}
	return min(widest+1, len(t.Tables)-1)
}

// A queue deals out a plan's units to any number of threads. It makes them as they are asked for,
// so their number costs no memory.
type queue struct {
	*plan
	kernel   batch.Kernel
	programs []*batch.Program
	// largeUnits is for a count. A solve has to find its solution again, in a unit that it has not finished.
	largeUnits bool

	mu sync.Mutex
	// walk finds the prefixes of trees[tree]. It is nil between trees.
	walk            *plain.Walk
	tree            int
	dealt, finished int
	// unfinished holds the numbers of the units being worked on, and changed signals a removal.
	unfinished map[int]bool
	changed    sync.Cond
}

func newQueue(p *plan, kernel batch.Kernel) *queue {
	q := &queue{plan: p, kernel: batch.KernelFor(p.trees[0].Index, kernel), unfinished: map[int]bool{}}
	q.changed.L = &q.mu
	for _, t := range p.trees {
		q.programs = append(q.programs, batch.Compile(t.Index, q.kernel, nil))
	}
	return q
}

// deal looks for the next unit, laying at most limit pieces. It returns nil if it has not found
// one yet, or if the queue is empty.
func (q *queue) deal(limit int) (u *unit, nodes int, empty bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.tree < len(q.trees) {
		t := q.trees[q.tree]
		if len(t.Tables) == 1 { // a board of one cell has only the empty prefix
			q.tree++
			return q.issue(q.tree-1, nil), nodes, false
		}
		if q.walk == nil {
			q.walk = plain.New(t.Index)
			q.walk.Start(nil, t.unitDepth(q.largeUnits))
		}
		laid, stop := q.walk.Next(limit - nodes)
		nodes += laid
		switch stop {
		case plain.Found:
			return q.issue(q.tree, q.walk.Path()), nodes, false
		case plain.Paused:
			return nil, nodes, false
		case plain.Done:
			q.tree, q.walk = q.tree+1, nil
		}
	}
	return nil, nodes, true
}

func (q *queue) issue(tree int, prefix index.Path) *unit {
	u := &unit{q.dealt, tree, prefix}
	q.unfinished[u.number] = true
	q.dealt++
	return u
}

// release ends the work on a unit, whether or not it was searched to the end.
func (q *queue) release(u *unit, searched bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	delete(q.unfinished, u.number)
	if searched {
		q.finished++
	}
	q.changed.Broadcast()
}

// awaitTurn returns once every earlier unit has been released.
func (q *queue) awaitTurn(u *unit) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.hasEarlier(u) {
		q.changed.Wait()
	}
}

func (q *queue) hasEarlier(u *unit) bool {
	for number := range q.unfinished {
		if number < u.number {
			return true
		}
	}
	return false
}

// complete reports whether every unit of the plan has been searched to the end.
func (q *queue) complete() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.tree == len(q.trees) && q.finished == q.dealt
}
