package encode_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	formergini "github.com/irifrance/gini"
	"github.com/irifrance/gini/z"
	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/encode"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/testkit"
	"github.com/edgewise/edgewise/search"
)

func dimacs(f *encode.Formula) *bytes.Buffer {
	var out bytes.Buffer
	return testkit.Must(&out, f.WriteDIMACS(context.Background(), &out))
}

func TestGinisFormerModuleReadsOurDIMACS(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, ctx := testkit.SmallEdge(t, 16), context.Background()
		f := testkit.Must(encode.Edge(p))
		reader, err := formergini.NewDimacs(dimacs(f))
		if err != nil {
			t.Fatal(err)
		}
		ours := testkit.Must(encode.SolveEdge(ctx, p, search.Options{}))
		if theirs := reader.Solve(); (theirs < 0) != ours.Unsolvable {
			t.Fatalf("the file's verdict is %d, and ours is %+v", theirs, ours)
		}
		if ours.Unsolvable {
			return
		}
		var model bytes.Buffer
		for v := z.Var(1); v <= reader.MaxVar(); v++ {
			if reader.Value(v.Pos()) {
				fmt.Fprintln(&model, int(v))
			}
		}
		back, err := f.ReadModel(ctx, &model, "model")
		if report := p.Check(back.Board); err != nil || !report.Valid || report.Score != p.Bound() {
			t.Fatalf("%+v, %v", report, err)
		}
	})
}

func TestCadicalSolvesOurDIMACS(t *testing.T) {
	p := testkit.Generate(edge.Recipe{Rows: 6, Cols: 8, FrameColours: 4, InnerColours: 12, Pins: 2, Seed: 1})
	f := testkit.Must(encode.Edge(p))
	cadical := exec.CommandContext(t.Context(), testkit.Program(t, "cadical"))
	cadical.Stdin = dimacs(f)
	answer, _ := cadical.Output() // it exits 10 when it has a model
	outcome, err := f.ReadModel(t.Context(), bytes.NewReader(answer), "answer")
	if report := p.Check(outcome.Board); err != nil || !report.Valid || report.Score != p.Bound() {
		t.Fatalf("%+v, %v", report, err)
	}
}

func TestAModelThatBreaksAClauseIsRefused(t *testing.T) {
	f := testkit.Must(encode.Edge(testkit.Generate(edge.Recipe{Rows: 3, Cols: 3})))
	if _, err := f.ReadModel(t.Context(), strings.NewReader("v 1 2 3 0"), "f"); err == nil || !strings.Contains(err.Error(), "does not satisfy") {
		t.Errorf("got %v", err)
	}
}

func TestAHugeFormulaIsRefused(t *testing.T) {
	if _, err := encode.Edge(testkit.Generate(edge.Recipe{Rows: 64, Cols: 64})); !errors.Is(err, encode.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}
