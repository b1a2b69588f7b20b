package edge

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/edgewise/edgewise/backtrack/internal/index"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/logspace"
	"github.com/edgewise/edgewise/internal/model/pieceset"
)

// A formula predicts the size of a tree as if the colours were dealt at random. It follows Brendan
// Owen's estimate: the ways to lay the pieces, times the chance that every join made so far matches.
type formula struct {
	set *pieceset.Set
	// freePieces counts the pieces that are not pinned, by their number of grey sides.
	freePieces [5]float64
	// lnChances holds, for each class of join, the logarithm of the chance that the first, second
	// and each later one matches if all before it do.
	lnChances [2][]float64
}

// The classes of join.
const (
	frameJoin = iota
	innerJoin
)

func newFormula(set *pieceset.Set) *formula {
	f := &formula{set: set}
	sides := [2]map[edge.Colour]int{{}, {}}
	for _, kind := range set.Kinds {
		face := kind.Faces[0]
		if !kind.Pinned {
			f.freePieces[set.Greys(face)] += float64(len(kind.Pieces))
		}
		for side, colour := range face {
			if colour != set.Grey {
				sides[f.classOf(face, side)][colour] += len(kind.Pieces)
			}
		}
	}
	if set.Standard() {
		f.lnChances[frameJoin] = lnMatches(sides[frameJoin], lnFramePairings)
		f.lnChances[innerJoin] = lnMatches(sides[innerJoin], lnInnerPairings)
	} else {
		f.lnChances[frameJoin] = lnEvenMatches(sides[frameJoin])
		f.lnChances[innerJoin] = lnEvenMatches(sides[innerJoin])
	}
	return f
}

func (f *formula) classOf(face edge.Piece, side int) int {
	grey := f.set.Grey
	if grey != pieceset.Outside && (face[(side+1)&3] == grey || face[(side+3)&3] == grey) {
		return frameJoin
	}
	return innerJoin
}

// lnMatches returns the chances of one class of join. sides counts the class's sides by colour, and
// lnPairings(n) is the logarithm of the ways to pair up n of them.
//
// The first chance and the product of all are exact. In between, the chance rises as few sides are left.
func lnMatches(sides map[edge.Colour]int, lnPairings func(n int) float64) []float64 {
	var total int
	var lnAll, first float64
	for _, n := range slices.Sorted(maps.Values(sides)) {
		total += n
		lnAll += lnPairings(n)
		first += float64(n) * math.Exp(lnPairings(n)-lnPairings(n-2))
	}
	if total == 0 {
		return nil
	}
	lnFirst := math.Log(first/float64(total)) - lnPairings(total) + lnPairings(total-2)
	chances := make([]float64, total/2)
	harmonic := 0.0
	for left := range len(chances) {
		harmonic += 1 / float64(left+1)
	}
	rise := lnAll - lnPairings(total) - lnFirst*float64(len(chances))
	for i := range chances {
		chances[i] = lnFirst + rise/harmonic/float64(len(chances)-i)
	}
	return chances
}

// lnEvenMatches gives every join the chance of the first, for rules under which sides need not pair up.
func lnEvenMatches(sides map[edge.Colour]int) []float64 {
	var total int
	var squares float64
	for _, n := range sides {
		total += n
		squares += float64(n) * float64(n)
	}
	lnChance := math.Log(squares / float64(total) / float64(total))
	return slices.Repeat([]float64{lnChance}, total)
}

// Along the frame a side that faces left pairs with one that faces right. Inside, any two pair.
func lnFramePairings(n int) float64 { return logspace.Factorial(n / 2) }

func lnInnerPairings(n int) float64 {
	return logspace.Factorial(n) - logspace.Factorial(n/2) - float64(n/2)*math.Ln2
}

// A prediction is what the formula expects of filling the board in one order.
type prediction struct {
	order                index.Order
	lnNodes, lnSolutions float64
}

func (f *formula) predict(view index.View, order index.Order) prediction {
	var filled filling
	var lnNodes float64
	for _, inView := range order.Cells(view.Size(f.set.Rows, f.set.Cols)) {
		filled = f.fill(filled, view, inView)
		if !f.isPinned(view, inView) {
			lnNodes = logspace.Sum(lnNodes, filled.lnBoards)
		}
	}
	return prediction{order: order, lnNodes: lnNodes, lnSolutions: filled.lnBoards}
}

func (f *formula) isPinned(view index.View, inView int) bool {
	return f.set.PinAt[view.Cell(inView, f.set.Rows, f.set.Cols)] >= 0
}

// A filling is what the formula knows of a part of the board.
type filling struct {
	lnBoards float64
	// pieces is by their number of grey sides, and joins by class.
	pieces [5]int16
	joins  [2]int16
}

// fill adds a cell of a view, whose west and north neighbours are filled and whose others are not.
func (f *formula) fill(filled filling, view index.View, inView int) filling {
	set := f.set
	cell := view.Cell(inView, set.Rows, set.Cols)
	if set.PinAt[cell] >= 0 {
		return filled
	}
	demand := set.Demand(cell)
	greys := set.Greys(demand)
	if set.Rules.Rim == edge.Uniform {
		filled.lnBoards += float64(greys) * f.lnChances[innerJoin][0]
	}
	if set.Grey == pieceset.Outside {
		greys = 0 // without a frame, any piece may lie on the rim
	}
	filled.lnBoards += math.Log(f.freePieces[greys] - float64(filled.pieces[greys]))
	filled.pieces[greys]++
	if greys == 0 && !set.Rules.Fixed {
		filled.lnBoards += math.Log(4)
	}
	for side := range demand {
		next := set.Neighbour(cell, side)
		if next >= 0 && (view.LeadsBack(side) || set.PinAt[next] >= 0) {
			class := f.classOf(demand, side)
			filled.lnBoards += f.lnChances[class][filled.joins[class]]
			filled.joins[class]++
		}
	}
	return filled
}

// rankOrders returns the predictions for the orders of a view, the smallest tree first.
func (f *formula) rankOrders(ctx context.Context, view index.View) ([]prediction, error) {
	_, cols := view.Size(f.set.Rows, f.set.Cols)
	var ranked []prediction
	for _, order := range index.Orders(cols) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		ranked = append(ranked, f.predict(view, order))
	}
	slices.SortStableFunc(ranked, func(a, b prediction) int { return cmp.Compare(a.lnNodes, b.lnNodes) })
	return ranked, nil
}
