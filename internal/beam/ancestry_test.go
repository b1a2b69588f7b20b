package beam

import (
	"slices"
	"testing"

	"github.com/edgewise/edgewise/internal/random"
)

func TestPruningKeepsEveryLivingLine(t *testing.T) {
	rng := random.New(1, 0)
	size := sizeUpTo(freeAt)
	var a ancestry
	var parents, children generation
	parents.reset(size)
	parents.reserve(1)
	parents.n = 1
	lines := [][]faceID{nil}
	recorded := 0
	for steps := range 100 {
		if steps%(3*legLength) == 0 {
			a.prune([]generation{parents}, steps)
		}
		before := a.links
		a.record(&parents, steps)
		recorded += a.links - before

		children.reset(size)
		var longer [][]faceID
		for i := range 1 + rng.IntN(50) {
			parent := rng.IntN(parents.n)
			id := faceID(rng.Uint32())
			children.add(parents.at(parent))
			children.at(i).header().trail[steps%legLength] = id
			longer = append(longer, append(slices.Clone(lines[parent]), id))
		}
		parents, children, lines = children, parents, longer
		for i, want := range lines {
			if !slices.Equal(a.line(parents.at(i), steps+1), want) {
				t.Fatalf("state %d lost its line after %d steps", i, steps+1)
			}
		}
	}
	if a.links > recorded/2 {
		t.Errorf("pruning left %d links of %d", a.links, recorded)
	}
}
