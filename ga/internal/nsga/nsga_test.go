package nsga

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestSortPeelsOffOneFrontAfterAnother(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var members []Member[int]
		for i, p := range rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, 4), 3, 3), 1, 30).Draw(t, "points") {
			members = append(members, Member[int]{i, Point(p)})
		}
		front := Front(members)
		var s sorter[int]
		s.sort(members)
		for i, m := range s.standings {
			want := 0
			for _, other := range s.standings {
				if other.Point.Dominates(m.Point) {
					want = max(want, other.rank+1)
				}
			}
			onFront := slices.ContainsFunc(front, func(f Member[int]) bool { return f.Point == m.Point })
			if m.rank != want || onFront != (want == 0) || i > 0 && m.rank < s.standings[i-1].rank {
				t.Fatalf("%v has rank %d, want %d; on the front: %t", m.Point, m.rank, want, onFront)
			}
		}
		if !math.IsInf(s.standings[0].crowding, 1) {
			t.Fatal("the first is not an extreme of its front")
		}
	})
}
