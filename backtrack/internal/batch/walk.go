package batch

import (
	"github.com/edgewise/edgewise/backtrack/internal/dfs"
	"github.com/edgewise/edgewise/backtrack/internal/index"
)

// walked counts by the depth-first search, on a board that no layout holds.
type walked struct {
	walk  *dfs.Walk
	cells int
	found uint64
}

func newWalked(x *index.Index) *walked { return &walked{walk: dfs.New(x), cells: len(x.Tables)} }

func (w *walked) Start(prefix index.Path) {
	w.walk.Start(prefix, w.cells)
	w.found = 0
}

func (w *walked) Run(limit int) (nodes int, done bool) {
	for {
		laid, stop := w.walk.Next(limit - nodes)
		nodes += laid
		if stop != dfs.Found {
			return nodes, stop == dfs.Done
		}
		w.found++
	}
}

func (w *walked) Solutions() uint64 { return w.found }
func (w *walked) Depth() int        { return len(w.walk.Deepest()) }

// freeRim leaves the empty prefix to the depth-first search: see [firstStep]. Only a tiny tree is not cut below that.
type freeRim struct {
	Search
	batched, walked Search
}

func (f *freeRim) Start(prefix index.Path) {
	f.Search = f.batched
	if len(prefix) == 0 {
		f.Search = f.walked
	}
	f.Search.Start(prefix)
}
