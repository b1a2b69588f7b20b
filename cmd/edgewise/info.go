package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/backtrack"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/checkpoint"
	"github.com/edgewise/edgewise/internal/output"
	"github.com/edgewise/edgewise/internal/text"
	"github.com/edgewise/edgewise/search"
)

type infoFlags struct {
	puzzle *puzzleFlags
	budget *budgetFlags
	json   *bool
	opts   edgewise.Options
}

func infoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "info PUZZLE",
		Short: "Tell how a puzzle was read, its faults, the size of its search and what auto would do",
		Long: "Tell how a puzzle was read, its faults, the size of its search and what auto would do. " +
			"Given a list of boards or a checkpoint, even one in use, tell what it holds.",
		Args: takes(1, 1),
	}
	f := &infoFlags{
		puzzle: addPuzzleFlags(cmd),
		budget: addBudgetFlags(cmd, defaultSolveTime),
		json:   addJSONFlag(cmd),
		opts:   edgewise.Options{Forecast: true},
	}
	wordVar(cmd, &f.opts.Kernel, "kernel", kernelUsage)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := f.budget.validate(); err != nil {
			return err
		}
		f.opts.Seed = f.puzzle.seed
		f.budget.limit(&f.opts)
		return untilSignal(cmd.Context(), func(ctx context.Context) error { return f.run(ctx, args[0]) })
	}
	return cmd
}

func (f *infoFlags) run(ctx context.Context, source string) error {
	switch {
	case checkpoint.Holds(source):
		info, err := describeCheckpoint(source)
		if err != nil {
			return err
		}
		return printInfo(info, *f.json)
	case output.HoldsList(source):
		return f.runOnList(ctx, source)
	}
	return f.runOnPuzzle(ctx, source)
}

func printInfo[T interface{ lines() []string }](info T, asJSON bool) error {
	if asJSON {
		return printJSON(info)
	}
	return printLines(info.lines()...)
}

func (f *infoFlags) runOnList(ctx context.Context, path string) error {
	ctx, stop := f.budget.startClock(ctx)
	defer stop()
	info, err := describeList(ctx, path)
	if wasStopped(err) {
		return stoppedEarly(ctx, "while reading the list", *f.json)
	}
	if err != nil {
		return err
	}
	return printInfo(info, *f.json)
}

func (f *infoFlags) runOnPuzzle(ctx context.Context, source string) error {
	ctx, stop := f.budget.startClock(ctx)
	defer stop()
	p, err := within(ctx, func(ctx context.Context) (puzzle.Instance, error) { return f.puzzle.load(ctx, source) })
	if errors.Is(err, errGaveUp) {
		return stoppedEarly(ctx, "while loading the puzzle", *f.json)
	}
	if err != nil {
		return err
	}
	// Describe takes the budget's own context, since the plan depends on its deadline.
	later, cancel := withGrace(ctx)
	defer cancel()
	info, err := within(later, func(context.Context) (edgewise.Info, error) { return edgewise.Describe(ctx, p, f.opts) })
	if wasStopped(err) {
		return stoppedEarly(ctx, "while measuring the puzzle", *f.json)
	}
	if err != nil {
		return err
	}
	if *f.json {
		err = printJSON(info)
	} else {
		err = printLines(infoLines(p.String(), info)...)
	}
	switch {
	case err != nil:
		return err
	case info.Doubt != "":
		return errors.New(info.Doubt)
	case len(info.Faults) > 0:
		return exitNo
	}
	return nil
}

// labelledLines are the rows of a table of two columns.
type labelledLines []string

func (l *labelledLines) add(label, value string) {
	*l = append(*l, fmt.Sprintf("%-9s %s", label, value))
}

func infoLines(title string, info edgewise.Info) []string {
	var lines labelledLines
	lines.add("puzzle", title)
	if info.Dialect != "" {
		lines.add("read as", describeReading(info))
	}
	for _, note := range info.Notes {
		lines.add("assumed", text.OneLine(note))
	}
	lines.add("bound", fmt.Sprint(info.Bound))
	for _, fault := range info.Faults {
		lines.add("fault", fault)
	}
	if len(info.Faults) > 0 {
		return lines
	}
	if info.EdgeInfo != nil {
		lines.addSearchSize(info.EdgeInfo)
	}
	lines.add("auto", fmt.Sprintf("%s, because %s", info.Strategy, info.Reason))
	for i, stage := range info.Stages {
		lines.add(fmt.Sprintf("stage %d", i+1), describeStage(stage))
	}
	return lines
}

func describeStage(stage search.Stage) string {
	budget := "all the budget that is left"
	if stage.Share < 1 {
		budget = rounded(100*stage.Share) + "% of the budget that is left"
	}
	if stage.Limit > 0 {
		budget += fmt.Sprintf(", at most %s", stage.Limit)
	}
	if stage.Repairs {
		budget += ", with short exact repairs of its best board"
	}
	return fmt.Sprintf("%s %s (%s)", stage.Strategy, stage.Why, budget)
}

func describeReading(info edgewise.Info) string {
	reading := string(info.Dialect)
	if info.EdgeInfo == nil {
		return reading
	}
	reading += ", sides " + info.EdgeOrder
	if info.Rules.Rim == edge.Framed {
		reading += fmt.Sprintf(", grey %d", info.Grey)
	}
	return reading
}

func (l *labelledLines) addSearchSize(e *edgewise.EdgeInfo) {
	toCount, toSolve := powerOfTen(e.Log10CountNodes), powerOfTen(e.Log10SolveNodes)
	l.add("search", fmt.Sprintf("about %s nodes to count, %s to solve", toCount, toSolve))
	f := e.Forecast
	if f == nil {
		return
	}
	solutions := "solutions"
	if f.ByFormula {
		solutions += " by formula"
	}
	machine := fmt.Sprintf("on %s of this machine, %s kernel", text.Count(f.Threads, "thread"), f.Kernel)
	l.add("count", describeInterval(f.Placements, rounded, "placements"))
	l.add("", describeInterval(f.Solutions, rounded, solutions))
	l.add("", describeInterval(f.Seconds, duration, machine))
}

func describeInterval(i backtrack.Interval, format func(float64) string, what string) string {
	return fmt.Sprintf("%s %s (%s to %s)", format(i.Estimate), what, format(i.Low), format(i.High))
}
