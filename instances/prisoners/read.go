package prisoners

import (
	"io"
	"strings"

	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

// ReadBoard reads a board file, a line for each row, or the board in a JSON result.
// It calls the file name in errors.
func ReadBoard(r io.Reader, name string) (*Board, error) {
	f, err := text.Read(r, name)
	if err != nil {
		return nil, err
	}
	parse := parseLines
	if f.IsJSON() {
		parse = parseResult
	}
	b, err := parse(f)
	if err != nil {
		return nil, err
	}
	if _, err := New(b.Rows, b.Cols, b.Torus); err != nil {
		return nil, f.Errorf(0, "%w", err)
	}
	if err := b.checkShape(); err != nil {
		return nil, f.Errorf(0, "%w", err)
	}
	return b, nil
}

func parseResult(f *text.File) (*Board, error) {
	result, err := text.JSON[struct {
		Version int
		Board   Board
	}](f)
	if err != nil {
		return nil, err
	}
	return &result.Board, f.CheckVersion(result.Version, puzzle.FormatVersion)
}

func parseLines(f *text.File) (*Board, error) {
	rows, err := boardAlphabet.readRows(f)
	if err != nil {
		return nil, err
	}
	b := &Board{Rows: len(rows), Cols: len(rows[0].text)}
	for _, r := range rows {
		b.Lines = append(b.Lines, strings.ReplaceAll(r.text, string(spelledGuard), string(Guard)))
	}
	return b, nil
}
