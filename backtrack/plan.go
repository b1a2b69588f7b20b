package backtrack

import (
	"context"
	"math"
	"slices"

	"github.com/edgewise/edgewise/backtrack/internal/index"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/kinds"
	"github.com/edgewise/edgewise/internal/random"
)

// A plan is one way to scan for every solution. It depends on the puzzle alone.
//
// Without pins, a turned solution is a solution too. So a plan anchors one corner piece and finds
// the other turns by turning: on a square the anchor goes top left, and on a rectangle it goes
// top left in one tree and top right in another.
type plan struct {
	set   *kinds.Set
	trees []*tree
	// anchor is the anchored kind as it lies top left, and copies is its number of pieces, or 0.
	anchor edge.Piece
	copies int
}

// A tree is a row scan in one view.
type tree struct {
	*index.Index
	// widths estimates the nodes at each depth.
	widths []float64
}

// plans returns the makers of the plans worth comparing. The first is the conventional one: the
// file's first corner, top left.
func plans(set *kinds.Set) (all []func() *plan) {
	views := index.Views(set.Rows, set.Cols)
	square, turnable := set.Rows == set.Cols, len(set.Pins) == 0 && min(set.Rows, set.Cols) > 1
	for _, kind := range set.Kinds {
		at := slices.IndexFunc(kind.Faces, func(face edge.Piece) bool { return set.Meets(face, set.Demand(0)) })
		if !turnable || at < 0 || !square && len(kind.Pieces) > 1 {
			continue
		}
		anchored := func(views ...index.View) func() *plan {
			return func() *plan {
				p := &plan{set: set, anchor: kind.Faces[at], copies: len(kind.Pieces)}
				for _, view := range views {
					p.trees = append(p.trees, &tree{Index: index.Build(pinCorner(set, kind.Pieces[0], view), view, nil)})
				}
				return p
			}
		}
		if square {
			all = append(all, anchored(0), anchored(index.Transposed))
		} else {
			all = append(all, anchored(views[0], views[0]|index.FromRight))
		}
	}
	if len(all) > 0 {
		return all
	}
	for _, view := range views {
		all = append(all, func() *plan { return &plan{set: set, trees: []*tree{{Index: index.Build(set, view, nil)}}} })
	}
	return all
}

// pinCorner pins a corner piece in the cell where a view starts.
func pinCorner(set *kinds.Set, piece int, view index.View) *kinds.Set {
	cell := view.Cell(0, set.Rows, set.Cols)
	pin := edge.Pin{Piece: piece, Row: cell / set.Cols, Col: cell % set.Cols}
	for !set.Meets(set.Pieces[piece-1].Turned(pin.Turns), set.Demand(cell)) {
		pin.Turns++
	}
	spec := set.Spec
	spec.Pins = []edge.Pin{pin}
	return kinds.Merge(spec)
}

// firstPlan returns the conventional plan, with a rough sample of its trees.
func firstPlan(set *kinds.Set) *plan {
	p := plans(set)[0]()
	// Sampling copies a board for each node, so its cost grows with the square of the cells.
	cells := len(set.Pieces)
	p.sample(min(max(4, 1<<26/cells/cells), 512), 0)
	return p
}

func (p *plan) sample(width int, seed uint64) {
	for i, t := range p.trees {
		t.widths = t.Sample(width, random.New(seed, uint64(i)))
	}
}

func (p *plan) nodes() (total float64) {
	for _, t := range p.trees {
		total += t.nodes()
	}
	return total
}

func (t *tree) nodes() (total float64) {
	for _, width := range t.widths {
		total += width
	}
	return total
}

// bestPlan spends a small part of the count's own cost on sampling the other plans. It leaves the
// conventional one only for a plan that is smaller beyond the samples' error.
func bestPlan(ctx context.Context, set *kinds.Set) *plan {
	const (
		repeats        = 6
		share          = 1.0 / 2000 // a sampled node costs about 30 counted ones
		mostSampled    = 3e6
		leastWidth     = 100
		beyondAnyCount = 1e20
	)
	best, rivals := firstPlan(set), plans(set)
	width := int(min(best.nodes()*share, mostSampled)) / (len(rivals) * repeats * len(set.Pieces))
	if width < leastWidth || best.nodes() > beyondAnyCount {
		return best
	}
	toBeat := math.Inf(1)
	for i, makePlan := range rivals {
		p := makePlan()
		var sum, squares float64
		for seed := range uint64(repeats) {
			if ctx.Err() != nil {
				return best
			}
			p.sample(width, seed)
			sum, squares = sum+p.nodes(), squares+p.nodes()*p.nodes()
		}
		mean := sum / repeats
		margin := 2 * math.Sqrt(max(0, squares/repeats-mean*mean)/(repeats-1))
		if i == 0 {
			best, toBeat = p, mean-margin
		} else if mean+margin < toBeat {
			best, toBeat = p, mean+margin
		}
	}
	return best
}

// pictures returns how many pictures the given number of the plan's solutions stand for. Each
// picture shows the anchored kind in as many corners as there are copies.
func (p *plan) pictures(solutions uint64) uint64 {
	if p.copies == 0 {
		return solutions
	}
	return solutions * uint64(p.set.Turns()) / uint64(p.copies)
}

// turnsOf returns the pictures that one of the plan's solutions stands for. With several copies,
// a turn counts only if it leaves the anchor as the first of them, clockwise from the top left.
func (p *plan) turnsOf(picture []edge.Piece) [][]edge.Piece {
	turns := 1
	if p.copies > 0 {
		turns = p.set.Turns()
	}
	if n := p.set.Cols; p.copies > 1 {
		for corner, cell := range [4]int{0, n - 1, n*n - 1, n*n - n} {
			if picture[cell] == p.anchor.Turned(corner) {
				turns = 4 - corner
			}
		}
	}
	all := [][]edge.Piece{picture}
	for len(all) < turns {
		all = append(all, p.set.Turn(all[len(all)-1]))
	}
	return all
}
