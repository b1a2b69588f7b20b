package edgewise_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/ga"
	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/internal/testkit"
	"github.com/edgewise/edgewise/search"
)

// drawDefinition draws up to two small sets, often with identical pieces, and random moves.
func drawDefinition(t *rapid.T) *permutation.Definition {
	var sets []permutation.Set
	tws := ""
	for i := range rapid.IntRange(1, 2).Draw(t, "sets") {
		sets = append(sets, permutation.Set{Name: fmt.Sprint("S", i), Pieces: rapid.IntRange(1, 4-i).Draw(t, "pieces"), Orientations: rapid.IntRange(1, 3-i).Draw(t, "orientations")})
		tws += fmt.Sprintln("Set", sets[i].Name, sets[i].Pieces, sets[i].Orientations)
	}
	for _, head := range []string{"Solved", "Move A", "Move B"} {
		tws += head + "\n"
		for _, set := range sets {
			pieces := rapid.Permutation([]int{1, 2, 3, 4}[:set.Pieces])
			if head == "Solved" {
				pieces = rapid.SliceOfN(rapid.IntRange(1, 6), set.Pieces, set.Pieces)
			}
			twists := rapid.SliceOfN(rapid.IntRange(0, set.Orientations-1), set.Pieces, set.Pieces)
			tws += fmt.Sprintf("%s\n%v\n%v\n", set.Name, pieces.Draw(t, "labels"), twists.Draw(t, "twists"))
		}
		tws += "End\n"
	}
	metric := rapid.SampledFrom([]permutation.Metric{permutation.Half, permutation.Quarter}).Draw(t, "metric")
	return testkit.Must(permutation.Read(strings.NewReader(strings.NewReplacer("[", "", "]", "").Replace(tws)), "f", permutation.Rules{Metric: metric}))
}

// distances lists every position by its colours.
func distances(d *permutation.Definition) (distance map[string]int, depths []uint64) {
	layer := [][]int{d.Colours(d.Solved())}
	for distance = map[string]int{fmt.Sprint(layer[0]): 0}; len(layer) > 0; {
		var next [][]int
		depths = append(depths, uint64(len(layer)))
		for _, colours := range layer {
			for _, turn := range d.Turns() {
				moved := make([]int, len(colours))
				for point, to := range turn.Perm {
					moved[to] = colours[point]
				}
				if _, seen := distance[fmt.Sprint(moved)]; !seen {
					distance[fmt.Sprint(moved)], next = len(depths), append(next, moved)
				}
			}
		}
		layer = next
	}
	return distance, depths
}

func TestPermutationEnginesAgreeWithBreadthFirstSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drawDefinition(t)
		if d.Group().Order().Int64() > 3000 {
			t.Skip("the group is too large to list")
		}
		distance, depths := distances(d)
		// Through a file, so that identical pieces have to be matched up.
		file, _, _ := d.Random(rapid.Uint64().Draw(t, "scramble")).Write("")
		p, cache := testkit.Must(d.ReadScrambles(strings.NewReader(file), "s")), new(search.Cache)
		if r := testkit.Must(edgewise.Count(t.Context(), p, edgewise.Options{Depths: true})); r.Count.Int64() != int64(len(distance)) || !slices.Equal(r.Depths, depths) {
			t.Fatalf("%s positions at depths %v, want %d at %v", r.Count, r.Depths, len(distance), depths)
		}
		want := distance[fmt.Sprint(d.Colours(p.Start()))]
		for _, opts := range []edgewise.Options{{Cache: cache}, {Strategy: edgewise.Backtrack, Memory: 1000, Threads: 3}} {
			if r := testkit.Must(edgewise.Solve(t.Context(), p, opts)); r.Status != edgewise.Optimal || r.Score != want {
				t.Fatalf("%s in %d, want %d", r.Status, r.Score, want)
			}
		}
		r := testkit.Must(edgewise.Solve(t.Context(), p, edgewise.Options{Strategy: edgewise.GA, Cache: cache, Evolution: ga.Evolution{NoRepairs: rapid.Bool().Draw(t, "plain")}}))
		if r.Board == nil || r.Score < want {
			t.Fatalf("the GA: %s in %d, and the shortest is %d", r.Status, r.Score, want)
		}
	})
}

func TestTheGASolvesEveryBrainballInFiftyTwistsOnAverage(t *testing.T) {
	const balls = 200
	d, opts, total := permutation.Brainball(), edgewise.Options{Strategy: edgewise.GA, Cache: new(search.Cache), Evolution: ga.Evolution{NoFallback: true}}, 0
	for seed := range uint64(balls) {
		r := testkit.Must(edgewise.Solve(t.Context(), d.Random(seed), opts))
		if total += r.Score; r.Board == nil {
			t.Errorf("seed %d: %s", seed, r.Status)
		}
	}
	if total > 50*balls {
		t.Errorf("%d twists in all", total)
	}
}

func definition(t *testing.T, name string, s instances.Scrambling) *permutation.Puzzle {
	return testkit.Must(instances.Load(testkit.Corpus(t, "permutation/"+name), instances.Options{Scrambling: s})).(*permutation.Puzzle)
}

func matchesIn(t *testing.T, name, pattern string) [][]string {
	return regexp.MustCompile(pattern).FindAllStringSubmatch(string(testkit.Must(os.ReadFile(testkit.Corpus(t, name)))), -1)
}

func TestPublishedDefinitions(t *testing.T) {
	for _, row := range matchesIn(t, "permutation/manifest.tsv", `(?m)^(\S+)\ttws\t.*\tgroup order (\d+)`) {
		p := definition(t, row[1], instances.Scrambling{})
		if r := testkit.Must(edgewise.Count(t.Context(), p, edgewise.Options{})); r.Labelled.String() != row[2] {
			t.Errorf("%s: %s, want %s", row[1], r.Labelled, row[2])
		}
		if r := testkit.Must(edgewise.Solve(t.Context(), p, edgewise.Options{Strategy: edgewise.GA})); r.Status != edgewise.Solved {
			t.Errorf("%s: %s", row[1], r.Status)
		}
	}
}

func TestTheChainFinishesWhereOperatorsFallShort(t *testing.T) {
	p := definition(t, "twsearch/3x3x3.tws", instances.Scrambling{})
	if r := testkit.Must(edgewise.Solve(t.Context(), p, edgewise.Options{Strategy: edgewise.GA, Nodes: 1})); r.Status != edgewise.Solved || !strings.Contains(r.Reason, "stabiliser chain") {
		t.Errorf("%s: %s", r.Status, r.Reason)
	}
}

func TestPublishedDepthsAndLengths(t *testing.T) {
	for name, p := range map[string]*permutation.Puzzle{
		"twists": permutation.Brainball().Random(1), "half turns": definition(t, "twsearch/2x2x2.tws", instances.Scrambling{Only: "U,R,F"}),
		"quarter turns": definition(t, "twsearch/2x2x2.tws", instances.Scrambling{Only: "U,R,F", Metric: "quarter"}),
	} {
		depths := testkit.Must(edgewise.Count(t.Context(), p, edgewise.Options{Depths: true, MaxDepth: new(6)})).Depths
		for depth, row := range matchesIn(t, "permutation/depth-counts.tsv", `\t`+name+`\t\d+\t(\d+)`)[:7] {
			if fmt.Sprint(depths[depth]) != row[1] {
				t.Errorf("%s, depth %d: %d, want %s", name, depth, depths[depth], row[1])
			}
		}
	}
	d, opts := permutation.Brainball(), edgewise.Options{Strategy: edgewise.Backtrack, Cache: new(search.Cache)}
	for _, row := range matchesIn(t, "permutation/brainball-special.tsv", `(?m)^([-\d ]+)\t(\d+)\t(.*)$`) {
		p, want := testkit.Must(d.Ball(row[1])), testkit.Must(strconv.Atoi(row[2]))
		if report := p.Check(&permutation.Solution{Moves: strings.Fields(row[3])}); !report.Valid {
			t.Errorf("%s: the published solution fails: %q", row[1], report.Faults)
		}
		if want <= 13 && testkit.Must(edgewise.Solve(t.Context(), p, opts)).Score != want {
			t.Errorf("%s is not solved in %d", row[1], want)
		}
	}
}

func TestOrbitsGiveTheirKnownCounts(t *testing.T) {
	want := map[string]string{
		"orbits:cube-faces:3,3": "2", "orbits:cube-faces:3": "57", "orbits:octahedron-corners:3": "57", "orbits:tetrahedron-faces:2": "5", "orbits:tetrahedron-edges:2": "12",
		"orbits:cube-edges:2": "218", "orbits:cube-corners:2": "23", "orbits:dodecahedron-faces:3": "9099", "orbits:icosahedron-faces:2": "17824",
		"orbits:icosahedron-edges:2": "17912448", "orbits:necklace-12:2": "352", "orbits:bracelet:12:2": "224", "orbits:grid-4x4:2": "8548",
	}
	check := func() {
		for source, count := range want {
			if r := testkit.Must(edgewise.Count(t.Context(), named(source), edgewise.Options{})); r.Count.String() != count {
				t.Errorf("%s: %s, want %s", source, r.Count, count)
			}
		}
		clear(want)
	}
	check()
	for _, row := range matchesIn(t, "burnside/manifest.tsv", `(?m)^(\S+)\torbits\t[^\t]*\t(\d+)`) {
		want[testkit.Corpus(t, "burnside/"+row[1])] = row[2]
	}
	check()
}
