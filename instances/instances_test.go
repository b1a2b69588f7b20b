package instances_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/cables"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/testkit"
)

func saved(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "f")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

const corners = "0 0 1 1\n0 0 1 1\n0 0 1 1\n0 0 1 1\n"

func TestASourceFindsItsFamily(t *testing.T) {
	const definition = "Set A 2 1\nSolved\nA\n1 2\nEnd\nMove M\nA\n2 1\nEnd\n"
	for source, want := range map[string]string{
		"edge:3x3":                    "edge puzzle",
		saved(t, corners):             "edge puzzle",
		saved(t, "0 1 1 0 0 0 0 1\n"): "edge board",
		"prisoners:3":                 "prisoners puzzle",
		saved(t, "P.P\n...\n"):        "prisoners board",
		"cables:3x3":                  "cables puzzle",
		"2x1:14":                      "cables puzzle",
		"Brainball":                   "permutation puzzle",
		saved(t, definition):          "permutation puzzle",
		"orbits:necklace-5:2":         "orbits puzzle",
		"https://e2.bucas.name/#board_edges=aaaa": "edge board",
	} {
		p, boards, err := instances.LoadEither(t.Context(), source, instances.Options{})
		var got string
		switch {
		case err != nil:
			got = err.Error()
		case p != nil:
			got = string(p.Kind()) + " puzzle"
		default:
			got = string(boards[0].Board.Kind()) + " board"
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestAnOptionThatDoesNotApplyIsRefused(t *testing.T) {
	file := saved(t, corners)
	for _, c := range []struct {
		source string
		opts   instances.Options
		want   string
	}{
		{source: "edge:3x3", opts: instances.Options{Format: "plain"}, want: "--format applies to a file"},
		{source: file, opts: instances.Options{Pins: 1}, want: "--pins is for a generated puzzle"},
		{source: "cables:3x3", opts: instances.Options{Hints: file}, want: "--hints applies only to edge matching"},
		{source: file, opts: instances.Options{Assume: instances.Assume{Wrap: true}}, want: "only to cables"},
	} {
		p, err := instances.Load(c.source, c.opts)
		if p != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, %v, want %q", c.source, p, err, c.want)
		}
	}
}

func TestAStalledInputDoesNotOutlastItsContext(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	defer w.Close()
	path := fmt.Sprintf("/dev/fd/%d", r.Fd())
	if _, err := os.Stat(path); err != nil {
		t.Skip("this system has no path for a pipe")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := instances.LoadContext(ctx, path, instances.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestBoardsSurviveJSON(t *testing.T) {
	_, pieces, _ := edge.Generate(edge.Recipe{Rows: 2, Cols: 3, Rules: edge.Rules{Rim: edge.Free, Signed: true}})
	network, _, _ := cables.Generate(t.Context(), cables.Recipe{Rows: 3, Cols: 4, Wrap: true, Barriers: 0.5})
	guards := &prisoners.Board{Rows: 1, Cols: 2, Lines: []string{"P."}}
	for _, board := range []puzzle.Board{pieces, network.Board(), guards} {
		back, err := instances.UnmarshalBoard(board.Kind(), testkit.Must(json.Marshal(board)))
		if err != nil || !reflect.DeepEqual(back, board) {
			t.Errorf("%+v comes back as %+v, %v", board, back, err)
		}
	}
	moves, err := instances.UnmarshalBoard(permutation.Kind, []byte(`["U","R2"]`))
	if err != nil || !reflect.DeepEqual(moves, &permutation.Solution{Moves: []string{"U", "R2"}}) {
		t.Errorf("got %+v, %v", moves, err)
	}
	if _, err := instances.UnmarshalBoard("orbits", []byte("{}")); err == nil {
		t.Error("orbits have a board")
	}
}
