package backtrack

import (
	"math"
	"slices"

	"github.com/edgewise/edgewise/backtrack/internal/batch"
	"github.com/edgewise/edgewise/backtrack/internal/index"
	"github.com/edgewise/edgewise/backtrack/internal/plain"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/budget"
)

// A worker is one thread's search of the units in a queue.
type worker struct {
	queue *queue
	// unit is the one in hand, or nil. nodes is what its count has cost so far.
	unit  *unit
	nodes int
	// These serve the tree of the latest unit. search is whole, or one for the unit's stem alone.
	tree          *tree
	whole, search batch.Search
	walk          *plain.Walk
	// stem is what the latest units start with, and stemNodes what they have cost.
	stem      index.Path
	stemNodes int
}

// A status is where [worker.advance] stopped.
type status int

const (
	busy status = iota
	unitCounted
	queueEmpty
)

// advance counts on in the unit in hand, or takes a new one, for at most limit nodes.
func (w *worker) advance(limit int) (nodes int, _ status) {
	if w.unit == nil {
		var empty bool
		if w.unit, nodes, empty = w.queue.deal(limit); empty {
			return nodes, queueEmpty
		} else if w.unit == nil {
			return nodes, busy
		}
		w.pickSearch()
		w.search.Start(w.unit.prefix)
		w.nodes = 0
	}
	laid, done := w.search.Run(limit - nodes)
	w.nodes += laid
	if done {
		return nodes + laid, unitCounted
	}
	return nodes + laid, busy
}

// pickSearch numbers the pieces anew below a stem, if it or the last one has proved large. Those that are left need
// fewer words, and may fit a faster layout.
func (w *worker) pickSearch() {
	const stemSize, worthCompiling = 1 << 30, 1 << 22
	t, prefix := w.queue.trees[w.unit.tree], w.unit.prefix
	if t != w.tree {
		w.tree, w.whole, w.walk, w.stem = t, w.queue.programs[w.unit.tree].NewSearch(), plain.New(t.Index), nil
	}
	w.stemNodes += w.nodes
	large := w.stemNodes > worthCompiling || w.stem == nil && t.nodes() > stemSize
	if w.stem == nil || !slices.Equal(w.stem, prefix[:len(w.stem)]) {
		w.search, w.stem, w.stemNodes = w.whole, prefix[:min(len(prefix), t.depthOf(stemSize))], 0
	}
	if large && w.search == w.whole {
		w.search = batch.Compile(t.Index, w.queue.kernel, w.stem).NewSearch()
	}
}

// found returns how many solutions the unit in hand has shown so far.
func (w *worker) found() uint64 {
	if w.unit == nil {
		return 0
	}
	return w.search.Solutions()
}

func (w *worker) release(searched bool) {
	w.queue.release(w.unit, searched)
	w.unit = nil
}

// A subtree is a prefix with what a count has shown of the tree below it.
type subtree struct {
	prefix    index.Path
	solutions uint64
	nodes     int
}

// dense reports whether the plain search finds the solutions sooner than more counting would.
func (s subtree) dense() bool { return uint64(s.nodes)/4096 <= s.solutions }

// rebuild recovers the solutions of a subtree in order, since the batched search keeps no boards.
// Where they are rare it counts each child again and enters only those that have one. With
// firstOnly those counts end at a solution. It returns false if yield or the budget stopped it.
func (w *worker) rebuild(b budget.Budget, s subtree, firstOnly bool, yield func([]edge.Piece) bool) bool {
	cells := len(w.tree.Tables)
	if s.dense() || len(s.prefix) == cells-1 {
		return w.extensions(b, s.prefix, cells, func(path index.Path) bool { return yield(w.tree.Picture(path)) })
	}
	var children []index.Path
	if !w.extensions(b, s.prefix, len(s.prefix)+1, func(path index.Path) bool {
		children = append(children, path)
		return true
	}) {
		return false
	}
	for i := 0; i < len(children) && s.solutions > 0; i++ {
		child := subtree{children[i], s.solutions, s.nodes}
		if i < len(children)-1 { // the last child holds whatever is left, and needs no count
			var ok bool
			if child, ok = w.recount(b, child.prefix, firstOnly); !ok {
				return false
			}
		}
		if child.solutions > 0 && !w.rebuild(b, child, firstOnly, yield) {
			return false
		}
		s.solutions, s.nodes = s.solutions-child.solutions, max(0, s.nodes-child.nodes)
	}
	return true
}

// uncounted stands for the nodes of a subtree whose count was cut short.
const uncounted = math.MaxInt

func (w *worker) recount(b budget.Budget, prefix index.Path, firstOnly bool) (s subtree, ok bool) {
	w.search.Start(prefix)
	ok = b.Spend(func(limit int) (int, bool) {
		laid, done := w.search.Run(limit)
		s.nodes += laid
		if !done && firstOnly && w.search.Solutions() > 0 {
			s.nodes, done = uncounted, true
		}
		return laid, done
	})
	s.prefix, s.solutions = prefix, w.search.Solutions()
	return s, ok
}

// extensions yields every path of the given length that extends prefix.
// It returns false if yield or the budget stopped it.
func (w *worker) extensions(b budget.Budget, prefix index.Path, length int, yield func(index.Path) bool) bool {
	w.walk.Start(prefix, length)
	for {
		var stop plain.Stop
		if !b.Spend(func(limit int) (laid int, _ bool) {
			laid, stop = w.walk.Next(limit)
			return laid, stop != plain.Paused
		}) {
			return false
		}
		if stop == plain.Done {
			return true
		}
		if !yield(w.walk.Path()) {
			return false
		}
	}
}
