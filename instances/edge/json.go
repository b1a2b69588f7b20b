package edge

// The dialects that are JSON.

import (
	"bytes"
	"cmp"
	"encoding/json"

	"fmt"
	"slices"
	"strings"

	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

// A placed value remembers its text, so that an error can give its line. Pointers in it tell an absent or null number from 0.
type placed[T any] struct {
	value T
	raw   []byte
}

func (p *placed[T]) UnmarshalJSON(data []byte) error {
	p.raw = bytes.Clone(data)
	if json.Unmarshal(data, &p.value) != nil {
		p.value = *new(T) // it then fails as a value that lacks its numbers
	}
	return nil
}

// linesOf returns the line of each of a list of values that follows a key.
func linesOf[T any](s *sheet, key string, items []placed[T]) (lines []int) {
	at := s.keyAt(key)
	number := s.LineAt(at)
	for _, item := range items {
		skipped := max(0, strings.Index(s.Text[at:], string(item.raw)))
		number += strings.Count(s.Text[at:at+skipped], "\n")
		lines = append(lines, number)
		number, at = number+bytes.Count(item.raw, []byte("\n")), min(len(s.Text), at+skipped+len(item.raw))
	}
	return lines
}

func (s *sheet) keyAt(key string) int { return max(0, strings.Index(s.Text, `"`+key+`"`)) }

func hasKey(key string) func(*sheet) bool {
	return func(s *sheet) bool {
		return slices.ContainsFunc(s.keys, func(k string) bool { return strings.EqualFold(k, key) })
	}
}

type jsonPieces = []placed[[]*int]

// present returns the values, or none if one of them is null.
func present(pointers ...*int) (values []int) {
	for _, p := range pointers {
		if p == nil {
			return nil
		}
		values = append(values, *p)
	}
	return values
}

// jsonListing reads a size and pieces, whose keys are given in that order.
func jsonListing(s *sheet, rows, cols *int, pieces jsonPieces, keys ...string) (listing, error) {
	if rows == nil || cols == nil || pieces == nil {
		return listing{}, s.Errorf(0, "a JSON puzzle needs %q, %q and %q", keys[1], keys[0], keys[2])
	}
	var listed []row
	for i, number := range linesOf(s, keys[2], pieces) {
		listed = append(listed, row{number, present(pieces[i].value...)})
		if _, err := pieceOf(listed[i].values, s.signed); err != nil {
			return listing{}, s.Errorf(number, "%s[%d]: %w", keys[2], i, err)
		}
	}
	list, err := s.pieces(listed)
	if list.orderKnown = true; err != nil {
		return list, err
	}
	return list, list.resize(s, s.LineAt(s.keyAt(keys[0])), *rows, *cols)
}

func parseNM(s *sheet) (listing, error) {
	file, err := text.JSON[struct {
		N, M   *int
		Pieces jsonPieces
	}](s.File)
	if err != nil {
		return listing{}, err
	}
	return jsonListing(s, file.N, file.M, file.Pieces, "n", "m", "pieces")
}

func parseSite(s *sheet) (listing, error) {
	file, err := text.JSON[struct {
		Width, Height *int
		Pieces        jsonPieces
		Hints         []placed[struct{ Pos, Piece, Rot *int }]
	}](s.File)
	if err != nil {
		return listing{}, err
	}
	list, err := jsonListing(s, file.Height, file.Width, file.Pieces, "height", "width", "pieces")
	list.pinLines = linesOf(s, "hints", file.Hints)
	for i := 0; i < len(file.Hints) && err == nil; i++ {
		h := file.Hints[i].value
		if present(h.Pos, h.Piece, h.Rot) == nil {
			return list, s.Errorf(list.pinLines[i], `hints[%d]: a hint needs "pos", "piece" and "rot"`, i)
		}
		list.Pins = append(list.Pins, Pin{*h.Piece + 1, *h.Pos / list.Cols, *h.Pos % list.Cols, *h.Rot})
	}
	return list, err
}

func parseTiles(s *sheet) (listing, error) {
	type tile struct {
		Row, Col *int
		Tile     []*int
	}
	file, err := text.JSON[struct {
		Rows, Cols *int
		Tiles      jsonPieces
		Placed     []placed[tile]
	}](s.File)
	if err != nil {
		return listing{}, err
	}
	list, err := jsonListing(s, file.Rows, file.Cols, file.Tiles, "rows", "cols", "tiles")
	if err != nil {
		return list, err
	}
	stock, seen := newStock(list.Spec), map[[2]int]Piece{}
	for i, number := range linesOf(s, "placed", file.Placed) {
		t := file.Placed[i].value
		sides, err := pieceOf(present(t.Tile...), false)
		if err != nil || present(t.Row, t.Col) == nil {
			return list, s.Errorf(number, `a placed tile needs "row", "col" and a "tile" of 4 colours`)
		}
		if earlier, again := seen[[2]int{*t.Row, *t.Col}]; again && earlier == sides {
			continue
		}
		cell := stock.take(sides, 0)
		if seen[[2]int{*t.Row, *t.Col}] = sides; cell.Piece == foreign {
			return list, s.Errorf(number, "no tile shows %v", sides)
		}
		list.Pins, list.pinLines = append(list.Pins, Pin{cell.Piece, *t.Row, *t.Col, cell.Turns}), append(list.pinLines, number)
	}
	return list, nil
}

// An ownHead is what every file of edgewise's own starts with.
type ownHead struct {
	Version int         `json:"version"`
	Kind    puzzle.Kind `json:"kind"`
}

func (h ownHead) check(s *sheet) error {
	if err := s.CheckVersion(h.Version, puzzle.FormatVersion); err != nil || h.Kind == Kind {
		return err
	}
	return s.Errorf(0, "this is of kind %q, not an edge-matching puzzle or board", text.Clip(string(h.Kind)))
}

func parseOwnPuzzle(s *sheet) (listing, error) {
	file, err := text.JSON[struct {
		ownHead
		Rows, Cols *int
		Grey       Colour
		Rules      Rules
		Names      map[Colour]string
		Pieces     jsonPieces
		Pins       []placed[struct{ Piece, Row, Col, Turns *int }]
	}](s.File)
	if err != nil || file.check(s) != nil {
		return listing{}, cmp.Or(err, file.check(s))
	}
	s.signed = file.Rules.Signed
	list, err := jsonListing(s, file.Rows, file.Cols, file.Pieces, "rows", "cols", "pieces")
	list.Grey, list.Rules, list.Names, list.pinLines = file.Grey, file.Rules, file.Names, linesOf(s, "pins", file.Pins)
	list.rimKnown, list.greyKnown, list.turningKnown = true, true, true
	for i, pin := range file.Pins {
		v := present(pin.value.Piece, pin.value.Row, pin.value.Col, pin.value.Turns)
		if v == nil {
			return list, s.Errorf(list.pinLines[i], `a pin needs "piece", "row", "col" and "turns"`)
		}
		list.Pins = append(list.Pins, Pin{v[0], v[1], v[2], v[3]})
	}
	return list, err
}

func parseOwnBoard(s *sheet) ([]layout, error) {
	type cell struct {
		Piece *int
		Turns int
		Sides []*int
	}
	file, err := text.JSON[struct {
		ownHead
		Board *struct {
			Board
			Cells []placed[cell] `json:"cells"`
		}
	}](s.File)
	if err != nil || file.check(s) != nil {
		return nil, cmp.Or(err, file.check(s))
	}
	if file.Board == nil {
		return nil, s.Errorf(0, `the file holds no "board"`)
	}
	b := file.Board.Board
	b.Cells = make([]Cell, len(file.Board.Cells))
	if err := b.checkShape(); err != nil {
		return nil, s.Errorf(0, "%w", err)
	}
	for i, number := range linesOf(s, "cells", file.Board.Cells) {
		c := file.Board.Cells[i].value
		sides, err := pieceOf(present(c.Sides...), b.Rules.Signed)
		switch {
		case c.Piece == nil:
			return nil, s.Errorf(number, `cells[%d]: a cell needs "piece", which is 0 if it is empty`, i)
		case *c.Piece == 0:
		case err != nil:
			return nil, s.Errorf(number, "cells[%d]: %w", i, err)
		default:
			b.Cells[i] = Cell{*c.Piece, c.Turns, sides}
		}
	}
	return []layout{{shown: &b, numbered: true}}, nil
}

func parseJSONEdges(s *sheet) (layouts []layout, err error) {
	file, err := text.JSON[struct {
		Boards []placed[struct {
			ID, Edges string
			Score     *int
		}]
	}](s.File)
	if err != nil || len(file.Boards) == 0 {
		return nil, cmp.Or(err, s.Errorf(0, `"boards" is empty`))
	}
	for i, number := range linesOf(s, "boards", file.Boards) {
		entry := file.Boards[i].value
		b, err := boardOfLetters(strings.ToLower(entry.Edges), root(len(entry.Edges)/4), root(len(entry.Edges)/4))
		if err != nil {
			return nil, s.Errorf(number, "%w", err)
		}
		l := layout{id: entry.ID, shown: b}
		if score := b.Check().Score; entry.Score != nil && *entry.Score != score {
			l.notes = append(l.notes, fmt.Sprintf("the file claims a score of %d, but the board scores %d", *entry.Score, score))
		}
		layouts = append(layouts, l)
	}
	return layouts, nil
}
