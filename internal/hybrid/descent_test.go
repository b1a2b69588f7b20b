package hybrid

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/edgewise/edgewise/internal/checkpoint"
	"github.com/edgewise/edgewise/internal/testkit"
	"github.com/edgewise/edgewise/search/units"
)

func shardAt(k, n, wholeBound int, descent units.Descent) shardFile {
	return shardFile{contents: checkpoint.Contents{
		Header: &checkpoint.Header{Shard: units.Shard{K: k, N: n}},
		Proof:  &checkpoint.Proof{Bound: wholeBound, State: testkit.Must(json.Marshal(descent))},
	}}
}

func TestAUnitHasTheLowestBoundOfTheShardsThatHoldIt(t *testing.T) {
	bounds := testkit.Must(unitBounds([]shardFile{
		shardAt(1, 2, 50, units.Descent{Bound: 47}),
		shardAt(2, 4, 49, units.Descent{Bound: 48}),
		shardAt(1, 4, 50, units.Descent{Bound: 46}),
	}, 60))
	if want := []int{46, 48, 47, 49, 46}; !slices.Equal(bounds[:5], want) {
		t.Errorf("got %v, want %v", bounds[:5], want)
	}
}

func TestShardsWithOtherPricesAreNotJoined(t *testing.T) {
	_, err := unitBounds([]shardFile{
		shardAt(1, 2, 50, units.Descent{Bound: 47, Fingerprint: "a"}),
		shardAt(2, 2, 50, units.Descent{Bound: 47, Fingerprint: "b"}),
	}, 60)
	if err == nil {
		t.Error("they were joined")
	}
}
