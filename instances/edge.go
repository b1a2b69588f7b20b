package instances

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

var edgeFileOptions = []option{
	formatOption, edgeOrderOption, sizeOption, greyOption, rimOption, turningOption, hintsOption, hintFormatOption,
	cluesOption, columnsOption, sidesOption,
}

func generateEdge(_ context.Context, parts []string, opts Options) (puzzle.Instance, error) {
	if len(parts) != 1 && len(parts) != 3 {
		return nil, errors.New("want edge:ROWSxCOLS or edge:ROWSxCOLS:FRAME:INNER, as in edge:16x16:5:17")
	}
	rules, err := opts.edgeRules()
	if err != nil {
		return nil, err
	}
	rows, cols, err := parseSize(parts[0])
	if err != nil {
		return nil, err
	}
	var colours [2]int // of the frame and inside; 0 leaves the choice to the generator
	for i, part := range parts[1:] {
		colours[i], err = strconv.Atoi(part)
		if err != nil || colours[i] < 1 {
			return nil, fmt.Errorf("want a number of colours, 1 or more, found %q", text.Clip(part))
		}
	}
	p, _, err := edge.Generate(edge.Recipe{
		Rows: rows, Cols: cols,
		FrameColours: colours[0], InnerColours: colours[1],
		Pins: opts.Pins, Seed: opts.Seed, Rules: rules,
	})
	return p, err
}

func (o Options) edgeRules() (edge.Rules, error) {
	as, err := o.edgeReading()
	if err != nil {
		return edge.Rules{}, err
	}
	rules := edge.Rules{Signed: o.Signed}
	if as.Rim != nil {
		rules.Rim = *as.Rim
	}
	if as.Turning != nil {
		rules.Fixed = !*as.Turning
	}
	return rules, nil
}

func (o Options) edgeReading() (edge.Reading, error) {
	rows, cols, err := o.size()
	if err != nil {
		return edge.Reading{}, err
	}
	as := edge.Reading{
		Dialect: edge.Dialect(o.Format), Order: o.EdgeOrder, Rows: rows, Cols: cols, GreyName: o.Grey,
		Columns: o.Columns, Sides: edge.Sides(strings.Replace(strings.ToLower(o.Sides), "colors", "colours", 1)),
	}
	if o.Hints == "" {
		as.HintDialect = edge.Dialect(strings.ToLower(o.HintFormat))
	}
	switch strings.ToLower(o.Rim) {
	case "":
	case "grey", "gray":
		as.Rim = new(edge.Framed)
	case "free":
		as.Rim = new(edge.Free)
	case "uniform":
		as.Rim = new(edge.Uniform)
	default:
		return edge.Reading{}, fmt.Errorf("unknown rim %q: want grey, free or uniform", text.Clip(o.Rim))
	}
	switch strings.ToLower(o.Turning) {
	case "":
	case "yes":
		as.Turning = new(true)
	case "no":
		as.Turning = new(false)
	default:
		return edge.Reading{}, fmt.Errorf("turning is yes or no, found %q", text.Clip(o.Turning))
	}
	return as, nil
}

func hasBoardEdges(source string) bool {
	return strings.Contains(strings.ToLower(source), "board_edges=")
}

func isLink(source string) bool {
	lower := strings.ToLower(source)
	return strings.HasPrefix(lower, "http://") || strings.HasPrefix(lower, "https://") || hasBoardEdges(source)
}

func checkLink(link string) error {
	if !hasBoardEdges(link) {
		return errors.New("the link has no board_edges: put it in quotes, or the shell cuts it at the first &. " +
			"edgewise fetches nothing")
	}
	return nil
}

func readEdge(_ context.Context, f *text.File, opts Options) (puzzle.Instance, error) {
	as, err := opts.edgeReading()
	if err != nil {
		return nil, err
	}
	p, err := edge.Read(f.Reader(), f.Name, as)
	if err != nil || opts.Clues == "" {
		return p, err
	}
	p, err = p.WithClues(edge.Clues(strings.ToLower(opts.Clues)))
	if err != nil {
		return nil, f.Errorf(0, "%w", err)
	}
	return p, nil
}

func addEdgeHints(p puzzle.Instance, hints *text.File, opts Options) (puzzle.Instance, error) {
	return p.(*edge.Puzzle).WithHints(hints.Reader(), hints.Name, edge.Dialect(opts.HintFormat))
}

func holdsEdgeBoard(f *text.File, _ puzzle.Dialect) bool { return edge.HoldsBoard(f.Reader()) }

func readEdgeBoards(f *text.File, p puzzle.Instance, format puzzle.Dialect) ([]Found, error) {
	pieces, _ := p.(*edge.Puzzle)
	boards, err := edge.ReadBoards(f.Reader(), f.Name, pieces, format)
	if err != nil {
		return nil, err
	}
	var all []Found
	for _, b := range boards {
		all = append(all, Found{Board: b.Board, ID: b.ID, Notes: b.Notes})
	}
	return all, nil
}

// LoadFillOrder reads the cells of an edge-matching puzzle in the order in which they are to be filled.
func LoadFillOrder(source string, p puzzle.Instance) ([]puzzle.Cell, error) {
	pieces, ok := p.(*edge.Puzzle)
	if !ok {
		return nil, fmt.Errorf("only an edge-matching puzzle has a fill order, and this is one of %s", p.Kind())
	}
	return text.Open(source, pieces.ReadFillOrder)
}
