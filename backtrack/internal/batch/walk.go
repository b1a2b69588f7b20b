package batch

import (
	"github.com/edgewise/edgewise/backtrack/internal/index"
	"github.com/edgewise/edgewise/backtrack/internal/plain"
)

// walked counts by the plain search, on a board that no layout holds.
type walked struct {
	walk  *plain.Walk
	cells int
	found uint64
}

func (w *walked) Start(prefix index.Path) {
	w.walk.Start(prefix, w.cells)
	w.found = 0
}

func (w *walked) Run(limit int) (nodes int, done bool) {
	for {
		laid, stop := w.walk.Next(limit - nodes)
		if nodes += laid; stop != plain.Found {
			return nodes, stop == plain.Done
		}
		w.found++
	}
}

func (w *walked) Solutions() uint64 { return w.found }
func (w *walked) Depth() int        { return len(w.walk.Deepest()) }
