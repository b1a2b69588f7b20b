package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"
)

func genCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "gen NAME",
		Short:   "Write a generated puzzle",
		Example: "  edgewise gen edge:8x8 --seed 7\n  edgewise gen edge:16x16:5:17 --pins 45 --out pinned.json",
		Args:    takes(1, 1),
	}
	flags := addPuzzleFlags(cmd)
	out := cmd.Flags().String("out", "", "write to `FILE`, not to standard output")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		p, err := flags.load(args[0])
		if err != nil {
			return err
		}
		file, ok := p.(io.WriterTo)
		if !ok {
			return fmt.Errorf("%s has no file: its name is the whole puzzle", args[0])
		}
		if err := checkOutput(*out, args[0], flags.opts.Hints); err != nil {
			return err
		}
		return writeOutput(*out, func(w io.Writer) error {
			_, err := file.WriteTo(w)
			return err
		})
	}
	return cmd
}
