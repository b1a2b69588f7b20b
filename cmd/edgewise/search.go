package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/output"
)

// searchFlags are what solve and count share.
type searchFlags struct {
	puzzle    *puzzleFlags
	budget    *budgetFlags
	profile   *profileFlags
	answer    *answerFlags
	watch     *string
	opts      edgewise.Options
	megabytes uint16
	counting  bool
	// image belongs to solve and repair.
	image    *imageFlags
	schedule *scheduleFlags
	// repair is nil for the other commands.
	repair *regionFlags
}

func solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve PUZZLE",
		Short: "Find a solution, an optimum, a proof that there is none, or the best board in the time",
	}
	s := addSearchFlags(cmd, defaultSolveTime)
	addGAFlags(cmd, &s.opts)
	addPhasesFlag(cmd, &s.opts.Phases)
	s.schedule = addScheduleFlags(cmd, &s.opts)
	addHuntFlags(cmd, &s.opts.Target, &s.opts.Keep)
	cmd.Flags().StringVar(&s.answer.list, "list", "", "add the boards of --keep to `FILE`, one JSON object a line")
	s.answer.keeps = true
	cmd.Flags().StringVar(&s.answer.from, "from", "", "start the heuristic from `BOARD`, a file or a viewer URL")
	wordVar(cmd, &s.answer.to, "to", "write the board as `DIALECT`: to --out, or else in place of the usual output")
	cmd.Flags().BoolVar(&s.opts.Maximise, "maximise", false,
		"find the best score with a proof, also where there is no solution")
	s.image = addImageFlags(cmd)
	s.answer.boards = addBoardFlags(cmd)
	return cmd
}

func countCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "count PUZZLE", Short: "Count the solutions, or the optimal boards"}
	s := addSearchFlags(cmd, 0)
	s.counting = true
	s.answer.addListFlag()
	cmd.Flags().BoolVar(&s.opts.Depths, "depths", false, "permutation: count the positions at each distance from solved")
	optionalVar(cmd, &s.opts.MaxDepth, strconv.Atoi, "max-depth", "permutation: count them up to distance `N`")
	return cmd
}

func addSearchFlags(cmd *cobra.Command, defaultTime time.Duration) *searchFlags {
	s := &searchFlags{
		puzzle:   addPuzzleFlags(cmd),
		budget:   addBudgetFlags(cmd, defaultTime),
		profile:  addProfileFlags(cmd),
		answer:   addAnswerFlags(cmd),
		watch:    addWatchFlag(cmd),
		image:    &imageFlags{},
		schedule: &scheduleFlags{},
	}
	flags := cmd.Flags()
	wordVar(cmd, &s.opts.Strategy, "strategy", "search by `NAME`: auto (the default), sat, backtrack or ga")
	wordVar(cmd, &s.opts.Kernel, "kernel", kernelUsage)
	flags.Uint16Var(&s.megabytes, "memory", 0,
		"keep the tables, populations and formulas of a search under `MB` (default: each has a limit of its own)")
	flags.StringVar(&s.opts.Checkpoint, "checkpoint", "",
		"save the progress in the file `PATH`; the same command resumes from it")
	flags.Func("shard", "search only part `K/N`, into --checkpoint; merge joins the parts", func(part string) (err error) {
		s.opts.Shard, err = parseShard(part)
		return err
	})
	cmd.Args = takes(1, 1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := s.completeOptions(); err != nil {
			return err
		}
		return untilSignal(cmd.Context(), func(ctx context.Context) error { return s.run(ctx, args) })
	}
	return s
}

// completeOptions adds to the options what the flags do not set directly, and validates them.
func (s *searchFlags) completeOptions() error {
	s.opts.Seed = s.puzzle.seed
	s.opts.Memory = int(min(int64(s.megabytes)<<20, math.MaxInt))
	if s.opts.Memory > 0 {
		debug.SetMemoryLimit(int64(s.opts.Memory)) // or garbage would double it
	}
	s.opts.Depths = s.opts.Depths || s.opts.MaxDepth != nil
	s.opts.Notice = notify
	s.budget.limit(&s.opts)
	if err := s.budget.validate(); err != nil {
		return err
	}
	if s.answer.keeps && (s.opts.Keep > 0) != (s.answer.list != "") {
		return errKeepNeedsList
	}
	return s.opts.Validate()
}

// A preparedSearch has its inputs loaded and its outputs claimed.
type preparedSearch struct {
	subjects []output.Subject
	opts     edgewise.Options
	answer   *answer
	picture  *picture
	// solver is what solve or repair calls.
	solver searchFunc
}

func (s *searchFlags) run(ctx context.Context, args []string) error {
	// The clock starts before loading, which may be the slow part.
	budgeted, stop := s.budget.startClock(ctx)
	defer stop()
	search, err := within(budgeted, func(ctx context.Context) (*preparedSearch, error) {
		if s.repair != nil {
			return s.prepareRepair(ctx, args)
		}
		return s.prepare(ctx, args[0])
	})
	if errors.Is(err, errGaveUp) {
		return stoppedEarly(budgeted, "while loading the puzzle and opening its files", *s.answer.json)
	}
	if err != nil {
		return err
	}
	title := s.puzzle.cmd.Name() + " " + instances.Name(args[0])
	if err := search.answer.openPage(*s.watch, title, search.subjects[0].Puzzle); err != nil {
		return err
	}
	defer search.answer.page.close()
	stopProfile, err := s.profile.start()
	if err != nil {
		return err
	}
	defer stopProfile()
	if len(search.subjects) > 1 {
		return search.solveEach(ctx, budgeted, s.budget)
	}
	if s.counting {
		return search.count(budgeted)
	}
	return search.solve(budgeted)
}

// prepare loads the inputs and claims the outputs, so that no mistake shows only after a long search.
func (s *searchFlags) prepare(ctx context.Context, source string) (*preparedSearch, error) {
	p, err := s.puzzle.load(ctx, source)
	if err != nil {
		return nil, err
	}
	if err := s.schedule.load(p); err != nil {
		return nil, err
	}
	search := &preparedSearch{subjects: onePuzzle(p), opts: s.opts, solver: edgewise.Solve}
	if !s.counting {
		search.subjects = scramblesOf(p)
	}
	if len(search.subjects) > 1 && s.opts.Keep > 0 {
		return nil, errors.New("a list holds the boards of one puzzle, so --keep takes one scramble")
	}
	if s.answer.from != "" {
		search.opts.From, err = s.answer.boards.loadOne(ctx, s.answer.from, p)
		if err != nil {
			return nil, err
		}
	}
	if err := search.opts.Validate(); err != nil {
		return nil, err
	}
	if err := checkDialect(p, s.answer.boardDialect()); err != nil {
		return nil, err
	}
	return search, s.claimOutputs(search, source)
}

func (s *searchFlags) claimOutputs(search *preparedSearch, source string) (err error) {
	files := s.answer.files(source, s.schedule.orderFile)
	if err := files.Reserve(s.opts.Checkpoint); err != nil {
		return err
	}
	search.answer, err = s.answer.claim(files, search.subjects)
	if err != nil {
		return err
	}
	search.picture, err = s.image.claim(files, search.subjects[0].Puzzle)
	if err != nil {
		return err
	}
	return s.profile.claim(files)
}

// checkDialect tries a dialect on the puzzle's own pieces, and tells the user what it does not keep.
func checkDialect(p puzzle.Instance, as puzzle.Dialect) error {
	if as == "" {
		return nil
	}
	laid, ok := p.(puzzle.Laid)
	if !ok {
		return fmt.Errorf("an answer to a %s puzzle can be written only as json", p.Kind())
	}
	_, losses, err := output.WriteBoard(laid.GivenBoard(), as)
	announceLosses(losses)
	return err
}

func (s *preparedSearch) solve(ctx context.Context) error {
	result, err := s.search(ctx, 0, s.solver)
	return s.conclude(result, err)
}

func (s *preparedSearch) count(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if list := s.answer.list; list != nil {
		s.opts.Visit = func(solution edgewise.Result) error {
			// The list keeps its error for the end. Returning it here would cost the count so far.
			if err := list.Add(solution); err != nil && !s.outlivesList(err) {
				stop()
			}
			return nil
		}
	}
	result, err := s.search(ctx, 0, edgewise.Count)
	return s.conclude(result, err)
}

// outlivesList reports whether a count goes on after its list has failed. It does if only the
// list's reader has left, and the count has a file of its own.
func (s *preparedSearch) outlivesList(err error) bool {
	return isClosedPipe(err) && (s.answer.result != nil || s.opts.Checkpoint != "")
}

type searchFunc func(context.Context, puzzle.Instance, edgewise.Options) (edgewise.Result, error)

// search runs on the subject with some index, while it saves, draws and reports the progress.
func (s *preparedSearch) search(ctx context.Context, subject int, run searchFunc) (edgewise.Result, error) {
	p := s.subjects[subject].Puzzle
	report := s.answer.newReporter(subject)
	defer report.line.clear()
	opts := s.opts
	opts.Progress = func(progress edgewise.Progress) {
		report.progress(snapshotOf(p, progress, opts.Threads))
		s.picture.outline(progress.Result.Region)
		s.picture.update(progress.Result.Board)
	}
	if s.answer.kept != nil {
		opts.Kept = s.answer.kept.Add
	}
	result, err := run(ctx, p, opts)
	if result.Status != "" {
		report.finish(snapshotOf(p, edgewise.Progress{Running: result.Strategy, Result: result}, opts.Threads))
	}
	return result, err
}

// conclude saves and prints what a search returned. A result may come with an error, as when a
// checkpoint cannot be written.
func (s *preparedSearch) conclude(result edgewise.Result, searchErr error) error {
	if result.Status == "" {
		return firstFailure(searchErr, s.answer.abandon())
	}
	// A large picture takes longest, so it is drawn while the result is saved.
	s.picture.outline(result.Region)
	drawn := make(chan error)
	go func() { drawn <- s.picture.finish(result.Board) }()
	saveErr := s.answer.save(result)
	drawErr := <-drawn
	if err := firstFailure(searchErr, saveErr, drawErr, s.answer.print(result)); err != nil {
		return err
	}
	return exitWithTarget(result, s.opts.Target)
}
