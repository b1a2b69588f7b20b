package instances

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/edgewise/edgewise/instances/orbits"
	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

// Scrambling says which position of a permutation puzzle to solve, and by which moves. With no scramble it is a random one.
type Scrambling struct {
	// Scramble is the path of a file of scrambles, and Moves is a sequence that makes one.
	Scramble string `json:"scramble,omitempty"`
	Moves    string `json:"moves,omitempty"`
	// Only lists the basic moves to use, with commas. Metric is "half" or "quarter".
	Only   string `json:"only,omitempty"`
	Metric string `json:"metric,omitempty"`
}

// checkBare refuses the options of the board families.
func (o Options) checkBare(kind puzzle.Kind) error {
	if o.Pins != 0 || o.EdgeOrder != "" || o.Assume != (Assume{}) {
		return fmt.Errorf("pins, sizes and the rules of boards do not apply to %s", kind)
	}
	return nil
}

func nameBrainball(parts []string, opts Options) (puzzle.Instance, error) {
	if opts.Only != "" || opts.Metric != "" {
		return nil, errors.New("the Brainball's moves are its 13 twists, so --only and --metric do not apply")
	}
	if len(parts) == 0 {
		return scrambled(permutation.Brainball(), opts)
	}
	if opts.Scrambling != (Scrambling{}) {
		return nil, errors.New("the name gives the position, so there is no other scramble")
	}
	p, err := permutation.Brainball().Ball(strings.Join(parts, ":"))
	return p, cmp.Or(err, opts.checkBare(permutation.Kind))
}

func readDefinition(f *text.File, opts Options) (puzzle.Instance, error) {
	rules := permutation.Rules{Metric: permutation.Metric(strings.ToLower(opts.Metric))}
	if opts.Only != "" {
		rules.Only = text.Words(opts.Only)
	}
	d, err := permutation.Read(strings.NewReader(f.Text), f.Name, rules)
	if err != nil {
		return nil, err
	}
	return scrambled(d, opts)
}

func scrambled(d *permutation.Definition, opts Options) (puzzle.Instance, error) {
	switch err := opts.checkBare(permutation.Kind); {
	case err != nil:
		return nil, err
	case opts.Scramble != "" && opts.Moves != "":
		return nil, errors.New("give either --scramble or --moves")
	case opts.Scramble != "":
		return text.Open(opts.Scramble, d.ReadScrambles)
	case opts.Moves != "":
		return d.Scrambled(opts.Moves)
	}
	return d.Random(opts.Seed), nil
}

func readSolution(r io.Reader, name string, p puzzle.Instance, _ string) ([]Found, error) {
	scramble, ok := p.(*permutation.Puzzle)
	if !ok {
		return nil, fmt.Errorf("%s: moves can be replayed only on their permutation puzzle: name it, with its scramble", name)
	}
	solution, err := scramble.ReadSolution(r, name)
	return []Found{{Board: solution}}, err
}

func readNoBoard(_ io.Reader, name string, _ puzzle.Instance, _ string) ([]Found, error) {
	return nil, fmt.Errorf("%s: a count up to symmetry has no boards", name)
}

func nameOrbits(parts []string, opts Options) (puzzle.Instance, error) {
	if len(parts) < 2 {
		return nil, errors.New("want orbits:SHAPE:COLOURS, as in orbits:cube-faces:3,3 or orbits:necklace-12:2")
	}
	var colours orbits.Colours
	for word := range strings.SplitSeq(parts[len(parts)-1], ",") {
		n, err := strconv.ParseUint(strings.TrimSpace(word), 10, 31)
		if err != nil {
			return nil, fmt.Errorf("want a number of colours, or how many there are of each with commas, found %q", text.Clip(word))
		}
		colours = append(colours, int(n))
	}
	if err := opts.checkBare(orbits.Kind); err != nil {
		return nil, err
	}
	shape, detail, _ := strings.Cut(strings.Join(parts[:len(parts)-1], "-"), "-")
	rows, cols, err := parseSize(detail)
	switch {
	case shape != "necklace" && shape != "bracelet" && shape != "grid":
		return orbits.Solid(shape, detail, colours)
	case err != nil:
		return nil, err
	case shape == "grid":
		return orbits.Grid(rows, cols, colours)
	case strings.Contains(detail, "x"):
		return nil, errors.New("a ring has one number of beads")
	case shape == "necklace":
		return orbits.Necklace(rows, colours)
	}
	return orbits.Bracelet(rows, colours)
}
