package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [PUZZLE] BOARD",
		Short: "Score a board and verify it",
		Long: "Score a board and verify it. BOARD is a file, a list, a checkpoint or a viewer URL. " +
			"With no puzzle, the board's word is taken for its pieces.",
		Example: `  edgewise check 'https://e2.bucas.name/#board_w=16&board_h=16&board_edges=...'
  edgewise check e2pieces.txt board.txt --hints clues.txt`,
		Args: takes(1, 2),
	}
	flags := addPuzzleFlags(cmd)
	boards := addBoardFlags(cmd)
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, err := flags.loadOptional(cmd.Context(), args)
		if err != nil {
			return err
		}
		if p == nil && boards.format == "" {
			boards.format = flags.opts.Format
		}
		printer := reportPrinter{asJSON: *asJSON}
		err = boards.each(cmd.Context(), args[len(args)-1], p, func(found instances.Found) error {
			report := puzzle.WithRoom(check(p, found.Board), p, found.Board)
			return printer.add(namedReport{ID: found.ID, Report: report})
		})
		if err != nil {
			return err
		}
		return printer.finish()
	}
	return cmd
}

type namedReport struct {
	ID string `json:"id,omitempty"`
	puzzle.Report
}

// checkObject has the first board's report at the top, and lists them all if there are more.
type checkObject struct {
	Version int `json:"version"`
	puzzle.Report
	Boards []namedReport `json:"boards,omitempty"`
}

// A reportPrinter prints text as it comes, since a list may be long. It names the boards if there are several.
type reportPrinter struct {
	asJSON bool
	// held is yet to be printed.
	held            []namedReport
	boards, invalid int
}

func (p *reportPrinter) add(report namedReport) error {
	p.held = append(p.held, report)
	p.boards++
	if !report.Valid {
		p.invalid++
	}
	if p.asJSON || p.boards == 1 {
		return nil
	}
	for _, r := range p.held {
		if err := printLines(text.OneLine(r.ID), strings.Join(reportLines(r.Report), "\n"), ""); err != nil {
			return err
		}
	}
	p.held = nil
	return nil
}

// finish prints the rest, and returns the exit code.
func (p *reportPrinter) finish() error {
	var err error
	switch {
	case p.asJSON:
		object := checkObject{Version: puzzle.FormatVersion, Report: p.held[0].Report}
		if p.boards > 1 {
			object.Boards = p.held
		}
		err = printJSON(object)
	case p.boards == 1:
		err = printLines(reportLines(p.held[0].Report)...)
	default:
		err = printLines(fmt.Sprintf("%d of %d boards pass", p.boards-p.invalid, p.boards))
	}
	if err == nil && p.invalid > 0 {
		return exitNo
	}
	return err
}

func reportHeadline(r puzzle.Report) string {
	countsMoves := aimOf(r.Kind) == puzzle.Fewest
	switch {
	case countsMoves && r.Valid:
		return "valid: solved in " + text.Count(r.Score, "move")
	case countsMoves:
		return "invalid"
	case r.Valid:
		return fmt.Sprintf("valid: score %d of %d", r.Score, r.Bound)
	}
	return fmt.Sprintf("invalid: score %d of %d", r.Score, r.Bound)
}

func reportLines(r puzzle.Report) []string {
	lines := append([]string{reportHeadline(r)}, r.Remarks...)
	if r.Matched != nil {
		lines = append(lines, describeMatched(*r.Matched))
	}
	if r.Wiring != nil {
		lines = append(lines, describeWiring(*r.Wiring))
	}
	if r.Room != nil {
		lines = append(lines, roomLines(*r.Room)...)
	}
	if r.Findings != nil {
		lines = append(lines, findingLines(*r.Findings)...)
	}
	return append(lines, r.Faults...)
}

func describeMatched(m puzzle.Matched) string {
	return fmt.Sprintf("fully matched: %d 2x2 regions, %d pieces", m.Regions, m.Pieces)
}

func describeWiring(w puzzle.Wiring) string {
	if w.Solved {
		return "solved: one network with no loose end"
	}
	return fmt.Sprintf("not solved: %s, %s", text.Count(w.LooseEnds, "loose end"), text.Count(w.Networks, "network"))
}

func roomLines(room puzzle.Room) []string {
	const mostListed = 1000
	if room.Maximal {
		return []string{"maximal: no guard could become a prisoner"}
	}
	lines := []string{"not maximal: " + text.Count(len(room.Open), "guard") + " could become a prisoner"}
	for _, cell := range room.Open[:min(len(room.Open), mostListed)] {
		lines = append(lines, fmt.Sprintf("row %d, column %d: this cell could hold a prisoner", cell.Row, cell.Col))
	}
	return lines
}

func findingLines(found puzzle.Findings) []string {
	lines := []string{text.Count(found.Conflicts, "conflict")}
	for _, join := range found.Mismatches {
		lines = append(lines, fmt.Sprintf("row %d, column %d: the %s side does not match", join.Row, join.Col, join.Side))
	}
	for _, pin := range found.Pins {
		if pin.Holds {
			piece := cmp.Or(pin.ID, strconv.Itoa(pin.Piece))
			lines = append(lines, fmt.Sprintf("row %d, column %d: the pin of piece %s holds", pin.Row, pin.Col, piece))
		}
	}
	return lines
}
