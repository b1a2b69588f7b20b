package beam

import (
	"fmt"
	"maps"
	"math"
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

// A plainSearch finds the score of every picture that keeps to some breaks, one piece at a time.
type plainSearch struct {
	set     *pieceset.Set
	order   fillorder.Order
	breaks  Breaks
	picture []edge.Piece
	used    []int
	scores  map[string]int
}

func searchPlainly(b *Beam, order fillorder.Order, breaks Breaks) map[string]int {
	s := plainSearch{
		set: b.set, order: order, breaks: breaks,
		picture: b.pinsOnly(), used: make([]int, len(b.set.Kinds)), scores: map[string]int{},
	}
	s.fill(0, 0)
	return s.scores
}

func (s *plainSearch) fill(position, mismatches int) {
	if position == len(s.order) {
		s.scores[fmt.Sprint(s.picture)] = NewBoard(s.set, s.picture).Score
		return
	}
	cell := s.order[position]
	if s.set.PinAt[cell] >= 0 {
		s.fill(position+1, mismatches)
		return
	}
	for k, kind := range s.set.Kinds {
		if kind.Pinned || s.used[k] == len(kind.Pieces) {
			continue
		}
		s.used[k]++
		for _, face := range kind.Faces {
			total := mismatches + s.misses(cell, face)
			if s.set.Meets(face, s.set.Bare(cell)) && total <= s.breaks.allowed(position) {
				s.picture[cell] = face
				s.fill(position+1, total)
			}
		}
		s.used[k]--
	}
	s.picture[cell] = pieceset.Empty
}

func (s *plainSearch) misses(cell int, face edge.Piece) (misses int) {
	for side, shown := range face {
		next := s.set.Neighbour(cell, side)
		if next >= 0 && s.picture[next] != pieceset.Empty && s.picture[next][side^2] != shown {
			misses++
		}
	}
	return misses
}

func TestAScheduleFindsTheBoardsOfAPlainSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.SmallEdgeOfAnyRules(t, 9)
		if len(p.Flaws()) > 0 {
			return
		}
		order := drawOrder(t, p)
		breaks := append(Breaks{}, rapid.SliceOfN(rapid.IntRange(0, len(order)-1), 0, 3).Draw(t, "breaks")...)
		slices.Sort(breaks)
		for _, set := range testkit.Must(pieceset.Merge(p.Spec()).ByRim(t.Context())) {
			b := New(set, 1<<20, search.KernelAuto)
			want := searchPlainly(b, order, breaks)
			got := map[string]int{}
			plan := Plan{Layout: b.NewLayout(order), Wants: func(int) bool { return true }}
			plan.Found = func(board *Board) { got[fmt.Sprint(board.Picture)] = board.Score }
			schedule := Schedule{Breaks: breaks, Nodes: math.Inf(1), ToBeat: -1}
			if !b.Follow(plan, schedule, random.New(1, 0), unlimited).Exhausted || !maps.Equal(got, want) {
				t.Fatalf("found %d boards, want %d and the end of the search", len(got), len(want))
			}

			// A search for only the best board cuts off more.
			plan.Wants = nil
			b.Follow(plan, schedule, random.New(1, 0), unlimited)
			if len(want) > 0 && b.best.Score != slices.Max(slices.Collect(maps.Values(want))) {
				t.Fatalf("the best board scores %d", b.best.Score)
			}
		}
	})
}

func TestADerivedScheduleFinishesABoard(t *testing.T) {
	testkit.Slow(t)
	p := testkit.Generate(edge.Recipe{Rows: 12, Cols: 12})
	b := newBeam(p, search.KernelAuto)
	plan := Plan{Layout: b.NewLayout(fillorder.Banded(12, 12, 3)), Width: 50}
	followed := b.Follow(plan, Schedule{Nodes: 5e6, ToBeat: -1}, random.New(1, 0), unlimited)
	checkFull(t, p, b, b.best)
	if mismatches := p.Bound() - b.best.Score; followed.Exhausted || mismatches > len(followed.Breaks) || mismatches > 16 {
		t.Errorf("a board with %d mismatches came of %+v", mismatches, followed.Breaks)
	}
}
