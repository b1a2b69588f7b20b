package symmetry

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/internal/random"
)

func closure(n int, generators []Perm) map[string]Perm {
	all := map[string]Perm{fmt.Sprint(Identity(n)): Identity(n)}
	for queue := []Perm{Identity(n)}; len(queue) > 0; queue = queue[1:] {
		for _, g := range generators {
			if p := queue[0].Then(g); all[fmt.Sprint(p)] == nil {
				all[fmt.Sprint(p)], queue = p, append(queue, p)
			}
		}
	}
	return all
}

func TestAGroupIsTheClosureOfItsGenerators(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 7).Draw(t, "points")
		perm := rapid.Permutation(Identity(n))
		generators, other := rapid.SliceOfN(perm, 0, 3).Draw(t, "generators"), perm.Draw(t, "other")
		colours := rapid.SliceOfN(rapid.IntRange(0, 2), n, n).Draw(t, "colours")
		carried := func(p Perm) []int {
			to := make([]int, n)
			for i, colour := range colours {
				to[p[i]] = colour
			}
			return to
		}
		want, images := closure(n, generators), map[string]bool{}
		g, _ := NewGroup(t.Context(), n, generators, 0)
		for p := range g.All() {
			if images[fmt.Sprint(carried(p))] = true; want[fmt.Sprint(p)] == nil {
				t.Fatalf("%v is not in the closure", p)
			}
		}
		count, _ := g.Images(t.Context(), colours)
		mapping, _ := g.Mapping(t.Context(), colours, carried(other))
		if g.Order().Int64() != int64(len(want)) || g.Contains(other) != (want[fmt.Sprint(other)] != nil) || count.Int64() != int64(len(images)) ||
			(mapping != nil) != images[fmt.Sprint(carried(other))] || mapping != nil && !slices.Equal(carried(mapping), carried(other)) {
			t.Fatalf("order %s, want %d; %s images, want %d; mapping %v", g.Order(), len(want), count, len(images), mapping)
		}
	})
}

func TestRandomIsUniform(t *testing.T) {
	g, _ := NewGroup(t.Context(), 4, []Perm{{1, 2, 0, 3}, {0, 2, 3, 1}}, 0)
	counts, rng := map[string]int{}, random.New(1, 0)
	for range 12_000 {
		counts[fmt.Sprint(g.Random(rng))]++
	}
	for p, n := range counts {
		if len(counts) != 12 || n < 880 || n > 1120 {
			t.Errorf("%s came %d times, among %d", p, n, len(counts))
		}
	}
}

func TestBurnsideAgreesWithListedOrbits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := Arrangements{Slots: rapid.IntRange(1, 4).Draw(t, "slots"), Orientations: rapid.IntRange(1, 4).Draw(t, "orientations"), Kinds: 3, ZeroTwist: rapid.Bool().Draw(t, "zero")}
		m := a.Orientations
		if rapid.Bool().Draw(t, "counted") {
			a.Counts = make([]int, 3)
			for range a.Slots {
				a.Counts[rapid.IntRange(0, 2).Draw(t, "kind")]++
			}
		}
		var generators []Perm
		for range rapid.IntRange(0, 2).Draw(t, "generators") {
			p, sum := Identity(a.Slots*m), 0
			for slot, to := range rapid.Permutation(Identity(a.Slots)).Draw(t, "slots") {
				twist := rapid.IntRange(0, m-1).Draw(t, "twist")
				if slot == a.Slots-1 && a.ZeroTwist {
					twist = m - sum%m
				}
				for o := range m {
					p[slot*m+o] = to*uint16(m) + uint16((o+twist)%m)
				}
				sum += twist
			}
			generators = append(generators, p)
		}
		g, _ := NewGroup(t.Context(), a.Slots*m, generators, 0)
		if got, _, _ := a.Classes(t.Context(), g); got.Int64() != listOrbits(a, generators) {
			t.Fatalf("got %s, want %d", got, listOrbits(a, generators))
		}
	})
}

// listOrbits holds kind*m + orientation for each slot.
func listOrbits(a Arrangements, generators []Perm) (orbits int64) {
	m, seen := a.Orientations, map[[4]int]bool{}
	var flood func([4]int)
	flood = func(x [4]int) {
		seen[x] = true
		for _, p := range generators {
			var y [4]int
			for slot := range a.Slots {
				to := int(p[slot*m+x[slot]%m])
				y[to/m] = x[slot]/m*m + to%m
			}
			if !seen[y] {
				flood(y)
			}
		}
	}
	for code := range int(power(3*m, a.Slots).Int64()) {
		var x [4]int
		counts, twist := make([]int, 3), 0
		for slot := range a.Slots {
			x[slot], code = code%(3*m), code/(3*m)
			counts[x[slot]/m]++
			twist += x[slot]
		}
		if !seen[x] && (a.Counts == nil || slices.Equal(counts, a.Counts)) && (!a.ZeroTwist || twist%m == 0) {
			orbits++
			flood(x)
		}
	}
	return orbits
}
