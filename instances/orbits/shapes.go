package orbits

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/edgewise/edgewise/internal/text"
	"github.com/edgewise/edgewise/symmetry"
)

// Colours says what fills a shape: so many of each kind or, if there is only one number, any of so many kinds.
type Colours []int

func (c Colours) on(slots int, images ...func(slot int) int) (*Puzzle, error) {
	if err := checkPoints(slots, 1); err != nil {
		return nil, err
	}
	a := symmetry.Arrangements{Slots: slots, Orientations: 1, Counts: slices.Clone(c)}
	if len(c) == 1 {
		a.Kinds, a.Counts = c[0], nil
	}
	var generators []symmetry.Perm
	for _, image := range images {
		p := make(symmetry.Perm, slots)
		for slot := range p {
			p[slot] = uint16(image(slot))
		}
		generators = append(generators, p)
	}
	return newPuzzle(a, generators)
}

// Necklace is a ring of beads that may be turned.
func Necklace(beads int, c Colours) (*Puzzle, error) {
	return c.on(beads, func(i int) int { return (i + 1) % beads })
}

// Bracelet is a ring of beads that may also be turned over.
func Bracelet(beads int, c Colours) (*Puzzle, error) {
	return c.on(beads, func(i int) int { return (i + 1) % beads }, func(i int) int { return beads - 1 - i })
}

// Grid is a rectangle of cells that may be turned and mirrored.
func Grid(rows, cols int, c Colours) (*Puzzle, error) {
	if err := checkPoints(rows, cols); err != nil {
		return nil, fmt.Errorf("a grid has 1 to %d cells", maxPoints)
	}
	var images []func(int) int
	g := symmetry.Grid{Rows: rows, Cols: cols}
	for number := range g.Order() {
		images = append(images, func(cell int) int { return g.Image(number, cell) })
	}
	return c.on(rows*cols, images...)
}

type vector [3]float64

func (v vector) dot(w vector) float64 { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }

// A rotation is by one of so many equal parts of a turn.
type rotation struct {
	axis  vector
	parts float64
}

// apply is Rodrigues' formula.
func (r rotation) apply(v vector) (turned vector) {
	sin, cos := math.Sincos(2 * math.Pi / r.parts)
	k, length := r.axis, math.Sqrt(r.axis.dot(r.axis))
	for i := range turned {
		cross := k[(i+1)%3]*v[(i+2)%3] - k[(i+2)%3]*v[(i+1)%3]
		turned[i] = v[i]*cos + cross/length*sin + k[i]*k.dot(v)/(length*length)*(1-cos)
	}
	return turned
}

// Solid is the "faces", "edges" or "corners" of one of the five regular solids, which may be turned but not mirrored.
func Solid(name, part string, c Colours) (*Puzzle, error) {
	diagonal, upright, slant, golden := vector{1, 1, 1}, vector{0, 0, 1}, vector{1, 1, 0}, vector{0, 1, math.Phi}
	// Two rotations make the group. Each part lies on an axis, and the group carries it to the others.
	solid, known := map[string]struct {
		second rotation
		parts  [3]vector
	}{
		"tetrahedron":  {rotation{upright, 2}, [3]vector{diagonal, upright, diagonal}},
		"cube":         {rotation{upright, 4}, [3]vector{upright, slant, diagonal}},
		"octahedron":   {rotation{upright, 4}, [3]vector{diagonal, slant, upright}},
		"dodecahedron": {rotation{golden, 5}, [3]vector{golden, upright, diagonal}},
		"icosahedron":  {rotation{golden, 5}, [3]vector{diagonal, upright, golden}},
	}[name]
	at := slices.Index([]string{"faces", "edges", "corners"}, strings.Replace(part, "vertices", "corners", 1))
	if !known || at < 0 {
		return nil, fmt.Errorf("unknown shape %q: want the faces, edges or corners of the tetrahedron, cube, octahedron, dodecahedron or icosahedron, "+
			"or necklace-N, bracelet-N or grid-ROWSxCOLS", text.Clip(name+"-"+part))
	}
	points := []vector{solid.parts[at]}
	var images [2][]int
	for i := 0; i < len(points); i++ {
		for j, r := range [2]rotation{{diagonal, 3}, solid.second} {
			to := r.apply(points[i])
			at := slices.IndexFunc(points, func(p vector) bool { return p.dot(to) > 0.999*to.dot(to) })
			if at < 0 {
				at, points = len(points), append(points, to)
			}
			images[j] = append(images[j], at)
		}
	}
	return c.on(len(points), func(i int) int { return images[0][i] }, func(i int) int { return images[1][i] })
}
