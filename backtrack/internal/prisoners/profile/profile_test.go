package profile

import (
	"testing"

	"github.com/edgewise/edgewise/backtrack/internal/prisoners/window"
	"github.com/edgewise/edgewise/internal/model/prisongrid"
	"github.com/edgewise/edgewise/search"
)

func TestASearchThatForgetsItsLinksOnlyRefutes(t *testing.T) {
	const optimum = 28
	grid := prisongrid.Grid{Rows: 7, Cols: 7}
	untuned := window.Plane(t.Context(), grid, window.Shape{Rows: 3, Cols: 3}, window.Schedule{}, 1)
	ask := func(q Query) Answer { return Search(search.NewBudget(t.Context(), nil), untuned, q) }
	refutedWithoutLinks := false
	for memory := int64(1 << 10); memory < 1<<26; memory += memory / 4 {
		if a := ask(Query{Target: optimum, Memory: memory, Refutes: true}); a.Finished && a.Best != optimum {
			t.Fatalf("with %d bytes, the best is %d", memory, a.Best)
		}
		if ask(Query{Target: optimum + 1, Memory: memory}).Finished {
			break
		}
		a := ask(Query{Target: optimum + 1, Memory: memory, Refutes: true})
		refutedWithoutLinks = refutedWithoutLinks || a.Finished && a.Best < 0
	}
	if !refutedWithoutLinks {
		t.Error("forgetting the links saved no memory")
	}
}
