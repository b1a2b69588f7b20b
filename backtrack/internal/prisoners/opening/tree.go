package opening

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/search/units"
)

// A Searcher looks for one board that reaches its target.
type Searcher interface {
	// Depth is the longest prefix that it can tell apart, at most [Cells].
	Depth() int
	// MayReach is false if the bound shows that no board with a prefix reaches the target.
	MayReach(Prefix) bool
	// NewStep returns the steps of one thread.
	NewStep() Step
}

// A Step searches the start of a range, for a few seconds at most.
type Step func(search.Budget, Range) Stride

// A Stride is how far a step came.
type Stride struct {
	// To is the first opening that it has not ruled out.
	To    Opening
	Nodes uint64
	// Stopped means that it found a board, or that the budget ran out.
	Stopped bool
}

// rulerMarks is how many marks measure a search's progress, and halvingMarks how many show the middle of a range.
const (
	rulerMarks   = 1024
	halvingMarks = 16
)

// A tree is the openings of one search, as the scheduler takes them.
type tree struct {
	searcher Searcher
	// ruler returns marks with about as much work between each and the next.
	ruler func() []Opening
	nodes atomic.Uint64
	stop  context.CancelFunc
}

// NewTree returns the tree of a search, of which earlier runs have done so many nodes.
// When one thread stops, it calls stop to end the others.
func NewTree(searcher Searcher, nodesDone uint64, stop context.CancelFunc) units.Tree {
	t := &tree{searcher: searcher, stop: stop}
	t.ruler = sync.OnceValue(func() []Opening { return t.marks(All(), rulerMarks) })
	t.nodes.Store(nodesDone)
	return t
}

func (*tree) Units() int { return 1 }

func (t *tree) NewSweep(int) units.Sweep {
	step := t.searcher.NewStep()
	return func(b search.Budget, span units.Span, enough func() bool) units.Swept {
		whole := rangeOf(span)
		left := whole
		var swept units.Swept
		for {
			stride := step(b, left)
			t.nodes.Add(stride.Nodes)
			left.From = stride.To
			swept.Nodes += stride.Nodes
			swept.Stopped = stride.Stopped
			if swept.Stopped {
				t.stop()
			}
			if swept.Stopped || left.From == left.To || enough() {
				swept.Span = Range{From: whole.From, To: left.From}.span()
				return swept
			}
		}
	}
}

// marks returns where the shortest prefixes start of which a range has n that may reach the target.
// It returns fewer if the range has no more.
func (t *tree) marks(r Range, n int) []Opening {
	live := []Prefix{{}}
	for range t.searcher.Depth() {
		if len(live) >= n {
			break
		}
		live = t.extend(live, r)
	}
	var marks []Opening
	for _, p := range live {
		marks = append(marks, max(r.From, p.Range().From))
	}
	return marks
}

func (t *tree) extend(prefixes []Prefix, within Range) []Prefix {
	var longer []Prefix
	for _, p := range prefixes {
		for holds := range byte(2) {
			child := p.Then(holds)
			if child.Range().Meets(within) && t.searcher.MayReach(child) {
				longer = append(longer, child)
			}
		}
	}
	return longer
}

func (t *tree) Halve(span units.Span) []units.Span {
	r := rangeOf(span)
	marks := t.marks(r, halvingMarks)
	if len(marks) < 2 {
		return []units.Span{span}
	}
	middle := marks[len(marks)/2]
	return []units.Span{Range{From: r.From, To: middle}.span(), Range{From: middle, To: r.To}.span()}
}

// Estimate takes each mark that is left to cost what those that are done have.
func (t *tree) Estimate(_ context.Context, spans []units.Span, _ uint64) (float64, error) {
	ruler := t.ruler()
	left := 0
	for _, span := range spans {
		r := rangeOf(span)
		first, _ := slices.BinarySearch(ruler, r.From)
		last, _ := slices.BinarySearch(ruler, r.To)
		left += last - first
	}
	perMark := float64(t.nodes.Load()) / float64(max(1, len(ruler)-left))
	return perMark * float64(max(1, left)), nil
}
