package main

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/puzzle"
)

// A searcher is what solve and count share: their flags, and the care taken round a long search.
type searcher struct {
	puzzle  *puzzleFlags
	budget  *budgetFlags
	profile *profileFlags
	json    *bool
	opts    edgewise.Options
	out     string
	// from belongs to solve and list to count.
	from, list string
}

type searchFunc func(context.Context, puzzle.Instance, edgewise.Options) (edgewise.Result, error)

func newSearcher(cmd *cobra.Command, defaultTime time.Duration, search searchFunc) *searcher {
	s := &searcher{puzzle: addPuzzleFlags(cmd), budget: addBudgetFlags(cmd, defaultTime), profile: addProfileFlags(cmd), json: addJSONFlag(cmd)}
	wordVar(cmd, &s.opts.Strategy, "strategy", "search by `NAME`: auto (the default), sat, backtrack or ga")
	wordVar(cmd, &s.opts.Kernel, "kernel", "the backtracker's inner loop, by `NAME`: auto (the default), go, avx2 or avx512")
	cmd.Flags().StringVar(&s.out, "out", "", "keep the result so far in `FILE`, as JSON")
	cmd.Args = takes(1, 1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return s.run(cmd.Context(), args[0], search) }
	return s
}

func solveCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "solve PUZZLE", Short: "Find a solution, an optimum, a proof that there is none, or the best board in the time"}
	s := newSearcher(cmd, defaultSolveTime, edgewise.Solve)
	addGAFlags(cmd, &s.opts)
	cmd.Flags().StringVar(&s.from, "from", "", "start the heuristic from the `BOARD` that an earlier --out saved")
	return cmd
}

func countCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "count PUZZLE", Short: "Count the solutions, or the optimal boards"}
	s := newSearcher(cmd, 0, edgewise.Count)
	cmd.Flags().StringVar(&s.list, "list", "", "write the solutions to `FILE`, one JSON object a line")
	return cmd
}

// prepare loads the inputs and tries the outputs, so that no mistake shows only after a long search.
func (s *searcher) prepare(source string) (p puzzle.Instance, err error) {
	s.opts.Seed, s.opts.Nodes, s.opts.Threads = s.puzzle.seed, uint64(s.budget.nodes), s.budget.threads
	if s.from != "" {
		if s.opts.From, err = instances.LoadBoard(s.from); err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(s.budget.validate(), s.opts.Validate()); err != nil {
		return nil, err
	}
	if p, err = s.puzzle.load(source); err != nil {
		return nil, err
	}
	hints := s.puzzle.opts.Hints
	return p, cmp.Or(checkOutput(s.out, source, hints), checkOutput(s.list, source, hints, s.out))
}

func (s *searcher) run(ctx context.Context, source string, search searchFunc) error {
	p, err := s.prepare(source)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	cancelOnSignal(cancel)
	stopProfile, err := s.profile.start()
	if err != nil {
		return err
	}
	list, report := &listFile{path: s.list}, newReporter(s.out)
	if s.opts.Progress = report.progress; s.list != "" {
		s.opts.Visit = list.add
	}
	budgeted, stop := s.budget.apply(ctx, &s.opts)
	defer stop()

	result, err := search(budgeted, p, s.opts)
	report.clearLine()
	stopProfile()
	if err != nil {
		return cmp.Or(err, list.abandon())
	}
	// The result is printed even if it cannot be saved, so that it is not lost.
	if err := cmp.Or(report.finish(result), list.close(), printResult(result, *s.json)); err != nil {
		return err
	}
	if code, ok := errors.AsType[exit](context.Cause(ctx)); ok {
		return code
	}
	return exitFor(result.Status)
}
