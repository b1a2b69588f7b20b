package draw

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/internal/testkit"
)

func TestASymbolStaysTextInTheSVG(t *testing.T) {
	const symbol = "</text><script>"
	p := testkit.Must(edge.Read(strings.NewReader("ID,N,E,S,W\n0,"+symbol+"/T,a\xff/B,#1/T,\"x,&\ufffe/T\"\n"), "f", edge.Reading{}))
	svg := xml.NewDecoder(bytes.NewReader(testkit.Must(Scene{Board: p.Listed(), Numbers: true}.Image("x.SVG"))))
	var words []string
	for token, err := svg.Token(); err != io.EOF; token, err = svg.Token() { //nolint:errorlint // Token returns it bare
		if start, ok := token.(xml.StartElement); err != nil || ok && start.Name.Local == "script" {
			t.Fatalf("%v, %v", token, err)
		}
		if data, ok := token.(xml.CharData); ok {
			words = append(words, string(data))
		}
	}
	if !slices.Contains(words, symbol+"/T") || !slices.Contains(words, "#1/T") || !slices.Contains(words, "1") {
		t.Errorf("a label is missing from %q", strings.Fields(strings.Join(words, " ")))
	}
}

func TestColoursDifferWithoutTheirHue(t *testing.T) {
	inGrey, inColour := map[string]bool{}, map[string]bool{}
	for number := range 242 {
		ground, ink, shapes := look(number)
		if inColour[fmt.Sprint(ground, shapes)] = true; number < 22 {
			inGrey[fmt.Sprint(ink, shapes)] = true
		}
	}
	if len(inGrey) != 22 || len(inColour) != 242 {
		t.Errorf("%d looks in grey, and %d in colour", len(inGrey), len(inColour))
	}
}

func TestOnlyFaultsAreRed(t *testing.T) {
	_, solved, _ := edge.Generate(edge.Recipe{Rows: 4, Cols: 4, InnerColours: 8})
	swapped := *solved
	swapped.Cells = slices.Clone(solved.Cells)
	swapped.Cells[5], swapped.Cells[6] = swapped.Cells[6], swapped.Cells[5]
	for _, scene := range []Scene{
		{Board: solved}, {Board: &swapped},
		{Board: &prisoners.Board{Rows: 2, Cols: 2, Lines: []string{"PP", ".."}}}, {Board: &prisoners.Board{Rows: 2, Cols: 2, Lines: []string{"PP", "P."}}},
	} {
		scene.Report = scene.Board.Check()
		picture, red := testkit.Must(png.Decode(bytes.NewReader(testkit.Must(scene.Image("x.png"))))), false
		for i := range picture.Bounds().Dx() * picture.Bounds().Dy() {
			r, g, b, _ := picture.At(i%picture.Bounds().Dx(), i/picture.Bounds().Dx()).RGBA()
			red = red || r == 0xe0e0 && g+b == 0
		}
		if faulty := !scene.Report.Valid || scene.Report.Findings != nil && scene.Report.Conflicts > 0; red != faulty {
			t.Errorf("red is %t for %+v", red, scene.Report)
		}
	}
}
