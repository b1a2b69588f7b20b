// Package symmetry holds permutation groups, by Schreier and Sims' stabiliser chain, and counts up
// to symmetry, by Burnside's lemma.
package symmetry

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/big"
	"math/rand/v2"
	"slices"
)

// A Perm sends point i to point Perm[i].
type Perm []uint16

// Identity returns the permutation that moves none of n points.
func Identity(n int) Perm {
	p := make(Perm, n)
	for i := range p {
		p[i] = uint16(i)
	}
	return p
}

// Then returns p followed by q.
func (p Perm) Then(q Perm) Perm {
	r := make(Perm, len(p))
	for i, to := range p {
		r[i] = q[to]
	}
	return r
}

// Inverse returns the permutation that undoes p.
func (p Perm) Inverse() Perm {
	r := make(Perm, len(p))
	for i, to := range p {
		r[to] = uint16(i)
	}
	return r
}

// FirstMoved returns the lowest point that p moves, or -1.
func (p Perm) FirstMoved() int {
	for i, to := range p {
		if int(to) != i {
			return i
		}
	}
	return -1
}

// A Group is all that some permutations produce together.
type Group struct {
	// levels has one for each point. Level k is the subgroup that fixes all points below k.
	levels []level
	order  *big.Int
}

type level struct {
	generators []Perm
	// orbit lists where the level can send its point, but for that point itself. to and back do so, and undo it.
	orbit    []uint16
	to, back map[uint16]Perm
}

// ErrTooLarge is returned for a group whose order passes the limit that was given.
var ErrTooLarge = errors.New("the group is too large")

// NewGroup returns the group of some permutations of n points. A limit on its order, unless it is
// 0, ends the work as soon as it is passed.
func NewGroup(ctx context.Context, n int, generators []Perm, limit int64) (*Group, error) {
	b := builder{&Group{levels: make([]level, n), order: big.NewInt(1)}, ctx, big.NewInt(limit), nil}
	for _, p := range generators {
		b.add(0, p)
	}
	return b.Group, b.err
}

// A builder follows Knuth's "Efficient representation of perm groups" (1991).
type builder struct {
	*Group
	ctx   context.Context
	limit *big.Int
	err   error
}

// add makes p, which fixes the points below k, a member of level k.
func (b *builder) add(k int, p Perm) {
	if b.err != nil || b.sift(k, p) {
		return
	}
	l := &b.levels[k]
	l.generators = append(l.generators, p)
	waiting := []Perm{p}
	for _, point := range l.orbit {
		waiting = append(waiting, l.to[point].Then(p))
	}
	for ; len(waiting) > 0 && b.err == nil; b.err = cmp.Or(b.err, b.ctx.Err()) {
		q := waiting[0]
		waiting = waiting[1:]
		switch point := q[k]; {
		case int(point) == k:
			b.add(k+1, q)
		case l.to[point] != nil:
			b.add(k+1, q.Then(l.back[point]))
		default:
			b.extend(l, point, q)
			for _, generator := range l.generators {
				waiting = append(waiting, q.Then(generator))
			}
		}
	}
}

func (b *builder) extend(l *level, point uint16, p Perm) {
	if l.to == nil {
		l.to, l.back = map[uint16]Perm{}, map[uint16]Perm{}
	}
	l.orbit, l.to[point], l.back[point] = append(l.orbit, point), p, p.Inverse()
	b.order.Div(b.order, big.NewInt(int64(len(l.orbit)))).Mul(b.order, big.NewInt(int64(len(l.orbit)+1)))
	if b.limit.Sign() > 0 && b.order.Cmp(b.limit) > 0 {
		b.err = ErrTooLarge
	}
}

// sift reports whether p is in level k.
func (g *Group) sift(k int, p Perm) bool {
	for own := false; k < len(p); k++ {
		if int(p[k]) == k {
			continue
		}
		back := g.levels[k].back[p[k]]
		if back == nil {
			return false
		}
		if !own {
			p, own = slices.Clone(p), true
		}
		for i := k; i < len(p); i++ {
			p[i] = back[p[i]]
		}
	}
	return true
}

// Order returns the number of its permutations.
func (g *Group) Order() *big.Int { return new(big.Int).Set(g.order) }

// Contains reports whether p is in the group.
func (g *Group) Contains(p Perm) bool { return len(p) == len(g.levels) && g.sift(0, p) }

// Random returns each permutation with the same chance.
func (g *Group) Random(rng *rand.Rand) Perm {
	p := Identity(len(g.levels))
	for k, l := range g.levels {
		// The choice goes by point, so that it does not depend on how the chain was built.
		if len(l.orbit) > 0 {
			choices := append([]uint16{uint16(k)}, l.orbit...)
			slices.SortFunc(choices, func(a, b uint16) int { return int(p[a]) - int(p[b]) })
			if to := l.to[choices[rng.IntN(len(choices))]]; to != nil {
				p = to.Then(p)
			}
		}
	}
	return p
}

// All yields every permutation.
func (g *Group) All() iter.Seq[Perm] {
	return func(yield func(Perm) bool) { g.walk(0, Identity(len(g.levels)), nil, yield) }
}

// walk yields each member of level k followed by p. It passes over those that send a point where allowed says no.
func (g *Group) walk(k int, p Perm, allowed func(point, to int) bool, yield func(Perm) bool) bool {
	for ; k < len(p) && len(g.levels[k].orbit) == 0; k++ {
		if allowed != nil && !allowed(k, int(p[k])) {
			return true
		}
	}
	if k == len(p) {
		return yield(p)
	}
	if (allowed == nil || allowed(k, int(p[k]))) && !g.walk(k+1, p, allowed, yield) {
		return false
	}
	for _, point := range g.levels[k].orbit {
		if (allowed == nil || allowed(k, int(p[point]))) && !g.walk(k+1, g.levels[k].to[point].Then(p), allowed, yield) {
			return false
		}
	}
	return true
}

// find returns a member of level k, followed by p, that carries one colouring of the points to another, or nil.
func (g *Group) find(ctx context.Context, k int, p Perm, from, to []int) (found Perm) {
	allowed := func(point, image int) bool { return from[point] == to[image] && ctx.Err() == nil }
	g.walk(k, p, allowed, func(q Perm) bool { found = q; return false })
	return found
}

// Mapping returns a permutation that sends each point to one whose colour in to is its colour in
// from, or nil if there is none. With many points of one colour, showing that can take very long.
func (g *Group) Mapping(ctx context.Context, from, to []int) (Perm, error) {
	if p := g.find(ctx, 0, Identity(len(g.levels)), from, to); p != nil {
		return p, nil
	}
	return nil, ctx.Err()
}

// Images returns the number of different colourings that the group makes of one: its order over that of the colouring's stabiliser.
func (g *Group) Images(ctx context.Context, colours []int) (*big.Int, error) {
	images := g.Order()
	for k, l := range g.levels {
		keeping := int64(1)
		for _, point := range l.orbit {
			if colours[point] == colours[k] && g.find(ctx, k+1, l.to[point], colours, colours) != nil {
				keeping++
			}
		}
		images.Div(images, big.NewInt(keeping))
	}
	return images, ctx.Err()
}
