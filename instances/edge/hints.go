package edge

import (
	"fmt"
	"io"
	"slices"
)

// WithHints returns the puzzle with more pins: the pieces of any board or hint file, which it calls
// name in errors. An empty dialect is detected. A pin that the puzzle has already is passed over.
func (p *Puzzle) WithHints(r io.Reader, name string, as Dialect) (*Puzzle, error) {
	s, _, layouts, err := readLayouts(r, name, p, as)
	if err != nil {
		return nil, err
	}
	l, pinned := layouts[0], *p
	if l.shown != nil {
		b, notes, err := l.on(s, p)
		if err != nil {
			return nil, err
		}
		l.rows, l.cols, l.notes = b.Rows, b.Cols, append(l.notes, notes...)
		for i, cell := range b.Cells {
			if cell.Piece == foreign {
				return nil, s.Errorf(0, "%s", b.fault(i, "%s", b.pieceFault(i, map[int]int{})))
			} else if cell.Piece != 0 {
				l.placements = append(l.placements, placement{Pin: Pin{cell.Piece, i / b.Cols, i % b.Cols, cell.Turns}})
			}
		}
	}
	if l.rows != 0 && (l.rows != p.spec.Rows || l.cols != p.spec.Cols) {
		return nil, s.Errorf(l.line, "the hints are for a %dx%d board, but the puzzle is %dx%d", l.rows, l.cols, p.spec.Rows, p.spec.Cols)
	}
	pinned.spec, pinned.notes = p.Spec(), p.Notes()
	for _, note := range l.notes {
		pinned.notes = append(pinned.notes, fmt.Sprintf("%s: %s", name, note))
	}
	added := slices.DeleteFunc(l.placements, func(pl placement) bool { return slices.Contains(p.spec.Pins, pl.Pin) })
	for _, pl := range added {
		pinned.spec.Pins = append(pinned.spec.Pins, pl.Pin)
	}
	if i, err := pinned.spec.checkPins(); err != nil {
		return nil, s.Errorf(added[i-len(p.spec.Pins)].line, "%w", err)
	}
	return &pinned, nil
}
