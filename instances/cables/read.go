package cables

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

// A Reading settles what a file cannot say. What is zero is detected, or has its default.
type Reading struct {
	Dialect puzzle.Dialect
	Wrap    bool
	// Rows and Cols are for a task on one line, which is otherwise square.
	Rows, Cols int
}

// A dialect is one row of the table that drives detection, reading, writing, the help and the docs.
type dialect struct {
	name   puzzle.Dialect
	layout string
	// isRow tells a line of the board from a title. A file is of the first dialect that has such a line.
	isRow func(line string) bool
	parse func(*text.File, []line, Reading) (*Board, error)
	write func(*Board) (string, error)
}

type line struct {
	number int
	text   string
}

var (
	hilt = codes{'\x20', map[string]Sides{}}
	ist  = codes{'\t', map[string]Sides{
		"FC": Up, "FB": Down, "FE": Left, "FD": Right, "BC": 15 &^ Down, "BB": 15 &^ Up, "BE": 15 &^ Right, "BD": 15 &^ Left,
		"VC": Up | Left, "VB": Down | Right, "VE": Left | Down, "VD": Right | Up, "LH": Left | Right, "LV": Up | Down,
	}}
	gameID  = regexp.MustCompile(`(?i)^"?(\d+)(?:x(\d+))?((?:w|a|b[\d.]*)*)([:#])`)
	hexLine = regexp.MustCompile(`(?i)^"?[\da-f][\da-z]*[",;]*$`)
)

func init() {
	for letter, piece := range map[string]Sides{"H": Up, "I": Up | Down, "L": Up | Right, "T": 15 &^ Up} {
		for turns := range 4 {
			hilt.pieces[letter+strconv.Itoa(turns)] = piece.Turned(turns)
		}
	}
}

var dialects = []dialect{
	{"net", "Simon Tatham's game ID: `WIDTHxHEIGHT[w]:` and a hex digit a cell, with `v` and `h` for barriers", IsID, parseNet, writeNet},
	{"hilt", `"Turn on the light": a line a row of ` + "`H`, `I`, `L` or `T`, each with its turns", hilt.isRow, hilt.parse, hilt.write},
	{"ist", `"Pipe Mania": a line a row of two-letter codes such as ` + "`VB`", ist.isRow, ist.parse, ist.write},
	{"task", "puzzle-pipes.com: the hex digits alone, square on one line or a line a row", isTaskRow, parseTask, writeTask},
}

// Formats lists the dialects, beside edgewise's own JSON.
func Formats() (formats []puzzle.Format) {
	for _, d := range dialects {
		formats = append(formats, puzzle.Format{Name: d.name, Kind: Kind, Pieces: true, Boards: true, Writable: true, Layout: d.layout})
	}
	return formats
}

// IsID reports whether some text starts as a game ID does. A cell of a piece grid, such as 12:3, does not.
func IsID(s string) bool {
	match := gameID.FindStringSubmatch(s[:min(len(s), 64)])
	return match != nil && (match[2] != "" || match[3] != "" || len(s) >= len(match[0])+4 && !strings.ContainsAny(s, " \t,;"))
}

func isTaskRow(s string) bool {
	hex := len(s) - len(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.ASCII_Hex_Digit, r) {
			return -1
		}
		return r
	}, s))
	return hexLine.MatchString(s[:min(len(s), 1000)]) && 4*hex >= 3*len(strings.Trim(s, `",;`))
}

// linesOf keeps the # of a request to Net's generator, which is no comment.
func linesOf(f *text.File) (lines []line) {
	number := 0
	for raw := range strings.Lines(f.Text) {
		number++
		if raw = strings.TrimSpace(raw); !IsID(raw) || !strings.HasSuffix(gameID.FindString(raw[:min(len(raw), 64)]), "#") {
			raw, _, _ = strings.Cut(raw, "#")
		}
		if raw = strings.TrimFunc(raw, isSeparator); raw != "" {
			lines = append(lines, line{number, raw})
		}
	}
	return lines
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;|"`, r) }

// detect returns a file's dialect and its lines from the first row on, or none.
func detect(f *text.File, name puzzle.Dialect) (dialect, []line) {
	const mostTitles = 100
	lines := linesOf(f)
	for _, d := range dialects {
		first := slices.IndexFunc(lines[:min(len(lines), mostTitles)], func(l line) bool { return d.isRow(l.text) })
		if strings.EqualFold(string(name), string(d.name)) {
			return d, lines[max(0, first):]
		}
		if name == "" && first >= 0 && (d.name != "task" || looksLikeTask(lines[first:])) {
			return d, lines[first:]
		}
	}
	return dialect{}, nil
}

// looksLikeTask leaves lines of decimal digits to the piece files, and lone words to their titles.
func looksLikeTask(lines []line) bool {
	rows, letters := 0, false
	for _, l := range lines {
		if isTaskRow(l.text) {
			rows, letters = rows+1, letters || strings.Trim(l.text, "0123456789") != ""
		}
	}
	return 2*rows > len(lines) && (letters && len(lines[0].text) > 1 || len(lines) == 1 && len(lines[0].text) >= 4)
}

// Holds reports whether a file is in a dialect of this family, or in the one that is named.
func Holds(r io.Reader, as puzzle.Dialect) bool {
	f, err := text.Read(r, "")
	if err != nil {
		return false
	}
	d, _ := detect(f, as)
	return d.name != "" && (as != "" || !f.IsJSON())
}

// Read reads a puzzle, or a board as the puzzle that it is. It calls the file name in errors.
func Read(r io.Reader, name string, as Reading) (*Puzzle, error) {
	f, err := text.Read(r, name)
	if err != nil {
		return nil, err
	}
	var b *Board
	d, lines := detect(f, as.Dialect)
	switch {
	case f.IsJSON():
		d.name = "json"
		b, err = parseJSON(f)
	case len(lines) == 0:
		err = f.Errorf(0, "want a cable board: a game ID, a grid of pieces, or hex digits")
	default:
		b, err = d.parse(f, lines, as)
	}
	if err != nil {
		return nil, err
	}
	b.Wrap = b.Wrap || as.Wrap
	p, err := New(b)
	if err != nil {
		return nil, f.Errorf(0, "%w", err)
	}
	if p.dialect = d.name; d.name == "task" && !b.Wrap {
		p.notes = []string{"a task does not say whether its edges wrap, and they were taken not to; --wrap says that they do"}
	}
	return p, nil
}

func parseNet(f *text.File, lines []line, _ Reading) (*Board, error) {
	first := lines[0]
	match := gameID.FindStringSubmatch(first.text)
	if match == nil {
		return nil, f.Errorf(first.number, "want a game ID such as 3x3:1313f3131, found %q", text.Clip(first.text))
	}
	if match[4] == "#" {
		return nil, f.Errorf(first.number, "this asks Net's generator for a board, and is not one: want the ID with a colon")
	}
	cols, _ := strconv.Atoi(match[1]) // one that is too long comes back as the largest int
	rows, _ := strconv.Atoi(cmp.Or(match[2], match[1]))
	if err := checkSize(rows, cols); err != nil {
		return nil, f.Errorf(first.number, "%w", err)
	}
	b := &Board{Rows: rows, Cols: cols, Wrap: strings.ContainsAny(match[3], "wW")}
	for i, l := range lines {
		if i > 0 && IsID(l.text) {
			return nil, f.Errorf(l.number, "a second game ID starts here: want one a file")
		}
		if err := b.appendDigits(l.text, len(match[0])*(1-min(i, 1)), true); err != nil {
			return nil, f.Errorf(l.number, "%w", err)
		}
	}
	if len(b.Cells) != rows*cols {
		return nil, f.Errorf(lines[len(lines)-1].number, "%dx%d needs %s, but the ID ends after %d", cols, rows, text.Count(rows*cols, "cell"), len(b.Cells))
	}
	if b.Barriers != nil {
		b.Barriers = append(b.Barriers, make([]Sides, len(b.Cells)-len(b.Barriers))...)
	}
	return b, nil
}

// appendDigits reads cells from some byte of a line on.
func (b *Board) appendDigits(s string, from int, barriers bool) error {
	for i, r := range s[from:] {
		r = unicode.ToLower(r)
		barrier := Sides(0)
		switch digit := strings.IndexRune("0123456789abcdef", r); {
		case len(b.Cells) > maxCells:
			return fmt.Errorf("the board goes past the limit of %d cells", maxCells)
		case digit >= 0:
			b.Cells = append(b.Cells, Sides(digit))
		case r == 'v' && barriers && len(b.Cells) > 0:
			barrier = Right
		case r == 'h' && barriers && len(b.Cells) > 0:
			barrier = Down
		case !unicode.IsSpace(r):
			return fmt.Errorf("character %d: want a hex digit, found %q", from+i+1, r)
		}
		if barrier != 0 {
			b.Barriers = append(b.Barriers, make([]Sides, len(b.Cells)-len(b.Barriers))...)
			b.Barriers[len(b.Cells)-1] |= barrier
		}
	}
	return nil
}

func parseTask(f *text.File, lines []line, as Reading) (*Board, error) {
	b, err := parseRows(f, lines, func(b *Board, s string) error { return b.appendDigits(s, 0, false) })
	if err != nil || len(lines) > 1 {
		return b, err
	}
	side := int(math.Sqrt(float64(len(b.Cells))))
	if b.Rows, b.Cols = cmp.Or(as.Rows, side), cmp.Or(as.Cols, side); checkSize(b.Rows, b.Cols) != nil || b.Rows*b.Cols != len(b.Cells) {
		return nil, f.Errorf(lines[0].number, "%s do not make a %dx%d board: is the task cut short? --size gives another shape", text.Count(len(b.Cells), "digit"), b.Rows, b.Cols)
	}
	return b, nil
}

func parseRows(f *text.File, lines []line, appendRow func(*Board, string) error) (*Board, error) {
	b := &Board{}
	for _, l := range lines {
		if err := appendRow(b, l.text); err != nil {
			return nil, f.Errorf(l.number, "%w", err)
		}
		n := len(b.Cells) - b.Rows*b.Cols
		if b.Rows > 0 && n != b.Cols {
			return nil, f.Errorf(l.number, "this row has %s, but the first has %d", text.Count(n, "cell"), b.Cols)
		}
		b.Rows, b.Cols = b.Rows+1, n
	}
	return b, nil
}

// codes is a dialect with a short word for each piece.
type codes struct {
	separator byte
	pieces    map[string]Sides
}

// isRow allows for slips, so that a first row that has one is not passed over as a title.
func (c codes) isRow(s string) bool {
	known, all, short := 0, 0, 0
	for field := range strings.FieldsFuncSeq(s[:min(len(s), 1000)], isSeparator) {
		if all++; c.pieces[strings.ToUpper(field)] != 0 {
			known++
		}
		if len(field) <= 3 {
			short++
		}
	}
	return known > 0 && 2*known >= all && short == all
}

func (c codes) parse(f *text.File, lines []line, _ Reading) (*Board, error) {
	return parseRows(f, lines, func(b *Board, s string) error {
		start := len(b.Cells)
		for field := range strings.FieldsFuncSeq(s, isSeparator) {
			piece := c.pieces[strings.ToUpper(field)]
			if piece == 0 {
				return fmt.Errorf("cell %d of the row: there is no piece %q", len(b.Cells)-start+1, text.Clip(field))
			}
			if b.Cells = append(b.Cells, piece); len(b.Cells) > maxCells {
				return fmt.Errorf("the board goes past the limit of %d cells", maxCells)
			}
		}
		return nil
	})
}
