package draw

import (
	"bytes"
	"fmt"
	"image/color"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/font/liberation"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/edgewise/edgewise/instances/cables"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

// A Scene is a board with what is to be marked on it.
type Scene struct {
	Board puzzle.Board
	// Report is the checker's, which says where the mismatches, pins and broken rules are.
	Report puzzle.Report
	// Numbers labels each piece.
	Numbers bool
}

const mostCells = 250_000

// CheckImage returns an error if a board of some size cannot be drawn to a path.
func CheckImage(path string, rows, cols int) error {
	if ext := strings.ToLower(filepath.Ext(path)); ext != ".svg" && ext != ".png" {
		return fmt.Errorf("cannot draw %s: the name must end in .svg or .png", path)
	}
	if rows*cols > mostCells {
		return fmt.Errorf("cannot draw %s: the limit is %d cells", path, mostCells)
	}
	return nil
}

// Image draws a scene as SVG or PNG, by the extension of the path that it is meant for.
func (s Scene) Image(path string) ([]byte, error) {
	var rows, cols int
	var paint func(sheet)
	side := 32
	switch b := s.Board.(type) {
	case *edge.Board:
		rows, cols, side, paint = b.Rows, b.Cols, 96, func(on sheet) { s.paintEdge(on, b) }
	case *prisoners.Board:
		rows, cols, paint = b.Rows, b.Cols, func(on sheet) { paintPrisoners(on, b) }
	case *cables.Board:
		rows, cols, paint = b.Rows, b.Cols, func(on sheet) { paintCables(on, b) }
	default:
		return nil, fmt.Errorf("cannot draw %s: there is no picture of a %s puzzle", path, s.Board.Kind())
	}
	if err := CheckImage(path, rows, cols); err != nil {
		return nil, err
	}
	const margin, mostPixels, longest = 8, 1600 * 1600, 32_000
	for side > 1 && (side*side*rows*cols > mostPixels && side > 24 || side*side*rows*cols > 4*mostPixels || side*max(rows, cols) > longest) {
		side = side * 2 / 3
	}
	width, height := vg.Length(side*cols+2*margin), vg.Length(side*rows+2*margin)
	var canvas vg.CanvasWriterTo = vgsvg.New(width, height)
	if strings.EqualFold(filepath.Ext(path), ".png") {
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(72))}
	}
	on := sheet{canvas, font.NewCache(liberation.Collection()), vg.Length(side), vg.Point{X: margin, Y: height - margin}}
	rim := float64(margin) / float64(side)
	on.fill(color.White, box(-rim, -rim, float64(cols)+rim, float64(rows)+rim)...)
	paint(on)
	for _, cell := range s.Report.Broken {
		on.crossOut(cell.Row, cell.Col)
	}
	var out bytes.Buffer
	_, err := canvas.WriteTo(&out)
	return out.Bytes(), err
}

// A point is in cells, from the top left.
type point struct{ x, y float64 }

func box(left, top, right, bottom float64) []point {
	return []point{{left, top}, {right, top}, {right, bottom}, {left, bottom}}
}

// A sheet is a canvas that is drawn on in cells.
type sheet struct {
	canvas vg.Canvas
	fonts  *font.Cache
	side   vg.Length
	origin vg.Point
}

func (s sheet) at(p point) vg.Point {
	return vg.Point{X: s.origin.X + s.side*vg.Length(p.x), Y: s.origin.Y - s.side*vg.Length(p.y)}
}

func (s sheet) path(points []point) (path vg.Path) {
	path.Move(s.at(points[0]))
	for _, p := range points[1:] {
		path.Line(s.at(p))
	}
	if len(points) > 2 {
		path.Close()
	}
	return path
}

func (s sheet) fill(c color.Color, points ...point) {
	s.canvas.SetColor(c)
	s.canvas.Fill(s.path(points))
}

func (s sheet) stroke(c color.Color, width float64, points ...point) {
	s.canvas.SetColor(c)
	s.canvas.SetLineWidth(s.side * vg.Length(width))
	s.canvas.Stroke(s.path(points))
}

// label writes on a white tag, smaller than size if it would be wider than widest. The canvas escapes the text.
func (s sheet) label(centre point, size, widest float64, words string) {
	words = strings.Map(func(r rune) rune {
		if r >= 0xfffe && r <= 0xffff { // XML has no such characters
			return -1
		}
		return r
	}, strings.ToValidUTF8(text.OneLine(text.Clip(words)), "?"))
	face := s.fonts.Lookup(font.Font{Typeface: "Liberation", Variant: "Sans"}, s.side*vg.Length(size))
	width := float64(face.Width(words) / s.side)
	if width > widest {
		size, width, face.Font.Size = size*widest/width, widest, face.Font.Size*vg.Length(widest/width)
	}
	s.fill(color.White, box(centre.x-width/2-size/6, centre.y-size*0.55, centre.x+width/2+size/6, centre.y+size*0.55)...)
	s.canvas.SetColor(color.Black)
	s.canvas.FillString(face, s.at(point{centre.x - width/2, centre.y + size*0.36}), words)
}

// alert marks what is wrong in red, with a white edge that stands out on any colour.
func (s sheet) alert(points ...point) {
	s.stroke(color.White, 0.15, points...)
	s.stroke(rgb(0xe00000), 0.09, points...)
}

func (s sheet) crossOut(row, col int) {
	x, y := float64(col), float64(row)
	s.alert(point{x + 0.2, y + 0.2}, point{x + 0.8, y + 0.8})
	s.alert(point{x + 0.2, y + 0.8}, point{x + 0.8, y + 0.2})
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

func paintPrisoners(on sheet, b *prisoners.Board) {
	on.fill(rgb(0xdfe8f2), box(0, 0, float64(b.Cols), float64(b.Rows))...)
	for row, line := range b.Lines {
		for col := 0; col < len(line); col++ {
			if run := len(line[col:]) - len(strings.TrimLeft(line[col:], string(prisoners.Prisoner))); run > 0 {
				on.fill(rgb(0xd9730d), box(float64(col), float64(row), float64(col+run), float64(row+1))...)
				col += run
			}
		}
	}
	on.rule(color.White, 0.06, b.Rows, b.Cols)
}

// rule draws the lines between cells.
func (s sheet) rule(c color.Color, width float64, rows, cols int) {
	for row := range rows {
		s.stroke(c, width, point{0, float64(row)}, point{float64(cols), float64(row)})
	}
	for col := range cols {
		s.stroke(c, width, point{float64(col), 0}, point{float64(col), float64(rows)})
	}
}
