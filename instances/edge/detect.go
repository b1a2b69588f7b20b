package edge

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/edgewise/edgewise/internal/text"
)

// A framing is a guess at grey and the size, with how far the pieces are from fitting it.
type framing struct {
	rows, cols int
	grey       Colour
	distance   int
}

// bestFraming tries every colour as grey, 0 first, with every size that the file allows.
func (l listing) bestFraming() framing {
	sizes := [][2]int{{l.rows, l.cols}}
	if n := len(l.pieces); l.rows == 0 {
		sizes = nil
		for rows := int(math.Sqrt(float64(n))); rows >= 1; rows-- {
			if n%rows == 0 {
				sizes = append(sizes, [2]int{rows, n / rows})
			}
		}
	}
	best := framing{distance: math.MaxInt}
	colours := coloursOf(l.pieces)
	for _, grey := range colours[:min(len(colours), maxColours)] {
		have := censusOfPieces(l.pieces, grey)
		for _, size := range sizes {
			if d := have.distance(censusOfBoard(size[0], size[1])); d < best.distance {
				best = framing{size[0], size[1], grey, d}
			}
		}
	}
	return best
}

func (l listing) framesExactly() bool { return l.bestFraming().distance == 0 }

// frame settles grey and the size. A set with a mistyped rim is kept, so that its flaws can be
// named; one with pieces missing, or with no frame at all, is refused.
func (l listing) frame() (spec Spec, notes []string, err error) {
	if len(l.pieces) == 0 {
		return spec, nil, errors.New("the file has no pieces")
	}
	if n := len(coloursOf(l.pieces)); n > maxColours {
		return spec, nil, fmt.Errorf("%d different colours are past the limit of %d", n, maxColours)
	}
	f := l.bestFraming()
	spec = Spec{Rows: f.rows, Cols: f.cols, Grey: f.grey, Pieces: l.pieces, Pins: l.pins}
	have := censusOfPieces(l.pieces, f.grey)
	const oneSlip = 2
	if l.rows != 0 {
		// With the size known, a colour that is nearly a frame is a damaged frame.
		if f.distance > 2*oneSlip && (f.grey != 0 || have[2] < 2 && have[1] != censusOfBoard(f.rows, f.cols)[1]) {
			err = errors.New("no colour forms a frame round the board, and edgewise solves only framed puzzles")
		}
		return spec, nil, err
	}
	// Without a header, a lost piece must not pass for a slip in a board of another shape.
	if f.distance > oneSlip || f.distance > 0 && f.rows != f.cols && (have[2] == 4 || isSquare(len(l.pieces)+1)) {
		return spec, nil, fmt.Errorf("no colour frames a rectangle of these %s: is a piece missing, or listed twice?", text.Count(len(l.pieces), "piece"))
	}
	// The rim of an NxN board also fits (N-k)x(N+k), which has k*k fewer cells.
	if side := (f.rows + f.cols) / 2; f.distance == 0 && f.rows > 1 && f.rows != f.cols && (f.rows+f.cols)%2 == 0 {
		missing, odd := side*side-len(l.pieces), len(spec.oddColours())
		if odd > 2 || odd > 0 && missing == 1 {
			return spec, nil, fmt.Errorf("found %d pieces with the frame of a %dx%d board, which needs %d (as a %dx%d board their colours do not pair up)",
				len(l.pieces), side, side, side*side, f.rows, f.cols)
		}
		if missing == 1 {
			notes = append(notes, fmt.Sprintf("read as %dx%d; if the board is %dx%d, an inner piece is missing", f.rows, f.cols, side, side))
		}
	}
	return spec, notes, nil
}

func isSquare(n int) bool {
	root := int(math.Sqrt(float64(n)))
	return root*root == n
}

const clockwise = "NESW"

// orders has one edge order for each way to pair up opposite sides. The numbers tell no more.
var orders = []string{clockwise, "NSWE", "NWES"}

func validOrder(order string) bool {
	letters := []byte(order)
	slices.Sort(letters)
	return string(letters) == "ENSW"
}

// reorder turns values listed in the given edge order into pieces.
func reorder(listed []Piece, order string) []Piece {
	pieces := make([]Piece, len(listed))
	for side := range clockwise {
		at := strings.IndexByte(order, clockwise[side])
		for i := range listed {
			pieces[i][side] = listed[i][at]
		}
	}
	return pieces
}

// detectOrder finds the edge order under which the frame can close: no corner has its greys
// opposite, and each colour faces left along the frame as often as right.
func detectOrder(listed Spec, d dialect) (_ Reading, notes []string) {
	misfits := map[string]int{}
	for _, order := range orders {
		spec := listed
		spec.Pieces = reorder(listed.Pieces, order)
		misfits[order] = 2 * len(spec.misshapen())
		for _, u := range spec.usages() {
			misfits[order] += abs(u.ahead - u.behind)
		}
	}
	best := d.order
	for _, order := range orders {
		// A dialect's own order yields only to one that fits perfectly.
		if misfits[order] < misfits[best] && (!d.firm || misfits[order] == 0) {
			best = order
		}
	}
	rivals := slices.DeleteFunc(slices.Clone(orders), func(order string) bool { return order == best || misfits[order] > 0 })
	switch {
	case d.name == Course && best == clockwise:
		d.name = Puz // the same header, with clockwise pieces
	case d.firm && best != d.order:
		notes = append(notes, fmt.Sprintf("a %s file lists sides as %s, but this frame closes only as %s, so it was read that way; --edge-order overrides", d.name, d.order, best))
	case !d.firm && len(rivals) > 0:
		notes = append(notes, fmt.Sprintf("sides were read as %s, but the frame also closes as %s; --edge-order chooses", best, text.List(rivals)))
	}
	return Reading{d.name, best}, notes
}
