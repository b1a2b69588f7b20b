package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "check [PUZZLE] BOARD",
		Short:   "Score a board and verify it",
		Long:    "Score a board and verify it. BOARD is a file or a viewer URL. With no puzzle, the board's word is taken for its pieces.",
		Example: "  edgewise check 'https://e2.bucas.name/#board_w=16&board_h=16&board_edges=...'\n  edgewise check e2pieces.txt board.txt --hints clues.txt",
		Args:    takes(1, 2),
	}
	flags, boards, asJSON := addPuzzleFlags(cmd), addBoardFlags(cmd), addJSONFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		p, err := flags.puzzleOf(args)
		if err != nil {
			return err
		}
		if p == nil {
			boards.format = cmp.Or(boards.format, flags.opts.Format)
		}
		all, err := boards.load(args[len(args)-1], p)
		if err != nil {
			return err
		}
		var reports []namedReport
		for _, found := range all {
			reports = append(reports, namedReport{found.ID, check(p, found.Board)})
		}
		if err := printReports(reports, *asJSON); err != nil || !slices.ContainsFunc(reports, func(r namedReport) bool { return !r.Valid }) {
			return err
		}
		return exitNo
	}
	return cmd
}

type namedReport struct {
	ID string `json:"id,omitempty"`
	puzzle.Report
}

// printReports keeps the first board's report at the top of the JSON, and lists them all if there are more.
func printReports(reports []namedReport, asJSON bool) error {
	several := len(reports) > 1
	if asJSON {
		object := struct {
			Version int `json:"version"`
			puzzle.Report
			Boards []namedReport `json:"boards,omitempty"`
		}{Version: puzzle.FormatVersion, Report: reports[0].Report}
		if several {
			object.Boards = reports
		}
		return printJSON(object)
	}
	var blocks []string
	for _, r := range reports {
		lines := reportLines(r.Report)
		if several {
			lines = append([]string{text.OneLine(r.ID)}, lines...)
		}
		blocks = append(blocks, strings.Join(lines, "\n"))
	}
	return printLines(strings.Join(blocks, "\n\n"))
}

func verdict(r puzzle.Report) string {
	if r.Kind == permutation.Kind && r.Valid {
		return "valid: solved in " + text.Count(r.Score, "move")
	} else if r.Kind == permutation.Kind {
		return "invalid"
	}
	return fmt.Sprintf("%s: score %d of %d", map[bool]string{true: "valid", false: "invalid"}[r.Valid], r.Score, r.Bound)
}

func reportLines(r puzzle.Report) []string {
	lines := []string{verdict(r)}
	if r.Matched != nil {
		lines = append(lines, describeMatched(*r.Matched))
	}
	if r.Wiring != nil && r.Solved {
		lines = append(lines, "solved: one network with no loose end")
	} else if r.Wiring != nil {
		lines = append(lines, fmt.Sprintf("not solved: %s, %s", text.Count(r.LooseEnds, "loose end"), text.Count(r.Networks, "network")))
	}
	if r.Findings != nil {
		lines = append(lines, text.Count(r.Conflicts, "conflict"))
		for _, join := range r.Mismatches {
			lines = append(lines, fmt.Sprintf("row %d, column %d: the %s side does not match", join.Row, join.Col, join.Side))
		}
		for _, pin := range r.Pins {
			if pin.Holds {
				lines = append(lines, fmt.Sprintf("row %d, column %d: the pin of piece %d holds", pin.Row, pin.Col, pin.Piece))
			}
		}
	}
	return append(lines, r.Faults...)
}
