package bench

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/edgewise/edgewise/backtrack"
	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/testkit"
)

var source = flag.String("puzzle", "edge:7x7", "the file or name of the puzzle to compare on")

// BenchmarkRowscan compares each kernel with baseline/rowscan.c, in placements per second of CPU
// time on one thread. Both are timed as whole processes, and they take turns, so that a change in
// the machine's load falls on both.
func BenchmarkRowscan(b *testing.B) {
	dir := b.TempDir()
	rowscan, edgewise, pieces := filepath.Join(dir, "rowscan"), filepath.Join(dir, "edgewise"), filepath.Join(dir, "pieces.txt")
	run(b, testkit.Program(b, "cc"), "-O3", "-march=native", "-o", rowscan, "baseline/rowscan.c")
	run(b, "go", "build", "-o", edgewise, "../cmd/edgewise")
	writeForRowscan(b, pieces)

	for _, kernel := range backtrack.Kernels() {
		b.Run(string(kernel), func(b *testing.B) {
			var theirs, ours rate
			for b.Loop() {
				out, seconds := run(b, rowscan, "-c", "-n", strconv.Itoa(200_000_000), pieces)
				var solutions, placements float64
				testkit.Must(fmt.Sscanf(string(out), "solutions %g placements %g", &solutions, &placements))
				theirs.add(placements, seconds)

				out, seconds = run(b, edgewise, "count", pieces, "--json", "--threads", "1", "--time", "5s", "--kernel", string(kernel))
				var result struct {
					Nodes  float64
					Kernel backtrack.Kernel
				}
				if err := json.Unmarshal(out, &result); err != nil {
					b.Fatal(err)
				}
				if result.Kernel != kernel {
					b.Skipf("the board is too wide for %s", kernel)
				}
				ours.add(result.Nodes, seconds)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours.perSecond()/1e6, "Mnodes/s")
			b.ReportMetric(theirs.perSecond()/1e6, "rowscan-Mnodes/s")
			b.ReportMetric(ours.perSecond()/theirs.perSecond(), "x-rowscan")
		})
	}
}

type rate struct{ nodes, seconds float64 }

func (r *rate) add(nodes, seconds float64) { r.nodes, r.seconds = r.nodes+nodes, r.seconds+seconds }
func (r *rate) perSecond() float64         { return r.nodes / r.seconds }

// run returns a program's output and CPU seconds. Exit code 3 is a count that ran out of time.
func run(b *testing.B, name string, args ...string) (out []byte, seconds float64) {
	cmd := exec.CommandContext(b.Context(), name, args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != 3 {
		b.Fatalf("%s: %v", name, err)
	}
	return out, (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
}

// writeForRowscan writes the puzzle as rowscan needs it: no pins, grey 0, short rows and a corner first.
func writeForRowscan(b *testing.B, path string) {
	p, err := instances.Load(*source, instances.Options{Seed: 1})
	if err != nil {
		b.Fatal(err)
	}
	spec := p.(*edge.Puzzle).Spec()
	if spec.Grey != 0 || len(spec.Pins) > 0 {
		b.Fatal("rowscan needs grey 0 and no pins")
	}
	corner := slices.IndexFunc(spec.Pieces, func(piece edge.Piece) bool {
		slices.Sort(piece[:])
		return piece[1] == 0
	})
	spec.Pieces[0], spec.Pieces[corner] = spec.Pieces[corner], spec.Pieces[0]
	spec.Rows, spec.Cols = max(spec.Rows, spec.Cols), min(spec.Rows, spec.Cols)
	file := testkit.Must(os.Create(path))
	defer file.Close()
	testkit.Must(testkit.Must(edge.New(spec)).WriteTo(file))
}
