// Package batch counts the solutions below a prefix by stepping many boards at once.
//
// The usual backtracking loop mispredicts a branch at almost every placement. Here each depth has
// a buffer of states, and one step lays one candidate for each state of a batch. Child and parent
// are kept only if they have a candidate left, by a write index that moves on without a branch.
// Candidates are a bitset: fits[west, north] & free. States carry no history.
//
// There are two pairs of layouts, each a portable one and its vector twin: narrow and lanes for
// small boards, and records and planes for any board that folds. Planes have two faster steps for
// middling boards, the fused and the joint.
package batch

import "github.com/edgewise/edgewise/backtrack/internal/index"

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

// fullBatch is the most states that one step takes. A byte must hold a place in a batch.
const fullBatch = 256

// A stepper holds the states of all depths in one layout. A count is the number of states at a depth.
type stepper interface {
	// batch returns how many states it does best to take in a step.
	batch() int
	// seed stores the state that follows prefix, and returns its depth's count.
	seed(prefix index.Path) int
	// step lays one candidate for each of the newest m states of depth d, and returns the new
	// counts of d and d+1. It needs m <= min(here, fullBatch) and next < fullBatch.
	step(d, m, here, next int) (int, int)
}

// A vectorKernel is one instruction set's steps. All but planes may be nil.
type vectorKernel struct {
	name          Kernel
	lanes         laneStep
	fused         fusedKernel
	planes, joint planeKernel
}

// A Program is a puzzle's tables in one layout. Threads may share it.
type Program struct {
	index *index.Index
	// newStepper is nil if no layout holds the board.
	newStepper func() stepper
}

// FitsLanes reports whether a board is small enough for the fastest layout.
func FitsLanes(x *index.Index) bool { return shapeOf(x, nil).fitsLanes() }

// KernelFor returns kernel, or Go if no vector layout holds the board.
func KernelFor(x *index.Index, kernel Kernel) Kernel {
	s := shapeOf(x, nil)
	_, folds := foldOf(x, s)
	hasLanes := vectorKernelNamed(kernel).lanes != nil
	if folds || hasLanes && s.fitsLanes() {
		return kernel
	}
	return Go
}

// vectorKernelNamed returns one without any steps for the Go kernel.
func vectorKernelNamed(name Kernel) vectorKernel {
	for _, v := range vectorKernels() {
		if v.name == name {
			return v
		}
	}
	return vectorKernel{}
}

// Batched is false if the program runs on the depth-first search.
func (p *Program) Batched() bool { return p.newStepper != nil }

// Compile picks the fastest layout that holds the board's states. kernel must be in [Kernels].
// The program serves only prefixes that extend stem, and numbers only the pieces that stem leaves.
func Compile(x *index.Index, kernel Kernel, stem index.Path) *Program {
	s := shapeOf(x, stem)
	f, folds := foldOf(x, s)
	vector := vectorKernelNamed(kernel)
	p := &Program{index: x}
	switch {
	case s.fitsLanes() && vector.lanes != nil:
		p.newStepper = compileLanes(x, s, vector.lanes)
	case folds && vector.planes != nil:
		p.newStepper = compilePlanes(x, f, vector)
	case s.fitsNarrow():
		p.newStepper = compileNarrow(x, s)
	case folds:
		p.newStepper = compileRecords(x, f)
	}
	return p
}

// distinct returns each table once, in order.
func distinct(tables []*index.Table) []*index.Table {
	var once []*index.Table
	seen := map[*index.Table]bool{}
	for _, t := range tables {
		if !seen[t] {
			seen[t] = true
			once = append(once, t)
		}
	}
	return once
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
