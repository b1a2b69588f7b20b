// Package instances turns a file or a name into a puzzle. The packages below it hold each
// family's rules, checker, generator and file formats.
package instances

import (
	"fmt"
	"io"
	"strings"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

// Options adjust how a puzzle is loaded. The zero value detects everything.
type Options struct {
	// Format and EdgeOrder replace the detected reading of a piece file.
	Format, EdgeOrder string
	// Hints is the path of a file of pinned pieces.
	Hints string
	// Seed fixes a generated puzzle, and Pins is how many of its cells keep their piece.
	Seed uint64
	Pins int
}

// A family is what the loader needs to know of one kind of puzzle.
type family struct {
	// generate makes the puzzle that a name describes, given the parts after the first colon.
	generate  func(parts []string, opts Options) (puzzle.Instance, error)
	readBoard func(r io.Reader, name string) (puzzle.Board, error)
}

var families = map[puzzle.Kind]family{
	edge.Kind:      {generateEdge, func(r io.Reader, name string) (puzzle.Board, error) { return edge.ReadBoard(r, name) }},
	prisoners.Kind: {namePrisoners, func(r io.Reader, name string) (puzzle.Board, error) { return prisoners.ReadBoard(r, name) }},
}

// Load returns the puzzle that source stands for: a name such as "edge:7x7", the path of a piece
// file, or "-" for standard input.
func Load(source string, opts Options) (puzzle.Instance, error) {
	p, err := load(source, opts)
	if err != nil {
		return nil, err
	}
	if opts.Hints == "" {
		return p, nil
	}
	pieces, ok := p.(*edge.Puzzle)
	if !ok {
		return nil, fmt.Errorf("%s: hints apply only to edge matching", source)
	}
	return text.Open(opts.Hints, func(r io.Reader, name string) (puzzle.Instance, error) { return pieces.WithHints(r, name) })
}

func load(source string, opts Options) (puzzle.Instance, error) {
	parts := strings.Split(strings.ToLower(source), ":")
	if f, named := families[puzzle.Kind(parts[0])]; named && len(parts) > 1 {
		if opts.Format != "" || opts.EdgeOrder != "" {
			return nil, fmt.Errorf("%s: a format or edge order applies to a file, not to a name", source)
		}
		p, err := f.generate(parts[1:], opts)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", text.Clip(source), err)
		}
		return p, nil
	}
	if opts.Pins != 0 {
		return nil, fmt.Errorf("%s: random pins need a generated puzzle; pin a file's pieces with a hint file", source)
	}
	return text.Open(source, func(r io.Reader, name string) (puzzle.Instance, error) {
		return edge.Read(r, name, edge.Reading{Dialect: edge.Dialect(opts.Format), Order: opts.EdgeOrder})
	})
}

// LoadBoard returns the board in a stored result or a board file: the file at path, or standard input for "-".
func LoadBoard(path string) (puzzle.Board, error) {
	f, err := text.Open(path, text.Read)
	if err != nil {
		return nil, err
	}
	if !f.IsJSON() {
		return families[prisoners.Kind].read(f)
	}
	head, err := text.JSON[struct {
		Version int
		Kind    puzzle.Kind
		Board   *struct{}
	}](f)
	if err != nil {
		return nil, err
	}
	kind, known := families[head.Kind]
	switch {
	case head.Version > puzzle.FormatVersion:
		return nil, f.Errorf(0, "this is format version %d, and this edgewise reads up to %d: upgrade it", head.Version, puzzle.FormatVersion)
	case head.Board == nil:
		return nil, f.Errorf(0, `the file holds no "board"`)
	case !known:
		return nil, f.Errorf(0, `unknown "kind" of board %q`, text.Clip(string(head.Kind)))
	}
	return kind.read(f)
}

func (kind family) read(f *text.File) (puzzle.Board, error) {
	board, err := kind.readBoard(strings.NewReader(f.Text), f.Name)
	if err != nil {
		return nil, err
	}
	return board, nil
}
