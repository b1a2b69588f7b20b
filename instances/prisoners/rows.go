package prisoners

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/edgewise/edgewise/internal/text"
)

// spelledGuard is the other way to write a [Guard].
const spelledGuard = 'G'

// An alphabet is the cells that a kind of file may have, with the words in which errors ask for one and for all.
type alphabet struct{ cells, wantCell, wantRows string }

var (
	boardAlphabet = alphabet{
		cells:    "P.G",
		wantCell: "P for a prisoner or . for a guard",
		wantRows: "a board: the JSON that solve writes, or rows of P and .",
	}
	hintAlphabet = alphabet{
		cells:    "P.G?",
		wantCell: "P for a prisoner, G for a guard or ? for an open cell",
		wantRows: "fixed cells: rows of P, G and ?",
	}
)

// A row is a line without what may stand between cells.
type row struct {
	line int
	text string
	// strays are the characters that are not cells, and cells counts the others.
	strays []rune
	cells  int
}

func (a alphabet) newRow(number int, line string) row {
	r := row{line: number, text: strings.Map(cellOf, line)}
	for _, c := range r.text {
		if strings.ContainsRune(a.cells, c) {
			r.cells++
		} else {
			r.strays = append(r.strays, c)
		}
	}
	return r
}

// isTitle is for a line before the first row. One slip does not make a title.
func (r row) isTitle() bool { return len(r.strays) > 1 && len(r.strays) > r.cells }

// isSpoilt reports whether a title is more likely to be a row with mistakes. It is as wide as the
// board, and has some cells or else no more than two other symbols, as in "XX0X".
func (r row) isSpoilt(width int) bool {
	length := utf8.RuneCountInString(r.text)
	if max(length-width, width-length) > 1 || sizeLike.MatchString(r.text) {
		return false
	}
	symbols := slices.Compact(slices.Sorted(slices.Values(r.strays)))
	return 3*r.cells >= length || len(symbols) <= 2
}

// sizeLike is a header such as "3 3" or "3x3", once its blanks are gone.
var sizeLike = regexp.MustCompile(`^[1-9]\d?x?[1-9]\d?$`)

func (a alphabet) strayError(f *text.File, r row) error {
	return f.Errorf(r.line, "want %s, found %q", a.wantCell, r.strays[0])
}

// readRows returns at least one, and all have the same length.
func (a alphabet) readRows(f *text.File) ([]row, error) {
	var rows, titles []row
	for number, line := range f.Lines() {
		r := a.newRow(number, line)
		switch {
		case r.text == "":
		case len(rows) == 0 && r.isTitle():
			titles = append(titles, r)
		case len(r.strays) > 0:
			return nil, a.strayError(f, r)
		case len(rows) > 0 && r.cells != rows[0].cells:
			return nil, f.Errorf(number, "this row has %s, but the first has %d", text.Count(r.cells, "cell"), rows[0].cells)
		case (len(rows)+1)*r.cells > maxCells:
			return nil, f.Errorf(number, "the board goes past the limit of %d cells", maxCells)
		default:
			rows = append(rows, r)
		}
	}
	if len(rows) == 0 {
		return nil, f.Errorf(0, "want %s", a.wantRows)
	}
	if at := slices.IndexFunc(titles, func(r row) bool { return r.isSpoilt(rows[0].cells) }); at >= 0 {
		return nil, a.strayError(f, titles[at])
	}
	return rows, nil
}

// cellOf reads either letter case, and drops what may stand between cells.
func cellOf(r rune) rune {
	switch {
	case r == 'p' || r == 'g':
		return unicode.ToUpper(r)
	case unicode.IsSpace(r) || strings.ContainsRune(`,;|"`, r):
		return -1
	}
	return r
}
