package prisoners

import (
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/edgewise/edgewise/internal/text"
)

// ReadBoard reads a board file, a line for each row, or the board in a JSON result.
// It calls the file name in errors.
func ReadBoard(r io.Reader, name string) (*Board, error) {
	f, err := text.Read(r, name)
	if err != nil {
		return nil, err
	}
	parse := parseLines
	if f.IsJSON() {
		parse = parseResult
	}
	b, err := parse(f)
	if err != nil {
		return nil, err
	}
	if _, err = New(b.Rows, b.Cols, b.Torus); err == nil {
		err = b.checkShape()
	}
	if err != nil {
		return nil, f.Errorf(0, "%w", err)
	}
	return b, nil
}

func parseResult(f *text.File) (*Board, error) {
	result, err := text.JSON[struct{ Board Board }](f)
	return &result.Board, err
}

func parseLines(f *text.File) (*Board, error) {
	b := &Board{}
	for number, line := range f.Lines() {
		row := strings.Map(cellOf, line)
		cells := strings.Count(row, string(Prisoner)) + strings.Count(row, string(Guard))
		switch strays := utf8.RuneCountInString(row) - cells; {
		case row == "":
		case strays > cells && strays > 1 && b.Rows == 0: // a title
		case strays > 0:
			stray, _ := utf8.DecodeRuneInString(strings.TrimLeft(row, string([]byte{Prisoner, Guard})))
			return nil, f.Errorf(number, "want %c for a prisoner or %c for a guard, found %q", Prisoner, Guard, stray)
		case b.Rows > 0 && cells != b.Cols:
			return nil, f.Errorf(number, "this row has %s, but the first has %d", text.Count(cells, "cell"), b.Cols)
		case (b.Rows+1)*cells > maxCells:
			return nil, f.Errorf(number, "the board goes past the limit of %d cells", maxCells)
		default:
			b.Rows, b.Cols, b.Lines = b.Rows+1, cells, append(b.Lines, row)
		}
	}
	if b.Rows == 0 {
		return nil, f.Errorf(0, "want a board: the JSON that solve writes, or rows of %c and %c", Prisoner, Guard)
	}
	return b, nil
}

// cellOf reads either letter case, takes G for a guard, and drops what may stand between cells.
func cellOf(r rune) rune {
	switch {
	case r == 'p':
		return Prisoner
	case r == 'g' || r == 'G':
		return Guard
	case unicode.IsSpace(r) || strings.ContainsRune(`,;|"`, r):
		return -1
	}
	return r
}
