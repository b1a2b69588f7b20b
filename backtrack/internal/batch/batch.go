// Package batch counts the solutions below a prefix by stepping many boards at once.
//
// The usual backtracking loop mispredicts a branch at almost every placement. Here each depth has
// a buffer of states, and one step lays one candidate for each state of a batch. Child and parent
// are always stored, and the write index moves on only if they have a candidate left, so no branch
// depends on the data. Candidates are a bitset: fits[west, north] & free. States carry no history.
package batch

import (
	"slices"

	"github.com/edgewise/edgewise/backtrack/internal/index"
)

// A Kernel names an implementation of the step.
type Kernel string

// The kernels. Go is the definition, and takes any board.
const (
	Go     Kernel = "go"
	AVX2   Kernel = "avx2"
	AVX512 Kernel = "avx512"
)

// Kernels lists the kernels that this processor can run, the fastest last.
func Kernels() []Kernel {
	kernels := []Kernel{Go}
	for _, v := range vectorKernels() {
		kernels = append(kernels, v.name)
	}
	return kernels
}

// fullBatch is how many states one step takes, unless the board is so large that memory forbids it.
const fullBatch = 256

// A stepper holds the states of all depths in one layout. A count is the number of states at a depth.
type stepper interface {
	// seed stores the state that follows prefix, and returns its depth's count.
	seed(prefix index.Path) int
	// step lays one candidate for each of the newest m states of depth d, and returns the new
	// counts of d and d+1. It needs m <= min(here, batch) and next < batch.
	step(d, m, here, next int) (int, int)
}

// A Program is a puzzle's tables in the layout of one kernel. Threads may share it.
type Program struct {
	cells      int
	batch      int
	newStepper func() stepper
}

// For returns the kernel that [Compile] would use: k itself, or Go if the board is too wide for it.
func (k Kernel) For(x *index.Index) Kernel {
	if shapeOf(x).fitsLanes() {
		return k
	}
	return Go
}

// Compile picks the narrowest layout that holds the board's states. kernel must be in [Kernels].
func Compile(x *index.Index, kernel Kernel) *Program {
	shape := shapeOf(x)
	for _, v := range vectorKernels() {
		if v.name == kernel && shape.fitsLanes() {
			return compileLanes(x, shape, v.step)
		}
	}
	if shape.fitsNarrow() {
		return compileNarrow(x, shape)
	}
	return compileWide(x, shape)
}

// levelTables returns the table of each depth, with an empty one to follow the last cell.
func levelTables(x *index.Index) []*index.Table {
	return append(slices.Clone(x.Tables), &index.Table{First: []int32{0, 0}})
}

// compileEach compiles each distinct table once.
func compileEach[From, To any](tables []*From, compile func(*From) *To) []*To {
	var compiled []*To
	done := map[*From]*To{}
	for _, t := range tables {
		if done[t] == nil {
			done[t] = compile(t)
		}
		compiled = append(compiled, done[t])
	}
	return compiled
}

// A Search is one thread's run of a program.
type Search struct {
	// Solutions counts those found since Start.
	Solutions uint64
	stepper   stepper
	batch     int
	counts    []int
	// top is the shallowest depth that may still hold states.
	top, depth int
}

// NewSearch returns a search with buffers of its own.
func (p *Program) NewSearch() *Search {
	return &Search{stepper: p.newStepper(), batch: p.batch, counts: make([]int, p.cells+1)}
}

// Start begins the count of the solutions that extend prefix, which must not be a full board.
func (s *Search) Start(prefix index.Path) {
	clear(s.counts)
	s.Solutions, s.top, s.depth = 0, len(prefix), len(prefix)
	s.counts[s.top] = s.stepper.seed(prefix)
}

// Run lays at most limit pieces. It returns how many it laid, and whether the count is finished.
//
// It goes down when the next depth holds a full batch and up when this one does not. Only the
// top depth runs short batches, so no depth ever holds more than one batch and one step's children.
func (s *Search) Run(limit int) (nodes int, done bool) {
	counts, last, d := s.counts, len(s.counts)-2, s.depth
	for s.top <= last {
		switch {
		case counts[d+1] >= s.batch:
			d++
		case counts[d] >= s.batch || d == s.top && counts[d] > 0:
			m := min(counts[d], s.batch, limit-nodes)
			if m == 0 {
				s.depth = d
				return nodes, false
			}
			counts[d], counts[d+1] = s.stepper.step(d, m, counts[d], counts[d+1])
			nodes += m
			if d == last {
				s.Solutions += uint64(m)
			}
		case d == s.top:
			s.top++
			d++
		default:
			d--
		}
	}
	return nodes, true
}
