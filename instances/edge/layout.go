package edge

import (
	"io"
	"slices"
)

// A layout is a board or some hints as a file gives them: by colours, or by placements of a puzzle's pieces.
type layout struct {
	id    string
	notes []string

	// shown is the colours. Its piece numbers are to be believed if it is numbered, are to be tried
	// first if it suggests them, and are otherwise only those of the cells.
	shown                     *Board
	numbered, suggestsNumbers bool
	// pinned lists the cells that it marks as hints.
	pinned []int

	placements []placement
	// rows and cols are 0 unless the file gives a size, on that line.
	rows, cols, line int
}

type placement struct {
	Pin
	line int
}

// unknownTurns is what some published boards give for every piece.
const unknownTurns = -1

// A Found is one board of a file.
type Found struct {
	Board   *Board
	Dialect Dialect
	// ID is the file's name for it, if any. Notes are what had to be assumed.
	ID    string
	Notes []string
}

// ReadBoards reads each board in a file, which it calls name in errors. An empty dialect is detected.
// If p is not nil, the boards are given its piece numbers and colours. A file that holds only
// numbers and turns needs p.
func ReadBoards(r io.Reader, name string, p *Puzzle, as Dialect) (all []Found, err error) {
	s, d, layouts, err := readLayouts(r, name, p, as)
	for _, l := range layouts {
		found := Found{Dialect: d, ID: l.id}
		if p == nil {
			found.Board, found.Notes, err = l.alone(s)
		} else {
			found.Board, found.Notes, err = l.on(s, p)
		}
		if err != nil {
			return nil, err
		}
		found.Notes = slices.Concat(l.notes, found.Notes)
		all = append(all, found)
	}
	return all, err
}

// HoldsBoard reports whether a file looks like a board, and not like a list of pieces.
func HoldsBoard(r io.Reader) bool {
	s, err := readSheet(r, "")
	if err != nil {
		return false
	}
	d, _ := s.dialectOf("", anyDialect)
	return d.pieces == nil || hasKey("board")(s)
}

func readLayouts(r io.Reader, name string, p *Puzzle, as Dialect) (*sheet, Dialect, []layout, error) {
	s, err := readSheet(r, name)
	if err != nil {
		return nil, "", nil, err
	}
	d, err := s.dialectOf(as, func(d dialect) bool { return d.boards != nil || d.name == "json-site" })
	note := ""
	if err == nil && as == "" && d.name == pieceRowCol && p != nil {
		d.name, note = s.chooseColumns(p)
		d, err = dialectNamed(d.name)
	}
	if err != nil {
		return nil, "", nil, err
	}
	if d.boards == nil {
		return nil, "", nil, s.Errorf(0, "want a board, but %s holds only pieces", d.name)
	}
	layouts, err := d.boards(s)
	if err == nil && note != "" {
		layouts[0].notes = append(layouts[0].notes, note)
	}
	return s, d.name, layouts, err
}

func (l layout) alone(s *sheet) (*Board, []string, error) {
	if l.shown == nil {
		return nil, nil, s.Errorf(0, "this gives pieces by number, so it needs its piece file as well")
	}
	var notes []string
	if l.numbered {
		return l.shown, nil, nil
	}
	first := map[Piece]int{}
	for i, cell := range l.shown.Cells {
		at, seen := first[leastTurn(cell.Sides)]
		if seen && cell.Piece != 0 && notes == nil {
			notes = append(notes, l.shown.fault(i, "this piece looks like the one at row %d, column %d; only the piece file can tell if it is used twice", at/l.shown.Cols, at%l.shown.Cols))
		}
		first[leastTurn(cell.Sides)] = i
	}
	return l.shown, notes, nil
}

// on lays the layout with a puzzle's pieces.
func (l layout) on(s *sheet, p *Puzzle) (*Board, []string, error) {
	if l.shown != nil {
		b, notes, err := l.identify(p)
		if err != nil {
			return nil, nil, s.Errorf(0, "%w", err)
		}
		return b, notes, nil
	}
	spec := p.Spec()
	if l.rows != 0 && (l.rows != spec.Rows || l.cols != spec.Cols) {
		return nil, nil, s.Errorf(l.line, "the board is %dx%d, but the puzzle is %dx%d", l.rows, l.cols, spec.Rows, spec.Cols)
	}
	b := spec.board(make([]Cell, len(spec.Pieces)))
	var unturned []int
	for _, pl := range l.placements {
		if err := spec.checkPlace(pl.Pin); err != nil {
			return nil, nil, s.Errorf(pl.line, "%w", err)
		}
		cell := pl.Row*b.Cols + pl.Col
		switch {
		case b.Cells[cell].Piece != 0:
			return nil, nil, s.Errorf(pl.line, "the cell at row %d, column %d is given twice", pl.Row, pl.Col)
		case pl.Turns == unknownTurns:
			pl.Turns, unturned = 0, append(unturned, cell)
		case pl.Turns < 0 || pl.Turns > 3:
			return nil, nil, s.Errorf(pl.line, "piece %d is given %d turns, not 0 to 3", pl.Piece, pl.Turns)
		}
		b.Cells[cell] = Cell{pl.Piece, pl.Turns, spec.Pieces[pl.Piece-1].Turned(pl.Turns)}
	}
	if len(unturned) == 0 || spec.Rules.Fixed {
		return b, nil, nil
	}
	b.inferTurns(unturned, p.Pinned())
	return b, []string{"turns that the file leaves out were inferred, so the board may be able to score more"}, nil
}
