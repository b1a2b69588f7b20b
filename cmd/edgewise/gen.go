package main

import (
	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise/instances/puzzle"
)

func genCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "gen NAME",
		Short:   "Write a generated puzzle",
		Example: "  edgewise gen edge:8x8 --seed 7\n  edgewise gen edge:16x16:5:17 --pins 45 --out pinned.json",
		Args:    takes(1, 1),
	}
	flags := addPuzzleFlags(cmd)
	var to puzzle.Dialect
	wordVar(cmd, &to, "to", "write as `DIALECT` (default: the simplest that loses nothing)")
	out := cmd.Flags().String("out", "", "write to `FILE`, not to standard output")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		p, err := flags.load(args[0])
		if err != nil {
			return err
		}
		if err := checkOutput(*out, args[0], flags.opts.Hints); err != nil {
			return err
		}
		return writePuzzle(p, to, *out)
	}
	return cmd
}
