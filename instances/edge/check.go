package edge

import (
	"fmt"

	"github.com/edgewise/edgewise/instances/puzzle"
)

// Check scores a board and lists the rules it breaks: a piece used twice, unlike the puzzle's or
// turned where none may be, a wrong side on the rim, grey off it, a pin that does not hold. Empty
// cells and mismatched joins only lower the score.
func (p *Puzzle) Check(board puzzle.Board) puzzle.Report {
	b, ok := board.(*Board)
	if !ok || b == nil {
		return puzzle.NewReport(Kind, 0, p.Bound(), "this is not an edge-matching board")
	}
	if b.Rows != p.spec.Rows || b.Cols != p.spec.Cols {
		fault := fmt.Sprintf("the board is %dx%d, but the puzzle is %dx%d", b.Rows, b.Cols, p.spec.Rows, p.spec.Cols)
		return puzzle.NewReport(Kind, 0, p.Bound(), fault)
	}
	report := p.spec.board(b.Cells).Check()
	if len(b.Cells) != len(p.spec.Pieces) {
		return report
	}
	for i, cell := range b.Cells {
		if cell.Piece < 1 || cell.Piece > len(p.spec.Pieces) {
			continue
		}
		if want := p.spec.Pieces[cell.Piece-1].Turned(cell.Turns); cell.Sides != want {
			report.Faults = append(report.Faults, b.fault(i, "piece %d with %d turns shows %v, not %v", cell.Piece, cell.Turns, want, cell.Sides))
		}
	}
	for _, pin := range p.spec.Pins {
		i := pin.Row*b.Cols + pin.Col
		holds := b.Cells[i].Piece == pin.Piece && b.Cells[i].Sides == p.spec.Pieces[pin.Piece-1].Turned(pin.Turns)
		if report.Pins = append(report.Pins, puzzle.PinState{Piece: pin.Piece, Row: pin.Row, Col: pin.Col, Holds: holds}); !holds {
			report.Faults = append(report.Faults, b.fault(i, "piece %d is pinned here with %d turns", pin.Piece, pin.Turns))
		}
	}
	report.Valid = len(report.Faults) == 0
	return report
}

// Check scores the board on its own, taking its word for its rules and the colours of its pieces.
func (b *Board) Check() puzzle.Report {
	if err := b.checkShape(); err != nil {
		return puzzle.NewReport(Kind, 0, 0, err.Error())
	}
	var faults []string
	score, rim := 0, b.rimColour()
	found := &puzzle.Findings{Mismatches: []puzzle.Side{}, WrongRim: []puzzle.Side{}, BadPieces: []puzzle.Cell{}, Pins: []puzzle.PinState{}}
	usedAt := map[int]int{}
	for i, cell := range b.Cells {
		if cell.Piece == 0 {
			continue
		}
		place := puzzle.Cell{Row: i / b.Cols, Col: i % b.Cols}
		if fault := b.pieceFault(i, usedAt); fault != "" {
			faults, found.BadPieces = append(faults, b.fault(i, "%s", fault)), append(found.BadPieces, place)
		}
		for side, colour := range cell.Sides {
			next, inside := neighbour(b.Rows, b.Cols, i, side)
			here, matches := puzzle.Side{Cell: place, Side: sideNames[side]}, b.matches(i, side, rim)
			switch {
			case !inside && !matches && b.Rules.Rim == Uniform:
				faults, found.WrongRim = append(faults, b.fault(i, "the %s side is on the rim, but is not colour %d as the rest", here.Side, rim)), append(found.WrongRim, here)
			case !inside && !matches:
				faults, found.WrongRim = append(faults, b.fault(i, "the %s side is on the rim, but is not grey", here.Side)), append(found.WrongRim, here)
			case inside && b.Rules.Rim == Framed && colour == b.Grey:
				faults = append(faults, b.fault(i, "the %s side is grey, but is not on the rim", here.Side))
			}
			switch {
			case !inside || next < i || b.Cells[next].Piece == 0:
			case matches:
				score++
			default:
				found.Mismatches = append(found.Mismatches, here)
			}
		}
	}
	found.Conflicts = len(found.Mismatches) + len(found.WrongRim)
	report := puzzle.NewReport(Kind, score, joins(b.Rows, b.Cols), faults...)
	report.Matched, report.Findings = b.matched(rim), found
	return report
}

func (b *Board) pieceFault(i int, usedAt map[int]int) string {
	cell := b.Cells[i]
	first, used := usedAt[cell.Piece]
	if !used {
		usedAt[cell.Piece] = i
	}
	switch {
	case cell.Piece == foreign:
		return fmt.Sprintf("no piece of the puzzle shows %v", cell.Sides)
	case cell.Piece < 0 || cell.Piece > len(b.Cells):
		return fmt.Sprintf("there is no piece %d", cell.Piece)
	case used:
		return fmt.Sprintf("piece %d is used twice, here and at row %d, column %d", cell.Piece, first/b.Cols, first%b.Cols)
	case cell.Turns < 0 || cell.Turns > 3:
		return fmt.Sprintf("%d turns are not 0 to 3", cell.Turns)
	case b.Rules.Fixed && cell.Turns != 0:
		return fmt.Sprintf("piece %d is turned, and pieces may not turn", cell.Piece)
	}
	return ""
}

// rimColour is grey or, under a uniform rim, the colour that most of the rim shows.
func (b *Board) rimColour() Colour {
	if b.Rules.Rim != Uniform {
		return b.Grey
	}
	var commonest Colour
	counts := map[Colour]int{}
	for i, cell := range b.Cells {
		for side, colour := range cell.Sides {
			if _, inside := neighbour(b.Rows, b.Cols, i, side); !inside && cell.Piece != 0 {
				if counts[colour]++; counts[colour] > counts[commonest] {
					commonest = colour
				}
			}
		}
	}
	return commonest
}

func (b *Board) matched(rim Colour) *puzzle.Matched {
	var m puzzle.Matched
	for i := range b.Cells {
		if b.matches(i, North, rim) && b.matches(i, East, rim) && b.matches(i, South, rim) && b.matches(i, West, rim) {
			m.Pieces++
		}
		if across := i + b.Cols + 1; across < len(b.Cells) && across%b.Cols > 0 &&
			b.matches(i, East, rim) && b.matches(i, South, rim) && b.matches(across, North, rim) && b.matches(across, West, rim) {
			m.Regions++
		}
	}
	return &m
}

// matches reports whether a side of a laid piece meets its mate or, on the rim, is right for it.
func (b *Board) matches(cell, side int, rim Colour) bool {
	colour := b.Cells[cell].Sides[side]
	next, inside := neighbour(b.Rows, b.Cols, cell, side)
	switch {
	case b.Cells[cell].Piece == 0:
		return false
	case !inside:
		return b.Rules.Rim == Free || colour == rim
	}
	return b.Cells[next].Piece != 0 && b.Cells[next].Sides[opposite(side)] == b.Rules.Mate(colour) && (b.Rules.Rim != Framed || colour != b.Grey)
}

func (b *Board) fault(cell int, format string, args ...any) string {
	return fmt.Sprintf("row %d, column %d: ", cell/b.Cols, cell%b.Cols) + fmt.Sprintf(format, args...)
}
