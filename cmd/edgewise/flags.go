package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/instances/puzzle"
)

// puzzleFlags say how to load a puzzle.
type puzzleFlags struct {
	cmd  *cobra.Command
	opts instances.Options
	seed uint64
}

func addPuzzleFlags(cmd *cobra.Command) *puzzleFlags {
	p, flags := &puzzleFlags{cmd: cmd}, cmd.Flags()
	flags.StringVar(&p.opts.Hints, "hints", "", "pin the pieces in `FILE`, a hint file or a partial board")
	flags.StringVar(&p.opts.HintFormat, "hint-format", "", "read the hints as `DIALECT`")
	flags.StringVar(&p.opts.Rim, "rim", "", "the `RULE` of the rim: grey, free or uniform (default: detected)")
	flags.StringVar(&p.opts.Turning, "turning", "", "whether pieces may turn, `yes|no` (default: yes, but in tetravex-digits)")
	flags.BoolVar(&p.opts.Signed, "signed", false, "generate signed halves, which fit when they add up to 0")
	flags.BoolVar(&p.opts.Wrap, "wrap", false, "cables: the edges wrap round, where the file cannot say")
	flags.BoolVar(&p.opts.Unique, "unique", false, "cables: generate a puzzle with one solution")
	flags.Float64Var(&p.opts.Barriers, "barriers", 0, "cables: generate a barrier on this `SHARE` of the unused joins")
	flags.StringVar(&p.opts.Size, "size", "", "the board's `ROWSxCOLS`, in place of what the file gives or implies")
	flags.StringVar(&p.opts.Grey, "grey", "", "the `COLOUR` of the frame (default: detected)")
	flags.StringVar(&p.opts.Format, "format", "", "read the piece file as `DIALECT`; see \"edgewise help formats\"")
	flags.StringVar(&p.opts.EdgeOrder, "edge-order", "", "the `ORDER` in which the file lists a piece's sides, such as NESW or NSWE")
	flags.StringVar(&p.opts.Scramble, "scramble", "", "permutation: take the scrambles in `FILE` (default: a random one)")
	flags.StringVar(&p.opts.Moves, "moves", "", "permutation: scramble by `MOVES`, such as \"R U R'\"")
	flags.StringVar(&p.opts.Only, "only", "", "permutation: solve with only the moves in `LIST`, such as U,R,F")
	flags.StringVar(&p.opts.Metric, "metric", "", "permutation: count any power of a move as one (half, the default), or only it and its inverse (quarter); by `NAME`")
	flags.IntVar(&p.opts.Pins, "pins", 0, "pin `N` random cells of a generated puzzle")
	flags.Uint64Var(&p.opts.Seed, "puzzle-seed", 0, "seed `N` of a generated puzzle (default: --seed)")
	flags.Uint64Var(&p.seed, "seed", 1, "seed `N` of every random choice")
	return p
}

func (p *puzzleFlags) options() instances.Options {
	if !p.cmd.Flags().Changed("puzzle-seed") {
		p.opts.Seed = p.seed
	}
	return p.opts
}

func (p *puzzleFlags) load(source string) (puzzle.Instance, error) {
	loaded, err := instances.Load(source, p.options())
	if err != nil {
		return nil, err
	}
	if p.cmd.Name() != "count" || loaded.Kind() != permutation.Kind { // a count does not look at the scramble
		announceNotes(source, loaded)
	}
	return loaded, nil
}

func announceNotes(source string, p puzzle.Instance) {
	for _, note := range p.Notes() {
		notify(instances.Name(source) + ": " + note)
	}
}

// budgetFlags limit a search.
type budgetFlags struct {
	time    time.Duration
	nodes   nodeCount
	threads int
}

// defaultSolveTime is how long solve runs unless it is told otherwise.
const defaultSolveTime = 30 * time.Second

func addBudgetFlags(cmd *cobra.Command, defaultTime time.Duration) *budgetFlags {
	b, flags := &budgetFlags{}, cmd.Flags()
	flags.DurationVar(&b.time, "time", defaultTime, "stop after `D`, such as 90s or 12h; 0 is no limit")
	flags.Var(&b.nodes, "nodes", "stop after `N` nodes, such as 5000 or 2e9; 0 is no limit")
	flags.IntVar(&b.threads, "threads", 0, "use `N` threads (default: all cores)")
	return b
}

// apply puts the budget into opts and the context that it returns.
func (b *budgetFlags) apply(ctx context.Context, opts *edgewise.Options) (context.Context, context.CancelFunc) {
	opts.Nodes, opts.Threads = uint64(b.nodes), b.threads
	if b.time == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, b.time)
}

func (b *budgetFlags) validate() error {
	if b.time < 0 {
		return fmt.Errorf("--time %s: a budget cannot be negative", b.time)
	}
	return nil
}

// A nodeCount is a flag that takes powers of ten too, since budgets run to many digits.
type nodeCount uint64

func (n *nodeCount) String() string { return strconv.FormatUint(uint64(*n), 10) }
func (*nodeCount) Type() string     { return "count" }

func (n *nodeCount) Set(s string) error {
	value, _, err := big.ParseFloat(strings.ReplaceAll(s, "_", ""), 10, 128, big.ToNearestEven)
	if err != nil || !value.IsInt() || value.Sign() < 0 || value.Cmp(new(big.Float).SetUint64(math.MaxUint64)) > 0 {
		return errors.New("want a whole number, such as 5000 or 2e9")
	}
	whole, _ := value.Uint64()
	*n = nodeCount(whole)
	return nil
}

const kernelUsage = "the backtracker's inner loop, by `NAME`: auto (the default), go, avx2 or avx512"

// wordVar binds a flag to a named string type, in any letter case.
func wordVar[T ~string](cmd *cobra.Command, to *T, name, usage string) {
	cmd.Flags().Func(name, usage, func(s string) error {
		*to = T(strings.ToLower(s))
		return nil
	})
}

func addGAFlags(cmd *cobra.Command, opts *edgewise.Options) {
	wordVar(cmd, &opts.GA, "ga", "the heuristic of the ga strategy, by `NAME`: memetic (the default), classic, moea or restarts")
	e, flags := &opts.Evolution, cmd.Flags()
	flags.IntVar(&e.Alpha, "alpha", 0, "permutation: a misplaced piece costs `N` times its distance")
	flags.IntVar(&e.Misplaced, "misplaced", 0, "permutation: a misplaced piece costs the constant `C` (default 13)")
	flags.BoolVar(&e.NoColour, "no-colour", false, "permutation: a misoriented piece costs nothing")
	flags.BoolVar(&e.NoRepairs, "no-repairs", false, "permutation: run the plain (10+100) strategy on the best operators")
	flags.BoolVar(&e.NoFallback, "no-fallback", false, "permutation: give up where the operators fall short")
	p := &opts.GAParams
	chance := func(s string) (float64, error) { return strconv.ParseFloat(s, 64) }
	optionalVar(cmd, &p.Population, strconv.Atoi, "population", "classic GA: evolve `N` individuals")
	optionalVar(cmd, &p.Elite, strconv.Atoi, "elite", "classic GA: keep the fittest `N` unchanged")
	optionalVar(cmd, &p.Crossover, chance, "crossover", "classic GA: cross two parents with chance `P`")
	optionalVar(cmd, &p.Mutation, chance, "mutation", "classic GA on prisoners and cables: flip each bit with chance `P`")
	optionalVar(cmd, &p.Generations, strconv.Atoi, "generations", "classic GA: stop after `N` generations; 0 is never")
	optionalVar(cmd, &p.Stagnation, strconv.Atoi, "stagnation", "classic GA: keep the best and randomise the rest after `N` generations with no gain; 0 is never")
	wordVar(cmd, &p.Fitness, "fitness", "classic GA: maximise `F`, which is f2 or f1 on prisoners, and ends or border on cables")
}

// optionalVar binds a flag to a number whose default depends on the puzzle, and which stays nil unless it is given.
func optionalVar[T int | float64](cmd *cobra.Command, to **T, parse func(string) (T, error), name, usage string) {
	cmd.Flags().Func(name, usage, func(s string) error {
		value, err := parse(s)
		*to = &value
		return errors.Unwrap(err)
	})
}

func addJSONFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print one JSON object")
}
