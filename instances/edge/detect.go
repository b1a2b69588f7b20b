package edge

import (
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

// oneSlip is the distance of a set with one mistyped side on its rim.
const oneSlip = 2

// bestFraming tries every colour as grey, 0 first, with every size that the file allows.
func (l listing) bestFraming() framing {
	sizes := [][2]int{{l.Rows, l.Cols}}
	if n := len(l.Pieces); l.Rows == 0 {
		sizes = nil
		for rows := root(n); rows >= 1; rows-- {
			if n%rows == 0 {
				sizes = append(sizes, [2]int{rows, n / rows})
			}
		}
	}
	best := framing{distance: math.MaxInt}
	colours := coloursOf(l.Pieces)
	if l.greyKnown {
		colours = []Colour{l.Grey}
	}
	for _, grey := range colours[:min(len(colours), maxColours)] {
		have := censusOfPieces(l.Pieces, grey)
		for _, size := range sizes {
			if d := have.distance(censusOfBoard(size[0], size[1])); d < best.distance {
				best = framing{size[0], size[1], grey, d}
			}
		}
	}
	return best
}

// frame settles grey and the size, or finds that there is no frame. A set with a mistyped rim is
// kept, so that its flaws can be named. Without a header, one with pieces missing is refused.
func (l *listing) frame() (notes []string, err error) {
	if n := len(coloursOf(l.Pieces)); n > maxColours {
		return nil, fmt.Errorf("%d different colours are past the limit of %d", n, maxColours)
	}
	f, sized, n := l.bestFraming(), l.Rows != 0, len(l.Pieces)
	l.Rows, l.Cols, l.Grey = f.rows, f.cols, f.grey
	have, odd := censusOfPieces(l.Pieces, f.grey), len(l.unpairedColours())
	switch damaged := f.distance <= 2*oneSlip && odd <= f.distance || f.grey == 0 && have[2] >= 2 && odd <= 2; {
	case sized && (l.rimKnown || f.distance == 0):
		return nil, nil
	case sized && damaged:
		return []string{fmt.Sprintf("colour %d nearly forms a frame, and was taken for grey; --rim free reads the puzzle as unframed", f.grey)}, nil
	case sized:
		l.Rules.Rim = Free
		return []string{"no colour forms a frame, so the puzzle was read as unframed; --rim chooses"}, nil
	// A lost piece must not pass for a slip in a board of another shape.
	case f.distance > oneSlip || f.distance > 0 && f.rows != f.cols && (have[2] == 4 || root(n+1)*root(n+1) == n+1):
		return nil, fmt.Errorf("no colour frames a rectangle of these %s: is a piece missing, or listed twice? If the puzzle has no frame, add --rim free", text.Count(n, "piece"))
	}
	// The rim of an NxN board also fits (N-k)x(N+k), which has k*k fewer cells.
	if side := (f.rows + f.cols) / 2; f.distance == 0 && f.rows > 1 && f.rows != f.cols && (f.rows+f.cols)%2 == 0 {
		missing := side*side - n
		if odd > 2 || odd > 0 && missing == 1 {
			return nil, fmt.Errorf("found %d pieces with the frame of a %dx%d board, which needs %d (as a %dx%d board their colours do not pair up)",
				n, side, side, side*side, f.rows, f.cols)
		}
		if missing == 1 {
			notes = append(notes, fmt.Sprintf("read as %dx%d; if the board is %dx%d, an inner piece is missing", f.rows, f.cols, side, side))
		}
	}
	return notes, nil
}

func root(n int) int { return int(math.Sqrt(float64(n))) }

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
			misfits[order] += abs(u.ahead - u.matesBehind)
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
	case d.name == course && best == clockwise:
		d.name = puz // the same header, with clockwise pieces
	case d.firm && best != d.order:
		notes = append(notes, fmt.Sprintf("a %s file lists sides as %s, but this frame closes only as %s, so it was read that way; --edge-order overrides", d.name, d.order, best))
	case !d.firm && len(rivals) > 0:
		notes = append(notes, fmt.Sprintf("sides were read as %s, but the frame also closes as %s; --edge-order chooses", best, text.List(rivals)))
	}
	return Reading{Dialect: d.name, Order: best}, notes
}
