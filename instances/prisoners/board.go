package prisoners

import (
	"errors"
	"fmt"
	"strings"

	"github.com/edgewise/edgewise/instances/puzzle"
)

// The two things that a cell of a [Board] may hold.
const (
	Prisoner = 'P'
	Guard    = '.'
)

// A Board is a string for each row, of [Prisoner] and [Guard].
type Board struct {
	Rows  int      `json:"rows"`
	Cols  int      `json:"cols"`
	Torus bool     `json:"torus"`
	Lines []string `json:"lines"`
}

// Kind returns [Kind].
func (*Board) Kind() puzzle.Kind { return Kind }

// String returns the board as a board file.
func (b *Board) String() string { return strings.Join(b.Lines, "\n") + "\n" }

// Write returns the board in the one dialect that it has a name for, which is json.
func (b *Board) Write(as puzzle.Dialect) (content string, losses []string, err error) {
	if as != "json" {
		return "", nil, errors.New("a Prisoners & Guards board can be written only as json")
	}
	content, err = puzzle.MarshalBoard(b)
	return content, nil, err
}

// Check scores the board under its own size and topology.
func (b *Board) Check() puzzle.Report {
	p, err := New(b.Rows, b.Cols, b.Torus)
	if err != nil {
		return puzzle.NewReport(Kind, 0, 0, err.Error())
	}
	return p.Check(b)
}

// Check counts the prisoners and names each one that breaks the rule. The puzzle, not the board,
// says whether the edges wrap.
func (p *Puzzle) Check(board puzzle.Board) puzzle.Report {
	b, ok := board.(*Board)
	if !ok || b == nil {
		return puzzle.NewReport(Kind, 0, p.Bound(), "this is not a Prisoners & Guards board")
	}
	if b.Rows != p.rows || b.Cols != p.cols {
		return puzzle.NewReport(Kind, 0, p.Bound(), fmt.Sprintf("the board is %dx%d, but the puzzle is %dx%d", b.Rows, b.Cols, p.rows, p.cols))
	}
	if err := b.checkShape(); err != nil {
		return puzzle.NewReport(Kind, 0, p.Bound(), err.Error())
	}
	cells := []byte(strings.Join(b.Lines, ""))
	var faults []string
	var broken []puzzle.Cell
	score := 0
	for cell, holds := range cells {
		if holds != Prisoner {
			continue
		}
		score++
		if prisoners, guards := p.around(cells, cell); prisoners > guards {
			faults = append(faults, fmt.Sprintf("row %d, column %d: the prisoners beside this one outnumber the guards, %d to %d", cell/p.cols, cell%p.cols, prisoners, guards))
			broken = append(broken, puzzle.Cell{Row: cell / p.cols, Col: cell % p.cols})
		}
	}
	report := puzzle.NewReport(Kind, score, p.Bound(), faults...)
	report.Broken = broken
	return report
}

func (p *Puzzle) around(cells []byte, cell int) (prisoners, guards int) {
	var buffer [8]int
	near := p.neighbours(buffer[:0], cell)
	for _, n := range near {
		if cells[n] == Prisoner {
			prisoners++
		}
	}
	return prisoners, len(near) - prisoners
}

func (b *Board) checkShape() error {
	if len(b.Lines) != b.Rows {
		return fmt.Errorf("a board of %d rows has %d lines", b.Rows, len(b.Lines))
	}
	for row, line := range b.Lines {
		if len(line) != b.Cols || strings.Trim(line, string([]byte{Prisoner, Guard})) != "" {
			return fmt.Errorf("row %d is not %d cells of %c and %c", row, b.Cols, Prisoner, Guard)
		}
	}
	return nil
}
