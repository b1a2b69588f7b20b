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

func (p *Puzzle) boardOf(cells string) *Board {
	b := &Board{Rows: p.rows, Cols: p.cols, Torus: p.torus}
	for row := range p.rows {
		b.Lines = append(b.Lines, cells[row*p.cols:][:p.cols])
	}
	return b
}

func (b *Board) checkShape() error {
	if len(b.Lines) != b.Rows {
		return fmt.Errorf("a board of %d rows has %d lines", b.Rows, len(b.Lines))
	}
	for row, line := range b.Lines {
		if len(line) != b.Cols || countCells(line) != b.Cols {
			return fmt.Errorf("row %d is not %d cells of %c and %c", row, b.Cols, Prisoner, Guard)
		}
	}
	return nil
}

func countCells(s string) int {
	return strings.Count(s, string(Prisoner)) + strings.Count(s, string(Guard))
}
