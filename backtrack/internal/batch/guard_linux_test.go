package batch

import (
	"os"
	"syscall"
	"testing"
	"unsafe"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/backtrack/internal/index"
	"github.com/edgewise/edgewise/internal/testkit"
)

// fenced copies a slice to memory that starts or ends at a page which faults.
func fenced[T any](t *rapid.T, items []T, atEnd bool) []T {
	page, size := os.Getpagesize(), len(items)*int(unsafe.Sizeof(items[0]))
	inside := (size + page - 1) / page * page
	memory := testkit.Must(syscall.Mmap(-1, 0, inside+2*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE))
	t.Cleanup(func() { _ = syscall.Munmap(memory) })
	if err := syscall.Mprotect(memory[page:page+inside], syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	moved := unsafe.Slice((*T)(unsafe.Pointer(&memory[page+(inside-size)*is(atEnd)])), len(items))
	copy(moved, items)
	return moved
}

// The buffers start full of ones, as if earlier states had left the worst in the spare lanes.
func TestPlaneKernelsStayInsideTheirBuffers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, prefix := drawIndex(t, rapid.SampledFrom([]int{6, 12, 18}).Draw(t, "longest"), rapid.SampledFrom([]int{6, 17, 40}).Draw(t, "colours"), 100)
		programs, atEnd := foldedPrograms(x), rapid.Bool().Draw(t, "fence at the end")
		if programs == nil {
			t.Skip("the board does not fold")
		}
		for _, program := range programs[1:] {
			p := program.newStepper().(*planes)
			p.scratch = &fenced(t, [][4]plane{*p.scratch}, atEnd)[0]
			tables := compileEach(levelTables(x), func(table *index.Table) *planeTable {
				n := p.newTable(table)
				n.moves, n.rows = fenced(t, n.moves, atEnd), fenced(t, n.rows, atEnd)
				return n
			})
			for d := len(prefix); d < len(p.levels); d++ {
				p.levels[d] = fenced(t, p.level(d), atEnd)
				for i := range p.levels[d] {
					for j := range p.levels[d][i] {
						p.levels[d][i][j] = 1<<32 - 1
					}
				}
				if d < len(p.steps) {
					p.steps[d].moves, p.steps[d].fits = &tables[d].moves[0], &tables[d+1].rows[0]
				}
			}
			inStep(t, programs[0], &Program{x, func() stepper { return p }}, prefix)
		}
	})
}
