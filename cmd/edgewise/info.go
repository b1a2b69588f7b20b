package main

import (
	"cmp"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/backtrack"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/text"
)

func infoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "info PUZZLE",
		Short: "Tell how a puzzle was read, its faults, the size of its search and what auto would do",
		Args:  takes(1, 1),
	}
	flags, budget, asJSON := addPuzzleFlags(cmd), addBudgetFlags(cmd, defaultSolveTime), addJSONFlag(cmd)
	opts := edgewise.Options{Forecast: true}
	wordVar(cmd, &opts.Kernel, "kernel", kernelUsage)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, err := flags.load(args[0])
		if err = cmp.Or(budget.validate(), err); err != nil {
			return err
		}
		opts.Seed = flags.seed
		ctx, cancel := budget.apply(cmd.Context(), &opts)
		defer cancel()
		info, err := edgewise.Describe(ctx, p, opts)
		if err != nil {
			return err
		}
		if *asJSON {
			err = printJSON(info)
		} else {
			err = printLines(infoLines(p.String(), info)...)
		}
		if err == nil && len(info.Faults) > 0 {
			return exitNo
		}
		return err
	}
	return cmd
}

func infoLines(title string, info edgewise.Info) (lines []string) {
	add := func(label, value string) { lines = append(lines, fmt.Sprintf("%-9s %s", label, value)) }
	add("puzzle", title)
	if e := info.EdgeInfo; e == nil && info.Dialect != "" {
		add("read as", string(info.Dialect))
	} else if info.Dialect != "" {
		reading := fmt.Sprintf("%s, sides %s", info.Dialect, e.EdgeOrder)
		if e.Rules.Rim == edge.Framed {
			reading += fmt.Sprintf(", grey %d", e.Grey)
		}
		add("read as", reading)
	}
	for _, note := range info.Notes {
		add("assumed", text.OneLine(note))
	}
	add("bound", fmt.Sprint(info.Bound))
	for _, fault := range info.Faults {
		add("fault", fault)
	}
	if len(info.Faults) > 0 {
		return lines
	}
	if e := info.EdgeInfo; e != nil {
		add("search", fmt.Sprintf("about %s nodes to count, %s to solve", powerOfTen(e.Log10CountNodes), powerOfTen(e.Log10SolveNodes)))
		if f := e.Forecast; f != nil {
			add("count", describeInterval(f.Placements, rounded, " placements"))
			add("", describeInterval(f.Solutions, rounded, map[bool]string{false: " solutions", true: " solutions by formula"}[f.ByFormula]))
			add("", describeInterval(f.Seconds, duration, fmt.Sprintf(" on %s of this machine, %s kernel", text.Count(f.Threads, "thread"), f.Kernel)))
		}
	}
	add("auto", fmt.Sprintf("%s, because %s", info.Strategy, info.Reason))
	return lines
}

func describeInterval(i backtrack.Interval, spell func(float64) string, what string) string {
	return fmt.Sprintf("%s%s (%s to %s)", spell(i.Estimate), what, spell(i.Low), spell(i.High))
}

// powerOfTen writes 10^exponent to one digit.
func powerOfTen(exponent float64) string {
	whole := math.Floor(exponent - math.Log10(0.95))
	return fmt.Sprintf("%.0fe%.0f", math.Pow(10, exponent-whole), whole)
}
