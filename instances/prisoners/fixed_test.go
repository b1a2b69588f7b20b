package prisoners_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/testkit"
)

func fix(content string) (*prisoners.Puzzle, error) {
	return testkit.Must(prisoners.New(2, 3, false)).WithHints(strings.NewReader(content), "f")
}

func TestFixedCellsReadAsPeopleSaveThem(t *testing.T) {
	for _, content := range []string{
		"P?G\n??P\n",
		"\ufeffp?g\r\n??p",
		"Can this be finished?\n\nP ? . # top\n? ? P\n",
		"P;?;G;;\n;;\n?;?;P;;\n",
	} {
		if p, err := fix(content); err != nil || p.Fixed() != "P?.??P" {
			t.Errorf("%q: %v, %v", content, p, err)
		}
	}
	open := testkit.Must(prisoners.New(2, 3, false)).Digest()
	if testkit.Must(fix("???\n???")).Digest() != open || testkit.Must(fix("???\n??G")).Digest() == open {
		t.Error("a digest must change just when a cell is fixed")
	}
}

func TestBadFixedCellsSayWhere(t *testing.T) {
	for content, want := range map[string]string{
		"P??\n?x?":   `f:2: want P for a prisoner, G for a guard or ? for an open cell, found 'x'`,
		"PGG\nP..":   "f:2: a dot could be",
		"P?G\nP.?":   "f:2: a dot could be",
		"P..\n..P":   "f:1: a dot could be",
		"P?\n??\n?P": "f:1: the fixed cells are 3x2, but the puzzle is 2x3",
		"just words": "want fixed cells",
	} {
		if _, err := fix(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestRoomIsWhereOneMorePrisonerPassesTheChecker(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.WithFixedCells(t, testkit.SmallPrisoners(t, 40))
		for _, b := range p.Constructions(t.Context()) {
			if !p.Check(b).Valid || !p.Room(b).Maximal {
				t.Fatalf("the construction %q is not valid and maximal", b.Lines)
			}
			emptier := with(b, puzzle.Cell{Row: b.Rows / 2, Col: b.Cols / 2}, prisoners.Guard)
			if !p.Check(emptier).Valid {
				continue
			}
			want := tryEachGuard(p, emptier)
			if room := p.Room(emptier); !slices.Equal(room.Open, want) || room.Maximal != (len(want) == 0) {
				t.Fatalf("%q has the room %+v, want %v", emptier.Lines, room, want)
			}
		}
	})
}

func tryEachGuard(p *prisoners.Puzzle, b *prisoners.Board) (open []puzzle.Cell) {
	for i := range b.Rows * b.Cols {
		cell := puzzle.Cell{Row: i / b.Cols, Col: i % b.Cols}
		if b.Lines[cell.Row][cell.Col] == prisoners.Guard && p.Check(with(b, cell, prisoners.Prisoner)).Valid {
			open = append(open, cell)
		}
	}
	return open
}

func with(b *prisoners.Board, cell puzzle.Cell, holds rune) *prisoners.Board {
	changed := *b
	changed.Lines = slices.Clone(b.Lines)
	line := b.Lines[cell.Row]
	changed.Lines[cell.Row] = line[:cell.Col] + string(holds) + line[cell.Col+1:]
	return &changed
}

func FuzzFixedCells(f *testing.F) {
	f.Add("title\nP?G\n??P\n")
	f.Fuzz(func(t *testing.T, content string) {
		p, err := fix(content)
		if err != nil {
			return
		}
		for _, b := range p.Constructions(t.Context()) {
			if !p.Check(b).Valid {
				t.Errorf("%q does not keep %q", b.Lines, p.Fixed())
			}
		}
	})
}
