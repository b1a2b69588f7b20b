package cables_test

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/instances/cables"
	"github.com/edgewise/edgewise/internal/testkit"
)

func read(content string) (*cables.Puzzle, error) {
	return cables.Read(strings.NewReader(content), "f", cables.Reading{})
}

func TestEveryDialectReadsBackAsPeopleSaveIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(2, 6)
		p, _, _ := cables.Generate(cables.Recipe{
			Rows: side.Draw(t, "rows"), Cols: side.Draw(t, "cols"), Wrap: rapid.Bool().Draw(t, "wrap"),
			Barriers: rapid.SampledFrom([]float64{0, 0, 0.5}).Draw(t, "barriers"), Seed: rapid.Uint64().Draw(t, "seed"),
		})
		for _, format := range cables.Formats() {
			content, losses, err := p.Write(format.Name)
			if format.Name != "net" && (err != nil || len(losses) > 0) {
				continue
			}
			for _, saved := range []string{content, "\ufeffMy board\r\n\r\n" + strings.ToUpper(strings.ReplaceAll(content, "\n", " # note\r\n")), strings.NewReplacer(" ", ",", "\t", ";").Replace(content)} {
				if back, err := read(saved); err != nil || !reflect.DeepEqual(back.Board(), p.Board()) {
					t.Fatalf("%q reads back as %v, %v", saved, back, err)
				}
			}
		}
		content, _, _ := p.Write("json")
		if back, err := read(content); err != nil || !reflect.DeepEqual(back.Board(), p.Board()) {
			t.Fatalf("%q reads back as %v, %v", content, back, err)
		}
	})
}

func TestBadFilesSayWhere(t *testing.T) {
	for content, want := range map[string]string{
		"3x3:1313":              "f:1: 3x3 needs 9 cells, but the ID ends after 4",
		"\n2x2:13x1":            "f:2: character 7: want a hex digit, found 'x'",
		"5x5#1001":              "asks Net's generator",
		"99999x99999:1":         "past the limit",
		"1x2:28\n1x2:28":        "f:2: a second game ID",
		"H1 H3\nH1":             "f:2: this row has 1 cell, but the first has 2",
		"H1 X3\nH1 H3":          `f:1: cell 2 of the row: there is no piece "X3"`,
		"VB\tVE\nFC\tZZ":        `f:2: cell 2 of the row: there is no piece "ZZ"`,
		"4eae4424b9":            "f:1: 10 digits do not make a 3x3 board",
		`{"board":{"lines":3}}`: "cannot be a JSON number",
	} {
		if _, err := read(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestNoLooseEndIsNotYetSolved(t *testing.T) {
	if r := testkit.Must(read("2x2:1414")).Board().Check(); !r.Valid || r.Score != 4 || r.Solved || r.Networks != 2 || r.LooseEnds != 0 {
		t.Errorf("got %+v, %+v", r, r.Wiring)
	}
	if r := testkit.Must(read("2x2:1414")).Check(testkit.Must(read("2x2:9c36")).Board()); r.Valid || r.Solved {
		t.Error("another puzzle's solution passed")
	}
}

func TestASeedAlwaysGivesTheSamePuzzle(t *testing.T) {
	p, _, _ := cables.Generate(cables.Recipe{Rows: 4, Cols: 6, Wrap: true, Barriers: 0.2, Unique: true, Seed: 1})
	if got, _, _ := p.Write("net"); got != "6x4w:avbe769v73677128222va154a1b\n" {
		t.Errorf("got %s", got)
	}
}

func FuzzRead(f *testing.F) {
	for _, content := range []string{"2x2wb0.3:1v4h14", "H1 H3\nL0 T2", "VB\tVE", "14a1", `{"board":{"rows":1,"cols":1,"lines":["5"],"barriers":["1"]}}`} {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		p, err := read(content)
		if err != nil {
			if strings.Contains(err.Error(), "\n") || !strings.HasPrefix(err.Error(), "f:") {
				t.Errorf("want one line that names the file, got %q", err)
			}
		} else if r := p.Check(p.Board()); !r.Valid || r.Solved && len(p.Flaws()) > 0 {
			t.Errorf("%+v, with flaws %q", r, p.Flaws())
		}
	})
}
