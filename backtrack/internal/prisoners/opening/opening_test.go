package opening

import (
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/internal/testkit"
	"github.com/edgewise/edgewise/search/units"
)

func TestPlacesKeepTheOrderOfOpenings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from := rapid.Uint64Range(0, uint64(end)-1).Draw(t, "from")
		r := Range{From: Opening(from), To: Opening(rapid.Uint64Range(from+1, uint64(end)).Draw(t, "to"))}
		if !IsSpan(r.span()) || rangeOf(r.span()) != r {
			t.Fatalf("%v is stored as %v", r, r.span())
		}
	})
}

func TestEachFirstRowIsInOneShardAndTheShardsAreEven(t *testing.T) {
	const shards, rows = 6, 6000
	var sizes [shards]int
	for row := range uint64(rows) {
		for k := range sizes {
			if InShard(units.Shard{K: k + 1, N: shards}, Prefix{Bits: row << 8, Cells: 30}) {
				sizes[k]++
			}
		}
	}
	total := 0
	for _, size := range sizes {
		total += size
	}
	if total != rows || slices.Min(sizes[:]) < rows/shards*9/10 {
		t.Errorf("the shards have %v rows", sizes)
	}
}

// Stored shards rest on these.
func TestTheUnitOfAFirstRowNeverChanges(t *testing.T) {
	for row, unit := range map[uint64]int{0x1: 40632, 0xfffffff: 42188, 0x5555555: 37410} {
		if !InShard(units.Shard{K: unit + 1, N: units.DescentUnits}, Prefix{Bits: row, Cells: 28}) {
			t.Errorf("row %x has left unit %d", row, unit)
		}
	}
}

// sparse has only the boards with few prisoners, so most of its work lies among the low openings.
type sparse struct{ Searcher }

func (sparse) Depth() int             { return 40 }
func (sparse) MayReach(p Prefix) bool { return bits.OnesCount64(p.Bits) <= 3 }

func TestHalvesAndEstimatesGoByTheLivePrefixes(t *testing.T) {
	const nodesDone = 1000
	tree := NewTree(sparse{}, nodesDone, nil)
	halves := tree.Halve(All().span())
	if len(halves) != 2 || rangeOf(halves[0]).To >= end/2 || !slices.Equal(halves[0].To, halves[1].From) {
		t.Fatalf("the halves are %v", halves)
	}
	// Of the 1,160 prefixes of 19 cells, 172 start with a prisoner.
	upper := []units.Span{Range{From: end / 2, To: end}.span()}
	left := testkit.Must(tree.Estimate(t.Context(), upper, 0))
	if want := nodesDone * 172.0 / 988; left < want-1 || left > want+1 {
		t.Errorf("%v nodes are left, want %v", left, want)
	}
}
