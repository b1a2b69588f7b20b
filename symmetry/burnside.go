package symmetry

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"
)

// Arrangements are the ways to fill slots with pieces. A symmetry acts on the points
// slot*Orientations + orientation, and must turn all orientations of a slot alike.
type Arrangements struct {
	Slots, Orientations int
	// Counts is how many pieces there are of each kind. If it is nil, there are any number of each of Kinds.
	Kinds  int
	Counts []int
	// ZeroTwist allows only orientations that add up to 0, which the symmetries must keep.
	ZeroTwist bool
}

// A Term of Burnside's sum is some symmetries that each leave Fixed arrangements unchanged.
type Term struct {
	Symmetries int64
	Fixed      *big.Int
}

// Classes returns the number of arrangements that differ under a group, which is the mean of the
// terms. They come with the most fixed first. The time grows with the group's order.
func (a Arrangements) Classes(ctx context.Context, g *Group) (classes *big.Int, terms []Term, err error) {
	byShape := map[string]*Term{}
	for p := range g.All() {
		s := a.shapeOf(p)
		key := fmt.Sprint(s)
		if byShape[key] == nil {
			byShape[key] = &Term{Fixed: a.fixed(ctx, s)}
		}
		if byShape[key].Symmetries++; ctx.Err() != nil {
			return nil, nil, ctx.Err()
		}
	}
	sum := new(big.Int)
	for _, t := range slices.SortedFunc(maps.Values(byShape), func(x, y *Term) int { return y.Fixed.Cmp(x.Fixed) }) {
		sum.Add(sum, new(big.Int).Mul(t.Fixed, big.NewInt(t.Symmetries)))
		if n := len(terms); n > 0 && terms[n-1].Fixed.Cmp(t.Fixed) == 0 {
			terms[n-1].Symmetries += t.Symmetries
		} else {
			terms = append(terms, *t)
		}
	}
	return sum.Div(sum, g.Order()), terms, nil
}

// A shape is all of a symmetry that its fixed arrangements depend on.
type shape struct {
	// lengths are those of its cycles of slots, and cycles how many there are of each.
	lengths, cycles []int
	// twisted is true if a piece comes round its cycle turned. offset is the sum of the orientations when each cycle starts at 0.
	twisted bool
	offset  int
}

func (a Arrangements) shapeOf(p Perm) (s shape) {
	m, seen, byLength := a.Orientations, make([]bool, a.Slots), map[int]int{}
	for slot := range a.Slots {
		point, length := slot*m, 0
		for ; !seen[point/m]; point = int(p[point]) {
			seen[point/m], length, s.offset = true, length+1, (s.offset+point)%m
		}
		if length > 0 {
			if byLength[length]++; point != slot*m {
				return shape{twisted: true}
			}
		}
	}
	s.lengths = slices.Sorted(maps.Keys(byLength))
	for _, length := range s.lengths {
		s.cycles = append(s.cycles, byLength[length])
	}
	return s
}

func power(base, exponent int) *big.Int {
	return new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(exponent)), nil)
}

func (a Arrangements) fixed(ctx context.Context, s shape) *big.Int {
	// A cycle adds its length times its first orientation to the twist, so the twists that can be reached are the multiples of step.
	cycles, step := 0, big.NewInt(int64(a.Orientations))
	for i, length := range s.lengths {
		cycles += s.cycles[i]
		step.GCD(nil, nil, step, big.NewInt(int64(length)))
	}
	if s.twisted || a.ZeroTwist && s.offset%int(step.Int64()) != 0 {
		return new(big.Int)
	}
	ways := power(a.Orientations, cycles)
	if a.ZeroTwist {
		ways.Mul(ways, step).Div(ways, big.NewInt(int64(a.Orientations)))
	}
	if a.Counts == nil {
		return ways.Mul(ways, power(a.Kinds, cycles))
	}
	d := dealer{ctx, s.lengths, slices.Sorted(slices.Values(a.Counts)), map[string]*big.Int{}}
	return ways.Mul(ways, d.deal(0, s.cycles))
}

// A dealer counts the ways to give whole cycles to kinds, so that each gets its number of slots.
type dealer struct {
	ctx             context.Context
	lengths, counts []int
	known           map[string]*big.Int
}

// deal gives the cycles that are left to the kinds from one on. The last takes what remains.
func (d dealer) deal(kind int, left []int) *big.Int {
	if kind == len(d.counts)-1 {
		return big.NewInt(1)
	}
	key := fmt.Sprint(kind, left)
	if d.known[key] == nil {
		d.known[key] = d.take(kind, slices.Clone(left), len(left)-1, d.counts[kind])
	}
	return d.known[key]
}

// take chooses a kind's cycles of length number i and below, to fill some slots.
func (d dealer) take(kind int, left []int, i, slots int) *big.Int {
	if slots == 0 {
		return d.deal(kind+1, left)
	}
	sum := new(big.Int)
	if i < 0 || d.ctx.Err() != nil {
		return sum
	}
	have := left[i]
	for n := min(have, slots/d.lengths[i]); n >= 0 && (i > 0 || n*d.lengths[i] == slots); n-- {
		left[i] = have - n
		if rest := d.take(kind, left, i-1, slots-n*d.lengths[i]); rest.Sign() > 0 {
			ways := new(big.Int).Binomial(int64(have), int64(n))
			sum.Add(sum, ways.Mul(ways, rest))
		}
	}
	left[i] = have
	return sum
}
