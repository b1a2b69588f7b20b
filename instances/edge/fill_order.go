package edge

import (
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

// ReadFillOrder reads the order in which to fill the puzzle's cells, from a file that it calls name in errors.
// That has a line for each cell, with its row and column from 0. Or it is a grid as large as the board, in which
// each cell has its turn, from 0 or from 1.
func (p *Puzzle) ReadFillOrder(r io.Reader, name string) ([]puzzle.Cell, error) {
	file, err := text.Read(r, name)
	if err != nil {
		return nil, err
	}
	f := &orderFile{file: file, rows: p.spec.Rows, cols: p.spec.Cols}
	if err := f.readLines(); err != nil {
		return nil, err
	}
	if len(f.lines) == f.rows && len(f.lines[0].numbers) == f.cols {
		return f.grid()
	}
	return f.list()
}

type orderFile struct {
	file       *text.File
	rows, cols int
	lines      []orderLine
	// columnFirst means that a header puts the column before the row.
	columnFirst bool
}

type orderLine struct {
	number  int
	numbers []int
}

var withoutBrackets = strings.NewReplacer("(", " ", ")", " ", "[", " ", "]", " ", "{", " ", "}", " ", "|", " ")

// readLines passes over lines with words before the first one of numbers, which are a title or a header.
func (f *orderFile) readLines() error {
	for number, line := range f.file.Lines() {
		words := text.Words(withoutBrackets.Replace(line))
		if len(f.lines) == 0 && isHeading(words) {
			f.columnFirst = len(words) == 2 && slices.Contains([]string{"x", "c", "col", "column"}, strings.ToLower(words[0]))
			continue
		}
		read := orderLine{number: number}
		for _, word := range words {
			n, err := strconv.Atoi(word)
			if err != nil {
				return f.file.Errorf(number, "want whole numbers, and found %q", text.Clip(word))
			}
			read.numbers = append(read.numbers, n)
		}
		if len(words) > 0 {
			f.lines = append(f.lines, read)
		}
	}
	return nil
}

func isHeading(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.ContainsFunc(word, unicode.IsLetter) })
}

func (f *orderFile) grid() ([]puzzle.Cell, error) {
	first := 1
	for _, line := range f.lines {
		if len(line.numbers) != f.cols {
			return nil, f.file.Errorf(line.number, "want %d turns in each row, and found %d", f.cols, len(line.numbers))
		}
		if slices.Contains(line.numbers, 0) {
			first = 0
		}
	}
	cells := make([]puzzle.Cell, f.rows*f.cols)
	taken := make([]bool, len(cells))
	for row, line := range f.lines {
		for col, turn := range line.numbers {
			switch {
			case turn < first || turn-first >= len(cells):
				return nil, f.file.Errorf(line.number, "turns run from %d to %d, and found %d", first, first+len(cells)-1, turn)
			case taken[turn-first]:
				return nil, f.file.Errorf(line.number, "two cells have the turn %d", turn)
			}
			taken[turn-first] = true
			cells[turn-first] = puzzle.Cell{Row: row, Col: col}
		}
	}
	return cells, nil
}

func (f *orderFile) list() (cells []puzzle.Cell, err error) {
	taken := make([]bool, f.rows*f.cols)
	for _, line := range f.lines {
		if len(line.numbers) != 2 {
			return nil, f.file.Errorf(line.number, "want a row and a column on each line, or a grid of %d by %d turns",
				f.rows, f.cols)
		}
		cell := puzzle.Cell{Row: line.numbers[0], Col: line.numbers[1]}
		if f.columnFirst {
			cell = puzzle.Cell{Row: cell.Col, Col: cell.Row}
		}
		switch {
		case cell.Row < 0 || cell.Row >= f.rows || cell.Col < 0 || cell.Col >= f.cols:
			return nil, f.file.Errorf(line.number, "row %d, column %d is off the %dx%d board, whose cells count from 0",
				cell.Row, cell.Col, f.rows, f.cols)
		case taken[cell.Row*f.cols+cell.Col]:
			return nil, f.file.Errorf(line.number, "row %d, column %d comes twice", cell.Row, cell.Col)
		}
		taken[cell.Row*f.cols+cell.Col] = true
		cells = append(cells, cell)
	}
	if missing := slices.Index(taken, false); missing >= 0 {
		return nil, f.file.Errorf(0, "row %d, column %d is missing: a fill order has every cell, also the pinned ones",
			missing/f.cols, missing%f.cols)
	}
	return cells, nil
}
