package draw

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/puzzle"
)

// Each motif is drawn dark on one of the light grounds and light on one of the dark ones, so 22
// colours can be told apart without their hue. Further colours pair the same grounds with other motifs.
var (
	lightGrounds = []uint32{0xffd23f, 0x8fd3ff, 0xffa8c8, 0xa5e075, 0xffb066, 0xcdb4f6, 0x7fe3cf, 0xf3ead3, 0xd9b38c, 0xe4f06a, 0xb5c4ff}
	darkGrounds  = []uint32{0x1f4fbf, 0x8a1f4f, 0x1c7a3c, 0x6a32a8, 0x8a4b14, 0x0c6e7d, 0xb0289a, 0x26304d, 0x66680f, 0x0b3d2e, 0x5a2020}
)

// A motif is half of a figure, which the matching side completes. Its shapes are drawn in ink and
// ground by turns; x runs along the side from its middle, and y into the piece.
type motif [][]point

// fan samples a radius over half a turn.
func fan(steps int, radius func(step int) float64) (points []point) {
	for step := range steps + 1 {
		sin, cos := math.Sincos(math.Pi * float64(step) / float64(steps))
		points = append(points, point{radius(step) * cos, radius(step) * sin})
	}
	return points
}

func disc(x, y, radius float64) (points []point) {
	for step := range 12 {
		sin, cos := math.Sincos(math.Pi * float64(step) / 6)
		points = append(points, point{x + radius*cos, y + radius*sin})
	}
	return points
}

func halfDisc(radius float64) []point { return fan(12, func(int) float64 { return radius }) }

func star(steps int, outer, inner float64) []point {
	return fan(steps, func(step int) float64 { return []float64{outer, inner}[step%2] })
}

var motifs = []motif{
	{halfDisc(0.24)},
	{star(4, 0.36, 0.11)},
	{box(-0.19, 0, 0.19, 0.19)},
	{halfDisc(0.28), halfDisc(0.18)},
	{star(2, 0.29, 0.29)},
	{{{-0.3, 0}, {-0.3, 0.06}, {-0.06, 0.06}, {-0.06, 0.3}, {0.06, 0.3}, {0.06, 0.06}, {0.3, 0.06}, {0.3, 0}}},
	{star(12, 0.31, 0.15)},
	{box(-0.22, 0, 0.22, 0.22), box(-0.13, 0, 0.13, 0.13)},
	{disc(-0.15, 0.12, 0.085), nil, disc(0.15, 0.12, 0.085)},
	{box(-0.33, 0.05, 0.33, 0.11), nil, box(-0.2, 0.18, 0.2, 0.24)},
	{{{0, 0}, {-0.17, 0.27}, {0.17, 0.27}}},
}

// look returns how the colour with some number, from 0, is drawn.
func look(number int) (ground, ink color.Color, m motif) {
	n := len(motifs)
	m = motifs[(number+number/(2*n))%n]
	if number/n%2 == 0 {
		return rgb(lightGrounds[number%n]), rgb(0x1b1b1b), m
	}
	return rgb(darkGrounds[number%n]), color.White, m
}

// numbering keeps small colour numbers, so that a partial board looks like the full one, and closes the gaps between large ones.
func numbering(b *edge.Board) func(edge.Colour) int {
	var used []edge.Colour
	for _, cell := range b.Cells {
		for _, colour := range cell.Sides {
			used = append(used, max(colour, -colour))
		}
	}
	slices.Sort(used)
	used = slices.Compact(used)
	return func(colour edge.Colour) int {
		number := int(max(colour, -colour))
		if int(used[len(used)-1]) > 2*len(motifs) {
			number, _ = slices.BinarySearch(used, max(colour, -colour))
		}
		if b.Rules.Rim == edge.Framed && max(colour, -colour) > b.Grey {
			number--
		}
		return max(0, number) % (2 * len(motifs) * len(motifs))
	}
}

// onSide turns points that are given from the middle of a side into places on the board.
func onSide(row, col, side int, points ...point) []point {
	placed := make([]point, len(points))
	for i, p := range points {
		x, y := p.x, p.y-0.5
		for range side {
			x, y = -y, x
		}
		placed[i] = point{float64(col) + 0.5 + x, float64(row) + 0.5 + y}
	}
	return placed
}

func (s Scene) paintEdge(on sheet, b *edge.Board) {
	number, dark := numbering(b), rgb(0x1b1b1b)
	for i, cell := range b.Cells {
		row, col := i/b.Cols, i%b.Cols
		outline := box(float64(col), float64(row), float64(col+1), float64(row+1))
		if cell.Piece == 0 {
			on.fill(rgb(0xf4f4f4), outline...)
			on.stroke(rgb(0xcccccc), 0.01, outline...)
			continue
		}
		for side, colour := range cell.Sides {
			triangle := onSide(row, col, side, point{-0.5, 0}, point{0.5, 0}, point{0, 0.5})
			ground, ink, shapes := look(number(colour))
			if b.Rules.Rim == edge.Framed && colour == b.Grey {
				ground, shapes = rgb(0x999999), nil
			}
			on.fill(ground, triangle...)
			for i, shape := range shapes {
				if shape != nil {
					on.fill([]color.Color{ink, ground}[i%2], onSide(row, col, side, shape...)...)
				}
			}
			on.stroke(dark, 0.008, triangle[1:]...)
		}
		on.stroke(dark, 0.02, outline...)
	}
	if s.Report.Findings != nil {
		paintFindings(on, s.Report.Findings)
	}
	for i, cell := range b.Cells {
		for side, colour := range cell.Sides {
			name := b.Names[colour]
			if name == "" && b.Rules.Signed && colour != 0 {
				name = fmt.Sprintf("%+d", colour)
			}
			if name != "" && cell.Piece != 0 {
				on.label(onSide(i/b.Cols, i%b.Cols, side, point{0, 0.17})[0], 0.13, 0.27, name)
			}
		}
		if s.Numbers && cell.Piece > 0 {
			on.label(point{float64(i%b.Cols) + 0.5, float64(i/b.Cols) + 0.5}, 0.2, 0.4, strconv.Itoa(cell.Piece))
		}
	}
}

func paintFindings(on sheet, found *puzzle.Findings) {
	for _, pin := range found.Pins {
		x, y := float64(pin.Col), float64(pin.Row)
		frame := box(x+0.03, y+0.03, x+0.97, y+0.97)
		on.stroke(color.White, 0.14, frame...)
		if on.stroke(color.Black, 0.07, frame...); !pin.Holds {
			on.crossOut(pin.Row, pin.Col)
		}
	}
	for _, wrong := range slices.Concat(found.Mismatches, found.WrongRim) {
		side := slices.Index([]string{"north", "east", "south", "west"}, wrong.Side)
		on.alert(onSide(wrong.Row, wrong.Col, side, point{-0.46, 0}, point{0.46, 0})...)
	}
	for _, cell := range found.BadPieces {
		on.crossOut(cell.Row, cell.Col)
	}
}
