package edge

import (
	"fmt"

	"github.com/edgewise/edgewise/instances/puzzle"
)

// A Board is a layout of pieces. It may have empty cells and mismatched joins.
type Board struct {
	Rows int    `json:"rows"`
	Cols int    `json:"cols"`
	Grey Colour `json:"grey"`
	// Cells run row by row from the top left.
	Cells []Cell `json:"cells"`
}

// A Cell is one place on a board. The zero Cell is empty.
type Cell struct {
	Piece int   `json:"piece"` // from 1
	Turns int   `json:"turns"` // clockwise, from the piece as its file lists it
	Sides Piece `json:"sides"` // as the piece lies
}

// Kind returns [Kind].
func (*Board) Kind() puzzle.Kind { return Kind }

// Check scores a board and lists the rules it breaks: a piece used twice or unlike the puzzle's,
// grey off the rim or missing from it, a pin that does not hold. Empty cells and mismatched
// joins only lower the score.
func (p *Puzzle) Check(board puzzle.Board) puzzle.Report {
	b, ok := board.(*Board)
	if !ok || b == nil {
		return puzzle.NewReport(Kind, 0, p.Bound(), "this is not an edge-matching board")
	}
	if b.Rows != p.spec.Rows || b.Cols != p.spec.Cols {
		fault := fmt.Sprintf("the board is %dx%d, but the puzzle is %dx%d", b.Rows, b.Cols, p.spec.Rows, p.spec.Cols)
		return puzzle.NewReport(Kind, 0, p.Bound(), fault)
	}
	report := (&Board{b.Rows, b.Cols, p.spec.Grey, b.Cells}).Check()
	if len(b.Cells) != len(p.spec.Pieces) {
		return report
	}
	faults := report.Faults
	for i, cell := range b.Cells {
		if cell.Piece < 1 || cell.Piece > len(p.spec.Pieces) {
			continue
		}
		if want := p.spec.Pieces[cell.Piece-1].Turned(cell.Turns); cell.Sides != want {
			faults = append(faults, b.fault(i, "piece %d with %d turns shows %v, not %v", cell.Piece, cell.Turns, want, cell.Sides))
		}
	}
	for _, pin := range p.spec.Pins {
		i := pin.Row*b.Cols + pin.Col
		if cell := b.Cells[i]; cell.Piece != pin.Piece || cell.Sides != p.spec.Pieces[pin.Piece-1].Turned(pin.Turns) {
			faults = append(faults, b.fault(i, "piece %d is pinned here with %d turns", pin.Piece, pin.Turns))
		}
	}
	report.Valid, report.Faults = len(faults) == 0, faults
	return report
}

// Check scores the board on its own, taking its word for the colours of its pieces.
func (b *Board) Check() puzzle.Report {
	if err := b.checkShape(); err != nil {
		return puzzle.NewReport(Kind, 0, 0, err.Error())
	}
	var faults []string
	score, used := 0, make([]bool, len(b.Cells)+1)
	for i, cell := range b.Cells {
		switch {
		case cell.Piece == 0:
			continue
		case cell.Piece < 0 || cell.Piece > len(b.Cells):
			faults = append(faults, b.fault(i, "there is no piece %d", cell.Piece))
		case used[cell.Piece]:
			faults = append(faults, b.fault(i, "piece %d is used twice", cell.Piece))
		default:
			used[cell.Piece] = true
		}
		if cell.Turns < 0 || cell.Turns > 3 {
			faults = append(faults, b.fault(i, "%d turns are not 0 to 3", cell.Turns))
		}
		for side, colour := range cell.Sides {
			next, inside := neighbour(b.Rows, b.Cols, i, side)
			switch {
			case !inside && colour != b.Grey:
				faults = append(faults, b.fault(i, "the %s side is on the rim, but is not grey", sideNames[side]))
			case inside && colour == b.Grey:
				faults = append(faults, b.fault(i, "the %s side is grey, but is not on the rim", sideNames[side]))
			case inside && next > i && b.matches(i, side):
				score++
			}
		}
	}
	report := puzzle.NewReport(Kind, score, joins(b.Rows, b.Cols), faults...)
	report.Matched = b.matched()
	return report
}

func (b *Board) matched() *puzzle.Matched {
	var m puzzle.Matched
	for i := range b.Cells {
		if b.matches(i, North) && b.matches(i, East) && b.matches(i, South) && b.matches(i, West) {
			m.Pieces++
		}
		if across := i + b.Cols + 1; across < len(b.Cells) && across%b.Cols > 0 &&
			b.matches(i, East) && b.matches(i, South) && b.matches(across, North) && b.matches(across, West) {
			m.Regions++
		}
	}
	return &m
}

// matches reports whether a side of a laid piece meets its own colour or, on the rim, is grey.
func (b *Board) matches(cell, side int) bool {
	colour := b.Cells[cell].Sides[side]
	next, inside := neighbour(b.Rows, b.Cols, cell, side)
	if b.Cells[cell].Piece == 0 || inside == (colour == b.Grey) {
		return false
	}
	return !inside || b.Cells[next].Piece != 0 && b.Cells[next].Sides[opposite(side)] == colour
}

func (b *Board) checkShape() error {
	if err := checkSize(b.Rows, b.Cols); err != nil {
		return err
	}
	if len(b.Cells) != b.Rows*b.Cols {
		return fmt.Errorf("a %dx%d board has %d cells, not %d", b.Rows, b.Cols, b.Rows*b.Cols, len(b.Cells))
	}
	return nil
}

func (b *Board) fault(cell int, format string, args ...any) string {
	return fmt.Sprintf("row %d, column %d: ", cell/b.Cols, cell%b.Cols) + fmt.Sprintf(format, args...)
}

var sideNames = [4]string{"north", "east", "south", "west"}

func opposite(side int) int { return side ^ 2 }

// neighbour returns the cell beyond a side of another, and whether it is on the board.
func neighbour(rows, cols, cell, side int) (int, bool) {
	row, col := cell/cols+[4]int{-1, 0, 1, 0}[side], cell%cols+[4]int{0, 1, 0, -1}[side]
	return row*cols + col, row >= 0 && row < rows && col >= 0 && col < cols
}
