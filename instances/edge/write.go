package edge

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

// WriteTo writes a piece file that [Read] reads back whole.
func (p *Puzzle) WriteTo(w io.Writer) (int64, error) {
	content, _, err := p.Write("")
	if err != nil {
		return 0, err
	}
	n, err := io.WriteString(w, content)
	return int64(n), err
}

// Write returns the puzzle as a file of some dialect, and what a reader of that file would not get
// back. The empty dialect is sized, or JSON where that would lose something.
func (p *Puzzle) Write(as Dialect) (content string, losses []string, err error) {
	if as == "" {
		for _, simple := range []Dialect{"sized", "json-site"} {
			if content, losses, err = p.Write(simple); err == nil && len(losses) == 0 {
				return content, nil, nil
			}
		}
		as = ownJSON
	}
	d, err := dialectNamed(as)
	if err != nil {
		return "", nil, err
	}
	if d.writePuzzle == nil {
		return "", nil, cannotWrite(d, "pieces", func(d dialect) bool { return d.writePuzzle != nil })
	}
	spec := p.Spec()
	if d.name != ownJSON && spec.Grey != 0 {
		spec.Pieces, spec.Grey = swapped(spec.Pieces, spec.Grey), 0
		losses = append(losses, fmt.Sprintf("grey is 0 in %s, so colours 0 and %d have traded numbers", d.name, p.spec.Grey))
	}
	if content, err = d.writePuzzle(spec); err != nil {
		return "", nil, fmt.Errorf("cannot write %s: %w", d.name, err)
	}
	back, err := Read(strings.NewReader(content), "it", Reading{})
	if err != nil {
		return content, append(losses, fmt.Sprintf("%s does not keep the rules (%s), and will need flags to be read", d.name, spec.Rules.describe())), nil //nolint:nilerr // it is a loss
	}
	for _, lost := range []struct {
		is   bool
		what string
	}{
		{len(back.spec.Pins) != len(spec.Pins), "the " + text.Count(len(spec.Pins), "pin")},
		{back.spec.Rules != spec.Rules || back.spec.Grey != spec.Grey, "the rules (" + spec.Rules.describe() + ")"},
		{back.spec.Rows != spec.Rows, fmt.Sprintf("the size, %dx%d", spec.Rows, spec.Cols)},
		{!slices.Equal(back.spec.Pieces, spec.Pieces), "the order of the sides"},
		{len(back.spec.Names) != len(spec.Names), "the names of the colours"},
	} {
		if lost.is {
			losses = append(losses, fmt.Sprintf("%s does not keep %s", d.name, lost.what))
		}
	}
	return content, losses, nil
}

// Write returns the board as a file of some dialect, and what that file does not keep.
func (b *Board) Write(as Dialect) (content string, losses []string, err error) {
	d, err := dialectNamed(as)
	if err != nil {
		return "", nil, err
	}
	if d.writeBoard == nil {
		return "", nil, cannotWrite(d, "boards", func(d dialect) bool { return d.writeBoard != nil })
	}
	if err = b.checkShape(); err == nil {
		content, err = d.writeBoard(b)
	}
	if err != nil {
		return "", nil, fmt.Errorf("cannot write %s: %w", d.name, err)
	}
	if d.name != ownJSON && b.Rules != (Rules{}) {
		losses = append(losses, fmt.Sprintf("%s does not keep the rules (%s): check the board with its piece file", d.name, b.Rules.describe()))
	}
	return strings.TrimSuffix(content, "\n") + "\n", losses, nil
}

func cannotWrite(d dialect, what string, can func(dialect) bool) error {
	var names []Dialect
	for _, d := range dialects {
		if can(d) {
			names = append(names, d.name)
		}
	}
	slices.Sort(names)
	return fmt.Errorf("%s cannot be written as %s, only as %s", what, d.name, text.List(names))
}

// swapped trades the numbers of grey and colour 0.
func swapped(pieces []Piece, grey Colour) []Piece {
	pieces = slices.Clone(pieces)
	for i := range pieces {
		for side, colour := range pieces[i] {
			if colour == 0 || colour == grey {
				pieces[i][side] = grey - colour
			}
		}
	}
	return pieces
}

// withGreyZero returns the colours of the cells, all 0 where one is empty. If a colour is higher
// than highest, they are numbered again from 0 up.
func (b *Board) withGreyZero(highest int) []Piece {
	pieces := make([]Piece, len(b.Cells))
	for i, cell := range b.Cells {
		if cell.Piece != 0 {
			pieces[i] = swapped([]Piece{cell.Sides}, b.Grey)[0]
		}
	}
	if colours := coloursOf(append(pieces, Piece{})); int(slices.Max(colours)) > highest {
		for i := range pieces {
			for side, colour := range pieces[i] {
				rank, _ := slices.BinarySearch(colours, colour)
				pieces[i][side] = Colour(rank)
			}
		}
	}
	return pieces
}

// listed writes pieces in an edge order, so many to a line.
func listed(pieces []Piece, order string, perLine int) string {
	var out strings.Builder
	for i, piece := range pieces {
		side := func(at int) Colour { return piece[strings.IndexByte(clockwise, order[at])] }
		if fmt.Fprint(&out, side(0), side(1), side(2), side(3)); (i+1)%perLine == 0 {
			out.WriteString("\n")
		} else {
			out.WriteString("   ")
		}
	}
	return out.String()
}

var (
	errSigned    = errors.New("it has no signed halves")
	errNotSquare = errors.New("it holds only square boards")
)

func unsigned(rules Rules, content string) (string, error) {
	if rules.Signed {
		return "", errSigned
	}
	return content, nil
}

func writePlain(s Spec) (string, error) { return listed(s.Pieces, clockwise, 1), nil }

func writeSized(s Spec) (string, error) {
	return unsigned(s.Rules, fmt.Sprintln(s.Cols, s.Rows)+listed(s.Pieces, clockwise, 1))
}

func writeCourse(s Spec) (string, error) {
	if s.Rows != s.Cols {
		return "", errNotSquare
	}
	return unsigned(s.Rules, fmt.Sprintln(s.Cols)+listed(s.Pieces, "NSWE", 1))
}

func writeFlags(s Spec) (string, error) {
	bit := map[bool]int{true: 1}
	return fmt.Sprintln(bit[s.Rules.Rim == Framed], bit[s.Rules.Signed], s.Cols, s.Rows) + listed(s.Pieces, clockwise, 1), nil
}

func marshal[T any](value T) (string, error) {
	data, err := json.Marshal(value)
	return string(data) + "\n", err
}

func writeSite(s Spec) (string, error) {
	type hint struct {
		Pos   int `json:"pos"`
		Piece int `json:"piece"`
		Rot   int `json:"rot"`
	}
	hints := []hint{}
	for _, pin := range s.Pins {
		hints = append(hints, hint{pin.Row*s.Cols + pin.Col, pin.Piece - 1, pin.Turns})
	}
	if s.Rules.Signed {
		return "", errSigned
	}
	return marshal(struct {
		Width  int     `json:"width"`
		Height int     `json:"height"`
		Pieces []Piece `json:"pieces"`
		Hints  []hint  `json:"hints"`
	}{s.Cols, s.Rows, s.Pieces, hints})
}

func writeOwnPuzzle(s Spec) (string, error) {
	return marshal(struct {
		ownHead
		Spec
	}{ownHead{puzzle.FormatVersion, Kind}, s})
}

func writeOwnBoard(b *Board) (string, error) { return puzzle.MarshalBoard(b) }

func writeEditorGrid(b *Board) (string, error) {
	if b.Cols == 1 {
		return "", errors.New("a board of one column would look like a list of hints")
	}
	return unsigned(b.Rules, listed(b.withGreyZero(maxColourNum), clockwise, b.Cols))
}

func writeCourseSolution(b *Board) (string, error) {
	switch {
	case b.Rows != b.Cols:
		return "", errNotSquare
	case slices.ContainsFunc(b.Cells, func(c Cell) bool { return c.Piece == 0 }):
		return "", errors.New("it holds only full boards")
	}
	content := fmt.Sprintf("%d\n%d\n", b.Check().Conflicts, b.Cols)
	for _, row := range slices.Backward(slices.Collect(slices.Chunk(b.withGreyZero(maxColourNum), b.Cols))) {
		content += listed(row, "NSWE", 1)
	}
	return unsigned(b.Rules, content)
}

var errForeign = errors.New("it gives pieces by number, and the board has one that is not the puzzle's")

func writePieceGrid(b *Board) (string, error) {
	var out strings.Builder
	digits := len(strconv.Itoa(len(b.Cells)))
	for i, cell := range b.Cells {
		if i%b.Cols > 0 {
			out.WriteByte(' ')
		}
		switch {
		case cell.Piece < 0:
			return "", errForeign
		case cell.Piece == 0:
			out.WriteString(strings.Repeat("-", digits) + "/-")
		default:
			fmt.Fprintf(&out, "%*d/%d", digits, cell.Piece, cell.Turns)
		}
		if (i+1)%b.Cols == 0 {
			out.WriteByte('\n')
		}
	}
	return out.String(), nil
}

// writeColumns takes a format for row, column, piece and turns.
func writeColumns(format string) func(*Board) (string, error) {
	return func(b *Board) (string, error) {
		var out strings.Builder
		for i, cell := range b.Cells {
			if cell.Piece < 0 {
				return "", errForeign
			} else if cell.Piece != 0 {
				fmt.Fprintf(&out, format, i/b.Cols, i%b.Cols, cell.Piece, cell.Turns)
			}
		}
		if out.Len() == 0 {
			return "", errors.New("the board is empty")
		}
		return out.String(), nil
	}
}
