package edge

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/edgewise/edgewise/internal/logspace"
	"github.com/edgewise/edgewise/internal/random"
)

// A Recipe describes a puzzle to generate.
type Recipe struct {
	Rows, Cols int
	// FrameColours lie on the joins along the rim and InnerColours on the rest.
	// A count of 0 stands for the one that makes this size hardest.
	FrameColours, InnerColours int
	// Pins is how many random cells keep their piece.
	Pins int
	Seed uint64
	// Rules without a grey frame use only the inner colours.
	Rules Rules
}

// Generate colours a board at random, using each colour about equally, and jumbles its pieces.
// It returns the puzzle and that solution. A recipe gives the same puzzle on every platform.
func Generate(r Recipe) (*Puzzle, *Board, error) {
	r, err := r.completed()
	if err != nil {
		return nil, nil, err
	}
	// The order of the draws is part of what a seed means.
	rng := random.New(r.Seed, 0)
	board := r.colouredBoard(rng)
	cells := len(board.Cells)
	spec := Spec{Rows: r.Rows, Cols: r.Cols, Rules: r.Rules, Pieces: make([]Piece, cells)}
	for i, piece := range rng.Perm(cells) {
		cell := &board.Cells[i]
		cell.Piece = piece + 1
		if !r.Rules.Fixed {
			cell.Turns = rng.IntN(4)
		}
		spec.Pieces[piece] = cell.Sides.Turned(-cell.Turns)
	}
	for _, cell := range rng.Perm(cells)[:r.Pins] {
		spec.Pins = append(spec.Pins, board.pinAt(cell))
	}
	p, err := New(spec)
	if err != nil {
		return nil, nil, err
	}
	return p, board, nil
}

// completed checks the recipe, and fills in the counts of colours that it leaves open.
func (r Recipe) completed() (Recipe, error) {
	if err := checkSize(r.Rows, r.Cols); err != nil {
		return r, err
	}
	frame, inner := hardestColours(r.Rows, r.Cols)
	if r.FrameColours == 0 {
		r.FrameColours = frame
	}
	if r.InnerColours == 0 {
		r.InnerColours = inner
	}
	if r.FrameColours < 1 || r.InnerColours < 1 || r.InnerColours >= maxColours-r.FrameColours {
		return r, fmt.Errorf("%d frame and %d inner colours: want at least 1 of each and at most %d in all",
			r.FrameColours, r.InnerColours, maxColours-1)
	}
	if cells := r.Rows * r.Cols; r.Pins < 0 || r.Pins > cells {
		return r, fmt.Errorf("cannot pin %d of %d cells", r.Pins, cells)
	}
	return r, nil
}

// A join is named by the east or south side of its first cell.
type join struct{ cell, side int }

// colouredBoard gives every side a colour. A frame stays 0, which is grey.
func (r Recipe) colouredBoard(rng *rand.Rand) *Board {
	board := &Board{Rows: r.Rows, Cols: r.Cols, Rules: r.Rules, Cells: make([]Cell, r.Rows*r.Cols)}
	frameJoins, innerJoins := r.joins()
	if r.Rules.Rim == Framed {
		board.colourJoins(frameJoins, 1, r.FrameColours, rng)
		board.colourJoins(innerJoins, 1+r.FrameColours, r.InnerColours, rng)
		return board
	}
	board.colourJoins(innerJoins, 1, r.InnerColours, rng)
	for i := range board.Cells {
		sides := &board.Cells[i].Sides
		for side := range sides {
			switch {
			case sides[side] != 0:
			case r.Rules.Rim == Free:
				sides[side] = r.Rules.Mate(Colour(1 + rng.IntN(r.InnerColours)))
			default:
				sides[side] = 1
			}
		}
	}
	return board
}

// joins lists the joins between two pieces of a frame, and the rest.
func (r Recipe) joins() (frame, inner []join) {
	for cell := range r.Rows * r.Cols {
		for _, side := range []int{East, South} {
			if _, inside := neighbour(r.Rows, r.Cols, cell, side); !inside {
				continue
			}
			_, cellOnLeft := neighbour(r.Rows, r.Cols, cell, side-1)
			_, cellOnRight := neighbour(r.Rows, r.Cols, cell, side+1)
			if cellOnLeft && cellOnRight || r.Rules.Rim != Framed {
				inner = append(inner, join{cell: cell, side: side})
			} else {
				frame = append(frame, join{cell: cell, side: side})
			}
		}
	}
	return frame, inner
}

// colourJoins shares the joins equally among some colours, which are numbered from first on.
func (b *Board) colourJoins(joins []join, first, colours int, rng *rand.Rand) {
	random.Shuffle(rng, joins)
	for i, j := range joins {
		colour := Colour(first + i%colours)
		if b.Rules.Signed && rng.IntN(2) == 0 {
			colour = -colour
		}
		next, _ := neighbour(b.Rows, b.Cols, j.cell, j.side)
		b.Cells[j.cell].Sides[j.side] = colour
		b.Cells[next].Sides[opposite(j.side)] = b.Rules.Mate(colour)
	}
}

// hardestColours returns the counts at which about one solution is expected by chance, for the
// inner pieces and for the frame. Fewer colours give many solutions; more prune the search.
// The argument is Brendan Owen's, and gives Eternity II's own 5 and 17 at 16x16.
func hardestColours(rows, cols int) (frame, inner int) {
	cells := censusOfBoard(rows, cols)
	inners, edges := cells[innerPiece], cells[edgePiece]
	if inners == 0 {
		n := max(2, wholeRoot(rows*cols))
		return n, n
	}
	lnInner := (logspace.Factorial(inners)/float64(inners) + math.Log(4)) / 2
	lnFrame := (logspace.Factorial(edges) + logspace.Factorial(4) - float64(edges)/2*lnInner) / float64(edges+4)
	colours := func(ln float64) int {
		nearest := int(math.Round(math.Exp(ln)))
		return min(max(2, nearest), maxColours/2)
	}
	return colours(lnFrame), colours(lnInner)
}

// wholeRoot returns the square root, rounded down.
func wholeRoot(n int) int { return int(math.Sqrt(float64(n))) }
