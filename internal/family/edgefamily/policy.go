package edgefamily

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/edgewise/edgewise/backtrack"
	"github.com/edgewise/edgewise/internal/family/solver"
	"github.com/edgewise/edgewise/internal/model/pieceset"
	"github.com/edgewise/edgewise/search"
)

// benefitOfDoubt is in powers of ten. The estimate is rough and luck is large, so a search of 100
// times the budget is still tried.
const benefitOfDoubt = 2

// mostCellsToRepair is for the GA's best board. On a larger one, a repair's small regions reach too few mismatches.
const mostCellsToRepair = 400

func (f *family) policy(ctx context.Context, given solver.Situation) solver.Policy {
	estimate := f.estimate(ctx)
	size := fmt.Sprintf("an exact search needs about 1e%.0f nodes", math.Abs(estimate.Log10Solve))
	inReach := estimate.Log10Solve <= given.Reach+benefitOfDoubt

	var policy solver.Policy
	if inReach {
		policy = solver.Policy{Main: search.Backtrack, Why: size, Stages: exactStages(estimate, size)}
	} else {
		policy = solver.Policy{Main: search.GA, Why: size + ", far past the budget"}
		repairs := len(f.puzzle.Spec().Pieces) <= mostCellsToRepair
		policy.Stages = []search.Stage{{Strategy: search.GA, Share: 1, Repairs: repairs, Why: "because " + policy.Why}}
	}

	quickTry := search.Stage{
		Strategy: search.Backtrack, Share: 0.05, Limit: 100 * time.Millisecond, Why: "briefly, in case the puzzle is easy",
	}
	if f.pinsAreScattered() && given.Usable(search.SAT) {
		policy.Main, policy.Why = search.SAT, "the pins are scattered"
		sat := search.Stage{Strategy: search.SAT, Share: 0.4, Limit: 10 * time.Minute, Why: "because " + policy.Why}
		policy.Stages = append([]search.Stage{quickTry, sat}, policy.Stages...)
	} else if !inReach {
		policy.Stages = append([]search.Stage{quickTry}, policy.Stages...)
	}
	return policy
}

// exactStages are for a search that is within reach.
//
// Where solutions abound, the beam steers to one. The estimate cannot tell which is quicker, so they
// take turns, and the beam gets at most half the time that the search is expected to take.
func exactStages(estimate backtrack.Estimate, size string) []search.Stage {
	const (
		log10ManySolutions = 4
		log10QuickSearch   = 7
		nodesPerSecond     = 4e8
	)
	var stages []search.Stage
	if estimate.Log10Solutions >= log10ManySolutions && estimate.Log10Solve >= log10QuickSearch {
		seconds := math.Pow(10, estimate.Log10Solve) / nodesPerSecond
		half := time.Duration(min(seconds/2, time.Hour.Seconds()) * float64(time.Second))
		stages = []search.Stage{
			{Strategy: search.GA, Share: 0.05, Limit: 120 * time.Millisecond, Why: "briefly, because solutions should be many"},
			{Strategy: search.Backtrack, Share: 0.25, Limit: time.Second, Why: "for a while"},
			{Strategy: search.GA, Share: 0.15, Limit: max(half, 100*time.Millisecond), Why: "for longer"},
		}
	}
	return append(stages,
		search.Stage{Strategy: search.Backtrack, Share: 0.8, Why: "because " + size},
		search.Stage{Strategy: search.GA, Share: 1, Why: "once the exact share of the budget was spent"},
	)
}

// pinsAreScattered reports whether many free cells lie beside a pin. A SAT solver reasons outwards
// from all the pins at once, while a scan learns of each only as it comes near.
func (f *family) pinsAreScattered() bool {
	const (
		fewestPins         = 4
		bordersPerFreeCell = 0.3
	)
	set := pieceset.Merge(f.puzzle.Spec())
	borders := 0
	for _, pin := range set.Pins {
		for side := range 4 {
			next := set.Neighbour(pin.Row*set.Cols+pin.Col, side)
			if next >= 0 && set.PinAt[next] < 0 {
				borders++
			}
		}
	}
	freeCells := len(set.Pieces) - len(set.Pins)
	return len(set.Pins) >= fewestPins && float64(borders) >= bordersPerFreeCell*float64(freeCells)
}
