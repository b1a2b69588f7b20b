package operators

import (
	"context"
	"math/big"
	"math/rand/v2"
)

// A Chain is a stabiliser chain whose entries are short words (Minkwitz, 1998). Entry [k][p] fixes
// the points below k, and brings point p back to k.
type Chain struct {
	*Alphabet
	entries [][]*sequence
	all     []*sequence
	limit   int
}

// NewChain sifts short words, and then products of what it has, until every entry is there. It returns nil if ctx ends first.
func (a *Alphabet) NewChain(ctx context.Context, rng *rand.Rand) *Chain {
	const round = 2000
	c := &Chain{Alphabet: a, entries: make([][]*sequence, len(a.identity)), limit: 24}
	for k := range c.entries {
		c.entries[k] = make([]*sequence, len(a.identity))
	}
	for next := 0; ctx.Err() == nil; c.limit += 1 + c.limit/4 {
		for range round {
			next++
			c.sift(a.near[next%len(a.near)])
			if len(c.all) > 0 {
				x, y := c.all[rng.IntN(len(c.all))], c.all[rng.IntN(len(c.all))]
				c.sift(sequence{x.perm.then(y.perm), a.join(x.word, y.word)})
			}
		}
		if c.order().Cmp(a.def.Group().Order()) == 0 {
			return c
		}
	}
	return nil
}

func (c *Chain) order() *big.Int {
	order := big.NewInt(1)
	for _, level := range c.entries {
		size := int64(1)
		for _, entry := range level {
			if entry != nil {
				size++
			}
		}
		order.Mul(order, big.NewInt(size))
	}
	return order
}

// sift fills or shortens entries with a word, for as long as it stays within the limit.
func (c *Chain) sift(s sequence) {
	for k := 0; k < len(s.perm) && len(s.word) <= c.limit; k++ {
		if int(s.perm[k]) == k {
			continue
		}
		entry := &c.entries[k][s.perm[k]]
		if *entry == nil {
			*entry = &sequence{s.perm.inverse(), c.invert(s.word)}
			c.all = append(c.all, *entry)
			return
		}
		old := **entry
		if len(s.word) < len(old.word) {
			**entry = sequence{s.perm.inverse(), c.invert(s.word)}
		}
		s = sequence{s.perm.then(old.perm), c.join(s.word, old.word)}
	}
}

// Finish returns a word that undoes where an individual has got to.
func (c *Chain) Finish(from *Individual) Word {
	word, p := from.Word(c.Alphabet), from.perm(c.Alphabet)
	for k := range len(p) {
		if entry := c.entries[k][p[k]]; entry != nil {
			word, p = append(word, entry.word...), p.then(entry.perm)
		}
	}
	return word
}
