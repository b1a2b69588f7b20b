package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise/instances"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

// boardFlags say how to load a board.
type boardFlags struct{ format, pick string }

func addBoardFlags(cmd *cobra.Command) *boardFlags {
	b := &boardFlags{}
	cmd.Flags().StringVar(&b.format, "board-format", "", "read the board as `DIALECT`")
	cmd.Flags().StringVar(&b.pick, "board", "", "of a file with several boards, take the one with this `ID` or number")
	return b
}

// load returns the board that was picked, or else all of them. p may be nil.
func (b *boardFlags) load(source string, p puzzle.Instance) ([]instances.Found, error) {
	all, err := instances.LoadBoards(source, p, b.format)
	if err != nil {
		return nil, err
	}
	return b.choose(source, all)
}

func (b *boardFlags) choose(source string, all []instances.Found) ([]instances.Found, error) {
	for i := range all {
		if len(all) > 1 {
			all[i].ID = cmp.Or(all[i].ID, strconv.Itoa(i+1))
		}
	}
	if b.pick != "" {
		at := slices.IndexFunc(all, func(f instances.Found) bool { return f.ID == b.pick })
		if number, err := strconv.Atoi(b.pick); at < 0 && err == nil {
			at = number - 1
		}
		if at < 0 || at >= len(all) {
			return nil, fmt.Errorf("%s: none of its %s is %q", instances.Name(source), text.Count(len(all), "board"), text.Clip(b.pick))
		}
		all = all[at : at+1]
	}
	for _, found := range all {
		for _, note := range found.Notes {
			if len(all) > 1 {
				note = found.ID + ": " + note
			}
			notify(instances.Name(source) + ": " + note)
		}
	}
	return all, nil
}

func (b *boardFlags) loadOne(source string, p puzzle.Instance) (puzzle.Board, error) {
	all, err := b.load(source, p)
	return first(source, all, err)
}

func first(source string, all []instances.Found, err error) (puzzle.Board, error) {
	if err != nil {
		return nil, err
	}
	if len(all) > 1 {
		notify(fmt.Sprintf("%s holds %d boards: the first is taken, and --board picks another", instances.Name(source), len(all)))
	}
	return all[0].Board, nil
}

// puzzleOf loads the first of "[PUZZLE] BOARD". With no puzzle it returns nil.
func (p *puzzleFlags) puzzleOf(args []string) (puzzle.Instance, error) {
	if len(args) == 2 {
		return p.load(args[0])
	}
	if o := p.opts; o.Hints != "" || o.EdgeOrder != "" || o.Assume != (instances.Assume{}) {
		return nil, fmt.Errorf("hints, rules, wrapping and sizes need the puzzle that they belong to: %s", p.cmd.UseLine())
	}
	return nil, nil
}

// loadEither loads "[PUZZLE] BOARD", where a file alone may be a puzzle. Then the board is nil.
func loadEither(flags *puzzleFlags, boards *boardFlags, args []string) (p puzzle.Instance, board puzzle.Board, err error) {
	if len(args) == 2 || boards.format != "" {
		if p, err = flags.puzzleOf(args); err == nil {
			board, err = boards.loadOne(args[len(args)-1], p)
		}
		return p, board, err
	}
	p, all, err := instances.LoadEither(args[0], flags.options())
	switch {
	case err != nil:
		return nil, nil, err
	case p == nil:
		if _, err = flags.puzzleOf(args); err == nil {
			all, err = boards.choose(args[0], all)
		}
		board, err = first(args[0], all, err)
	case boardOf(p) == nil:
		err = fmt.Errorf("%s has no board of its own: name one after it", args[0])
	default:
		announceNotes(args[0], p)
	}
	return p, board, err
}

func check(p puzzle.Instance, board puzzle.Board) puzzle.Report {
	if p == nil {
		return board.Check()
	}
	return p.Check(board)
}
