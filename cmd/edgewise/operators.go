package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise/ga"
	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

func operatorsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "operators PUZZLE",
		Short: "List move sequences of a permutation puzzle that disturb few pieces",
		Long:  "List move sequences of a permutation puzzle that disturb few pieces: the shortest for each kind of effect.\n[A, B] is A B A' B', [A: B] is A B A', and (A)n is a power.",
		Args:  takes(1, 1),
	}
	flags, asJSON := addPuzzleFlags(cmd), addJSONFlag(cmd)
	top := cmd.Flags().Uint("top", 12, "list the best `N`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		loaded, err := instances.Load(args[0], flags.options())
		if err != nil {
			return err
		}
		p, ok := loaded.(*permutation.Puzzle)
		if !ok {
			return errors.New("only a permutation puzzle has operators")
		}
		best, err := ga.Operators(cmd.Context(), p.Definition)
		if best = append([]ga.Operator{}, best[:min(uint(len(best)), *top)]...); err != nil {
			return err
		}
		if *asJSON {
			return printJSON(struct {
				Version   int           `json:"version"`
				Kind      puzzle.Kind   `json:"kind"`
				Operators []ga.Operator `json:"operators"`
			}{puzzle.FormatVersion, p.Kind(), best})
		}
		var lines []string
		for _, o := range best {
			lines = append(lines, text.OneLine(fmt.Sprintf("%s in %s: %s", text.Count(o.Disturbed, "piece"), text.Count(len(o.Moves), "move"), o.Effect)),
				"  "+text.OneLine(o.Notation+" = "+strings.Join(o.Moves, " ")))
		}
		return printLines(lines...)
	}
	return cmd
}
