package edge

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/model/fillorder"
)

// These are shares of the steps of a board. An opening is judged when so many are filled.
// Its stem tells it from others.
const (
	openingShare = 0.875
	stemShare    = 0.25
)

// An Opening is the memetic GA's genome: the first part of a board, with the order in which it was filled.
type Opening struct {
	course fillorder.Course
	// picture may be a full board.
	picture []edge.Piece
	stem    []edge.Piece
	promise float64
	// ended is the width of the widest ending that it has guided.
	ended float64
}

// neverAgain is the ended width of a board that came from elsewhere, whose finder has searched its ending.
var neverAgain = math.Inf(1)

func (o *Opening) sharesStem(other *Opening) bool {
	return o.course == other.course && slices.Equal(o.stem, other.stem)
}

// An archive holds the best openings of all islands, no two with the same stem. It hands out copies.
type archive struct {
	mu sync.Mutex
	// openings are best first.
	openings []Opening
}

const archiveSize = 12

// admit takes in an opening, unless one with its stem or all those of a full archive are better.
func (a *archive) admit(o Opening) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if i := slices.IndexFunc(a.openings, func(held Opening) bool { return held.sharesStem(&o) }); i >= 0 {
		ended := max(o.ended, a.openings[i].ended)
		if o.promise > a.openings[i].promise {
			a.openings[i] = o
		}
		a.openings[i].ended = ended
	} else {
		a.openings = append(a.openings, o)
	}
	slices.SortStableFunc(a.openings, func(x, y Opening) int { return cmp.Compare(y.promise, x.promise) })
	a.openings = a.openings[:min(len(a.openings), archiveSize)]
}

// pick returns the better of two openings, and false if there are none.
func (a *archive) pick(rng *rand.Rand) (Opening, bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.openings) == 0 {
		return Opening{}, false
	}
	return a.openings[min(rng.IntN(len(a.openings)), rng.IntN(len(a.openings)))], true
}

// claim returns the best opening that has had no ending of nearly this width, and notes that it now has. So no
// two islands search the same one. Once half of the archive is spent, a random spent one makes room for new lines.
func (a *archive) claim(width float64, rng *rand.Rand) (Opening, bool) {
	const leastGrowth = 4
	a.mu.Lock()
	defer a.mu.Unlock()
	var spent []int
	best := -1
	for i, o := range a.openings {
		if leastGrowth*o.ended > width {
			spent = append(spent, i)
		} else if best < 0 {
			best = i
		}
	}
	var claimed Opening
	if best >= 0 {
		a.openings[best].ended = width
		claimed = a.openings[best]
	}
	if len(spent) >= archiveSize/2 {
		leaving := spent[rng.IntN(len(spent))]
		a.openings = slices.Delete(a.openings, leaving, leaving+1)
	}
	return claimed, best >= 0
}

func (a *archive) all() []Opening {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.openings)
}
