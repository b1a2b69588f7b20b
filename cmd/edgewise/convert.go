package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/cables"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/puzzle"
)

func convertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "convert [PUZZLE] FILE --to DIALECT",
		Short:   "Write a puzzle or a board in another dialect",
		Long:    "Write a puzzle or a board in another dialect. A board that gives pieces by number needs its puzzle.\nA piece file in a board's dialect gives its pins. \"edgewise help formats\" lists the dialects.",
		Example: "  edgewise convert e2pieces.txt --to course\n  edgewise convert pieces.txt board.txt --to viewer-url",
		Args:    takes(1, 2),
	}
	flags, boards := addPuzzleFlags(cmd), addBoardFlags(cmd)
	var to puzzle.Dialect
	wordVar(cmd, &to, "to", "write as `DIALECT`")
	out := cmd.Flags().String("out", "", "write to `FILE`, not to standard output")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if to == "" {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		if err := checkOutput(*out, append(args, flags.opts.Hints)...); err != nil {
			return err
		}
		format := formatNamed(to)
		if len(args) == 1 && !format.Boards {
			p, err := flags.load(args[0])
			if err != nil {
				return err
			}
			return writePuzzle(p, to, *out)
		}
		p, board, err := loadEither(flags, boards, args)
		pieces, _ := p.(*edge.Puzzle)
		switch {
		case err != nil:
			return err
		case board != nil:
		case format.Pieces || pieces == nil:
			return writePuzzle(p, to, *out)
		case len(pieces.Spec().Pins) == 0:
			return fmt.Errorf("%s holds a board, and %s has only pieces: name a board too", to, instances.Name(args[0]))
		default:
			notify(fmt.Sprintf("%s holds a board, so only the pins are written", to))
			board = pieces.Pinned()
		}
		content, losses, err := spellBoard(board, to)
		if pieces != nil && len(args) == 2 && len(pieces.Spec().Pins) > 0 {
			losses = append(losses, "a board's file does not say which pieces are pinned")
		}
		return writeConverted(*out, content, losses, err)
	}
	return cmd
}

func formatNamed(name puzzle.Dialect) (format puzzle.Format) {
	formats := instances.Formats()
	if at := slices.IndexFunc(formats, func(f puzzle.Format) bool { return f.Name == name }); at >= 0 {
		format = formats[at]
	}
	return format
}

func writePuzzle(p puzzle.Instance, to puzzle.Dialect, path string) error {
	writer, ok := p.(puzzle.Writer)
	if !ok {
		return fmt.Errorf("a %s puzzle has no file: its name is the whole of it", p.Kind())
	}
	content, losses, err := writer.Write(to)
	return writeConverted(path, content, losses, err)
}

func spellBoard(board puzzle.Board, to puzzle.Dialect) (content string, losses []string, err error) {
	writer, ok := board.(puzzle.Writer)
	if !ok {
		return "", nil, fmt.Errorf("an answer to a %s puzzle has no dialects", board.Kind())
	}
	return writer.Write(to)
}

// boardOf returns a puzzle's pieces as its file gives them, or nil if it has none.
func boardOf(p puzzle.Instance) puzzle.Board {
	switch p := p.(type) {
	case *edge.Puzzle:
		return p.Listed()
	case *cables.Puzzle:
		return p.Board()
	}
	return nil
}

// writeConverted writes nothing after an error.
func writeConverted(path, content string, losses []string, err error) error {
	if err != nil {
		return err
	}
	for _, loss := range losses {
		notify(loss)
	}
	return writeOutput(path, func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	})
}

// formatsTable is Markdown, which docs/formats.md holds too.
func formatsTable() string {
	table := "| Dialect | Holds | Written | Layout |\n|---|---|---|---|\n"
	for _, f := range instances.Formats() {
		holds := map[[2]bool]string{{true, false}: "pieces", {false, true}: "a board", {true, true}: "either"}[[2]bool{f.Pieces, f.Boards}]
		if f.Kind != edge.Kind {
			holds = string(f.Kind)
		}
		table += fmt.Sprintf("| `%s` | %s | %s | %s |\n", f.Name, holds, map[bool]string{true: "yes"}[f.Writable], f.Layout)
	}
	return table
}

func formatsTopic() *cobra.Command {
	return &cobra.Command{Use: "formats", Short: "The dialects of piece, board and hint files", Long: "Dialects are detected by content. --format, --board-format, --hint-format and --to name one.\n\n" + formatsTable()}
}
