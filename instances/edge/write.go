package edge

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
)

// WriteTo writes a piece file that [Read] reads back: in the sized dialect, or in json-site if
// there are pins to keep.
func (p *Puzzle) WriteTo(w io.Writer) (int64, error) {
	var out bytes.Buffer
	if len(p.spec.Pins) == 0 {
		fmt.Fprintln(&out, p.spec.Cols, p.spec.Rows)
		for _, piece := range p.spec.Pieces {
			fmt.Fprintln(&out, piece[North], piece[East], piece[South], piece[West])
		}
		return out.WriteTo(w)
	}
	s := site{Width: &p.spec.Cols, Height: &p.spec.Rows}
	for _, piece := range p.spec.Pieces {
		var sides []*int
		for _, colour := range piece {
			sides = append(sides, new(int(colour)))
		}
		s.Pieces = append(s.Pieces, sides)
	}
	for _, pin := range p.spec.Pins {
		s.Hints = append(s.Hints, siteHint{new(pin.Row*p.spec.Cols + pin.Col), new(pin.Piece - 1), &pin.Turns})
	}
	if err := json.NewEncoder(&out).Encode(s); err != nil {
		return 0, err
	}
	return out.WriteTo(w)
}
