package edge

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/edgewise/edgewise/internal/text"
)

// A Dialect is a piece file format. docs/formats.md describes each.
type Dialect string

// The dialects that [Read] knows.
const (
	Plain     Dialect = "plain"
	Sized     Dialect = "sized"
	Course    Dialect = "course"
	HintCount Dialect = "hint-count"
	Numbered  Dialect = "numbered"
	Puz       Dialect = "puz"
	JSONSite  Dialect = "json-site"
)

// A Reading is one way to read a piece file.
type Reading struct {
	Dialect Dialect
	// Order names the side that each of a piece's four values describes, as in "NESW" or "NSWE".
	Order string
}

// A listing is what a file states, before anything is inferred.
type listing struct {
	rows, cols int // 0 if the file does not say
	pieces     []Piece
	pins       []Pin
}

// A dialect is one row of the table that drives detection, reading and help.
type dialect struct {
	name Dialect
	// order is the usual edge order. Where it is firm, a file that fits it raises no doubt.
	order string
	firm  bool
	// matches and parse work on files of integers; they are nil for JSON.
	matches func(*sheet) bool
	parse   func(*sheet) (listing, error)
}

// dialects is in the order of detection.
var dialects = []dialect{
	{JSONSite, clockwise, true, nil, nil},
	{HintCount, clockwise, true, func(s *sheet) bool { return slices.Equal(s.rows[0].values, []int{0}) }, parseHintCount},
	{Puz, clockwise, true, func(s *sheet) bool { return s.puzMarks && s.startsWith(1, 2) }, parseHeader("cols [rows]", 1, 2)},
	{Course, "NSWE", true, func(s *sheet) bool { return s.startsWith(1) }, parseHeader("the side of the square", 1)},
	{Sized, clockwise, true, func(s *sheet) bool { return s.startsWith(2) }, parseHeader("width and height", 2)},
	{Numbered, clockwise, true, func(s *sheet) bool { return s.startsWith(5) }, parseNumbered},
	{Plain, clockwise, false, func(*sheet) bool { return true }, parsePlain},
}

// Dialects lists the dialects that [Read] knows.
func Dialects() []Dialect {
	var names []Dialect
	for _, d := range dialects {
		names = append(names, d.name)
	}
	slices.Sort(names)
	return names
}

// Read reads a piece file, which it calls name in errors. What the zero fields of as leave open
// is detected from the content, as are grey and the board's size.
func Read(r io.Reader, name string, as Reading) (*Puzzle, error) {
	as = Reading{Dialect(strings.ToLower(string(as.Dialect))), strings.ToUpper(as.Order)}
	if as.Dialect != "" && !slices.Contains(Dialects(), as.Dialect) {
		return nil, fmt.Errorf("unknown format %q: the formats are %s", as.Dialect, text.List(Dialects()))
	}
	if as.Order != "" && !validOrder(as.Order) {
		return nil, fmt.Errorf("the edge order %q must hold each of N, E, S and W once", as.Order)
	}
	f, err := text.Read(r, name)
	if err != nil {
		return nil, err
	}
	d, list, err := parse(f, as.Dialect)
	if err != nil {
		return nil, err
	}
	spec, notes, err := list.frame()
	if err != nil {
		return nil, f.Errorf(0, "%w", err)
	}
	reading := Reading{d.name, as.Order}
	switch {
	case as.Order != "":
	case as.Dialect != "" && d.firm || d.name == JSONSite:
		reading.Order = d.order
	default:
		var doubts []string
		reading, doubts = detectOrder(spec, d)
		notes = append(notes, doubts...)
	}
	spec.Pieces = reorder(spec.Pieces, reading.Order)
	p, err := New(spec)
	if err != nil {
		return nil, f.Errorf(0, "%w", err)
	}
	p.reading, p.notes = reading, notes
	return p, nil
}

func parse(f *text.File, name Dialect) (dialect, listing, error) {
	if name == JSONSite || name == "" && f.IsJSON() {
		list, err := parseSite(f)
		return dialects[0], list, err
	}
	s, err := readSheet(f)
	if err != nil {
		return dialect{}, listing{}, err
	}
	d := dialects[slices.IndexFunc(dialects, func(d dialect) bool {
		return d.name == name || name == "" && d.matches != nil && d.matches(s)
	})]
	list, err := d.parse(s)
	return d, list, err
}

// startsWith reports whether the first row has one of the given numbers of values.
func (s *sheet) startsWith(lengths ...int) bool {
	return slices.Contains(lengths, len(s.rows[0].values))
}

func parsePlain(s *sheet) (listing, error) {
	if v := s.rows[0].values; len(v) == 4 && v[0]|v[1] == (v[0]|v[1])&1 && v[2]*v[3] == len(s.rows)-1 {
		// A framed puzzle of one more piece can start with the same line.
		if list, err := s.pieces(s.rows); err != nil || !list.framesExactly() {
			return listing{}, s.Errorf(s.rows[0].line, "this looks like a header of flags and a size, a dialect that edgewise does not read")
		}
	}
	return s.pieces(s.rows)
}

func parseHintCount(s *sheet) (listing, error) {
	if !slices.Equal(s.rows[0].values, []int{0}) {
		return listing{}, s.Errorf(s.rows[0].line, "want a hint count of 0; give pins in a hint file")
	}
	return s.pieces(s.rows[1:])
}

// parseHeader returns the parser for a first row of columns and perhaps rows.
func parseHeader(want string, lengths ...int) func(*sheet) (listing, error) {
	return func(s *sheet) (listing, error) {
		header := s.rows[0]
		if !s.startsWith(lengths...) {
			return listing{}, s.Errorf(header.line, "want %s, found %s", want, text.Count(len(header.values), "value"))
		}
		rows, cols := header.values[len(header.values)-1], header.values[0]
		if err := checkSize(rows, cols); err != nil {
			return listing{}, s.Errorf(header.line, "%w", err)
		}
		list, err := s.pieces(s.rows[1:])
		if err == nil && len(list.pieces) != rows*cols {
			err = s.Errorf(header.line, "the header gives a %dx%d board, which needs %s, but the file has %d",
				rows, cols, text.Count(rows*cols, "piece"), len(list.pieces))
		}
		list.rows, list.cols = rows, cols
		return list, err
	}
}

func parseNumbered(s *sheet) (listing, error) {
	for _, r := range s.rows {
		if len(r.values) != 5 {
			return listing{}, s.Errorf(r.line, "want a piece number and 4 colours, found %s", text.Count(len(r.values), "value"))
		}
	}
	rows := slices.SortedStableFunc(slices.Values(s.rows), func(a, b row) int { return cmp.Compare(a.values[0], b.values[0]) })
	for i, r := range rows {
		switch id := r.values[0]; {
		case id < 1:
			return listing{}, s.Errorf(r.line, "piece numbers count from 1, found %d", id)
		case id <= i:
			return listing{}, s.Errorf(r.line, "piece %d is listed twice, here and on line %d", id, rows[i-1].line)
		case id > i+1:
			return listing{}, s.Errorf(r.line, "piece %d is listed, but piece %d is missing", id, i+1)
		}
		rows[i].values = r.values[1:]
	}
	return s.pieces(rows)
}

func (s *sheet) pieces(rows []row) (listing, error) {
	var list listing
	for _, r := range rows {
		piece, err := pieceOf(r.values)
		if err != nil {
			return list, s.Errorf(r.line, "%w", err)
		}
		list.pieces = append(list.pieces, piece)
	}
	return list, nil
}

func pieceOf(values []int) (piece Piece, err error) {
	if len(values) != len(piece) {
		return piece, fmt.Errorf("a piece has 4 colours, found %d", len(values))
	}
	for side, value := range values {
		if value < 0 || value > maxColourNum {
			return piece, fmt.Errorf("colours run from 0 to %d, found %d", maxColourNum, value)
		}
		piece[side] = Colour(value)
	}
	return piece, nil
}
