// Package edge holds framed edge-matching puzzles such as Eternity II: their rules, checker,
// generator, readers and writers.
//
// Square pieces with a colour on each side fill a rectangle. Grey lies on the whole rim and
// nowhere else. The score of a board is the number of inner joins whose two sides match.
package edge

import (
	"fmt"
	"slices"

	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

// Kind is the name of this family.
const Kind puzzle.Kind = "edge"

const (
	maxCells     = 10_000
	maxColours   = 255 // distinct ones, grey included
	maxColourNum = 9999
)

// A Colour is a colour number as the puzzle's file gives it.
type Colour uint16

// The sides of a piece, as indexes into it.
const (
	North = iota
	East
	South
	West
)

// A Piece is four colours, clockwise from north.
type Piece [4]Colour

// Turned returns the piece after the given number of clockwise quarter turns.
func (p Piece) Turned(turns int) Piece {
	return Piece{p[-turns&3], p[(1-turns)&3], p[(2-turns)&3], p[(3-turns)&3]}
}

func (p Piece) count(c Colour) int {
	n := 0
	for _, side := range p {
		if side == c {
			n++
		}
	}
	return n
}

// A Pin fixes a piece in a cell.
type Pin struct {
	Piece    int // from 1
	Row, Col int // from 0 at the top left
	Turns    int // clockwise, 0 to 3
}

// A Spec is what New makes a puzzle from.
type Spec struct {
	Rows, Cols int
	Grey       Colour
	Pieces     []Piece
	Pins       []Pin
}

// A Puzzle is a set of pieces, a board size and some pins.
type Puzzle struct {
	spec    Spec
	reading Reading
	notes   []string
}

// New makes a puzzle of at most 10,000 cells and 255 colours, numbered up to 9999.
// A well-formed puzzle that has no solution is not an error: see [Puzzle.Flaws].
func New(spec Spec) (*Puzzle, error) {
	if err := checkSize(spec.Rows, spec.Cols); err != nil {
		return nil, err
	}
	if cells := spec.Rows * spec.Cols; len(spec.Pieces) != cells {
		return nil, fmt.Errorf("a %dx%d board needs %s, not %d", spec.Rows, spec.Cols, text.Count(cells, "piece"), len(spec.Pieces))
	}
	colours := append(coloursOf(spec.Pieces), spec.Grey)
	if highest := slices.Max(colours); highest > maxColourNum {
		return nil, fmt.Errorf("colour %d is past the limit of %d", highest, maxColourNum)
	}
	if n := len(colours) - 1; n > maxColours {
		return nil, fmt.Errorf("%d different colours are past the limit of %d", n, maxColours)
	}
	if _, err := spec.checkPins(); err != nil {
		return nil, err
	}
	spec.Pieces, spec.Pins = slices.Clone(spec.Pieces), slices.Clone(spec.Pins)
	return &Puzzle{spec: spec}, nil
}

func checkSize(rows, cols int) error {
	if rows < 1 || cols < 1 {
		return fmt.Errorf("a board cannot be %dx%d: it needs at least one row and one column", rows, cols)
	}
	if rows > maxCells/cols {
		return fmt.Errorf("a %dx%d board is past the limit of %d cells", rows, cols, maxCells)
	}
	return nil
}

// checkPins returns the index and the fault of the first pin that is malformed.
func (s *Spec) checkPins() (int, error) {
	pinned, taken := make([]bool, len(s.Pieces)+1), make([]bool, len(s.Pieces))
	for i, pin := range s.Pins {
		switch {
		case pin.Piece < 1 || pin.Piece > len(s.Pieces):
			return i, fmt.Errorf("there is no piece %d to pin: they count from 1 to %d", pin.Piece, len(s.Pieces))
		case pin.Row < 0 || pin.Row >= s.Rows || pin.Col < 0 || pin.Col >= s.Cols:
			return i, fmt.Errorf("row %d, column %d is off the %dx%d board: both count from 0", pin.Row, pin.Col, s.Rows, s.Cols)
		case pin.Turns < 0 || pin.Turns > 3:
			return i, fmt.Errorf("piece %d is given %d turns, not 0 to 3", pin.Piece, pin.Turns)
		case pinned[pin.Piece]:
			return i, fmt.Errorf("piece %d is pinned twice", pin.Piece)
		case taken[pin.Row*s.Cols+pin.Col]:
			return i, fmt.Errorf("the cell at row %d, column %d is pinned twice", pin.Row, pin.Col)
		}
		pinned[pin.Piece], taken[pin.Row*s.Cols+pin.Col] = true, true
	}
	return 0, nil
}

// coloursOf returns the distinct colours in increasing order.
func coloursOf(pieces []Piece) []Colour {
	var colours []Colour
	for _, piece := range pieces {
		colours = append(colours, piece[:]...)
	}
	slices.Sort(colours)
	return slices.Compact(colours)
}

// Spec returns a copy of the puzzle's size, pieces and pins.
func (p *Puzzle) Spec() Spec {
	spec := p.spec
	spec.Pieces, spec.Pins = slices.Clone(spec.Pieces), slices.Clone(spec.Pins)
	return spec
}

// Colours returns the colours in use other than grey, in increasing order.
func (p *Puzzle) Colours() []Colour {
	return slices.DeleteFunc(coloursOf(p.spec.Pieces), func(c Colour) bool { return c == p.spec.Grey })
}

// Kind returns [Kind].
func (*Puzzle) Kind() puzzle.Kind { return Kind }

// Bound returns the number of inner joins, which is the score of a solution.
func (p *Puzzle) Bound() int { return joins(p.spec.Rows, p.spec.Cols) }

func joins(rows, cols int) int { return 2*rows*cols - rows - cols }

// Reading tells how the puzzle's file was read. It is zero if there was no file.
func (p *Puzzle) Reading() Reading { return p.reading }

// Notes lists what had to be assumed to read the puzzle's file.
func (p *Puzzle) Notes() []string { return slices.Clone(p.notes) }

func (p *Puzzle) String() string {
	s := fmt.Sprintf("edge matching, %dx%d, %s", p.spec.Rows, p.spec.Cols, text.Count(len(p.Colours()), "colour"))
	if n := len(p.spec.Pins); n > 0 {
		s += ", " + text.Count(n, "pin")
	}
	return s
}
