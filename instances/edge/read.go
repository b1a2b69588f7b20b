package edge

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/edgewise/edgewise/internal/text"
)

// A Reading is one way to read a piece file. What is zero or nil is detected, or has its default.
type Reading struct {
	Dialect Dialect
	// Order names the side that each of a piece's four values describes, as in "NESW" or "NSWE".
	Order      string
	Rows, Cols int
	Grey       *Colour
	Rim        *Rim
	// Turning is whether pieces may turn. They may, but in tetravex-digits.
	Turning *bool
}

// A listing is what a file states, before anything is inferred. Its size is 0 if the file does not say.
type listing struct {
	Spec
	// rimKnown and greyKnown are false where the file leaves that to be detected.
	rimKnown, greyKnown bool
	// turningKnown and orderKnown are true where the dialect leaves no doubt.
	turningKnown, orderKnown bool
	// pinLines has the line of each pin, or nothing.
	pinLines []int
}

// Read reads a piece file, which it calls name in errors. A full board that shows its colours is one too.
func Read(r io.Reader, name string, as Reading) (*Puzzle, error) {
	if as.Order = strings.ToUpper(as.Order); as.Order != "" && !validOrder(as.Order) {
		return nil, fmt.Errorf("the edge order %q must hold each of N, E, S and W once", text.Clip(as.Order))
	}
	s, err := readSheet(r, name)
	if err != nil {
		return nil, err
	}
	d, err := s.dialectOf(as.Dialect, anyDialect)
	if err != nil {
		return nil, err
	}
	list, err := d.list(s)
	if err != nil {
		return nil, err
	}
	notes, err := list.settle(as)
	if err != nil {
		return nil, s.Errorf(s.lastLine(), "%w", err)
	}
	if d.pieces != nil && d.name != "macmahon" { // whose colours may be N, E, S and W
		as.Order = cmp.Or(as.Order, s.namedOrder())
	}
	reading := Reading{Dialect: d.name, Order: cmp.Or(as.Order, d.order, clockwise)}
	switch {
	case as.Order != "" || list.orderKnown || as.Dialect != "" && d.firm:
	case list.Rules.Rim == Framed:
		var doubts []string
		reading, doubts = detectOrder(list.Spec, d)
		notes = append(notes, doubts...)
	default:
		notes = append(notes, fmt.Sprintf("sides were read as %s, which only a frame could confirm; --edge-order chooses", reading.Order))
	}
	list.Pieces = reorder(list.Pieces, reading.Order)
	if i, err := list.checkPins(); err != nil && list.pinLines != nil {
		return nil, s.Errorf(list.pinLines[i], "%w", err)
	}
	p, err := New(list.Spec)
	if err != nil {
		return nil, s.Errorf(0, "%w", err)
	}
	p.reading, p.notes = reading, notes
	return p, nil
}

func anyDialect(dialect) bool { return true }

func (d dialect) list(s *sheet) (listing, error) {
	if d.pieces != nil && (d.name != ownJSON || !hasKey("board")(s)) {
		return d.pieces(s)
	}
	layouts, err := d.boards(s)
	if err != nil {
		return listing{}, err
	}
	b, _, err := layouts[0].alone(s)
	if err != nil {
		return listing{}, err
	}
	list := listing{Spec: Spec{Rows: b.Rows, Cols: b.Cols, Grey: b.Grey, Rules: b.Rules, Names: b.Names, Pieces: make([]Piece, len(b.Cells))}, orderKnown: true}
	list.rimKnown, list.greyKnown, list.turningKnown = d.name == ownJSON, d.name == ownJSON, true
	numbered := make([]bool, len(b.Cells))
	for i, cell := range b.Cells {
		if cell.Piece < 1 || cell.Piece > len(b.Cells) || numbered[cell.Piece-1] {
			return list, s.Errorf(0, "%s", b.fault(i, "the cell is empty or repeats a piece, so this board is not a whole set of pieces"))
		}
		list.Pieces[cell.Piece-1], numbered[cell.Piece-1] = cell.Sides.Turned(-cell.Turns), true
		if slices.Contains(layouts[0].pinned, i) {
			list.Pins = append(list.Pins, Pin{cell.Piece, i / b.Cols, i % b.Cols, cell.Turns})
		}
	}
	return list, nil
}

// settle applies the reader's choices, and infers the rest of the size and the rules.
func (l *listing) settle(as Reading) (notes []string, err error) {
	if len(l.Pieces) == 0 {
		return nil, errors.New("the file has no pieces")
	}
	if as.Rows != 0 || as.Cols != 0 {
		l.Rows, l.Cols = as.Rows, as.Cols
		if err := cmp.Or(checkSize(l.Rows, l.Cols), l.checkCount()); err != nil {
			return nil, err
		}
	}
	if as.Grey != nil {
		l.Grey, l.greyKnown, l.Rules.Rim, l.rimKnown = *as.Grey, true, Framed, true
	}
	if as.Rim != nil {
		l.Rules.Rim, l.rimKnown = *as.Rim, true
	}
	if as.Turning != nil {
		l.Rules.Fixed, l.turningKnown = !*as.Turning, true
	}
	if l.Rules.Rim == Framed {
		if notes, err = l.frame(); err != nil {
			return nil, err
		}
	}
	if l.Rules.Rim == Framed {
		return notes, nil
	}
	if l.Grey = 0; l.Rows == 0 {
		if l.Rows, l.Cols = root(len(l.Pieces)), root(len(l.Pieces)); l.checkCount() != nil {
			return nil, fmt.Errorf("the file ends after %s, which make no square: is one missing? --size gives another shape", text.Count(len(l.Pieces), "piece"))
		}
	}
	if !l.turningKnown {
		notes = append(notes, "pieces were taken to turn; --turning no forbids it")
	}
	return notes, nil
}
