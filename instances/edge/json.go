package edge

import (
	"io"
	"strings"

	"github.com/edgewise/edgewise/internal/text"
)

// A site is the json-site dialect. Pointers tell an absent or null value from 0.
type site struct {
	Width  *int       `json:"width"`
	Height *int       `json:"height"`
	Pieces [][]*int   `json:"pieces"`
	Hints  []siteHint `json:"hints"`
}

type siteHint struct {
	Pos   *int `json:"pos"`
	Piece *int `json:"piece"` // from 0
	Rot   *int `json:"rot"`
}

// decode refuses a file with far more values than the largest board has, before it spends memory on them.
func decode[T any](f *text.File) (value T, err error) {
	if strings.Count(f.Text, ",") > 20*maxCells {
		return value, f.Errorf(0, "the file holds more than the limit of %d cells allows", maxCells)
	}
	return text.JSON[T](f)
}

func parseSite(f *text.File) (listing, error) {
	s, err := decode[site](f)
	if err != nil {
		return listing{}, err
	}
	if s.Width == nil || s.Height == nil || s.Pieces == nil {
		return listing{}, f.Errorf(0, `a JSON puzzle needs "width", "height" and "pieces"`)
	}
	list := listing{rows: *s.Height, cols: *s.Width}
	if err := checkSize(list.rows, list.cols); err != nil {
		return list, f.Errorf(0, "%w", err)
	}
	if cells := list.rows * list.cols; len(s.Pieces) != cells {
		return list, f.Errorf(0, "a %dx%d board needs %s, but the file has %d", list.rows, list.cols, text.Count(cells, "piece"), len(s.Pieces))
	}
	for i, sides := range s.Pieces {
		piece, err := pieceOf(present(sides))
		if err != nil {
			return list, f.Errorf(0, "pieces[%d]: %w", i, err)
		}
		list.pieces = append(list.pieces, piece)
	}
	for i, h := range s.Hints {
		if h.Pos == nil || h.Piece == nil || h.Rot == nil {
			return list, f.Errorf(0, `hints[%d]: a hint needs "pos", "piece" and "rot"`, i)
		}
		list.pins = append(list.pins, Pin{*h.Piece + 1, *h.Pos / list.cols, *h.Pos % list.cols, *h.Rot})
	}
	spec := Spec{Rows: list.rows, Cols: list.cols, Pieces: list.pieces, Pins: list.pins}
	if i, err := spec.checkPins(); err != nil {
		return list, f.Errorf(0, `hints[%d], whose "piece" is %d: %w`, i, *s.Hints[i].Piece, err)
	}
	return list, nil
}

// present returns the values, or none if one of them is null.
func present(pointers []*int) (values []int) {
	for _, p := range pointers {
		if p == nil {
			return nil
		}
		values = append(values, *p)
	}
	return values
}

// ReadBoard reads the board in a JSON result, which it calls name in errors.
func ReadBoard(r io.Reader, name string) (*Board, error) {
	f, err := text.Read(r, name)
	if err != nil {
		return nil, err
	}
	type cell struct {
		Piece *int
		Turns int
		Sides []*int
	}
	type board struct {
		Rows, Cols int
		Grey       Colour
		Cells      []cell
	}
	result, err := decode[struct{ Board board }](f)
	if err != nil {
		return nil, err
	}
	in := result.Board
	b := &Board{Rows: in.Rows, Cols: in.Cols, Grey: in.Grey, Cells: make([]Cell, len(in.Cells))}
	if err := b.checkShape(); err != nil {
		return nil, f.Errorf(0, "%w", err)
	}
	for i, c := range in.Cells {
		if c.Piece == nil {
			return nil, f.Errorf(0, `cells[%d]: a cell needs "piece", which is 0 if it is empty`, i)
		}
		if *c.Piece == 0 {
			continue
		}
		sides, err := pieceOf(present(c.Sides))
		if err != nil {
			return nil, f.Errorf(0, "cells[%d]: %w", i, err)
		}
		b.Cells[i] = Cell{*c.Piece, c.Turns, sides}
	}
	return b, nil
}
