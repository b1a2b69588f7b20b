package instances

import (
	"cmp"
	"io"
	"regexp"
	"strings"

	"github.com/edgewise/edgewise/instances/cables"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

// A Found is one board of a file. ID is the file's name for it, if any, and Notes are what had to be assumed.
type Found struct {
	Board puzzle.Board
	ID    string
	Notes []string
}

// LoadBoards returns the boards of a file, of standard input for "-", or of a viewer URL. There is
// at least one. p is their puzzle, or nil. An empty format is detected.
func LoadBoards(source string, p puzzle.Instance, format string) ([]Found, error) {
	f, err := open(source)
	if err != nil {
		return nil, err
	}
	return readBoards(f, p, format)
}

func readBoards(f *text.File, p puzzle.Instance, format string) ([]Found, error) {
	kind, err := kindOfBoard(f, p, format)
	if err != nil {
		return nil, err
	}
	return families[kind].readBoards(strings.NewReader(f.Text), f.Name, p, format)
}

// kindOfBoard believes a stored result, then the puzzle, and then the look of the file.
func kindOfBoard(f *text.File, p puzzle.Instance, format string) (puzzle.Kind, error) {
	if f.IsJSON() {
		head, err := text.JSON[struct {
			Version int
			Kind    puzzle.Kind
			Board   *struct{}
		}](f)
		if err == nil {
			err = f.CheckVersion(head.Version, puzzle.FormatVersion)
		}
		switch _, known := families[head.Kind]; {
		case err != nil || head.Kind == "":
			return edge.Kind, err
		case head.Board == nil && head.Kind != permutation.Kind:
			return "", f.Errorf(0, `the file holds no "board"`)
		case !known:
			return "", f.Errorf(0, `unknown "kind" of board %q`, text.Clip(string(head.Kind)))
		}
		return head.Kind, nil
	}
	if p != nil {
		return p.Kind(), nil
	}
	if holdsCables(f, format) {
		return cables.Kind, nil
	}
	if format == "" && looksLikePrisoners(f) {
		return prisoners.Kind, nil
	}
	return edge.Kind, nil
}

var twoNumbers = regexp.MustCompile(`(?m)^\W*\d+\W+\d+\W*$`)

// looksLikePrisoners goes by the last row, which is clear of any title. Rows of letters under a
// size are MacMahon's pieces.
func looksLikePrisoners(f *text.File) bool {
	last := ""
	for _, line := range f.Lines() {
		last = cmp.Or(strings.Join(text.Words(strings.ReplaceAll(line, "|", " ")), ""), last)
	}
	strays := strings.NewReplacer("P", "", "p", "", "G", "", "g", "", ".", "").Replace(last)
	return last != "" && len(strays) <= max(1, len(last)/2) && !strings.ContainsAny(last, "0123456789/}`") && (strings.Contains(last, ".") || !twoNumbers.MatchString(f.Text))
}

func readEdgeBoards(r io.Reader, name string, p puzzle.Instance, format string) (all []Found, err error) {
	pieces, _ := p.(*edge.Puzzle)
	boards, err := edge.ReadBoards(r, name, pieces, edge.Dialect(format))
	for _, b := range boards {
		all = append(all, Found{b.Board, b.ID, b.Notes})
	}
	return all, err
}

func readPrisonersBoard(r io.Reader, name string, _ puzzle.Instance, _ string) ([]Found, error) {
	board, err := prisoners.ReadBoard(r, name)
	if err != nil {
		return nil, err
	}
	return []Found{{Board: board}}, nil
}
