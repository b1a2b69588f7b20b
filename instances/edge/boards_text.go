package edge

// The board and hint files that are plain text.

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/edgewise/edgewise/internal/text"
)

var gridCell = regexp.MustCompile(`^(?:(\d{1,6})[/:](\d)|-+[/:]-+)$`)

func isGridRow(fields []string) bool { return gridCell.MatchString(fields[0]) }

func isEditorRow(fields []string) bool {
	_, err := parseFields(fields)
	return err == nil && len(fields) >= 7
}

func isOwenSolution(s *sheet) bool {
	return startsLike(2)(s) && mostly(func(fields []string) bool { return len(fields) == 3 })(s)
}

func parsePieceGrid(s *sheet) ([]layout, error) {
	lines := body(s.lines, isGridRow)
	if len(lines) == 0 {
		return nil, s.Errorf(0, "want rows of piece/turns")
	}
	l := layout{rows: len(lines), cols: len(lines[0].fields), line: lines[0].number}
	for row, line := range lines {
		if len(line.fields) != l.cols {
			return nil, s.Errorf(line.number, "this row has %s, but the first has %d", text.Count(len(line.fields), "cell"), l.cols)
		}
		for col, field := range line.fields {
			match := gridCell.FindStringSubmatch(field)
			if match == nil {
				return nil, s.Errorf(line.number, "want piece/turns, found %q", text.Clip(field))
			}
			if piece, _ := strconv.Atoi(match[1]); match[1] != "" {
				l.placements = append(l.placements, placement{Pin{piece, row, col, int(match[2][0] - '0')}, line.number})
			}
		}
	}
	return []layout{l}, nil
}

func parseOwenSolution(s *sheet) ([]layout, error) {
	header, err := s.wantValues(s.rows[0], 2, "width and height")
	if err != nil {
		return nil, err
	}
	l := layout{rows: header[1], cols: header[0], line: s.rows[0].line}
	if n := len(s.rows) - 1; n != l.rows*l.cols {
		return nil, s.Errorf(l.line, "the header gives a %dx%d board, but the file places %s", l.rows, l.cols, text.Count(n, "piece"))
	}
	for i, r := range s.rows[1:] {
		v, err := s.wantValues(r, 3, "x, y and turns")
		if err != nil {
			return nil, err
		}
		l.placements = append(l.placements, placement{Pin{i + 1, l.rows - 1 - v[1], v[0], v[2]}, r.line})
	}
	return []layout{l}, nil
}

func (s *sheet) wantValues(r row, n int, want string) ([]int, error) {
	if len(r.values) != n {
		return nil, s.Errorf(r.line, "want %s; found %s", want, text.Count(len(r.values), "value"))
	}
	return r.values, nil
}

func parseCourseSolution(s *sheet) ([]layout, error) {
	if !startsLike(1, 1)(s) {
		return nil, s.Errorf(s.rows[0].line, "want the number of conflicts, and on the next line the side of the square")
	}
	claimed, side := s.rows[0].values[0], s.rows[1].values[0]
	list, err := s.pieces(s.rows[2:])
	if err == nil {
		err = list.resize(s, s.rows[1].line, side, side)
	}
	if err != nil {
		return nil, err
	}
	var pieces []Piece
	for _, row := range slices.Backward(slices.Collect(slices.Chunk(reorder(list.Pieces, "NSWE"), side))) {
		pieces = append(pieces, row...)
	}
	l := layout{shown: boardOfPieces(side, side, pieces)}
	if conflicts := l.shown.Check().Conflicts; conflicts != claimed {
		l.notes = append(l.notes, fmt.Sprintf("the file claims %s, but the board has %d", text.Count(claimed, "conflict"), conflicts))
	}
	return []layout{l}, nil
}

func parseEditorGrid(s *sheet) ([]layout, error) {
	cols := (len(s.rows[0].values) + 3) / 4
	var cells []row
	for _, r := range s.rows {
		if _, err := s.wantValues(r, 4*cols, fmt.Sprintf("4 colours for each of %s", text.Count(cols, "cell"))); err != nil {
			return nil, err
		}
		for values := range slices.Chunk(r.values, 4) {
			cells = append(cells, row{r.line, values})
		}
	}
	list, err := s.pieces(cells)
	if err == nil {
		err = list.resize(s, s.rows[0].line, len(s.rows), cols)
	}
	if err != nil {
		return nil, err
	}
	return []layout{{shown: boardOfPieces(list.Rows, cols, list.Pieces)}}, nil
}

// boardOfPieces numbers pieces by their cell. One that is all 0 is an empty cell, unless it is the whole board.
func boardOfPieces(rows, cols int, pieces []Piece) *Board {
	b := &Board{Rows: rows, Cols: cols, Cells: make([]Cell, len(pieces))}
	for i, piece := range pieces {
		if piece != (Piece{}) || len(pieces) == 1 {
			b.Cells[i] = Cell{Piece: i + 1, Sides: piece}
		}
	}
	return b
}

func parseE2Hints(s *sheet) ([]layout, error) {
	if count := s.rows[0].values; len(count) != 1 || count[0] != len(s.rows)-1 {
		return nil, s.Errorf(s.rows[0].line, "want the number of hints that follow, which is %d", len(s.rows)-1)
	}
	return s.placements(s.rows[1:], "piece, column, row and turns", func(v []int) Pin { return Pin{v[0], v[2] - 1, v[1] - 1, v[3]} })
}

func parseColumns(name Dialect) func(*sheet) ([]layout, error) {
	return func(s *sheet) ([]layout, error) {
		if at, named := namedColumns(s.heading); named && name != puzSolution {
			return s.placements(s.rows, "the 4 columns of the heading", func(v []int) Pin { return Pin{v[at[0]], v[at[1]], v[at[2]], v[at[3]]} })
		}
		switch name {
		case placementCSV:
			return s.placements(s.rows, "row, column, piece and turns", func(v []int) Pin { return Pin{v[2], v[0], v[1], v[3]} })
		case puzSolution:
			return s.placements(s.rows, "piece, column, row and turns", func(v []int) Pin {
				if v[3] > 0 && v[3] < 4 {
					return Pin{v[0] + 1, v[2], v[1], 4 - v[3]}
				}
				return Pin{v[0] + 1, v[2], v[1], v[3]}
			})
		}
		return s.placements(s.rows, "piece, row, column and turns", func(v []int) Pin { return Pin{v[0], v[1], v[2], v[3]} })
	}
}

func (s *sheet) placements(rows []row, want string, pin func(values []int) Pin) ([]layout, error) {
	var l layout
	for _, r := range rows {
		values, err := s.wantValues(r, 4, "a board or hints, here as "+want)
		if err != nil {
			return nil, err
		}
		l.placements = append(l.placements, placement{pin(values), r.line})
	}
	return []layout{l}, nil
}

// namedColumns returns where piece, row, column and turns stand, if a heading names the first three.
func namedColumns(heading []string) (at [4]int, named bool) {
	at[3] = 0 + 1 + 2 + 3
	for i, word := range []string{"piece", "row", "col"} {
		at[i] = slices.IndexFunc(heading, func(h string) bool { return strings.HasPrefix(strings.ToLower(h), word) })
		if at[i] < 0 || len(heading) != 4 {
			return at, false
		}
		at[3] -= at[i]
	}
	return at, true
}

// chooseColumns tells apart the three dialects of four numbers a line. The separator gives the
// usual one, which yields only if most of its lines make no sense and all of another's do. One
// line that is a little off the board is a mistake, and not another dialect.
func (s *sheet) chooseColumns(p *Puzzle) (_ Dialect, note string) {
	misfits := func(name Dialect) (n int) {
		layouts, err := parseColumns(name)(s)
		if err != nil {
			return len(s.rows)
		}
		for _, pl := range layouts[0].placements {
			if p.spec.checkPlace(pl.Pin) != nil {
				n++
			}
		}
		return n
	}
	if _, named := namedColumns(s.heading); named || len(s.rows) == 0 {
		return pieceRowCol, ""
	}
	usual, other := pieceRowCol, placementCSV
	if s.commas {
		usual, other = other, usual
	}
	farOff := len(s.rows) > 1 || s.commas || slices.Max(s.rows[0].values) > 2*max(p.spec.Rows, p.spec.Cols)
	const choose = "--hint-format or --board-format chooses"
	switch wrong := misfits(usual); {
	case 2*wrong > len(s.rows) && misfits(other) == 0 && farOff:
		return other, ""
	case wrong > 0 && misfits(puzSolution) == 0 && (len(s.rows) == len(p.spec.Pieces) || p.reading.Dialect == puz):
		return puzSolution, ""
	case wrong == 0 && misfits(other) == 0 && s.commas:
		return usual, "the lines were read as row, column, piece and turns, but could also start with the piece; " + choose
	case wrong == 0 && misfits(puzSolution) == 0 && p.reading.Dialect == puz:
		return usual, fmt.Sprintf("the lines were read as %s, but could also be a %s; %s", usual, puzSolution, choose)
	}
	return usual, ""
}
