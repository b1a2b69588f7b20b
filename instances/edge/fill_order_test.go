package edge_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/testkit"
)

var fillOrders = map[string]string{
	"a list":          "0 0\n1 0\n1 1\n1 2\n0 2\n0 1\n",
	"a spreadsheet":   "\ufeffMy order;\r\nRow;Col\r\n0;0\r\n1;0\r\n;\r\n1;1\r\n1;2\r\n0;2\r\n0;1",
	"columns first":   "x,y\n0,0\n0,1\n1,1\n2,1\n2,0\n1,0\n",
	"named columns":   "Col (x),Row (y)\n0,0\n0,1\n1,1\n2,1\n2,0\n1,0\n",
	"a title":         "Column order 2\n0 0\n1 0\n1 1\n1 2\n0 2\n0 1\n",
	"pairs":           "# down first\n(0, 0),\n(1, 0),\n(1, 1),\n(1, 2),\n(0, 2),\n(0, 1)\n",
	"a grid from 0":   "0 5 4\n1 2 3\n",
	"a grid from 1":   "Turns\n1\t6\t5\n\n2\t3\t4\n",
	"a grid in lists": "[[0, 5, 4],\n [1, 2, 3]]\n",
}

func TestFillOrdersAreReadAsPeopleWriteThem(t *testing.T) {
	p := testkit.Generate(edge.Recipe{Rows: 2, Cols: 3})
	want := []puzzle.Cell{{}, {Row: 1}, {Row: 1, Col: 1}, {Row: 1, Col: 2}, {Col: 2}, {Col: 1}}
	for name, file := range fillOrders {
		if got, err := p.ReadFillOrder(strings.NewReader(file), name); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s is read as %v, %v", name, got, err)
		}
	}
}

func TestAFaultyFillOrderNamesItsLine(t *testing.T) {
	p := testkit.Generate(edge.Recipe{Rows: 2, Cols: 3})
	for file, want := range map[string]string{
		"0 0\n0 1\n0 0\n":     "f:3: row 0, column 0 comes twice",
		"1 1\n2 1\n":          "f:2: row 2, column 1 is off the 2x3 board, whose cells count from 0",
		"0 0\n0 1\n":          "row 0, column 2 is missing",
		"":                    "f",
		"0 0\n0 l\n":          `f:2: want whole numbers, and found "l"`,
		"0 NA 2\n3 4 5\n":     `f:1: want whole numbers, and found "NA"`,
		"col then row\n0 0\n": "f:1: this may put the column first",
		"0 1 2 3 4 5\n":       "f:1: want a row and a column on each line",
		"0 1 2\n3 4\n":        "f:2: want 3 turns in each row",
		"0 1 2\n3 4 6\n":      "f:2: turns run from 0 to 5, and found 6",
		"1 2 3\n4 5 5\n":      "f:2: two cells have the turn 5",
	} {
		if _, err := p.ReadFillOrder(strings.NewReader(file), "f"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", file, err, want)
		}
	}
}

func FuzzReadFillOrder(f *testing.F) {
	p := testkit.Generate(edge.Recipe{Rows: 2, Cols: 3})
	for _, file := range fillOrders {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		cells, err := p.ReadFillOrder(strings.NewReader(file), "f")
		if err != nil {
			return
		}
		var numbers []int
		for _, cell := range cells {
			numbers = append(numbers, 3*cell.Row+cell.Col)
		}
		if slices.Sort(numbers); !slices.Equal(numbers, []int{0, 1, 2, 3, 4, 5}) {
			t.Errorf("the order is %v", cells)
		}
	})
}
