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
	if len(f.lines) == f.rows && slices.ContainsFunc(f.lines, func(l orderLine) bool { return len(l.numbers) == f.cols }) {
		return f.grid()
	}
	return f.list()
}

type orderFile struct {
	file       *text.File
	rows, cols int
	lines      []orderLine
	headings   []orderHeading
}

type orderHeading struct {
	number int
	words  []string
}

type orderLine struct {
	number  int
	numbers []int
}

var withoutBrackets = strings.NewReplacer("(", " ", ")", " ", "[", " ", "]", " ", "{", " ", "}", " ", "|", " ")

// readLines passes over lines with words before the first one of numbers, which are a title or a header.
func (f *orderFile) readLines() error {
	var damaged error
	for number, line := range f.file.Lines() {
		words := text.Words(withoutBrackets.Replace(line))
		read, err := f.readNumbers(number, words)
		switch {
		case len(words) == 0:
		case err == nil:
			f.lines = append(f.lines, read)
		case len(f.lines) > 0 || !strings.ContainsFunc(line, unicode.IsLetter):
			return err
		default:
			f.headings = append(f.headings, orderHeading{number: number, words: words})
			if damaged == nil && slices.ContainsFunc(words, startsWithDigit) {
				damaged = err
			}
		}
	}
	// If a line is missing, then what looked like a title with a number in it was that line.
	if len(f.lines) == 0 || len(f.lines) == f.rows*f.cols-1 || len(f.lines) == f.rows-1 {
		return damaged
	}
	return nil
}

func startsWithDigit(word string) bool { return unicode.IsDigit(rune(word[0])) }

func (f *orderFile) readNumbers(number int, words []string) (orderLine, error) {
	read := orderLine{number: number}
	for _, word := range words {
		n, err := strconv.Atoi(word)
		if err != nil {
			return read, f.file.Errorf(number, "want whole numbers, and found %q", text.Clip(word))
		}
		read.numbers = append(read.numbers, n)
	}
	return read, nil
}

func namesColumn(word string) bool {
	word = strings.ToLower(word)
	return word == "x" || word == "c" || strings.HasPrefix(word, "col")
}

func namesRow(word string) bool {
	word = strings.ToLower(word)
	return word == "y" || word == "r" || strings.HasPrefix(word, "row")
}

// isColumnFirst reports whether the last heading that names both puts the column before the row.
func (f *orderFile) isColumnFirst() (bool, error) {
	for _, heading := range slices.Backward(f.headings) {
		column := slices.IndexFunc(heading.words, namesColumn)
		row := slices.IndexFunc(heading.words, namesRow)
		if column < 0 || row < 0 {
			continue
		}
		isOther := func(word string) bool { return !namesColumn(word) && !namesRow(word) }
		if column < row && slices.ContainsFunc(heading.words, isOther) {
			return false, f.file.Errorf(heading.number, `this may put the column first: add the line "row col" or "col row"`)
		}
		return column < row, nil
	}
	return false, nil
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
	columnFirst, err := f.isColumnFirst()
	if err != nil {
		return nil, err
	}
	taken := make([]bool, f.rows*f.cols)
	for _, line := range f.lines {
		if len(line.numbers) != 2 {
			return nil, f.file.Errorf(line.number, "want a row and a column on each line, or a grid of %d by %d turns",
				f.rows, f.cols)
		}
		cell := puzzle.Cell{Row: line.numbers[0], Col: line.numbers[1]}
		if columnFirst {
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
