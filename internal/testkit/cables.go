package testkit

import (
	"fmt"
	"slices"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/instances/cables"
)

// SmallCables draws a board of random joins, so it has empty cells, crosses and loops. It may wrap
// at any width and have barriers, and one piece may be spoilt.
func SmallCables(t *rapid.T) *cables.Puzzle {
	b := &cables.Board{Rows: rapid.IntRange(1, 4).Draw(t, "rows"), Cols: rapid.IntRange(1, 4).Draw(t, "cols"), Wrap: rapid.Bool().Draw(t, "wrap")}
	b.Cells = make([]cables.Sides, b.Rows*b.Cols)
	barriers, joined := make([]cables.Sides, len(b.Cells)), rapid.IntRange(3, 7).Draw(t, "tenths joined")
	for cell := range b.Cells {
		for _, side := range []cables.Sides{cables.Right, cables.Down} {
			switch next, lot := b.Neighbour(cell, side), int(rapid.Uint32().Draw(t, "lot")*2654435761>>8%10); {
			case next >= 0 && lot < joined:
				b.Cells[cell] |= side
				b.Cells[next] |= side.Turned(2)
			case lot == 9:
				barriers[cell] |= side
			}
		}
	}
	if b.Barriers = barriers; rapid.IntRange(0, 4).Draw(t, "spoil") == 4 {
		b.Cells[0] = cables.Sides(rapid.IntRange(0, 15).Draw(t, "piece"))
	}
	return Must(cables.New(b))
}

// BruteForceCables tries every turn that leaves no loose end behind it, and returns the boards that the checker calls solved, sorted.
func BruteForceCables(p *cables.Puzzle) (pictures []string) {
	b := p.Board()
	var fill func(int)
	fill = func(cell int) {
		if cell == len(b.Cells) {
			if p.Check(b).Solved {
				pictures = append(pictures, fmt.Sprintf("%x", b.Cells))
			}
			return
		}
		for piece, turns := b.Cells[cell], 0; turns == 0 || piece != piece.Turned(turns); turns++ {
			b.Cells[cell] = piece.Turned(turns)
			if !slices.ContainsFunc([]cables.Sides{cables.Left, cables.Up}, func(side cables.Sides) bool {
				next := b.Neighbour(cell, side)
				return next >= 0 && next < cell && (b.Cells[cell]&side == 0) != (b.Cells[next]&side.Turned(2) == 0)
			}) {
				fill(cell + 1)
			}
		}
	}
	fill(0)
	return slices.Sorted(slices.Values(pictures))
}
