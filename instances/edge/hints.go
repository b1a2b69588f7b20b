package edge

import (
	"io"
	"slices"
	"strings"

	"github.com/edgewise/edgewise/internal/text"
)

// WithHints returns the puzzle with more pins, read from lines of "piece row col turns".
// It calls the file name in errors.
func (p *Puzzle) WithHints(r io.Reader, name string) (*Puzzle, error) {
	f, err := text.Read(r, name)
	if err != nil {
		return nil, err
	}
	s, err := readSheet(f)
	if err != nil {
		return nil, err
	}
	at := hintColumns(s.heading)
	pinned := *p
	pinned.spec = p.Spec()
	for _, r := range s.rows {
		v := r.values
		if len(v) != 4 {
			return nil, f.Errorf(r.line, "a hint is piece, row, column and turns; found %s", text.Count(len(v), "value"))
		}
		pinned.spec.Pins = append(pinned.spec.Pins, Pin{v[at[0]], v[at[1]], v[at[2]], v[at[3]]})
	}
	if i, err := pinned.spec.checkPins(); err != nil {
		return nil, f.Errorf(s.rows[i-len(p.spec.Pins)].line, "%w", err)
	}
	return &pinned, nil
}

// hintColumns returns where piece, row, column and turns stand. A heading that names the first
// three may put them in another order.
func hintColumns(heading []string) [4]int {
	at := [4]int{3: 0 + 1 + 2 + 3}
	for i, word := range []string{"piece", "row", "col"} {
		at[i] = slices.IndexFunc(heading, func(h string) bool { return strings.HasPrefix(strings.ToLower(h), word) })
		if at[i] < 0 || len(heading) != 4 {
			return [4]int{0, 1, 2, 3}
		}
		at[3] -= at[i]
	}
	return at
}
