package prisoners_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/internal/testkit"
)

func read(content string) (*prisoners.Board, error) {
	return prisoners.ReadBoard(strings.NewReader(content), "f")
}

func TestCheckNamesEachCellThatBreaksTheRule(t *testing.T) {
	board := testkit.Must(read("PPP\nP..\n...\n"))
	report := board.Check()
	if report.Valid || report.Score != 4 || len(report.Faults) != 2 ||
		!strings.HasPrefix(report.Faults[0], "row 0, column 0:") || !strings.HasPrefix(report.Faults[1], "row 0, column 1:") {
		t.Errorf("on the plane: %+v", report)
	}
	if report := testkit.Must(prisoners.New(3, 3, true)).Check(board); !report.Valid {
		t.Errorf("on the torus: %+v", report)
	}
}

func TestConstructionsAreValidAndFullestFirst(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.SmallPrisoners(t, 600)
		last := p.Bound()
		for _, board := range p.Constructions() {
			report := p.Check(board)
			if !report.Valid || report.Score > last || report.Score == 0 {
				t.Fatalf("%s%+v after %d", board, report, last)
			}
			last = report.Score
		}
	})
	if p := testkit.Must(prisoners.New(10, 15, true)); p.Check(p.Constructions()[0]).Score != 90 {
		t.Error("a torus with sides in fives does not reach density 3/5")
	}
}

func TestBoardFiles(t *testing.T) {
	for _, content := range []string{
		"P.P\n..P\n", "\ufeffp.p\r\n..p", "My board, 2x3\n\nP . P # top\n. . P\n\n", "P;G;P;;\n;;\nG;G;P;;\n",
		`{"board":{"rows":2,"cols":3,"lines":["P.P","..P"]}}`,
	} {
		if b, err := read(content); err != nil || !slices.Equal(b.Lines, []string{"P.P", "..P"}) {
			t.Errorf("%q: %v, %v", content, b, err)
		}
	}
	for content, want := range map[string]string{
		"P.P\n\nP.\n": "f:3: this row has 2 cells, but the first has 3", "PxP\n...": `f:1: want P for a prisoner or . for a guard, found 'x'`,
		"P.\nthe end": "f:2: want P", "just words": "want a board", `{"board":{"rows":2,"cols":1,"lines":["P","PP"]}}`: "row 1 is not 1 cells",
	} {
		if _, err := read(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func FuzzReadBoard(f *testing.F) {
	f.Add("title\nP.P\n...\n")
	f.Add(`{"board":{"rows":3,"cols":3,"torus":true,"lines":["PPP","...","P.P"]}}`)
	f.Fuzz(func(t *testing.T, content string) {
		b, err := read(content)
		if err != nil {
			return
		}
		if back, err := read(b.String()); err != nil || !slices.Equal(back.Lines, b.Lines) || b.Check().Valid && b.Check().Score > b.Check().Bound {
			t.Errorf("%q reads back as %v, %v", b.Lines, back, err)
		}
	})
}
