package instances

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

func namePrisoners(_ context.Context, parts []string, _ Options) (puzzle.Instance, error) {
	torus := len(parts) == 2 && parts[1] == "torus"
	if len(parts) > 1 && !torus {
		return nil, errors.New("want prisoners:N, prisoners:ROWSxCOLS, or either with :torus")
	}
	rows, cols, err := parseSize(parts[0])
	if err != nil {
		return nil, err
	}
	return prisoners.New(rows, cols, torus)
}

func fixPrisonersCells(p puzzle.Instance, hints *text.File, _ Options) (puzzle.Instance, error) {
	return p.(*prisoners.Puzzle).WithHints(hints.Reader(), hints.Name)
}

var lineOfTwoNumbers = regexp.MustCompile(`(?m)^\W*\d+\W+\d+\W*$`)

// holdsPrisonersBoard goes by the last row, which is clear of any title.
func holdsPrisonersBoard(f *text.File, format puzzle.Dialect) bool {
	last := lastRow(f)
	if format != "" || last == "" || strings.ContainsAny(last, "0123456789/}`") {
		return false
	}
	strays := 0
	for _, b := range []byte(last) {
		if !strings.ContainsRune("PpGg.", rune(b)) {
			strays++
		}
	}
	// Rows of letters under a size are MacMahon's pieces.
	return strays <= max(1, len(last)/2) && (strings.Contains(last, ".") || !lineOfTwoNumbers.MatchString(f.Text))
}

// lastRow returns the last line that holds more than separators, without them.
func lastRow(f *text.File) string {
	last := ""
	for _, line := range f.Lines() {
		words := text.Words(strings.ReplaceAll(line, "|", " "))
		if len(words) > 0 {
			last = strings.Join(words, "")
		}
	}
	return last
}
