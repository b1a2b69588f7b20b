package bench

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/edgewise/edgewise/backtrack"
	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/random"
	"github.com/edgewise/edgewise/internal/testkit"
	"github.com/edgewise/edgewise/search"
)

var (
	puzzleFlag = flag.String("puzzle", "edge:7x7", "the file or name of the puzzle to compare on")
	hintsFlag  = flag.String("hints", "", "pins for edgewise; rowscan takes none")
)

// BenchmarkRowscan compares each kernel with baseline/rowscan.c, in placements per second of CPU
// time on one thread. Each round shuffles the pieces, which puts another part of the tree first.
// The programs take turns, so that a change in the machine's load falls on all.
func BenchmarkRowscan(b *testing.B) {
	programs := newComparison(b)
	spec := loadSpec(*puzzleFlag, *hintsFlag)
	var baseline measurement
	byKernel := map[search.Kernel]measurement{}
	for round := uint64(0); b.Loop(); round++ {
		programs.writePuzzle(spec, round)
		baseline = baseline.plus(programs.rowscan("-n", "100000000"))
		for _, kernel := range backtrack.Kernels() {
			byKernel[kernel] = byKernel[kernel].plus(programs.edgewise(kernel, "--time", "4s"))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(baseline.rate()/1e6, "rowscan-Mnodes/s")
	for kernel, total := range byKernel {
		b.ReportMetric(total.rate()/baseline.rate(), "x-"+string(kernel))
	}
}

// BenchmarkWholeCounts compares the CPU time of whole counts, on boards whose colours make rowscan
// take 10 to 60 s. A smaller tree counts here as much as a faster kernel.
func BenchmarkWholeCounts(b *testing.B) {
	boards := []string{
		"edge:6x6:2:5", "edge:7x7:4:6", "edge:8x8:5:8", "edge:9x9:6:10",
		"edge:10x10:3:18", "edge:11x11:4:19", "edge:12x12:6:19",
	}
	programs := newComparison(b)
	speedups := map[search.Kernel][]float64{}
	for b.Loop() {
		clear(speedups)
		for _, name := range boards {
			programs.writePuzzle(loadSpec(name, ""), 0)
			baseline := programs.rowscan()
			line := fmt.Sprintf("%s: rowscan %.1f s, %.2g nodes", name, baseline.seconds, baseline.nodes)
			for _, kernel := range backtrack.Kernels() {
				ours := programs.edgewise(kernel)
				if ours.solutions != 4*baseline.solutions {
					b.Fatalf("%s: %g labelled solutions, and rowscan has 4 times %g", name, ours.solutions, baseline.solutions)
				}
				speedup := baseline.seconds / ours.seconds
				speedups[kernel] = append(speedups[kernel], speedup)
				line += fmt.Sprintf("; %s %.1fx, %.2g nodes", kernel, speedup, ours.nodes)
			}
			b.Log(line)
		}
	}
	b.ReportMetric(0, "ns/op")
	for kernel, all := range speedups {
		logSum := 0.0
		for _, speedup := range all {
			logSum += math.Log(speedup)
		}
		slices.Sort(all)
		b.ReportMetric(math.Exp(logSum/float64(len(all))), "x-"+string(kernel))
		b.ReportMetric(all[len(all)/2], "median-"+string(kernel))
	}
}

func loadSpec(source, hints string) edge.Spec {
	p := testkit.Must(instances.Load(source, instances.Options{Seed: 1, Hints: hints}))
	return p.(*edge.Puzzle).Spec()
}

type measurement struct{ nodes, seconds, solutions float64 }

func (m measurement) plus(other measurement) measurement {
	return measurement{nodes: m.nodes + other.nodes, seconds: m.seconds + other.seconds}
}

func (m measurement) rate() float64 { return m.nodes / m.seconds }

// A comparison is a folder with both programs and a copy of the puzzle for each. Both are timed as whole processes.
type comparison struct {
	b   *testing.B
	dir string
}

func newComparison(b *testing.B) comparison {
	c := comparison{b: b, dir: b.TempDir()}
	c.run(testkit.Program(b, "cc"), "-O3", "-march=native", "-o", c.path("rowscan"), "baseline/rowscan.c")
	c.run("go", "build", "-o", c.path("edgewise"), "../cmd/edgewise")
	return c
}

func (c comparison) path(name string) string { return filepath.Join(c.dir, name) }

// run returns a program's output and CPU seconds.
func (c comparison) run(program string, args ...string) (output []byte, seconds float64) {
	const outOfTime = 3
	cmd := exec.CommandContext(c.b.Context(), program, args...)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != outOfTime {
		c.b.Fatalf("%s: %v", program, err)
	}
	return output, (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
}

func (c comparison) rowscan(flags ...string) measurement {
	output, seconds := c.run(c.path("rowscan"), append(flags, "-c", c.path("rowscan.txt"))...)
	m := measurement{seconds: seconds}
	testkit.Must(fmt.Sscanf(string(output), "solutions %g placements %g", &m.solutions, &m.nodes))
	return m
}

func (c comparison) edgewise(kernel search.Kernel, flags ...string) measurement {
	args := []string{"count", c.path("edgewise.txt"), "--json", "--threads", "1", "--kernel", string(kernel)}
	output, seconds := c.run(c.path("edgewise"), append(args, flags...)...)
	var result struct {
		Nodes    float64
		Labelled float64 `json:",string"`
		Kernel   search.Kernel
	}
	err := json.Unmarshal(output, &result)
	if err != nil || result.Kernel != kernel {
		c.b.Fatalf("%s ran for %s: %v", result.Kernel, kernel, err)
	}
	return measurement{nodes: result.Nodes, seconds: seconds, solutions: result.Labelled}
}

// writePuzzle shuffles the pieces, with a corner first. rowscan's copy has no pins, and short rows.
func (c comparison) writePuzzle(spec edge.Spec, seed uint64) {
	if spec.Grey != 0 {
		c.b.Fatal("rowscan needs grey 0")
	}
	isCorner := func(piece int) bool {
		colours := slices.Sorted(slices.Values(spec.Pieces[piece][:]))
		return colours[0] == 0 && colours[1] == 0
	}
	order := random.New(seed, 0).Perm(len(spec.Pieces))
	corner := slices.IndexFunc(order, isCorner)
	order[0], order[corner] = order[corner], order[0]

	shuffled := edge.Spec{Rows: spec.Rows, Cols: spec.Cols}
	for _, piece := range order {
		shuffled.Pieces = append(shuffled.Pieces, spec.Pieces[piece])
	}
	for _, pin := range spec.Pins {
		pin.Piece = 1 + slices.Index(order, pin.Piece-1)
		shuffled.Pins = append(shuffled.Pins, pin)
	}
	c.writeSpec("edgewise.txt", shuffled)
	c.writeSpec("rowscan.txt", edge.Spec{
		Rows:   max(spec.Rows, spec.Cols),
		Cols:   min(spec.Rows, spec.Cols),
		Pieces: shuffled.Pieces,
	})
}

func (c comparison) writeSpec(name string, spec edge.Spec) {
	var file bytes.Buffer
	testkit.Must(testkit.Must(edge.New(spec)).WriteTo(&file))
	if err := os.WriteFile(c.path(name), file.Bytes(), 0o600); err != nil {
		c.b.Fatal(err)
	}
}
