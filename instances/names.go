package instances

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

func generateEdge(parts []string, opts Options) (puzzle.Instance, error) {
	if len(parts) != 1 && len(parts) != 3 {
		return nil, errors.New("want edge:ROWSxCOLS or edge:ROWSxCOLS:FRAME:INNER, as in edge:16x16:5:17")
	}
	recipe := edge.Recipe{Pins: opts.Pins, Seed: opts.Seed}
	var err error
	if recipe.Rules, err = opts.rules(); err != nil {
		return nil, err
	}
	if recipe.Rows, recipe.Cols, err = parseSize(parts[0]); err != nil {
		return nil, err
	}
	for i, count := range []*int{&recipe.FrameColours, &recipe.InnerColours}[:len(parts)-1] {
		if *count, err = strconv.Atoi(parts[i+1]); err != nil || *count < 1 {
			return nil, fmt.Errorf("want a number of colours, 1 or more, found %q", text.Clip(parts[i+1]))
		}
	}
	p, _, err := edge.Generate(recipe)
	return p, err
}

func namePrisoners(parts []string, opts Options) (puzzle.Instance, error) {
	torus := len(parts) == 2 && parts[1] == "torus"
	if len(parts) > 1 && !torus {
		return nil, errors.New("want prisoners:N, prisoners:ROWSxCOLS, or either with :torus")
	}
	if opts.Pins != 0 || opts.Assume != (Assume{}) {
		return nil, errors.New("pins and the rules of pieces apply only to edge matching, and wrapping here is :torus")
	}
	rows, cols, err := parseSize(parts[0])
	if err != nil {
		return nil, err
	}
	return prisoners.New(rows, cols, torus)
}

// parseSize reads "RxC", or "N" for a square.
func parseSize(size string) (rows, cols int, err error) {
	r, c, found := strings.Cut(size, "x")
	if !found {
		c = r
	}
	rows, rowsErr := strconv.Atoi(r)
	cols, colsErr := strconv.Atoi(c)
	if rowsErr != nil || colsErr != nil {
		return 0, 0, fmt.Errorf("want a size such as 8x10, found %q", text.Clip(size))
	}
	return rows, cols, nil
}
