package instances

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/edgewise/edgewise/instances/cables"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

func (o Options) checkCables() error {
	if o.Pins != 0 || o.EdgeOrder != "" || o.Assume != (Assume{Wrap: o.Wrap, Unique: o.Unique, Barriers: o.Barriers, Size: o.Size}) {
		return errors.New("pins, edge orders and the rules of pieces apply only to edge matching")
	}
	return nil
}

func generateCables(parts []string, opts Options) (puzzle.Instance, error) {
	wrap := len(parts) == 2 && parts[1] == "wrap"
	if len(parts) > 1 && !wrap {
		return nil, errors.New("want cables:ROWSxCOLS, or cables:ROWSxCOLS:wrap")
	}
	rows, cols, err := parseSize(parts[0])
	if err = cmp.Or(err, opts.checkCables()); err != nil {
		return nil, err
	}
	p, _, err := cables.Generate(cables.Recipe{Rows: rows, Cols: cols, Wrap: wrap || opts.Wrap, Barriers: opts.Barriers, Unique: opts.Unique, Seed: opts.Seed})
	return p, err
}

// holdsCables goes by the dialect, if one is named, and otherwise by the file.
func holdsCables(f *text.File, format string) bool {
	if f.IsJSON() {
		head, _ := text.JSON[struct{ Kind puzzle.Kind }](f) // the reader that is chosen reports bad JSON
		return head.Kind == cables.Kind
	}
	return cables.Holds(strings.NewReader(f.Text), puzzle.Dialect(format))
}

func readCables(f *text.File, opts Options) (puzzle.Instance, error) {
	as, err := opts.reading()
	if err = cmp.Or(err, opts.checkCables()); err != nil {
		return nil, err
	}
	return cables.Read(strings.NewReader(f.Text), f.Name, cables.Reading{Dialect: as.Dialect, Wrap: opts.Wrap, Rows: as.Rows, Cols: as.Cols})
}

func readCableBoard(r io.Reader, name string, p puzzle.Instance, format string) ([]Found, error) {
	as := cables.Reading{Dialect: puzzle.Dialect(format)}
	given, known := p.(*cables.Puzzle)
	if known {
		as.Rows, as.Cols = given.Size()
	}
	read, err := cables.Read(r, name, as)
	if err != nil {
		return nil, err
	}
	board := read.Board()
	if known && board.Rows == as.Rows && board.Cols == as.Cols {
		return []Found{{Board: given.Board().With(board.Cells)}}, nil
	}
	return []Found{{Board: board, Notes: read.Notes()}}, nil
}
