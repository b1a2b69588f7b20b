package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/puzzle"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [PUZZLE] BOARD",
		Short: "Score a board and verify it",
		Long:  "Score a board and verify it. With no puzzle, the board's word is taken for its pieces.",
		Args:  takes(1, 2),
	}
	flags, asJSON := addPuzzleFlags(cmd), addJSONFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		check := puzzle.Board.Check
		if len(args) == 2 {
			p, err := flags.load(args[0])
			if err != nil {
				return err
			}
			check = p.Check
		} else if flags.opts.Hints != "" {
			return fmt.Errorf("--hints needs the puzzle that numbers its pieces: %s", cmd.UseLine())
		}
		board, err := instances.LoadBoard(args[len(args)-1])
		if err != nil {
			return err
		}
		report := check(board)
		if err := printReport(report, *asJSON); err != nil || report.Valid {
			return err
		}
		return exitNo
	}
	return cmd
}

func printReport(r puzzle.Report, asJSON bool) error {
	if asJSON {
		return printJSON(struct {
			Version int `json:"version"`
			puzzle.Report
		}{puzzle.FormatVersion, r})
	}
	verdict := "valid"
	if !r.Valid {
		verdict = "invalid"
	}
	lines := []string{fmt.Sprintf("%s: score %d of %d", verdict, r.Score, r.Bound)}
	if r.Matched != nil {
		lines = append(lines, describeMatched(*r.Matched))
	}
	return printLines(append(lines, r.Faults...)...)
}
