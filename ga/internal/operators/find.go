package operators

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/edgewise/edgewise/symmetry"
)

// An Operator is a word that disturbs few pieces. A piece that is turned in place is disturbed.
type Operator struct {
	Word      Word
	Disturbed int
	perm      perm
	// notation is spelt only when it is shown.
	notation func() string
}

// Notation spells the operator with [A, B] for A B A' B', [A: B] for A B A', and (A)n for a power.
func (o *Operator) Notation() string { return o.notation() }

// Perm is what it does to the points.
func (o *Operator) Perm() symmetry.Perm { return o.perm.wide() }

func byMerit(a, b *Operator) int {
	return cmp.Or(a.Disturbed-b.Disturbed, len(a.Word)-len(b.Word), cmp.Compare(a.perm, b.perm))
}

func (a *Alphabet) disturbed(p perm) (n int) {
	for _, slot := range a.slots {
		if int(p[slot.First]) != slot.First {
			n++
		}
	}
	return n
}

func (a *Alphabet) plain(s sequence) *Operator {
	return &Operator{s.word, a.disturbed(s.perm), s.perm, func() string {
		var names []string
		for _, turn := range s.word {
			names = append(names, a.def.Turns()[turn].Name)
		}
		return strings.Join(names, " ")
	}}
}

// A pool keeps the shortest operator for each effect.
type pool struct {
	*Alphabet
	best map[perm]*Operator
}

// offer returns the operator if it is new or shorter. It disturbs at most so many pieces, and at least one.
func (p pool) offer(effect perm, most int, notation func() string, words ...Word) *Operator {
	disturbed := p.disturbed(effect)
	if disturbed == 0 || disturbed > most {
		return nil
	}
	word, known := p.shortest(effect)
	if !known {
		word = p.join(words...)
	}
	if old := p.best[effect]; old != nil && len(old.Word) <= len(word) {
		return nil
	}
	p.best[effect] = &Operator{word, disturbed, effect, notation}
	return p.best[effect]
}

func (p pool) powers(o *Operator) {
	const highest = 30
	effect, words := o.perm, []Word{o.Word}
	for n := 2; n <= highest && effect != p.identity; n++ {
		effect, words = effect.then(o.perm), append(words, o.Word)
		p.offer(effect, o.Disturbed-1, func() string { return fmt.Sprintf("(%s)%d", o.Notation(), n) }, words...)
	}
}

func (p pool) commutator(x, y *Operator, most int) *Operator {
	effect := x.perm.then(y.perm).then(y.perm.then(x.perm).inverse())
	return p.offer(effect, most, func() string { return fmt.Sprintf("[%s, %s]", x.Notation(), y.Notation()) }, x.Word, y.Word, p.invert(x.Word), p.invert(y.Word))
}

func (p pool) conjugate(setup, o *Operator) *Operator {
	effect := setup.perm.then(o.perm).then(setup.perm.inverse())
	return p.offer(effect, o.Disturbed, func() string { return fmt.Sprintf("[%s: %s]", setup.Notation(), o.Notation()) }, setup.Word, o.Word, p.invert(setup.Word))
}

func (p pool) ranked() []*Operator {
	all := make([]*Operator, 0, len(p.best))
	for _, o := range p.best {
		all = append(all, o)
	}
	slices.SortFunc(all, byMerit)
	return all
}

func (a *Alphabet) moves() (moves []*Operator) {
	for _, s := range a.near[1 : 1+len(a.turns)] {
		moves = append(moves, a.plain(s))
	}
	return moves
}

// Find returns operators with those that disturb fewest pieces first: short words, their commutators
// with each turn, powers of both, and then commutators and conjugates of the best.
func (a *Alphabet) Find(ctx context.Context) []*Operator {
	const shortWords, commutators, seeds = 2000, 30_000, 60
	p, moves, all := pool{a, map[perm]*Operator{}}, a.moves(), len(a.slots)
	for _, s := range a.near[1:min(len(a.near), 1+min(shortWords, commutators/max(1, len(moves))))] {
		o := a.plain(s)
		p.offer(o.perm, all, o.notation, o.Word)
		p.powers(o)
		for i := 0; i < len(moves) && ctx.Err() == nil; i++ {
			if c := p.commutator(o, moves[i], all); c != nil {
				p.powers(c)
			}
		}
	}
	best := p.ranked()
	best = best[:min(len(best), seeds)]
	for _, o := range best {
		for _, other := range slices.Concat(best, moves) {
			p.commutator(o, other, all)
		}
		for _, move := range moves {
			p.conjugate(move, o)
		}
	}
	return p.ranked()
}

// even reports whether an effect is an even permutation of every set.
func (a *Alphabet) even(p perm) bool {
	odd, seen := map[int]bool{}, [256]bool{}
	for i, slot := range a.slots {
		for at := int(a.slotOf[p[slot.First]]); !seen[i] && at != i; at = int(a.slotOf[p[a.slots[at].First]]) {
			seen[at], odd[slot.Set] = true, !odd[slot.Set]
		}
	}
	for _, isOdd := range odd {
		if isOdd {
			return false
		}
	}
	return true
}

// Close returns the smallest even operators for each set, with every inverse and conjugate of those and of their
// products that disturb two pieces or one. Odd ones are long, so parity is left to a prefix.
func (a *Alphabet) Close(ctx context.Context, found []*Operator) []*Operator {
	const threeCycle, factors = 3, 400
	p := pool{a, map[perm]*Operator{}}
	// smallest is, for each set, the least that an operator disturbs which moves one of its pieces.
	smallest := map[int]int{}
	var seeds []*Operator
	for _, o := range found {
		wanted := false
		for i, slot := range a.slots {

			if int(a.slotOf[o.perm[slot.First]]) == i {
				continue
			}
			if least, known := smallest[slot.Set]; (!known || least == o.Disturbed) && a.even(o.perm) {
				smallest[slot.Set], wanted = o.Disturbed, true
			}
		}
		if wanted || o.Disturbed <= threeCycle && a.even(o.perm) {
			p.best[o.perm], seeds = o, append(seeds, o)
		}
	}
	p.close(ctx, seeds)
	short := p.ranked()
	slices.SortStableFunc(short, func(x, y *Operator) int { return len(x.Word) - len(y.Word) })
	seeds = nil
	for _, x := range short[:min(len(short), factors)] {
		for _, y := range short {
			if !a.nearlyCancel(x.perm, y.perm) {
				continue
			}
			if o := p.offer(x.perm.then(y.perm), 2, func() string { return x.Notation() + " " + y.Notation() }, x.Word, y.Word); o != nil {
				seeds = append(seeds, o)
			}
		}
	}
	p.close(ctx, seeds)
	return p.ranked()
}

func (a *Alphabet) nearlyCancel(x, y perm) bool {
	disturbed := 0
	for _, slot := range a.slots {
		if int(y[x[slot.First]]) != slot.First {
			if disturbed++; disturbed > 2 {
				return false
			}
		}
	}
	return true
}

// close adds inverses and conjugates, shortest first.
func (p pool) close(ctx context.Context, seeds []*Operator) {
	const mostAdded = 20_000
	var byLength [][]*Operator
	push := func(o *Operator, now int) {
		if o != nil {
			at := max(now, len(o.Word))
			byLength = append(byLength, make([][]*Operator, max(0, at+1-len(byLength)))...)
			byLength[at] = append(byLength[at], o)
		}
	}
	for _, o := range seeds {
		push(o, 0)
	}
	moves, most := p.moves(), len(p.best)+mostAdded
	for length := 0; length < len(byLength); length++ {
		for i := 0; i < len(byLength[length]) && len(p.best) < most && ctx.Err() == nil; i++ {
			if o := byLength[length][i]; p.best[o.perm] == o {
				push(p.offer(o.perm.inverse(), o.Disturbed, func() string { return "(" + o.Notation() + ")'" }, p.invert(o.Word)), length)
				for _, move := range moves {
					push(p.conjugate(move, o), length)
				}
			}
		}
	}
}
