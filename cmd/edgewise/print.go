package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/orbits"
	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/draw"
	"github.com/edgewise/edgewise/internal/text"
)

func printJSON[T any](value T) error { return json.NewEncoder(os.Stdout).Encode(value) }

// joinJSON returns one object with the fields of two, neither of which is empty.
func joinJSON[A, B any](a A, b B) (json.RawMessage, error) {
	first, firstErr := json.Marshal(a)
	second, secondErr := json.Marshal(b)
	if err := cmp.Or(firstErr, secondErr); err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, "%s,%s", first[:len(first)-1], second[1:]), nil
}

func printLines(lines ...string) error {
	_, err := fmt.Println(strings.Join(lines, "\n"))
	return err
}

func printResult(r edgewise.Result, asJSON bool) error {
	if asJSON {
		return printJSON(r)
	}
	headline := boardText(r.Board) + string(r.Status)
	switch {
	case r.Status == edgewise.Unsolvable || r.Missing != nil:
		return printLines(headline + ": " + r.Reason)
	case r.Count != nil:
		headline = countTable(r) + headline + ": " + describeCount(r)
	case r.Kind == permutation.Kind && r.Status == edgewise.Optimal:
		headline += ": " + text.Count(r.Score, "move")
	case r.Kind == permutation.Kind && r.Board != nil:
		headline += fmt.Sprintf(": %s, and no solution has fewer than %d", text.Count(r.Score, "move"), r.Bound)
	case r.Kind == permutation.Kind:
		headline += fmt.Sprintf(": no solution has fewer than %s", text.Count(r.Bound, "move"))
	case r.Status == edgewise.Optimal:
		headline += fmt.Sprintf(": score %d", r.Score)
	case r.Board != nil && r.Kind == prisoners.Kind:
		headline += fmt.Sprintf(": score %d, and no board has more than %d", r.Score, r.Bound)
	case r.Status == edgewise.BestFound && r.Score == r.Bound:
		headline += fmt.Sprintf(": score %d of %d, not one network", r.Score, r.Bound)
	case r.Board != nil:
		headline += fmt.Sprintf(": score %d of %d", r.Score, r.Bound)
	}
	for _, t := range r.Front {
		headline += fmt.Sprintf("\non the front: score %d; %s", t.Score, describeMatched(t.Matched))
	}
	method := string(r.Strategy)
	if r.Kernel != "" && r.Strategy == edgewise.Backtrack {
		method += " (" + r.Kernel + " kernel)"
	}
	if r.Nodes > 0 {
		method += fmt.Sprintf(", %d nodes", r.Nodes)
	}
	if r.TotalNodes > 0 && r.TotalNodes != r.Nodes {
		method += fmt.Sprintf(", %d nodes in all runs", r.TotalNodes)
	}
	return printLines(headline, fmt.Sprintf("by %s, in %s", method, r.Elapsed.Round(time.Millisecond)), r.Reason+linkLine(r.Board))
}

func boardText(board puzzle.Board) string {
	if os.Getenv("NO_COLOR") != "" {
		return draw.Text(board, 0)
	}
	return draw.Text(board, terminalWidth(os.Stdout))
}

// linkLine is a line break and the viewer's link, if the viewer can show the board.
func linkLine(board puzzle.Board) string {
	const mostCells = 32 * 32 // beyond that a link fills screens
	if b, ok := board.(*edge.Board); ok && len(b.Cells) <= mostCells {
		if link, err := b.ViewerURL(); err == nil {
			return "\n" + link
		}
	}
	return ""
}

func describeMatched(m puzzle.Matched) string {
	return fmt.Sprintf("fully matched: %d 2x2 regions, %d pieces", m.Regions, m.Pieces)
}

// countTable lays out the depths, or Burnside's sum.
func countTable(r edgewise.Result) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', tabwriter.AlignRight)
	if r.Depths != nil {
		fmt.Fprintln(table, "depth\tpositions\t")
	}
	for depth, positions := range r.Depths {
		fmt.Fprintf(table, "%d\t%d\t\n", depth, positions)
	}
	if r.Terms != nil {
		fmt.Fprintln(table, "symmetries\teach fixes\ttogether\t")
		order, sum := int64(0), new(big.Int)
		for _, t := range r.Terms {
			together := new(big.Int).Mul(t.Fixed, big.NewInt(t.Symmetries))
			order, sum = order+t.Symmetries, sum.Add(sum, together)
			fmt.Fprintf(table, "%d\t%s\t%s\t\n", t.Symmetries, t.Fixed, together)
		}
		fmt.Fprintf(table, "%s / %d = %s\n", sum, order, r.Count)
	}
	_ = table.Flush() // it writes to memory
	return out.String()
}

func describeCount(r edgewise.Result) string {
	thing := "solution"
	switch {
	case r.Board != nil:
		thing = "optimal board"
	case r.Kind == permutation.Kind:
		thing = "position"
	case r.Kind == orbits.Kind:
		thing = "orbit"
	}
	s := r.Count.String() + " " + thing
	if r.Count.String() != "1" {
		s += "s"
	}
	if r.Board != nil && r.Score == r.Bound {
		s += fmt.Sprintf(" of score %d", r.Score)
	}
	if r.Status == edgewise.Unknown && r.Depths == nil || r.Status == edgewise.ShardDone {
		return "at least " + s
	}
	if r.UpToSymmetry != nil {
		s += fmt.Sprintf(", %s up to rotation and reflection", r.UpToSymmetry)
	}
	if r.UpToTurning != nil {
		s += fmt.Sprintf(", %s up to turning", r.UpToTurning)
	}
	if r.Labelled != nil && r.Labelled.Cmp(r.Count) != 0 {
		s += fmt.Sprintf(", %s labelled", r.Labelled)
	}
	return s
}

// approximate gives three digits and a metric prefix.
func approximate(n float64) string {
	prefixes := []string{"", "k", "M", "G", "T", "P", "E"}
	for n >= 999.5 && len(prefixes) > 1 {
		n, prefixes = n/1000, prefixes[1:]
	}
	return fmt.Sprintf("%.3g%s", n, prefixes[0])
}

// duration spells any number of seconds, to about two digits.
func duration(seconds float64) string {
	const minute, hour, day, year = 60, 3600, 86400, 365.25 * 86400
	amount, unit := seconds, "s"
	switch {
	case seconds >= 2*year:
		amount, unit = seconds/year, "years"
	case seconds >= 2*day:
		amount, unit = seconds/day, "days"
	case seconds >= 100*minute:
		amount, unit = seconds/hour, "h"
	case seconds >= 99.5:
		amount, unit = seconds/minute, "min"
	}
	return rounded(amount) + " " + unit
}

// rounded gives two digits, or a whole number below 10,000.
func rounded(n float64) string {
	if n >= 10 && n < 1e4 {
		return fmt.Sprintf("%.0f", n)
	}
	return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(fmt.Sprintf("%.2g", n))
}

// describeShare tells how far a search has come.
func describeShare(share, secondsLeft float64) string {
	percent := fmt.Sprintf("%.1f", min(100*share, 99.9))
	if share < 0.01 {
		percent = rounded(100 * share)
	}
	if secondsLeft == 0 {
		return percent + "% done"
	}
	return fmt.Sprintf("%s%% done, %s left", percent, duration(secondsLeft))
}
