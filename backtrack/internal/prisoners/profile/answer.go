package profile

import (
	"context"
	"math/big"
	"slices"
)

// An Answer holds all the fullest boards that a search reached.
type Answer struct {
	// Finished is false if the budget or the memory ran out.
	Finished bool
	// Best is their number of prisoners, or -1 if no board reached the target.
	Best int
	// ends are their states in the last layer of links.
	ends  []int32
	links [][]link
}

// finish takes the fullest states of the last layer, if they reach the target.
func (a *Answer) finish(last []state, target int) {
	a.Finished = true
	for i, end := range last {
		if n := int(end.prisoners); n > a.Best && n >= target {
			a.Best = n
			a.ends = a.ends[:0]
		}
		if int(end.prisoners) == a.Best {
			a.ends = append(a.ends, int32(i))
		}
	}
}

// Count returns the number of the answer's boards, without listing them, or false if ctx ends first.
func (a Answer) Count(ctx context.Context) (*big.Int, bool) {
	// ways counts the paths from each state of a layer to the ends. States may share a number.
	ways := map[int32]*big.Int{}
	for _, end := range a.ends {
		ways[end] = big.NewInt(1)
	}
	for _, layer := range slices.Backward(a.links) {
		if ctx.Err() != nil {
			return nil, false
		}
		before := map[int32]*big.Int{}
		for at, n := range ways {
			for _, parent := range [2]int32{layer[at].parent >> 1, layer[at].tied} {
				if sum := before[parent]; sum != nil {
					before[parent] = new(big.Int).Add(sum, n)
				} else if parent >= 0 {
					before[parent] = n
				}
			}
		}
		ways = before
	}
	if ways[0] == nil {
		return new(big.Int), true
	}
	return ways[0], true
}

// Boards yields each of the answer's boards, in a slice that it reuses.
func (a Answer) Boards(yield func(cells []byte) bool) {
	// A fork is a state from which a path back is still to be followed.
	type fork struct {
		cell int
		at   int32
	}
	cells := make([]byte, len(a.links))
	var forks []fork
	for _, end := range a.ends {
		forks = append(forks, fork{cell: len(cells) - 1, at: end})
	}
	for len(forks) > 0 {
		f := forks[len(forks)-1]
		forks = forks[:len(forks)-1]
		at := f.at
		for cell := f.cell; cell >= 0; cell-- {
			l := a.links[cell][at]
			cells[cell] = byte(l.parent & 1)
			at = l.parent >> 1
			if l.tied >= 0 {
				forks = append(forks, fork{cell: cell - 1, at: l.tied})
			}
		}
		if !yield(cells) {
			return
		}
	}
}
