package prisoners

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edgewise/edgewise/instances/puzzle"
)

// Check scores the board under its own size and topology.
func (b *Board) Check() puzzle.Report {
	p, err := New(b.Rows, b.Cols, b.Torus)
	if err != nil {
		return puzzle.NewReport(Kind, 0, 0, err.Error())
	}
	return p.Check(b)
}

// Check counts the prisoners, and lists each one that breaks the rule and each fixed cell that is not kept.
// The first thousand get a fault in words. The puzzle, not the board, says whether the edges wrap.
func (p *Puzzle) Check(board puzzle.Board) puzzle.Report {
	b, ok := board.(*Board)
	if !ok || b == nil {
		return puzzle.NewReport(Kind, 0, p.Bound(), "this is not a Prisoners & Guards board")
	}
	if b.Rows != p.rows || b.Cols != p.cols {
		fault := fmt.Sprintf("the board is %dx%d, but the puzzle is %dx%d", b.Rows, b.Cols, p.rows, p.cols)
		return puzzle.NewReport(Kind, 0, p.Bound(), fault)
	}
	if err := b.checkShape(); err != nil {
		return puzzle.NewReport(Kind, 0, p.Bound(), err.Error())
	}
	cells := strings.Join(b.Lines, "")
	report := puzzle.NewReport(Kind, strings.Count(cells, string(Prisoner)), p.Bound())
	for cell := range len(cells) {
		if p.isFixed(cell) && cells[cell] != p.fixed[cell] {
			p.addFault(&report, cell, func() string { return "this cell is fixed, and has changed" })
			continue
		}
		if cells[cell] != Prisoner {
			continue
		}
		if prisoners, guards := p.countBeside(cells, cell); prisoners > guards {
			p.addFault(&report, cell, func() string {
				return fmt.Sprintf("the prisoners beside this one outnumber the guards, %d to %d", prisoners, guards)
			})
		}
	}
	return report
}

// addFault asks for words only if they will be kept, since a large board can have millions of faults.
func (p *Puzzle) addFault(report *puzzle.Report, cell int, words func() string) {
	const mostFaults = 1000
	at := p.placeOf(cell)
	report.Valid = false
	report.Broken = append(report.Broken, at)
	if len(report.Faults) < mostFaults {
		report.Faults = append(report.Faults, fmt.Sprintf("row %d, column %d: %s", at.Row, at.Col, words()))
	}
}

func (p *Puzzle) placeOf(cell int) puzzle.Cell {
	return puzzle.Cell{Row: cell / p.cols, Col: cell % p.cols}
}

func (p *Puzzle) countBeside(cells string, cell int) (prisoners, guards int) {
	var buffer [8]int
	near := p.neighbours(&buffer, cell)
	for _, neighbour := range near {
		if cells[neighbour] == Prisoner {
			prisoners++
		}
	}
	return prisoners, len(near) - prisoners
}

// Room is [Puzzle.Room] under the board's own size and topology.
func (b *Board) Room() *puzzle.Room {
	p := &Puzzle{rows: b.Rows, cols: b.Cols, torus: b.Torus}
	return p.Room(b)
}

// Room lists the guards of a valid board who could each become a prisoner, with no other change.
func (p *Puzzle) Room(board puzzle.Board) *puzzle.Room {
	cells := strings.Join(board.(*Board).Lines, "")
	needsEveryGuard := make([]bool, len(cells))
	for cell := range len(cells) {
		prisoners, guards := p.countBeside(cells, cell)
		needsEveryGuard[cell] = cells[cell] == Prisoner && prisoners+1 > guards-1
	}
	isNeedy := func(cell int) bool { return needsEveryGuard[cell] }
	room := &puzzle.Room{Open: []puzzle.Cell{}}
	var buffer [8]int
	for cell := range len(cells) {
		if cells[cell] == Prisoner || p.isFixed(cell) {
			continue
		}
		prisoners, guards := p.countBeside(cells, cell)
		if prisoners <= guards && !slices.ContainsFunc(p.neighbours(&buffer, cell), isNeedy) {
			room.Open = append(room.Open, p.placeOf(cell))
		}
	}
	room.Maximal = len(room.Open) == 0
	return room
}
