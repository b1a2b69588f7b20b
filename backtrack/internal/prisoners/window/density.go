package window

import (
	"context"
	"slices"

	"github.com/edgewise/edgewise/internal/model/prisongrid"
)

// A Density is a bound on every torus. There each cell starts one window and all windows look
// alike, so one table of prices serves them all.
type Density struct {
	Shape Shape
	// Most is the greatest worth of a pattern, in Units. Losses says how far each falls short, or is Forbidden.
	Most   int32
	Losses []int32
}

// Torus tunes the prices of a torus. Both sides of the shape must be at least 3. It returns nil if ctx ends first.
func Torus(ctx context.Context, shape Shape, schedule Schedule) *Density {
	only := &site{}
	var most limits
	for cell := range shape.Cells() {
		most[cell] = 4 // half of its 8 neighbours
		only.shares[cell] = int32(Unit / shape.Cells())
	}
	only.legal = shape.legal(most)
	t := &tuner{shape: shape, sites: []*site{only}}
	for a := across; a <= down; a++ {
		c := t.couple(a, t.end(only, shape.far(a)), t.end(only, shape.near(a)))
		c.attach(c.subtracter, -1)
		c.gentle = true
		t.groups[a] = [][]*coupling{{c}}
	}
	if !t.tune(ctx, schedule, 1) {
		return nil
	}

	worths := make([]int32, 1<<shape.Cells())
	unpriced := shape.worths(only.shares)
	for _, pattern := range only.legal {
		worths[pattern] = unpriced.of(pattern)
	}
	for _, e := range only.ends {
		prices := e.coupling.rounded()
		for i, pattern := range only.legal {
			worths[pattern] += int32(e.sign) * prices[e.overlap[i]]
		}
	}
	d := &Density{Shape: shape, Losses: slices.Repeat([]int32{Forbidden}, len(worths))}
	for _, pattern := range only.legal {
		d.Most = max(d.Most, worths[pattern])
	}
	for _, pattern := range only.legal {
		d.Losses[pattern] = d.Most - worths[pattern]
	}
	return d
}

// Total returns the bound on a board, in Units. With a row and a column of guards added, a valid
// plane board is a valid torus.
func (d *Density) Total(board prisongrid.Grid) int64 {
	if !board.Torus {
		board.Rows++
		board.Cols++
	}
	return int64(d.Most) * int64(board.Cells())
}
