package draw

import (
	"strings"
	"testing"

	"github.com/edgewise/edgewise/instances/edge"
)

func TestEdgeBoard(t *testing.T) {
	b := &edge.Board{Rows: 1, Cols: 3, Cells: []edge.Cell{{Piece: 2, Turns: 1, Sides: edge.Piece{0, 1, 0, 0}}, {Piece: 1, Sides: edge.Piece{0, 2, 0, 1}}, {}}}
	const grid = "2/1 1/0 -/-\n"
	for width, pixelRows := range map[int]int{0: 0, 11: 0, 12: 4, 80: 6} {
		if got := Text(b, width); !strings.HasSuffix(got, grid) || strings.Count(got, "▀") != 3*pixelRows*pixelRows/2 || strings.Contains(got, ";231") {
			t.Errorf("at width %d:\n%s", width, got)
		}
	}
	if b.Cells[1].Sides[edge.West] = 2; !strings.Contains(Text(b, 80), ";231") {
		t.Error("a mismatch is not marked")
	}
}
