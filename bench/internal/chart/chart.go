// Package chart draws line charts as SVG, in one style.
package chart

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/edgewise/edgewise/internal/text"
)

// A Chart has at least one series, and each series at least one point.
type Chart struct {
	Title  string
	X, Y   Axis
	Series []Series
	// Steps holds each value until the next, in place of a slope.
	Steps bool
}

// An Axis may be logarithmic, or have only whole numbers.
type Axis struct {
	Label      string
	Log, Whole bool
}

// A Series is one line. Style picks its colour, marker and dashes.
type Series struct {
	Name   string
	Style  int
	Points []Point
}

// A Point is a place in the units of the axes.
type Point = plotter.XY

var (
	// Okabe and Ito's colours, which colour-blind readers can tell apart, without their yellow, which is faint on white.
	colours = []color.RGBA{{0, 0, 0, 255}, {230, 159, 0, 255}, {0, 114, 178, 255}, {0, 158, 115, 255}, {213, 94, 0, 255}, {204, 121, 167, 255}, {86, 180, 233, 255}}
	markers = []draw.GlyphDrawer{draw.RingGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.CircleGlyph{}, draw.CrossGlyph{}, draw.SquareGlyph{}, draw.TriangleGlyph{}, draw.PlusGlyph{}}
	dashes  = [][]vg.Length{nil, {6, 3}, {2, 2}}
)

func sans(points vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: points}
}

// SVG draws the chart, with its legend below it.
func (c Chart) SVG() ([]byte, error) {
	const width, height, legendRow, margin, mostMarkers = 360, 250, 15, 8, 12
	p := plot.New()
	p.Title.Text, p.Title.TextStyle.Font = clip(c.Title, 48), sans(13)
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{230}, color.Gray{230}
	p.Add(grid)
	legends := [2]plot.Legend{plot.NewLegend(), plot.NewLegend()}
	for i, s := range c.Series {
		points := plotter.XYs(slices.Clone(s.Points))
		var marked plotter.XYs
		for i := range points {
			points[i].X, points[i].Y = c.X.within(points[i].X), c.Y.within(points[i].Y)
			if (len(points)-1-i)%(1+len(points)/mostMarkers) == 0 {
				marked = append(marked, points[i])
			}
		}
		line, dots, err := plotter.NewLinePoints(points)
		if err != nil {
			return nil, err
		}
		colour := colours[s.Style%len(colours)]
		line.Color, line.Width, line.Dashes = colour, 1.5, dashes[s.Style%len(dashes)]
		dots.XYs, dots.Color, dots.Shape, dots.Radius = marked, colour, markers[s.Style%len(markers)], 3
		if c.Steps {
			line.StepStyle = plotter.PostStep
		}
		p.Add(line, dots)
		legends[i%2].Add(clip(s.Name, 24), line, dots)
	}
	c.X.apply(&p.X)
	c.Y.apply(&p.Y)

	below := vg.Length(legendRow*((len(c.Series)+1)/2) + margin)
	canvas := vgsvg.New(width, height+below)
	all := draw.New(canvas)
	all.SetColor(color.White)
	all.Fill(all.Path())
	p.Draw(draw.Crop(all, margin/2, -margin, below+margin/2, -margin/2))
	for i, legend := range legends {
		legend.Top, legend.Left, legend.Padding, legend.ThumbnailWidth, legend.TextStyle.Font = true, true, 4, 26, sans(11)
		legend.Draw(draw.Crop(all, vg.Length(3*margin+i*width/2), 0, 0, -height-margin/2))
	}
	var svg bytes.Buffer
	_, err := canvas.WriteTo(&svg)
	return svg.Bytes(), err
}

// clip keeps the end of a long label, where a path has its file's name.
func clip(label string, most int) string {
	runes := []rune(text.OneLine(label))
	if len(runes) > most {
		return "…" + string(runes[len(runes)-most+1:])
	}
	return string(runes)
}

// within keeps a value off zero, which a logarithmic axis cannot show.
func (a Axis) within(x float64) float64 {
	if a.Log {
		return max(x, 1e-6)
	}
	return x
}

func (a Axis) apply(axis *plot.Axis) {
	axis.Label.Text, axis.Label.TextStyle.Font, axis.Tick.Label.Font = a.Label, sans(11), sans(10)
	switch {
	case a.Log:
		if axis.Max < 4*axis.Min {
			axis.Min, axis.Max = axis.Min/2, axis.Max*2
		}
		axis.Scale, axis.Tick.Marker = plot.LogScale{}, plot.TickerFunc(logTicks)
	case a.Whole:
		axis.Min, axis.Max = math.Floor(axis.Min-0.5), math.Ceil(axis.Max+0.5)
		axis.Tick.Marker = plot.TickerFunc(wholeTicks)
	}
}

// logTicks labels the powers of ten, and on a short axis their doubles and halves too.
func logTicks(least, most float64) (ticks []plot.Tick) {
	for power := int(math.Floor(math.Log10(least))); math.Pow10(power) <= most; power++ {
		for _, digit := range []int{1, 2, 5} {
			value, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", digit, power), 64)
			if tick := (plot.Tick{Value: value}); value >= least && value <= most {
				if digit == 1 || most < 100*least {
					tick.Label = strconv.FormatFloat(value, 'f', -1, 64)
				}
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

func wholeTicks(least, most float64) (ticks []plot.Tick) {
	step := 1.0
	for i := 0; most-least > 7*step; i++ {
		step *= [3]float64{2, 2.5, 2}[i%3]
	}
	for value := math.Ceil(least/step) * step; value <= most; value += step {
		ticks = append(ticks, plot.Tick{Value: value, Label: strconv.Itoa(int(value))})
	}
	return ticks
}
