package wire

import (
	"math/big"
	"slices"

	"github.com/edgewise/edgewise/instances/cables"
	"github.com/edgewise/edgewise/internal/parts"
)

// Stopped reports whether the budget has ended. A search that then found nothing has proved nothing.
func (s *Solver) Stopped() bool { return s.stopped }

// Start propagates from the bare board. It returns the cells that are left to search, or false.
func (s *Solver) Start() (open []int32, ok bool) {
	for at := range int32(len(s.cells)) {
		if s.enqueue(at); !s.propagate() {
			return nil, false
		}
	}
	for at, c := range s.cells {
		if !c.domain.decided() {
			open = append(open, int32(at))
		}
	}
	s.guessing, s.splitter = true, parts.New(len(s.cells)*min(1, len(open)))
	return open, true
}

// Finish pays what is owed.
func (s *Solver) Finish() { s.budget.Pay(s.unpaid) }

// Board returns the first turn that each cell has left.
func (s *Solver) Board() *cables.Board {
	b := s.With(s.Cells)
	for at, c := range s.cells {
		if c.domain != 0 {
			b.Cells[at] = c.domain.first()
		}
	}
	return b
}

// split returns the undecided cells of a part, as independent parts in turn. It lays the joins that
// are the only link between two sides of it, and returns false if it cannot be connected.
func (s *Solver) split(part []int32) (split [][]int32, ok bool) {
	for len(part) > 0 {
		var links []parts.Link
		var sides []int
		nodes := make([]int32, len(part))
		for i, at := range part {
			nodes[i] = s.root(at)
			for _, side := range [2]int{0, 3} {
				if next := s.Around[at][side]; s.cells[at].domain.open(side) {
					links, sides = append(links, parts.Link{Cells: [2]int32{at, next}, Nodes: [2]int32{nodes[i], s.root(next)}}), append(sides, side)
				}
			}
		}
		s.unpaid += len(part)
		groups, bridges, connected := s.splitter.Split(nodes, links)
		if connected && len(bridges) == 0 {
			for _, group := range groups {
				cells := make([]int32, 0, 2*len(group))
				for _, i := range group {
					cells = append(cells, links[i].Cells[:]...)
				}
				slices.Sort(cells)
				split = append(split, slices.Compact(cells))
			}
			break
		}
		for _, i := range bridges {
			s.restrict(links[i].Cells[0], having[sides[i]])
		}
		if !s.propagate() || !connected {
			return nil, false
		}
	}
	// A small part is the cheapest to refute.
	slices.SortStableFunc(split, func(a, b []int32) int { return len(a) - len(b) })
	return split, true
}

// guess tries each turn of one cell of a part, until then returns true. It undoes all the others.
func (s *Solver) guess(part []int32, then func() bool) bool {
	at, before := part[len(part)/2], s.mark()
	for rest := s.cells[at].domain; rest != 0 && !s.stopped; rest &= rest - 1 {
		if s.restrict(at, 1<<rest.first()); s.propagate() && then() {
			return true
		}
		s.undo(before)
	}
	return false
}

// Solve decides some cells that Start returned, or returns false.
func (s *Solver) Solve(cells []int32) bool {
	split, ok := s.split(cells)
	for i := 0; ok && i < len(split); i++ {
		ok = s.guess(split[i], func() bool { return s.Solve(split[i]) })
	}
	return ok
}

// Count returns the ways to decide some cells that Start returned: the product over their parts.
// If the budget ends it returns a lower bound.
func (s *Solver) Count(cells []int32) *big.Int {
	split, ok := s.split(cells)
	if !ok {
		return new(big.Int)
	}
	product := big.NewInt(1)
	for i := 0; i < len(split) && product.Sign() > 0; i++ {
		sum := new(big.Int)
		s.guess(split[i], func() bool {
			sum.Add(sum, s.Count(split[i]))
			return false
		})
		product.Mul(product, sum)
	}
	return product
}

// List calls visit with each solution until it returns false. It enters only branches that have one.
func (s *Solver) List(cells []int32, visit func(*cables.Board) bool) (ended bool) {
	before := s.mark()
	solvable := s.Solve(cells)
	if s.undo(before); !solvable {
		return false
	}
	open := slices.DeleteFunc(slices.Clone(cells), func(at int32) bool { return s.cells[at].domain.decided() })
	if len(open) == 0 {
		return !visit(s.Board())
	}
	return s.guess(open, func() bool { return s.List(open, visit) })
}
