package batch

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/backtrack/internal/index"
	"github.com/edgewise/edgewise/backtrack/internal/plain"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/kinds"
	"github.com/edgewise/edgewise/internal/testkit"
)

// drawIndex draws a puzzle and a view, and a prefix of one of its solutions that leaves at most open cells.
func drawIndex(t *rapid.T, longest, colours, open int) (*index.Index, index.Path) {
	side := rapid.IntRange(1, longest)
	r := edge.Recipe{
		Rows: longest + 1 - side.Draw(t, "rows"), Cols: longest + 1 - side.Draw(t, "cols"), Seed: rapid.Uint64().Draw(t, "seed"),
		FrameColours: rapid.IntRange(2, colours).Draw(t, "frame"), InnerColours: rapid.IntRange(2, colours).Draw(t, "inner"),
	}
	r.Pins = rapid.IntRange(0, r.Rows*r.Cols/8).Draw(t, "pins")
	p, solution, err := edge.Generate(r)
	view := rapid.SampledFrom(index.Views(r.Rows, r.Cols)).Draw(t, "view")
	x := index.Build(kinds.Merge(testkit.Must(p, err).Spec()), view, nil)
	var prefix index.Path
	for i := range len(x.Tables) - open {
		prefix = append(prefix, int32(slices.Index(x.Tables[i].Faces, solution.Cells[view.Cell(i, r.Rows, r.Cols)].Sides)))
	}
	return x, prefix
}

func TestEveryLayoutCountsLikeThePlainSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, prefix := drawIndex(t, rapid.SampledFrom([]int{5, 7, 9, 14, 24}).Draw(t, "longest"), rapid.SampledFrom([]int{4, 8, 24}).Draw(t, "colours"), 24)
		walk := plain.New(x, x.RowOrder())
		walk.Start(prefix, len(x.Tables))
		const most = 2_000_000
		var nodes int
		var solutions uint64
		for stop := plain.Found; stop == plain.Found; {
			var laid int
			if laid, stop = walk.Next(most - nodes); stop == plain.Found {
				solutions++
			}
			if nodes += laid; stop == plain.Paused {
				t.Skip("the tree is too large")
			}
		}
		programs := []*Program{compileWide(x, shapeOf(x))}
		for _, kernel := range Kernels() {
			programs = append(programs, Compile(x, kernel))
		}
		for i, program := range programs {
			s := program.NewSearch()
			s.Start(prefix)
			if laid, done := s.Run(most); !done || laid != nodes || s.Solutions != solutions || solutions == 0 {
				t.Fatalf("program %d: %d solutions in %d nodes, want %d in %d", i, s.Solutions, laid, solutions, nodes)
			}
		}
	})
}

func TestVectorKernelsLeaveTheSameStatesAsGo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, prefix := drawIndex(t, 7, rapid.SampledFrom([]int{5, 8, 12}).Draw(t, "colours"), 49)
		shape := shapeOf(x)
		if !shape.fitsLanes() {
			t.Skip("the board is too wide")
		}
		limits := rapid.SliceOfN(rapid.IntRange(1, 3000), 30, 30).Draw(t, "limits")
		for _, kernel := range vectorKernels() {
			twin, vector := Compile(x, Go).NewSearch(), Compile(x, kernel.name).NewSearch()
			twin.Start(prefix)
			vector.Start(prefix)
			for _, limit := range limits {
				twin.Run(limit)
				vector.Run(limit)
				if !slices.Equal(twin.counts, vector.counts) || twin.Solutions != vector.Solutions {
					t.Fatalf("%s holds %v states, and Go %v", kernel.name, vector.counts, twin.counts)
				}
				for d, count := range twin.counts {
					planes := &vector.stepper.(*lanes).levels[d]
					for i, want := range twin.stepper.(*narrow).levels[d][:count] {
						got := state{own: uint64(planes[0][i]), other: uint64(planes[1][i]), untried: uint64(planes[2][i])}
						for n := range x.Cols + 1 {
							got.front |= uint64(planes[3][i]) >> (n * shape.colourBits) & (1<<shape.colourBits - 1) << (n * narrowColourBits)
						}
						if got != want {
							t.Fatalf("%s, depth %d, state %d: %x, want %x", kernel.name, d, i, got, want)
						}
					}
				}
			}
		}
	})
}
