package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

func cnfCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "cnf PUZZLE",
		Short:   "Write a puzzle as DIMACS, or turn another solver's model into a board",
		Example: "  edgewise cnf edge:5x5 | cadical > answer.txt\n  edgewise cnf edge:5x5 --model answer.txt",
		Args:    takes(1, 1),
	}
	flags, asJSON := addPuzzleFlags(cmd), addJSONFlag(cmd)
	model := cmd.Flags().String("model", "", "read a SAT solver's answer from `FILE`, or - for standard input")
	var opts edgewise.CNFOptions
	cmd.Flags().IntVar(&opts.AtLeast, "at-least", 0, "require at least `K` prisoners")
	out := cmd.Flags().String("out", "", "write the formula, or with --model the result, to `FILE`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *asJSON && *model == "" {
			return errors.New("--json needs --model: a formula is DIMACS")
		}
		p, err := flags.load(args[0])
		if err != nil {
			return err
		}
		if err := checkOutput(*out, args[0], flags.opts.Hints, *model); err != nil {
			return err
		}
		if *model != "" {
			result, err := readModel(cmd.Context(), *model, p, opts)
			if err != nil {
				return err
			}
			result.Seed = flags.seed
			save := func(result edgewise.Result) error { return saveResult(*out, result) }
			return cmp.Or(newReporter(save).finish(result), printResult(result, *asJSON), error(exitFor(result.Status)))
		}
		if flaws := p.Flaws(); len(flaws) > 0 {
			notify("unsolvable: " + strings.Join(flaws, "; "))
			return exitNo
		}
		return writeOutput(*out, func(w io.Writer) error { return edgewise.WriteCNF(cmd.Context(), w, p, opts) })
	}
	return cmd
}

func readModel(ctx context.Context, path string, p puzzle.Instance, opts edgewise.CNFOptions) (edgewise.Result, error) {
	return text.Open(path, func(r io.Reader, name string) (edgewise.Result, error) {
		return edgewise.ReadModel(ctx, r, name, p, opts)
	})
}
