package edge

// The piece files that hold only whole numbers.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/edgewise/edgewise/internal/text"
)

func startsWithZero(s *sheet) bool {
	return len(s.rows) > 0 && slices.Equal(s.rows[0].values, []int{0})
}

func isPuz(s *sheet) bool { return s.puzMarks && (startsLike(1)(s) || startsLike(2)(s)) }

// isIDCSV looks for a header of four values, and then piece numbers that count up before varying numbers of colours.
func isIDCSV(s *sheet) bool {
	counting := 0
	for i := 2; i < len(s.rows); i++ {
		if s.rows[i].values[0] == s.rows[i-1].values[0]+1 {
			counting++
		}
	}
	return startsLike(4)(s) && 2*counting >= len(s.rows)-1 && len(s.rows) > 2 &&
		slices.ContainsFunc(s.rows, func(r row) bool { return len(r.values) == 3 })
}

func isFlags(s *sheet) bool {
	if !startsLike(4)(s) {
		return false
	}
	v := s.rows[0].values
	if v[0]|v[1] != (v[0]|v[1])&1 || min(v[2], v[3]) < 1 || abs(v[2]*v[3]-len(s.rows)+1) > 1 {
		return false
	}
	// A framed puzzle can start with the same line.
	list, err := s.pieces(s.rows)
	if v[2]*v[3] == len(s.rows)-1 {
		return err != nil || list.bestFraming().distance > 0
	}
	return err == nil && list.bestFraming().distance > 2*oneSlip
}

// isSigned wants enough negative numbers that they cannot be a slip.
func isSigned(s *sheet) bool {
	negative := 0
	for _, r := range s.rows {
		if slices.Min(r.values) < 0 {
			negative++
		}
	}
	return negative > 1 && 3*negative > len(s.rows)
}

func parsePlain(s *sheet) (listing, error) { return s.pieces(s.rows) }

func parseSigned(s *sheet) (listing, error) {
	s.signed = true
	list, err := s.pieces(s.rows)
	list.Rules, list.rimKnown, list.turningKnown, list.orderKnown = Rules{Rim: Free, Signed: true}, true, true, true
	return list, err
}

func parseHintCount(s *sheet) (listing, error) {
	if !startsWithZero(s) {
		return listing{}, s.Errorf(s.rows[0].line, "want a hint count of 0; give pins in a hint file")
	}
	return s.pieces(s.rows[1:])
}

// parseHeader returns the parser for a first row of columns and perhaps rows.
func parseHeader(want string, lengths ...int) func(*sheet) (listing, error) {
	return func(s *sheet) (listing, error) {
		header := s.rows[0]
		if !slices.Contains(lengths, len(header.values)) {
			return listing{}, s.Errorf(header.line, "want %s, found %s", want, text.Count(len(header.values), "value"))
		}
		s.signed = isSigned(s)
		list, err := s.pieces(s.rows[1:])
		return list, cmp.Or(err, list.resize(s, header.line, header.values[len(header.values)-1], header.values[0]))
	}
}

// resize takes the size from a header, which must agree with the pieces.
func (l *listing) resize(s *sheet, line, rows, cols int) error {
	if l.Rows, l.Cols = rows, cols; checkSize(rows, cols) != nil {
		return s.Errorf(line, "%w", checkSize(rows, cols))
	}
	if len(l.Pieces) != rows*cols {
		return s.Errorf(line, "the header gives a %dx%d board, which needs %s, but the file has %d", rows, cols, text.Count(rows*cols, "piece"), len(l.Pieces))
	}
	return nil
}

func parseFlags(s *sheet) (list listing, err error) {
	v := s.rows[0].values
	if len(v) != 4 || v[0]|v[1] != (v[0]|v[1])&1 {
		return list, s.Errorf(s.rows[0].line, "want bounded and signed, each 0 or 1, then width and height")
	}
	s.signed = v[1] == 1
	list, err = s.pieces(s.rows[1:])
	list.Rules, list.rimKnown, list.greyKnown, list.orderKnown = Rules{Rim: []Rim{Free, Framed}[v[0]], Signed: s.signed}, true, true, true
	return list, cmp.Or(err, list.resize(s, s.rows[0].line, v[3], v[2]))
}

func parseNumbered(s *sheet) (listing, error) {
	for _, r := range s.rows {
		if len(r.values) != 5 {
			return listing{}, s.Errorf(r.line, "want a piece number and 4 colours, found %s", text.Count(len(r.values), "value"))
		}
	}
	return s.numbered(s.rows)
}

func parseIDCSV(s *sheet) (listing, error) {
	header, rows := s.rows[0], slices.Clone(s.rows[1:])
	if len(header.values) != 4 {
		return listing{}, s.Errorf(header.line, "want rows, columns and two counts of colours, found %s", text.Count(len(header.values), "value"))
	}
	for i, r := range rows {
		rows[i].values = append(rows[i].values, make([]int, max(0, 5-len(r.values)))...)
	}
	list, err := s.numbered(rows)
	list.rimKnown, list.greyKnown, list.orderKnown = true, true, true
	if err = cmp.Or(err, list.resize(s, header.line, header.values[0], header.values[1])); err != nil {
		return list, err
	}
	// Grey is left out, so a side that was lost looks like one more edge piece.
	if have, need := censusOfPieces(list.Pieces, 0), censusOfBoard(list.Rows, list.Cols); have[0] < need[0] {
		at := slices.IndexFunc(s.rows[1+len(rows)-need[0]:], func(r row) bool { return len(r.values) < 5 })
		return list, s.Errorf(s.rows[max(0, at)+1+len(rows)-need[0]].line, "the board needs %s with 4 colours, but has %d: is a side missing?", text.Count(need[0], "piece"), have[0])
	}
	return list, nil
}

// numbered reads rows that start with their piece's number.
func (s *sheet) numbered(unsorted []row) (listing, error) {
	rows := slices.SortedStableFunc(slices.Values(unsorted), func(a, b row) int { return cmp.Compare(a.values[0], b.values[0]) })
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

func (s *sheet) pieces(rows []row) (list listing, err error) {
	if list.Rules.Signed = s.signed; s.signed {
		list.greyKnown = true
	}
	for _, r := range rows {
		piece, err := pieceOf(r.values, s.signed)
		if err != nil {
			return list, s.Errorf(r.line, "%w", err)
		}
		list.Pieces = append(list.Pieces, piece)
	}
	return list, nil
}

func pieceOf(values []int, signed bool) (piece Piece, err error) {
	if len(values) != len(piece) {
		return piece, fmt.Errorf("a piece has 4 colours, found %d", len(values))
	}
	for side, value := range values {
		if value < 0 && !signed || abs(value) > maxColourNum {
			return piece, fmt.Errorf("colours run from 0 to %d, found %d", maxColourNum, value)
		}
		piece[side] = Colour(value)
	}
	return piece, nil
}
