package cables

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

// Write returns the puzzle as a file of some dialect, and what that file does not keep. The empty dialect is net.
func (p *Puzzle) Write(as puzzle.Dialect) (content string, losses []string, err error) {
	return p.given.Write(as)
}

// Write returns the board as a file of some dialect, and what that file does not keep. The empty dialect is net.
func (b *Board) Write(as puzzle.Dialect) (content string, losses []string, err error) {
	if err := b.checkShape(); err != nil {
		return "", nil, err
	}
	if as == "json" {
		content, err = puzzle.MarshalBoard(b)
		return content, nil, err
	}
	at := slices.IndexFunc(dialects, func(d dialect) bool { return d.name == as || as == "" })
	if at < 0 {
		return "", nil, fmt.Errorf("a cable board cannot be written as %s, only as net, hilt, ist, task and json", text.Clip(string(as)))
	}
	if content, err = dialects[at].write(b); err != nil {
		return "", nil, fmt.Errorf("cannot write %s: %w", as, err)
	}
	if at > 0 && b.Wrap {
		losses = append(losses, fmt.Sprintf("%s does not say that the edges wrap: read it with --wrap", as))
	}
	if at > 0 && b.Barriers != nil {
		losses = append(losses, fmt.Sprintf("%s does not keep the barriers", as))
	}
	if as == "task" && b.Rows != b.Cols {
		losses = append(losses, fmt.Sprintf("task does not keep the size: read it with --size %dx%d", b.Rows, b.Cols))
	}
	return content, losses, nil
}

const hexDigits = "0123456789abcdef"

func hex(cells []Sides) string {
	digits := make([]byte, len(cells))
	for i, cell := range cells {
		digits[i] = hexDigits[cell&15]
	}
	return string(digits)
}

func writeTask(b *Board) (string, error) { return hex(b.Cells) + "\n", nil }

func writeNet(b *Board) (string, error) {
	id := fmt.Appendf(nil, "%dx%d%s:", b.Cols, b.Rows, map[bool]string{true: "w"}[b.Wrap])
	for cell, piece := range b.Cells {
		if id = append(id, hexDigits[piece]); b.Barriers != nil {
			id = append(id, map[Sides]string{Right: "v", Down: "h", Right | Down: "vh"}[b.Barriers[cell]]...)
		}
	}
	return string(id) + "\n", nil
}

func (c codes) write(b *Board) (string, error) {
	var words [16]string
	for _, word := range slices.Backward(slices.Sorted(maps.Keys(c.pieces))) {
		words[c.pieces[word]] = word
	}
	var out strings.Builder
	for cell, piece := range b.Cells {
		if words[piece] == "" {
			return "", fmt.Errorf("%sit has no %s", b.at(cell), piece.name())
		}
		if out.WriteString(words[piece]); (cell+1)%b.Cols == 0 {
			out.WriteByte('\n')
		} else {
			out.WriteByte(c.separator)
		}
	}
	return out.String(), nil
}

// jsonBoard has a string of hex digits for each row.
type jsonBoard struct {
	Rows     int      `json:"rows"`
	Cols     int      `json:"cols"`
	Wrap     bool     `json:"wrap,omitempty"`
	Lines    []string `json:"lines"`
	Barriers []string `json:"barriers,omitempty"`
}

// MarshalJSON writes the board as docs/formats.md describes.
func (b *Board) MarshalJSON() ([]byte, error) {
	lines := func(cells []Sides) (rows []string) {
		for row := range slices.Chunk(cells, max(1, b.Cols)) {
			rows = append(rows, hex(row))
		}
		return rows
	}
	return json.Marshal(jsonBoard{b.Rows, b.Cols, b.Wrap, lines(b.Cells), lines(b.Barriers)})
}

func parseJSON(f *text.File) (*Board, error) {
	file, err := text.JSON[struct {
		Version int
		Board   jsonBoard
	}](f)
	if err == nil {
		err = f.CheckVersion(file.Version, puzzle.FormatVersion)
	}
	if err != nil {
		return nil, err
	}
	var parts [2]Board
	for i, lines := range [][]string{file.Board.Lines, file.Board.Barriers} {
		for row, digits := range lines {
			if err := parts[i].appendDigits(digits, 0, false); err != nil {
				return nil, f.Errorf(0, "row %d: %w", row, err)
			}
			if len(parts[i].Cells) != (row+1)*file.Board.Cols {
				return nil, f.Errorf(0, "row %d does not have %s", row, text.Count(file.Board.Cols, "cell"))
			}
		}
	}
	return &Board{file.Board.Rows, file.Board.Cols, file.Board.Wrap, parts[0].Cells, parts[1].Cells}, nil
}
