package draw

import (
	"image/color"
	"strings"

	"github.com/edgewise/edgewise/instances/cables"
)

// cablesText draws lit cables heavy and the others light, and in colour if asked. A barrier on a
// cell's right is a dashed bar, and in colour one below it is an underline.
func cablesText(b *cables.Board, colour bool) string {
	pieces := map[bool][]rune{false: []rune("·╶╵└╴─┘┴╷┌│├┐┬┤┼"), true: []rune("·╺╹┗╸━┛┻╻┏┃┣┓┳┫╋")}
	var out strings.Builder
	for cell, lit := range b.Lit() {
		piece, barriers := b.Cells[cell], cables.Sides(0)
		if b.Barriers != nil {
			barriers = b.Barriers[cell]
		}
		link := ' '
		if next := b.Neighbour(cell, cables.Right); barriers&cables.Right != 0 {
			link = '┆'
		} else if next >= 0 && piece&cables.Right != 0 && b.Cells[next]&cables.Left != 0 {
			link = pieces[lit][cables.Left|cables.Right]
		}
		style := map[bool]string{true: "\x1b[33m"}[lit && colour] + map[bool]string{true: "\x1b[4m"}[barriers&cables.Down != 0 && colour]
		if out.WriteString(style + string(pieces[lit][piece]) + string(link)); style != "" {
			out.WriteString("\x1b[0m")
		}
		if (cell+1)%b.Cols == 0 {
			out.WriteByte('\n')
		}
	}
	return out.String()
}

func paintCables(on sheet, b *cables.Board) {
	on.fill(rgb(0x1d2433), box(0, 0, float64(b.Cols), float64(b.Rows))...)
	on.rule(rgb(0x333d52), 0.03, b.Rows, b.Cols)
	// A picture's sides run clockwise from the top.
	sides := [4]cables.Sides{cables.Up, cables.Right, cables.Down, cables.Left}
	for cell, lit := range b.Lit() {
		row, col, piece := cell/b.Cols, cell%b.Cols, b.Cells[cell]
		var ink color.Color = rgb(0x76829b)
		width := 0.06
		if lit {
			ink, width = rgb(0xffd23f), 0.1
		}
		for side, bit := range sides {
			if b.Barriers != nil && b.Barriers[cell]&bit != 0 {
				on.stroke(color.White, 0.1, onSide(row, col, side, point{-0.5, 0}, point{0.5, 0})...)
			}
			if piece&bit == 0 {
				continue
			}
			on.fill(ink, onSide(row, col, side, box(-width, 0, width, 0.5+width)...)...)
			if next := b.Neighbour(cell, bit); next < 0 || b.Cells[next]&bit.Turned(2) == 0 {
				on.alert(onSide(row, col, side, point{-0.18, 0.08}, point{0.18, 0.08})...)
			}
		}
		if piece.Count() == 1 {
			on.fill(ink, disc(float64(col)+0.5, float64(row)+0.5, 0.24)...)
		}
	}
}
