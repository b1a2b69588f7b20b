package edge

import (
	"cmp"
	"slices"
)

// inferTurns scores each turn of a piece by the best that its neighbours could do beside it, and
// passes those scores back and forth (max-sum message passing). It then fixes the cells in order.
func (b *Board) inferTurns(cells []int, pinned *Board) {
	const rounds, forbidden = 8, -100.0
	own, heard := make([][4]float64, len(b.Cells)), make([][4][4]float64, len(b.Cells))
	for i := range own {
		own[i] = [4]float64{1: forbidden, forbidden, forbidden}
	}
	for _, i := range cells {
		for turns := range 4 {
			own[i][turns] = 0
			for side, colour := range b.Cells[i].Sides.Turned(turns) {
				_, inside := neighbour(b.Rows, b.Cols, i, side)
				if pin := pinned.Cells[i]; b.Rules.Rim == Framed && inside == (colour == b.Grey) || pin.Piece != 0 && pin.Sides[side] != colour {
					own[i][turns] += forbidden / 10
				}
			}
		}
	}
	worth := func(i, turns int) float64 {
		return own[i][turns] + heard[i][North][turns] + heard[i][East][turns] + heard[i][South][turns] + heard[i][West][turns]
	}
	tell := func(i int) {
		for side := range 4 {
			next, inside := neighbour(b.Rows, b.Cols, i, side)
			if !inside || b.Cells[i].Piece == 0 || b.Cells[next].Piece == 0 {
				continue
			}
			message := [4]float64{100 * forbidden, 100 * forbidden, 100 * forbidden, 100 * forbidden}
			for pair := range 16 {
				mine, theirs := pair/4, pair%4
				value := worth(i, mine) - heard[i][side][mine]
				if b.Rules.Mate(b.Cells[i].Sides.Turned(mine)[side]) == b.Cells[next].Sides.Turned(theirs)[opposite(side)] {
					value++
				}
				message[theirs] = max(message[theirs], value)
			}
			for theirs, value := range message {
				heard[next][opposite(side)][theirs] = value - slices.Max(message[:])
			}
		}
	}
	for range rounds {
		for i := range b.Cells {
			tell(i)
			tell(len(b.Cells) - 1 - i)
		}
	}
	best := make([]int, len(b.Cells))
	for _, i := range slices.Sorted(slices.Values(cells)) {
		best[i] = slices.MaxFunc([]int{0, 1, 2, 3}, func(x, y int) int { return cmp.Compare(worth(i, x), worth(i, y)) })
		own[i] = [4]float64{forbidden, forbidden, forbidden, forbidden}
		own[i][best[i]] = 0
		tell(i)
	}
	for _, i := range cells {
		b.Cells[i].Turns, b.Cells[i].Sides = best[i], b.Cells[i].Sides.Turned(best[i])
	}
}
