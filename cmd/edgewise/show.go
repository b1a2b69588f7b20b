package main

import (
	"cmp"
	"fmt"

	"github.com/moby/sys/atomicwriter"
	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise/instances/orbits"
	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/draw"
)

type imageFlags struct {
	path    string
	numbers bool
}

func addImageFlags(cmd *cobra.Command) *imageFlags {
	f := &imageFlags{}
	cmd.Flags().StringVar(&f.path, "image", "", "draw the board in `FILE`, as SVG or PNG by its extension")
	cmd.Flags().BoolVar(&f.numbers, "numbers", false, "put each piece's number in the image")
	return f
}

// prepare refuses an image that could not be written, or that would replace one of the other files.
func (f *imageFlags) prepare(p puzzle.Instance, others ...string) error {
	if f.path == "" {
		return nil
	}
	if p != nil && (p.Kind() == permutation.Kind || p.Kind() == orbits.Kind) {
		return fmt.Errorf("cannot draw %s: there is no picture of %s", f.path, p.Kind())
	}
	rows, cols := 0, 0
	if sized, ok := p.(interface{ Size() (int, int) }); ok {
		rows, cols = sized.Size()
	}
	return cmp.Or(draw.CheckImage(f.path, rows, cols), checkOutput(f.path, others...))
}

func (f *imageFlags) save(board puzzle.Board, report puzzle.Report) error {
	if f.path == "" {
		return nil
	}
	data, err := draw.Scene{Board: board, Report: report, Numbers: f.numbers}.Image(f.path)
	if err != nil {
		return err
	}
	return cannotWrite(f.path, atomicwriter.WriteFile(f.path, data, fileMode))
}

func showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "show [PUZZLE] BOARD",
		Short:   "Draw a board, on the terminal or as an image",
		Long:    "Draw a board, on the terminal or as an image. With its puzzle, pins are marked too. A piece file alone is drawn in its own order.",
		Example: "  edgewise show best.json\n  edgewise show e2pieces.txt board.txt --image board.png --numbers",
		Args:    takes(1, 2),
	}
	flags, boards, image := addPuzzleFlags(cmd), addBoardFlags(cmd), addImageFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		p, board, err := loadEither(flags, boards, args)
		if err != nil {
			return err
		}
		if err := image.prepare(p, append(args, flags.opts.Hints)...); err != nil {
			return err
		}
		var report puzzle.Report
		var caption string
		if board == nil {
			board, caption = boardOf(p), p.String()
		} else {
			report = check(p, board)
			caption = verdict(report)
		}
		if err := image.save(board, report); err != nil {
			return err
		}
		if image.path != "" {
			return printLines(caption)
		}
		return printLines(boardText(board) + caption + linkLine(board))
	}
	return cmd
}
