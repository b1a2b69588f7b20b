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
	page := os.Getpagesize()
	size := len(items) * int(unsafe.Sizeof(items[0]))
	inside := (size + page - 1) / page * page
	memory := testkit.Must(syscall.Mmap(-1, 0, inside+2*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE))
	t.Cleanup(func() { _ = syscall.Munmap(memory) })
	if err := syscall.Mprotect(memory[page:page+inside], syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	start := page
	if atEnd {
		start += inside - size
	}
	moved := unsafe.Slice((*T)(unsafe.Pointer(&memory[start])), len(items))
	copy(moved, items)
	return moved
}

// fence moves the tables of a stepper, and its buffers from some depth on, between pages that fault.
// The buffers start full of ones, as if earlier states had left the worst in the spare lanes.
func fence(t *rapid.T, p *planes, from int, atEnd bool) {
	p.scratch = &fenced(t, [][4]plane{*p.scratch}, atEnd)[0]
	tables := compileEach(p.fold.tables, func(table *index.Table) *planeTable {
		n := p.newTable(table)
		n.moves = fenced(t, n.moves, atEnd)
		n.fits.rows = fenced(t, n.fits.rows, atEnd)
		return n
	})
	var ones plane
	for i := range ones {
		ones[i] = 1<<32 - 1
	}
	for d := from; d < len(p.levels); d++ {
		p.levels[d] = fenced(t, p.level(d), atEnd)
		for i := range p.levels[d] {
			p.levels[d][i] = ones
		}
		if d < len(p.steps) {
			p.steps[d].moves = &tables[d].moves[0]
			p.steps[d].fits = &tables[d+1].fits.rows[0]
		}
	}
	p.jointSteps()
	for pair, rows := range p.joint.rows {
		p.joint.rows[pair] = fenced(t, rows, atEnd)
	}
}

func TestPlaneKernelsStayInsideTheirBuffers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, prefix := drawIndex(t, []int{6, 12, 18}, []int{6, 17, 40}, 100)
		atEnd := rapid.Bool().Draw(t, "fence at the end")
		programs := foldedPrograms(x)
		if programs == nil {
			t.Skip("the board does not fold")
		}
		for _, program := range programs[1:] {
			p := program.newStepper().(*planes)
			p.joint.rows = map[cellPair][]jointRow{}
			fence(t, p, len(prefix), atEnd)
			inStep(t, programs[0], &Program{index: x, newStepper: func() stepper { return p }}, prefix)
		}
	})
}
