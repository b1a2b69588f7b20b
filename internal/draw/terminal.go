// Package draw shows boards to people.
package draw

import (
	"fmt"
	"strings"

	"github.com/edgewise/edgewise/instances/cables"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

// Text returns a board for a terminal. If width is not 0, it is the number of columns that may be
// drawn in colour.
func Text(board puzzle.Board, width int) string {
	switch b := board.(type) {
	case *edge.Board:
		grid, _, _ := b.Write("piece-grid") // a board with a foreign piece has only its picture
		return edgePicture(b, width) + grid
	case *permutation.Solution:
		return solutionText(b)
	case *cables.Board:
		return cablesText(b, width > 0)
	case *prisoners.Board:
		if 2*b.Cols <= width {
			return inUniform.Replace(b.String())
		}
		return b.String()
	}
	return ""
}

// solutionText shows the Brainball's ring after each twist, and then the moves on one line.
func solutionText(s *permutation.Solution) string {
	var out strings.Builder
	for i, ring := range s.Rings {
		label := "start"
		if i > 0 {
			label = "twist " + s.Moves[i-1]
		}
		fmt.Fprintf(&out, "%-8s ", label)
		for piece := range strings.FieldsSeq(ring) {
			fmt.Fprintf(&out, "%4s", piece)
		}
		out.WriteByte('\n')
	}
	return out.String() + text.OneLine(strings.Join(s.Moves, " ")) + "\n"
}

// inUniform makes cells square and prisoners orange. Copied from the screen, it is still a board file.
var inUniform = strings.NewReplacer(string(prisoners.Prisoner), "\x1b[38;5;16;48;5;208mP \x1b[0m", string(prisoners.Guard), ". ")

// Numbers in the 256-colour palette of terminals.
const (
	ink   = 16
	grey  = 244
	blank = 235
	alarm = 231
)

// hues are far enough apart to tell Eternity II's 22 colours. More colours repeat them.
var hues = [...]int{196, 46, 21, 226, 201, 51, 208, 93, 28, 218, 33, 130, 157, 88, 153, 142, 162, 30, 223, 141, 58, 18, 203, 43}

// edgePicture draws each piece as four triangles, at two pixels to a character. A mismatched join
// has white ends. It returns nothing if the board does not fit the width.
func edgePicture(b *edge.Board, width int) string {
	size := 6
	if size*b.Cols > width {
		size = 4
	}
	if size*b.Cols > width {
		return ""
	}
	pixel := func(x, y int) int { return edgePixel(b, y/size*b.Cols+x/size, x%size, y%size, size-1) }
	var out strings.Builder
	for y := 0; y < size*b.Rows; y += 2 {
		for x := range size * b.Cols {
			fmt.Fprintf(&out, "\x1b[38;5;%d;48;5;%dm▀", pixel(x, y), pixel(x, y+1))
		}
		out.WriteString("\x1b[0m\n")
	}
	return out.String()
}

// edgePixel returns the colour at x, y of a cell whose pixels run from 0 to last.
func edgePixel(b *edge.Board, at, x, y, last int) int {
	cell := b.Cells[at]
	if cell.Piece == 0 {
		return blank
	}
	distance := [4]int{edge.North: y, edge.East: last - x, edge.South: last - y, edge.West: x}
	nearest := min(x, y, last-x, last-y)
	var sides []int
	for side, d := range distance {
		if d != nearest {
			continue
		}
		if sides = append(sides, side); d == 0 && (x == y || x == last-y) && mismatched(b, at, side) {
			return alarm
		}
	}
	switch colour := cell.Sides[sides[0]]; {
	case len(sides) > 1:
		return ink
	case colour == b.Grey && b.Rules.Rim == edge.Framed:
		return grey
	default:
		return hues[int(max(colour, -colour))%len(hues)]
	}
}

func mismatched(b *edge.Board, at, side int) bool {
	row, col := at/b.Cols+[4]int{-1, 0, 1, 0}[side], at%b.Cols+[4]int{0, 1, 0, -1}[side]
	if row < 0 || row >= b.Rows || col < 0 || col >= b.Cols {
		return false
	}
	next := b.Cells[row*b.Cols+col]
	return next.Piece != 0 && next.Sides[side^2] != b.Rules.Mate(b.Cells[at].Sides[side])
}
