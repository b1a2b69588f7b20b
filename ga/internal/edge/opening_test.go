package edge

import (
	"reflect"
	"testing"

	"github.com/edgewise/edgewise/ga/internal/islands"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/beam"
	"github.com/edgewise/edgewise/internal/model/pieceset"
	"github.com/edgewise/edgewise/internal/random"
	"github.com/edgewise/edgewise/internal/testkit"
	"github.com/edgewise/edgewise/search"
)

func openingWith(stem edge.Colour, promise float64) Opening {
	return Opening{stem: []edge.Piece{{stem}}, promise: promise}
}

func TestTheArchiveKeepsTheBestOfEachStem(t *testing.T) {
	var a archive
	for stem := range edge.Colour(2 * archiveSize) {
		a.admit(openingWith(stem, float64(stem)))
		a.admit(openingWith(stem, float64(stem)+0.5))
		a.admit(openingWith(stem, float64(stem)+0.25))
	}
	all := a.all()
	for i, o := range all {
		if want := float64(2*archiveSize-i) - 0.5; len(all) != archiveSize || o.promise != want {
			t.Fatalf("opening %d of %d has the promise %g, want %g", i, len(all), o.promise, want)
		}
	}
}

func TestAnOpeningIsClaimedAgainOnlyForAWiderEnding(t *testing.T) {
	rng := random.New(1, 0)
	var a archive
	a.admit(openingWith(1, 1))
	a.admit(openingWith(2, 2))
	for _, claim := range []struct{ width, promise float64 }{{100, 2}, {100, 1}, {200, 0}, {400, 2}} {
		if o, found := a.claim(claim.width, rng); o.promise != claim.promise || found != (claim.promise > 0) {
			t.Errorf("a width of %g got the promise %g, want %g", claim.width, o.promise, claim.promise)
		}
	}
}

func TestAStoredArchiveComesBackWhole(t *testing.T) {
	testkit.Slow(t)
	p := testkit.Generate(edge.Recipe{Rows: 9, Cols: 12, Pins: 2})
	place := islands.Place{Population: new(search.Population)}
	newIsland := func() *Island {
		m := &Memetic{
			Set:        pieceset.Merge(p.Spec()),
			Budget:     search.NewBudget(t.Context(), search.NewMeter(0)),
			Islands:    1,
			BeamMemory: 1 << 20,
			Report:     func(*beam.Board) {},
		}
		return m.NewIsland(random.New(1, 0), m.Store(p, place))
	}
	first := newIsland()
	for range 2 * archiveSize {
		first.breed(5000)
	}
	first.shared.archive.claim(1000, first.rng)
	first.save()

	second := newIsland()
	if got, want := second.shared.archive.all(), first.shared.archive.all(); !reflect.DeepEqual(got, want) {
		t.Errorf("%d openings differ from the %d that were stored", len(got), len(want))
	}
	if second.pace.effort() != first.pace.effort() || second.pace.effort() == 0 {
		t.Errorf("the effort is %g, want %g", second.pace.effort(), first.pace.effort())
	}
}
