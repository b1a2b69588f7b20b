package beam

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/model/fillorder"
	"github.com/edgewise/edgewise/internal/model/pieceset"
	"github.com/edgewise/edgewise/internal/random"
	"github.com/edgewise/edgewise/internal/testkit"
	"github.com/edgewise/edgewise/search"
)

func unlimited(int) float64 { return math.Inf(1) }

func newBeam(p *edge.Puzzle, choice search.Kernel) *Beam {
	return New(pieceset.Merge(p.Spec()), 1<<24, choice)
}

// drawPuzzle leaves out a uniform rim, whose pieces can run out. The largest have more than 256 kinds.
func drawPuzzle(t *rapid.T) *edge.Puzzle {
	p := testkit.SmallEdge(t, 25)
	if len(p.Flaws()) == 0 && rapid.Bool().Draw(t, "small") {
		return p
	}
	rules := testkit.AnyRules(t)
	if rules.Rim == edge.Uniform {
		rules.Rim = edge.Free
	}
	sizes := rapid.SampledFrom([]int{3, 4, 5, 6, 7, 8, 9, 10, 18})
	return testkit.Generate(edge.Recipe{
		Rules:        rules,
		Rows:         sizes.Draw(t, "rows"),
		Cols:         sizes.Draw(t, "cols"),
		Pins:         rapid.IntRange(0, 9).Draw(t, "pins"),
		FrameColours: rapid.IntRange(1, 6).Draw(t, "frame"),
		InnerColours: rapid.IntRange(1, 20).Draw(t, "inner"),
		Seed:         rapid.Uint64().Draw(t, "seed"),
	})
}

func drawOrder(t *rapid.T, p *edge.Puzzle) fillorder.Order {
	rows, cols := p.Spec().Rows, p.Spec().Cols
	orders := []fillorder.Order{
		fillorder.Spiral(rows, cols),
		fillorder.Diagonal(rows, cols),
		random.New(rapid.Uint64().Draw(t, "shuffle"), 0).Perm(rows * cols),
	}
	for _, course := range fillorder.Courses(rows, cols, fillorder.UsualBand(rows, cols)) {
		orders = append(orders, course.Order(rows, cols))
	}
	return orders[rapid.IntRange(0, len(orders)-1).Draw(t, "order")]
}

// A trial is a search that any beam of its puzzle can repeat.
type trial struct {
	puzzle *edge.Puzzle
	order  fillorder.Order
	width  int
	seed   uint64
}

func drawTrial(t *rapid.T) trial {
	p := drawPuzzle(t)
	return trial{
		puzzle: p,
		order:  drawOrder(t, p),
		width:  rapid.IntRange(0, 15_000).Draw(t, "states") / len(p.Spec().Pieces),
		seed:   rapid.Uint64().Draw(t, "noise"),
	}
}

func (tr trial) plan(b *Beam) Plan {
	return Plan{Layout: b.NewLayout(tr.order), Width: tr.width, Worth: b.Noise(random.New(tr.seed, 0), 0.1)}
}

func checkFull(t rapid.TB, p *edge.Puzzle, b *Beam, board *Board) {
	t.Helper()
	if board == nil {
		t.Fatal("there is no board")
		return
	}
	report := p.Check(b.set.Board(board.Picture))
	if !report.Valid || report.Score != board.Score || slices.Contains(board.Picture, pieceset.Empty) {
		t.Fatalf("a board that claims %d gets %+v", board.Score, report)
	}
}

func TestEveryFullStateCountsItsMismatchesTruly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tr := drawTrial(t)
		b := newBeam(tr.puzzle, search.KernelAuto)
		plan := tr.plan(b)
		best := b.Grow(plan, unlimited)
		checkFull(t, tr.puzzle, b, best)
		for i := range min(b.parents.n, 20) {
			board := b.boardOf(b.parents.at(i), plan.Layout.Steps())
			checkFull(t, tr.puzzle, b, board)
			if claimed := b.scoreOf(b.parents.at(i)); claimed != board.Score || claimed > best.Score {
				t.Fatalf("a state claims %d and scores %d, and the best is %d", claimed, board.Score, best.Score)
			}
		}
	})
}

func TestAChildKeepsItsParentsStart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tr := drawTrial(t)
		b := newBeam(tr.puzzle, search.KernelAuto)
		plan := tr.plan(b)
		steps := plan.Layout.Steps()
		opened := rapid.IntRange(0, steps).Draw(t, "opened")
		parent := b.Open(plan, opened, unlimited)

		plan.Parent = parent.Picture
		plan.Keep = rapid.IntRange(0, steps).Draw(t, "keep")
		plan.Worth = nil
		child := b.Grow(plan, unlimited)
		checkFull(t, tr.puzzle, b, child)
		if b.scoreOf(b.parents.at(0)) != b.boardOf(b.parents.at(0), steps).Score {
			t.Fatal("the mismatches of the parent were counted wrongly")
		}
		for step := range min(opened, plan.Keep) {
			if cell := plan.Layout.Cell(step); child.Picture[cell] != parent.Picture[cell] {
				t.Fatalf("cell %d was not kept", cell)
			}
		}
	})
}

// searches has one of each kind. The dive is wide enough to have a pilot.
var searches = map[string]func(b *Beam, plan Plan, pay BudgetFunc){
	"beam": func(b *Beam, plan Plan, pay BudgetFunc) { b.Grow(plan, pay) },
	"dive": func(b *Beam, plan Plan, pay BudgetFunc) {
		plan.Width *= 2
		b.Dive(plan, random.New(1, 0), pay)
	},
	"schedule": func(b *Beam, plan Plan, pay BudgetFunc) {
		cells := len(b.set.Pieces)
		breaks := Breaks{cells / 4, cells / 2, cells / 2, cells * 3 / 4, cells - 1}
		b.Follow(plan, Schedule{Breaks: breaks, Nodes: 1e4, ToBeat: -1}, random.New(1, 0), pay)
	},
}

func TestKernelsAgreeWithGoStateForState(t *testing.T) {
	kernels := vectorKernels()
	if len(kernels) == 0 {
		t.Log("there is only the Go kernel")
		return
	}
	for name, run := range searches {
		// record lists the states of every call of a kernel that lays some.
		record := func(tr trial, choice search.Kernel) (laid [][]byte) {
			b := newBeam(tr.puzzle, choice)
			lay := b.kernel.lay
			b.kernel.lay = func(j *job, n int, children state) {
				lay(j, n, children)
				for i := range n {
					children.after(uint32(i * j.size)).header().unread = 0
				}
				laid = append(laid, slices.Clone(children.bytes(n*j.size)))
			}
			run(b, tr.plan(b), unlimited)
			return laid
		}
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			tr := drawTrial(t)
			want := record(tr, search.KernelGo)
			for _, k := range kernels {
				if !reflect.DeepEqual(record(tr, k.name), want) {
					t.Fatalf("the %s kernel differs", k.name)
				}
			}
		}))
	}
}

// A beam wide enough for all of a guide's tables is too slow to draw at random.
func TestKernelsAgreeOnAWideBeamWithPins(t *testing.T) {
	testkit.Slow(t)
	p := testkit.Generate(edge.Recipe{Rows: 17, Cols: 17, FrameColours: 5, InnerColours: 17, Pins: 5})
	tr := trial{puzzle: p, order: fillorder.Banded(17, 17, 4), width: 1500}
	portable := newBeam(p, search.KernelGo)
	want := portable.Grow(tr.plan(portable), unlimited)
	checkFull(t, p, portable, want)
	for _, k := range vectorKernels() {
		b := newBeam(p, k.name)
		if got := b.Grow(tr.plan(b), unlimited); b.Kernel() != k.name || !reflect.DeepEqual(got, want) {
			t.Errorf("the %s kernel, run as %s, makes another board", k.name, b.Kernel())
		}
	}
}

func TestAWideBeamSolvesWhatBruteForceSolves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.SmallEdge(t, 9)
		if len(p.Flaws()) > 0 || len(testkit.BruteForceEdge(p).Pictures) == 0 {
			return
		}
		b := newBeam(p, search.KernelAuto)
		layout := b.NewLayout(fillorder.Rows(p.Spec().Rows, p.Spec().Cols))
		if board := b.Grow(Plan{Layout: layout, Width: 10_000}, unlimited); board.Score != p.Bound() {
			t.Fatalf("scored %d of %d", board.Score, p.Bound())
		}
	})
}

func TestADiveReportsOnlyValidBoards(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tr := drawTrial(t)
		b := newBeam(tr.puzzle, search.KernelAuto)
		plan := tr.plan(b)
		plan.Width *= 2
		reported := 0
		plan.Found = func(board *Board) {
			reported++
			checkFull(t, tr.puzzle, b, board)
		}
		plan.Wants = func(int) bool { return reported < 20 }
		checkFull(t, tr.puzzle, b, b.Dive(plan, random.New(tr.seed, 0), unlimited))
	})
}

func TestADiveKeepsToItsWidthAndToLessMemory(t *testing.T) {
	testkit.Slow(t)
	const width, memory = 60_000, 4 << 20
	p := testkit.Generate(edge.Recipe{Rows: 12, Cols: 12})
	b := New(pieceset.Merge(p.Spec()), memory, search.KernelAuto)
	layout := b.NewLayout(fillorder.Banded(12, 12, 3))
	made := 0
	board := b.Dive(Plan{Layout: layout, Width: width}, random.New(1, 0), func(states int) float64 {
		made += states
		return math.Inf(1)
	})
	checkFull(t, p, b, board)
	if meanWidth := made / layout.Steps(); meanWidth < width/2 || meanWidth > width*3/2 || width < 4*b.Widest(layout) {
		t.Errorf("the mean width was %d, want about %d, where a beam has room for %d", meanWidth, width, b.Widest(layout))
	}
	held := len(b.parents.memory) + len(b.children.memory)
	for _, depth := range b.depths {
		held += len(depth.memory)
	}
	if held > 2*memory {
		t.Errorf("the states took %d bytes, and were given %d", held, memory)
	}
}

func TestAnEndedBudgetGivesUpOnlyALargeBoard(t *testing.T) {
	for size, finishes := range map[int]bool{16: true, 20: false} {
		p := testkit.Generate(edge.Recipe{Rows: size, Cols: size})
		b := newBeam(p, search.KernelAuto)
		plan := Plan{Layout: b.NewLayout(fillorder.Rows(size, size)), Width: 1000}
		if board := b.Grow(plan, func(int) float64 { return -1 }); (board != nil) != finishes {
			t.Errorf("size %d: the board is %v", size, board)
		}
		checkFull(t, p, b, b.Grow(plan, func(int) float64 { return 0 }))
	}
}

func TestPairingsCountTheWaysToPair(t *testing.T) {
	var table pairings
	table.fill(1, 6)
	// Four loose sides pair in the 10 involutions. Two waiting and two loose: 2 + 4 + 2.
	for tally, ways := range map[int]float64{0: 1, 4 * loose: 10, 2*loose + 2*waiting: 8, 3 * waiting: 1} {
		if table[tally] != toRank(math.Log(ways)) {
			t.Errorf("tally %d has %.2f ways, want %g", tally, math.Exp(float64(table[tally])/nat), ways)
		}
	}
}

func BenchmarkGrow(b *testing.B) {
	set := pieceset.Merge(testkit.Generate(edge.Recipe{Rows: 16, Cols: 16, FrameColours: 5, InnerColours: 17}).Spec())
	for _, k := range append(vectorKernels(), portable) {
		b.Run(string(k.name), func(b *testing.B) {
			beam := New(set, 1<<28, k.name)
			plan := Plan{Layout: beam.NewLayout(fillorder.Banded(16, 16, 4)), Width: 30_000}
			states := 0
			for b.Loop() {
				beam.Grow(plan, func(n int) float64 {
					states += n
					return math.Inf(1)
				})
			}
			b.ReportMetric(float64(states)/b.Elapsed().Seconds(), "states/s")
		})
	}
}
