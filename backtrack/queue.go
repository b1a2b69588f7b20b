package backtrack

import (
	"sync"

	"github.com/edgewise/edgewise/backtrack/internal/index"
	"github.com/edgewise/edgewise/backtrack/internal/plain"
)

// A queue deals out small subtrees of a plan to the threads of a solve. Unlike work units they are
// made on demand and leave no record, so a sweep costs nothing to start or to drop.
type queue struct {
	*compiled

	mu sync.Mutex
	// walk finds the prefixes of trees[tree]. It is nil between trees.
	walk             *plain.Walk
	tree, unfinished int
}

// deal looks for the next subtree, laying at most limit pieces. Its tree is nil if it has not found one.
func (q *queue) deal(limit int) (_ *tree, prefix index.Path, nodes int, empty bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.tree < len(q.trees) {
		t := q.trees[q.tree]
		if len(t.Tables) == 1 { // a board of one cell has only the empty prefix
			q.tree, q.unfinished = q.tree+1, q.unfinished+1
			return t, nil, nodes, false
		}
		if q.walk == nil {
			q.walk = plain.New(t.Index)
			q.walk.Start(nil, t.depthOf(t.leastUnit()))
		}
		laid, stop := q.walk.Next(limit - nodes)
		nodes += laid
		switch stop {
		case plain.Found:
			q.unfinished++
			return t, q.walk.Path(), nodes, false
		case plain.Paused:
			return nil, nil, nodes, false
		case plain.Done:
			q.tree, q.walk = q.tree+1, nil
		}
	}
	return nil, nil, nodes, true
}

// complete reports whether every subtree has been searched to the end.
func (q *queue) complete() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.tree == len(q.trees) && q.unfinished == 0
}

// A worker is one thread's search of a queue.
type worker struct {
	runner
	queue  *queue
	inHand bool
}

// A status is where [worker.advance] stopped.
type status int

const (
	busy status = iota
	subtreeCounted
	queueEmpty
)

// advance counts on in the subtree in hand, or takes a new one, for at most limit nodes.
func (w *worker) advance(limit int) (nodes int, _ status) {
	if !w.inHand {
		t, prefix, laid, empty := w.queue.deal(limit)
		if nodes = laid; empty {
			return nodes, queueEmpty
		} else if t == nil {
			return nodes, busy
		}
		w.inHand = true
		w.start(w.queue.compiled, t, prefix, 0)
	}
	laid, done := w.run(limit - nodes)
	if done {
		return nodes + laid, subtreeCounted
	}
	return nodes + laid, busy
}

// solved reports whether the subtree in hand has shown a solution.
func (w *worker) solved() bool { return w.inHand && w.search.Solutions() > 0 }

// finish lets go of a subtree that has been searched to the end.
func (w *worker) finish() {
	w.queue.mu.Lock()
	defer w.queue.mu.Unlock()
	w.queue.unfinished--
	w.inHand = false
}
