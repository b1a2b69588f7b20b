package batch

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/edgewise/edgewise/backtrack/internal/index"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/model/pieceset"
	"github.com/edgewise/edgewise/internal/random"
	"github.com/edgewise/edgewise/internal/testkit"
)

// drawStems returns random prefixes that have about a billion nodes below them, as those of a count do.
func drawStems(b *testing.B, x *index.Index) []index.Path {
	const width, stemSize = 2048, 1 << 30
	rng := random.New(1, 0)
	widths := testkit.Must(x.Sample(b.Context(), width, rng))
	nodes := 0.0
	for _, n := range widths {
		nodes += n
	}
	depth := 1
	for widths[depth-1] < nodes/stemSize {
		depth++
	}
	stems := testkit.Must(x.Draw(b.Context(), depth, width, rng))
	random.Shuffle(rng, stems)
	return stems
}

// BenchmarkKernels lets the kernels take short turns on the same subtrees, so that a change in the machine's load
// falls on all. It reports their median turns. "general" is a kernel without its fused and joint steps.
func BenchmarkKernels(b *testing.B) {
	for _, recipe := range []edge.Recipe{
		{Rows: 8, Cols: 8}, {Rows: 9, Cols: 9}, {Rows: 10, Cols: 10}, {Rows: 10, Cols: 10, FrameColours: 4, InnerColours: 14},
		{Rows: 16, Cols: 16, FrameColours: 5, InnerColours: 17},
	} {
		b.Run(fmt.Sprintf("%d:%d", recipe.Rows, recipe.InnerColours), func(b *testing.B) {
			x := testkit.Must(index.Build(b.Context(), pieceset.Merge(testkit.Generate(recipe).Spec()), 0, index.Order{}, nil))
			stems := drawStems(b, x)
			rates := map[Kernel][]float64{}
			for i := 0; b.Loop(); i++ {
				takeTurns(startEachKernel(x, stems[i%len(stems)]), rates)
			}
			b.ReportMetric(0, "ns/op")
			for kernel, all := range rates {
				slices.Sort(all)
				b.ReportMetric(all[len(all)/2]/1e6, string(kernel)+"-Mnodes/s")
			}
		})
	}
}

// takeTurns adds the nodes a second of each turn to the rates.
func takeTurns(searches map[Kernel]Search, rates map[Kernel][]float64) {
	const turns, nodesPerTurn = 32, 1 << 17
	for range turns {
		for kernel, s := range searches {
			began := time.Now()
			if nodes, done := s.Run(nodesPerTurn); !done {
				rates[kernel] = append(rates[kernel], float64(nodes)/time.Since(began).Seconds())
			}
		}
	}
}

func startEachKernel(x *index.Index, stem index.Path) map[Kernel]Search {
	searches := map[Kernel]Search{}
	for _, kernel := range Kernels() {
		searches[kernel] = Compile(x, kernel, stem).NewSearch()
	}
	f, folds := foldOf(x, shapeOf(x, stem))
	for _, v := range vectorKernels() {
		if folds {
			v.fused = nil
			v.joint = nil
			searches[v.name+"-general"] = (&Program{index: x, newStepper: compilePlanes(x, f, v)}).NewSearch()
		}
	}
	for _, s := range searches {
		s.Start(stem)
		s.Run(busyAfter(x.Colours))
	}
	return searches
}
