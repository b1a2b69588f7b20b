package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/puzzle"
)

// puzzleFlags say how to load a puzzle.
type puzzleFlags struct {
	cmd  *cobra.Command
	opts instances.Options
	seed uint64
}

// shapingFlags are those of [addPuzzleFlags] that make or read a puzzle, which is all but the seeds.
var shapingFlags = []string{
	"hints", "hint-format", "pins", "format", "edge-order", "rim", "turning", "signed", "size", "grey",
	"wrap", "unique", "barriers", "scramble", "moves", "only", "metric", "clues", "columns", "sides",
}

func addPuzzleFlags(cmd *cobra.Command) *puzzleFlags {
	p := &puzzleFlags{cmd: cmd}
	flags := cmd.Flags()
	o := &p.opts
	flags.StringVar(&o.Hints, "hints", "", "pin the pieces or fix the cells in `FILE`, a hint file or a partial board")
	flags.StringVar(&o.HintFormat, "hint-format", "", "read the hints as `DIALECT`")
	flags.StringVar(&o.Clues, "clues", "", "pin the official clues, `starter|all`, on any copy of the Eternity II set")
	flags.StringVar(&o.Rim, "rim", "", "the `RULE` of the rim: grey, free or uniform (default: detected)")
	flags.StringVar(&o.Turning, "turning", "", "whether pieces may turn, `yes|no` (default: yes, but not in TetraVex)")
	flags.BoolVar(&o.Signed, "signed", false, "generate signed halves, which fit when they add up to 0")
	flags.BoolVar(&o.Wrap, "wrap", false, "cables: the edges wrap round, where the file cannot say")
	flags.BoolVar(&o.Unique, "unique", false, "generate a puzzle with one solution: cables, or with gen also edge")
	flags.Float64Var(&o.Barriers, "barriers", 0, "cables: generate a barrier on this `SHARE` of the unused joins")
	flags.StringVar(&o.Size, "size", "", "the board's `ROWSxCOLS`, in place of what the file gives or implies")
	flags.StringVar(&o.Grey, "grey", "", "the `COLOUR` of the frame (default: detected)")
	flags.StringVar(&o.Format, "format", "", "read the piece file as `DIALECT`; see \"edgewise help formats\"")
	flags.StringVar(&o.EdgeOrder, "edge-order", "",
		"the `ORDER` in which the file lists a piece's sides, such as NESW or NSWE")
	flags.StringVar(&o.Columns, "columns", "",
		"what each column of a table holds, as a `LIST` such as id,n,e,s,w,- (default: detected)")
	flags.StringVar(&o.Sides, "sides", "", "whether the words in a table are `colours|halves` (default: detected)")
	flags.StringVar(&o.Scramble, "scramble", "", "permutation: take the scrambles in `FILE` (default: a random one)")
	flags.StringVar(&o.Moves, "moves", "", "permutation: scramble by `MOVES`, such as \"R U R'\"")
	flags.StringVar(&o.Only, "only", "", "permutation: solve with only the moves in `LIST`, such as U,R,F")
	flags.StringVar(&o.Metric, "metric", "",
		"permutation: count any power of a move as one (half, the default), or only it and its inverse (quarter); by `NAME`")
	flags.IntVar(&o.Pins, "pins", 0, "pin `N` random cells of a generated puzzle")
	flags.Uint64Var(&o.Seed, "puzzle-seed", 0, "seed `N` of a generated puzzle (default: --seed)")
	flags.Uint64Var(&p.seed, "seed", 1, "seed `N` of every random choice")
	return p
}

func (p *puzzleFlags) options() instances.Options {
	opts := p.opts
	if !p.cmd.Flags().Changed("puzzle-seed") {
		opts.Seed = p.seed
	}
	return opts
}

// load tells the user what had to be assumed.
func (p *puzzleFlags) load(ctx context.Context, source string) (puzzle.Instance, error) {
	loaded, err := instances.LoadContext(ctx, source, p.options())
	if err != nil {
		return nil, err
	}
	// Where the aim is the fewest moves, the notes are about the scramble, which a count does not look at.
	if p.cmd.Name() != "count" || aimOf(loaded.Kind()) != puzzle.Fewest {
		announceNotes(source, loaded)
	}
	return loaded, nil
}

func announceNotes(source string, p puzzle.Instance) {
	for _, note := range p.Notes() {
		notify(instances.Name(source) + ": " + note)
	}
}

func aimOf(kind puzzle.Kind) puzzle.Aim { return instances.TraitsOf(kind).Aim }
