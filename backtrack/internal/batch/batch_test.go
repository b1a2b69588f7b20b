package batch

import (
	"slices"
	"testing"
	"unsafe"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/backtrack/internal/dfs"
	"github.com/edgewise/edgewise/backtrack/internal/index"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/model/pieceset"
	"github.com/edgewise/edgewise/internal/testkit"
)

// drawIndex draws a puzzle, a view and an order, and a prefix of one of its solutions that leaves
// at most open cells. It first draws the longest side and the most colours from the given lists.
func drawIndex(t *rapid.T, sides, colourCounts []int, open int) (*index.Index, index.Path) {
	longest := rapid.SampledFrom(sides).Draw(t, "longest")
	colours := rapid.IntRange(2, rapid.SampledFrom(colourCounts).Draw(t, "colours"))
	shorterBy := rapid.IntRange(0, longest-1) // rapid favours small numbers, and so large boards
	r := edge.Recipe{
		Rows:         longest - shorterBy.Draw(t, "rows"),
		Cols:         longest - shorterBy.Draw(t, "cols"),
		Seed:         rapid.Uint64().Draw(t, "seed"),
		FrameColours: colours.Draw(t, "frame"),
		InnerColours: colours.Draw(t, "inner"),
		Rules:        testkit.AnyRules(t),
	}
	r.Pins = rapid.IntRange(0, r.Rows*r.Cols/8).Draw(t, "pins")
	if r.Rules.Signed { // each colour is two halves
		r.FrameColours = min(r.FrameColours, 30)
		r.InnerColours = min(r.InnerColours, 30)
	}
	p, solution, err := edge.Generate(r)
	if err != nil {
		t.Fatal(err)
	}
	view := rapid.SampledFrom(index.Views(r.Rows, r.Cols)).Draw(t, "view")
	var order index.Order
	if rapid.Bool().Draw(t, "other order") {
		order = rapid.SampledFrom(index.Orders(min(r.Rows, r.Cols))).Draw(t, "order")
	}
	set := pieceset.Merge(p.Spec())
	x := testkit.Must(index.Build(t.Context(), set, view, order, nil))
	var prefix index.Path
	for i := range min(max(firstStep(x), len(x.Tables)-open), len(x.Tables)-1) {
		cell := solution.Cells[view.Cell(x.Cells[i], r.Rows, r.Cols)]
		prefix = append(prefix, int32(slices.Index(x.Tables[i].Faces, set.Face(cell.Sides))))
	}
	return x, prefix
}

// foldedPrograms returns the Go one first, or none if the board does not fold.
func foldedPrograms(x *index.Index) []*Program {
	f, ok := foldOf(x, shapeOf(x, nil))
	if !ok {
		return nil
	}
	programs := []*Program{{index: x, newStepper: compileRecords(x, f)}}
	for _, v := range vectorKernels() {
		if v.fused != nil {
			programs = append(programs, &Program{index: x, newStepper: compilePlanes(x, f, v)})
		}
		v.fused = nil
		unfused := &Program{index: x, newStepper: compilePlanes(x, f, v)}
		programs = append(programs, unfused, soonBusy(unfused))
	}
	return programs
}

// soonBusy returns a program on planes that takes up the joint step after its first step.
func soonBusy(program *Program) *Program {
	return &Program{index: program.index, newStepper: func() stepper {
		p := program.newStepper().(*planes)
		p.untilBusy = 1
		return p
	}}
}

// countDepthFirst skips the test if the tree has more than most nodes.
func countDepthFirst(t *rapid.T, x *index.Index, prefix index.Path, most int) (nodes int, solutions uint64) {
	walk := dfs.New(x)
	walk.Start(prefix, len(x.Tables))
	for {
		laid, stop := walk.Next(most - nodes)
		nodes += laid
		switch stop {
		case dfs.Found:
			solutions++
		case dfs.Paused:
			t.Skip("the tree is too large")
		case dfs.Done:
			return nodes, solutions
		}
	}
}

func TestEveryLayoutCountsLikeTheDepthFirstSearch(t *testing.T) {
	const most = 2_000_000
	rapid.Check(t, func(t *rapid.T) {
		x, prefix := drawIndex(t, []int{5, 7, 9, 14, 24}, []int{4, 8, 24}, 24)
		nodes, solutions := countDepthFirst(t, x, prefix, most)
		programs := append(foldedPrograms(x), &Program{index: x})
		for _, kernel := range Kernels() {
			stem := prefix[:rapid.IntRange(0, len(prefix)).Draw(t, "stem")]
			programs = append(programs, Compile(x, kernel, nil), Compile(x, kernel, stem))
		}
		for i, program := range programs {
			s := program.NewSearch()
			s.Start(prefix)
			laid, done := s.Run(most)
			if !done || laid != nodes || s.Solutions() != solutions || solutions == 0 {
				t.Fatalf("program %d: %d solutions in %d nodes, want %d in %d", i, s.Solutions(), laid, solutions, nodes)
			}
		}
	})
}

func inStep(t *rapid.T, twin, vector *Program, prefix index.Path) {
	compareRuns(t, twin, vector, prefix, rapid.SliceOfN(rapid.IntRange(1, 3000), 20, 20).Draw(t, "limits"))
}

// compareRuns runs a vector program beside its twin, and compares every state whenever they pause.
// It returns the vector program's search.
func compareRuns(t rapid.TB, twin, vector *Program, prefix index.Path, limits []int) *batched {
	want := twin.newBatched()
	got := vector.newBatched()
	want.batch = got.batch
	want.Start(prefix)
	got.Start(prefix)
	for _, limit := range limits {
		want.Run(limit)
		got.Run(limit)
		if !slices.Equal(want.counts, got.counts) || want.found != got.found {
			t.Fatalf("the vector kernel holds %v states, and Go %v", got.counts, want.counts)
		}
		for d, count := range want.counts {
			for i := range count {
				g := got.stepper.(viewer).view(d, i)
				w := want.stepper.(viewer).view(d, i)
				if g != w {
					t.Fatalf("depth %d, state %d: %x, want %x", d, i, g, w)
				}
			}
		}
	}
	return got
}

// A viewer shows a state in a form that is the same for a layout and its twin.
type viewer interface{ view(d, i int) position }

func viewNarrow(s state, colourBits int) (p position) {
	p.untried = uint32(s.untried)
	p.free[0] = uint32(s.own)
	p.free[1] = uint32(s.other)
	for slot := range 64 / colourBits {
		p.slots[slot] = index.Colour(s.front >> (slot * colourBits) & (1<<colourBits - 1))
	}
	return p
}

func (n *narrow) view(d, i int) position { return viewNarrow(n.levels[d][i], n.program.colourBits) }

func (l *lanes) view(d, i int) position {
	level := &l.levels[d]
	s := state{
		own:     uint64(level[0][i]),
		other:   uint64(level[1][i]),
		untried: uint64(level[2][i]),
		front:   uint64(level[3][i]),
	}
	return viewNarrow(s, l.program.colourBits)
}

func (r *records[Record]) view(d, i int) (p position) {
	s := unsafe.Pointer(&r.levels[d][i])
	p.untried = at[head](s, 0).untried
	copy(p.free[:], unsafe.Slice(at[uint32](s, freeAt), r.fold.words))
	copy(p.slots[:], unsafe.Slice(at[index.Colour](s, r.slotsAt), r.index.SlotCount))
	return p.withoutSpentSlots(r.index, d)
}

// withoutSpentSlots clears the colours that a state has put in its key, and so may overwrite.
func (p position) withoutSpentSlots(x *index.Index, d int) position {
	slots := x.Slots[d]
	p.slots[slots.West] = 0
	p.slots[slots.North] = 0
	return p
}

func (p *planes) view(d, i int) (pos position) {
	level := p.levels[d]
	pos.untried = level[0][i]
	for w := range p.fold.words {
		pos.free[w] = level[1+w][i]
	}
	if p.wordPlanes < p.fold.words {
		pos.free[p.wordPlanes] &= 1<<p.sharedBits - 1
	}
	for slot := range p.index.SlotCount {
		bit := p.slotBit(slot)
		pos.slots[slot] = index.Colour(level[1+p.wordPlanes+bit/32][i] >> (bit % 32) & (1<<p.colourBits - 1))
	}
	return pos.withoutSpentSlots(p.index, d)
}

func TestLaneKernelsLeaveTheSameStatesAsGo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, prefix := drawIndex(t, []int{7}, []int{5, 8, 12}, 49)
		s := shapeOf(x, nil)
		if !s.fitsLanes() {
			t.Skip("the board is too wide")
		}
		for _, v := range vectorKernels() {
			if v.lanes != nil {
				twin := &Program{index: x, newStepper: compileNarrow(x, s)}
				vector := &Program{index: x, newStepper: compileLanes(x, s, v.lanes)}
				inStep(t, twin, vector, prefix)
			}
		}
	})
}

func TestPlaneKernelsLeaveTheSameStatesAsGo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, prefix := drawIndex(t, []int{6, 10, 16, 25}, []int{6, 17, 60}, 120)
		programs := foldedPrograms(x)
		if programs == nil {
			t.Skip("the board does not fold")
		}
		for _, vector := range programs[1:] {
			inStep(t, programs[0], vector, prefix)
		}
	})
}

func TestFusedStepsLeaveTheSameStatesAsGo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, prefix := drawIndex(t, []int{8, 10, 11}, []int{8, 15}, 50)
		f, folds := foldOf(x, shapeOf(x, prefix))
		if !folds {
			t.Skip("the board does not fold")
		}
		for _, v := range vectorKernels() {
			vector := &Program{index: x, newStepper: compilePlanes(x, f, v)}
			if v.fused == nil {
				continue
			}
			if !slices.ContainsFunc(vector.newStepper().(*planes).fused, func(st *fusedStep) bool { return st != nil }) {
				t.Skip("no step is fused")
			}
			inStep(t, &Program{index: x, newStepper: compileRecords(x, f)}, vector, prefix)
		}
	})
}

// Boards that are drawn at random seldom have three words, and so these are chosen to reach every loop of the kernel.
func TestEveryVariantOfTheFusedStepIsRight(t *testing.T) {
	const variants = 12
	for _, v := range vectorKernels() {
		if v.fused == nil {
			continue
		}
		seen := map[fusedVariant]bool{}
		for i := range 36 {
			cols := []int{5, 7, 9}[i%3]
			recipe := edge.Recipe{Rows: (62 + i/3*3) / cols, Cols: cols, FrameColours: 3, InnerColours: 9, Seed: uint64(i)}
			x := testkit.Must(index.Build(t.Context(), pieceset.Merge(testkit.Generate(recipe).Spec()), 0, index.Order{}, nil))
			f, _ := foldOf(x, shapeOf(x, nil))
			vector := &Program{index: x, newStepper: compilePlanes(x, f, v)}
			got := compareRuns(t, &Program{index: x, newStepper: compileRecords(x, f)}, vector, nil, []int{999, 60_000})
			for _, st := range got.stepper.(*planes).fused[:got.Depth()] {
				if st != nil {
					seen[st.variant] = true
				}
			}
		}
		if len(seen) != variants {
			t.Errorf("only these were reached: %v", seen)
		}
	}
}

func TestJointStepsLeaveTheSameStatesAsGo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, prefix := drawIndex(t, []int{8, 10, 12}, []int{8, 20}, 90)
		f, folds := foldOf(x, shapeOf(x, prefix))
		if !folds {
			t.Skip("the board does not fold")
		}
		for _, v := range vectorKernels() {
			v.fused = nil
			p := soonBusy(&Program{index: x, newStepper: compilePlanes(x, f, v)}).newStepper().(*planes)
			vector := &Program{index: x, newStepper: func() stepper { return p }}
			inStep(t, &Program{index: x, newStepper: compileRecords(x, f)}, vector, prefix)
			if len(p.joint.rows) == 0 {
				t.Skip("no step is joint")
			}
		}
	})
}

func TestUnframedBoardsWhosePiecesTurnAreBatched(t *testing.T) {
	for _, r := range []edge.Recipe{
		{Rows: 6, Cols: 6, InnerColours: 12, Rules: edge.Rules{Rim: edge.Free}},
		{Rows: 7, Cols: 7, InnerColours: 15, Rules: edge.Rules{Rim: edge.Free}},
		{Rows: 5, Cols: 5, InnerColours: 4, Rules: edge.Rules{Rim: edge.Free, Signed: true}},
	} {
		r.FrameColours = 4
		set := pieceset.Merge(testkit.Generate(r).Spec())
		x := testkit.Must(index.Build(t.Context(), set, 0, index.Order{Square: 5}, nil))
		for _, kernel := range Kernels() {
			if KernelFor(x, kernel) != kernel || !Compile(x, kernel, nil).Batched() {
				t.Errorf("the %s kernel does not take %+v", kernel, r)
			}
		}
	}
}
