package edge

import (
	"fmt"
	"math"
	"math/rand/v2"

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
	if err := checkSize(r.Rows, r.Cols); err != nil {
		return nil, nil, err
	}
	cells := r.Rows * r.Cols
	frame, inner := hardestColours(r.Rows, r.Cols)
	if r.FrameColours != 0 {
		frame = r.FrameColours
	}
	if r.InnerColours != 0 {
		inner = r.InnerColours
	}
	if frame < 1 || inner < 1 || inner >= maxColours-frame {
		return nil, nil, fmt.Errorf("%d frame and %d inner colours: want at least 1 of each and at most %d in all", frame, inner, maxColours-1)
	}
	if r.Pins < 0 || r.Pins > cells {
		return nil, nil, fmt.Errorf("cannot pin %d of %d cells", r.Pins, cells)
	}

	rng := random.New(r.Seed, 0)
	board := paint(r.Rows, r.Cols, frame, inner, r.Rules, rng)
	spec := Spec{Rows: r.Rows, Cols: r.Cols, Rules: r.Rules, Pieces: make([]Piece, cells)}
	for i, piece := range rng.Perm(cells) {
		cell := &board.Cells[i]
		if cell.Piece = piece + 1; !r.Rules.Fixed {
			cell.Turns = rng.IntN(4)
		}
		spec.Pieces[piece] = cell.Sides.Turned(-cell.Turns)
	}
	for _, i := range rng.Perm(cells)[:r.Pins] {
		spec.Pins = append(spec.Pins, Pin{board.Cells[i].Piece, i / r.Cols, i % r.Cols, board.Cells[i].Turns})
	}
	p, err := New(spec)
	return p, board, err
}

// paint gives every join a colour. A frame stays 0, which is grey.
func paint(rows, cols, frame, inner int, rules Rules, rng *rand.Rand) *Board {
	type join struct{ cell, side int }
	var frameJoins, innerJoins []join
	for cell := range rows * cols {
		for _, side := range []int{East, South} {
			if _, inside := neighbour(rows, cols, cell, side); !inside {
				continue
			}
			_, left := neighbour(rows, cols, cell, side-1)
			_, right := neighbour(rows, cols, cell, side+1)
			if left && right || rules.Rim != Framed {
				innerJoins = append(innerJoins, join{cell, side})
			} else {
				frameJoins = append(frameJoins, join{cell, side})
			}
		}
	}
	board := &Board{Rows: rows, Cols: cols, Rules: rules, Cells: make([]Cell, rows*cols)}
	deal := func(joins []join, first, colours int) {
		random.Shuffle(rng, joins)
		for i, j := range joins {
			next, _ := neighbour(rows, cols, j.cell, j.side)
			colour := Colour(first + i%colours)
			if rules.Signed && rng.IntN(2) == 0 {
				colour = -colour
			}
			board.Cells[j.cell].Sides[j.side], board.Cells[next].Sides[opposite(j.side)] = colour, rules.Mate(colour)
		}
	}
	if rules.Rim == Framed {
		deal(frameJoins, 1, frame)
		deal(innerJoins, 1+frame, inner)
		return board
	}
	deal(innerJoins, 1, inner)
	for i := range board.Cells {
		for side, colour := range board.Cells[i].Sides {
			if colour == 0 && rules.Rim == Free {
				board.Cells[i].Sides[side] = rules.Mate(Colour(1 + rng.IntN(inner)))
			} else if colour == 0 {
				board.Cells[i].Sides[side] = 1
			}
		}
	}
	return board
}

// hardestColours returns the counts at which about one solution is expected by chance, for the
// inner pieces and for the frame. Fewer colours give many solutions; more prune the search.
// The argument is Brendan Owen's, and gives Eternity II's own 5 and 17 at 16x16.
func hardestColours(rows, cols int) (frame, inner int) {
	lnFactorial := func(n int) float64 {
		v, _ := math.Lgamma(float64(n + 1))
		return v
	}
	c := censusOfBoard(rows, cols)
	innerPieces, edgePieces := c[0], c[1]
	if innerPieces == 0 {
		n := max(2, int(math.Sqrt(float64(rows*cols))))
		return n, n
	}
	lnInner := (lnFactorial(innerPieces)/float64(innerPieces) + math.Log(4)) / 2
	lnFrame := (lnFactorial(edgePieces) + lnFactorial(4) - float64(edgePieces)/2*lnInner) / float64(edgePieces+4)
	round := func(ln float64) int { return min(max(2, int(math.Round(math.Exp(ln)))), maxColours/2) }
	return round(lnFrame), round(lnInner)
}
