package hybrid

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/edgewise/edgewise/internal/checkpoint"
	"github.com/edgewise/edgewise/internal/text"
	"github.com/edgewise/edgewise/internal/verdict"
	"github.com/edgewise/edgewise/internal/workunit"
	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/search/units"
)

type shardFile struct {
	path     string
	contents checkpoint.Contents
}

// A merger joins the shards of one search.
type merger struct {
	run   *run
	goal  units.Goal
	parts []units.Part
	// shards is the most that any of the files was one of.
	shards int
}

// Merge joins the checkpoints of one exact search, and counts work that overlaps once.
func Merge(ctx context.Context, paths []string, request Request) (search.Result, error) {
	files, err := readShards(paths, request.Visit != nil)
	if err != nil {
		return search.Result{}, err
	}
	m, err := newMerger(files[0], request)
	if err != nil {
		return search.Result{}, fmt.Errorf("%s: %w", files[0].path, err)
	}
	for _, file := range files {
		if err := m.add(file); err != nil {
			return search.Result{}, err
		}
	}
	if m.goal == units.Optimise {
		err = m.joinDescents(files)
	} else {
		err = m.join(ctx, files[0])
	}
	if err != nil {
		return search.Result{}, err
	}
	return m.run.judge.Decide(m.run.snapshot())
}

// readShards returns at least one checkpoint, and all are of one search.
func readShards(paths []string, listing bool) ([]shardFile, error) {
	var files []shardFile
	for _, path := range paths {
		contents, err := checkpoint.Read(path)
		if err != nil {
			return nil, err
		}
		if contents.Header == nil {
			continue // its shard will be named as missing
		}
		files = append(files, shardFile{path: path, contents: contents})
		if err := checkShard(contents.Header, files[0], listing); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	if len(files) == 0 {
		return nil, errors.New("there is nothing to merge: no file holds a checkpoint")
	}
	return files, nil
}

const sameProcessor = "make all shards with one release on one kind of processor"

func checkShard(header *checkpoint.Header, first shardFile, listing bool) error {
	model := first.contents.Header
	switch {
	case header.Goal != units.Count && header.Goal != units.Solve && header.Goal != units.Optimise:
		return errors.New("only the checkpoints of an exact search can be merged")
	case header.Puzzle != model.Puzzle || header.Goal != model.Goal:
		return fmt.Errorf("it is not of the same puzzle and command as %s", first.path)
	case header.Goal == units.Optimise && listing:
		return errors.New("it is of a search for the optimum, which lists no boards")
	case header.Goal == units.Optimise:
		return nil
	case header.Plan.Fingerprint != model.Plan.Fingerprint || header.Plan.Units != model.Plan.Units:
		return fmt.Errorf("its work units are not those of %s: %s", first.path, sameProcessor)
	case listing && !header.Boards:
		return errors.New("it was begun without a list, so its solutions were not kept")
	}
	return nil
}

func newMerger(first shardFile, request Request) (*merger, error) {
	header := first.contents.Header
	p, err := header.Embedded()
	if err != nil {
		return nil, err
	}
	r, err := newRun(p, request)
	if err != nil {
		return nil, err
	}
	r.evidence.Doubt = header.Doubt
	return &merger{run: r, goal: header.Goal, shards: 1}, nil
}

func (m *merger) add(file shardFile) error {
	header := file.contents.Header
	if header.Doubt == "" {
		m.run.evidence.Doubt = "" // the flags of one shard settle the reading for all
	}
	m.parts = append(m.parts, file.contents.Parts...)
	m.shards = max(m.shards, header.Shard.N)
	return m.run.restore(file.contents, file.path)
}

// join turns the parts into evidence, and lists the solutions of a complete count.
func (m *merger) join(ctx context.Context, first shardFile) error {
	r := m.run
	cut, err := r.solver.Units(ctx, search.Options{}, units.Job{Goal: m.goal, Plan: first.contents.Header.Plan})
	if err != nil {
		return fmt.Errorf("%s: %w", first.path, err)
	}
	parts, err := units.Gather(m.parts)
	if err != nil {
		return err
	}
	sum := units.Total(parts)
	r.earlierNodes = &sum.Nodes
	all := cut.Plan().Units
	gaps := units.Shard{}.Gaps(all, parts)

	switch {
	case r.judge.Settled(r.evidence):
		r.evidence.Reason = "a shard found it"
	case len(gaps) > 0:
		m.noteMissing(gaps, all)
	case m.goal == units.Solve:
		r.evidence.Refutation = verdict.NoSolution
	default:
		tally := cut.Tally(sum, true)
		tally.Kernel = "" // none ran here
		r.recordTally(ctx, tally)
		if visit := r.checkedVisit(); visit != nil {
			return workunit.Visit(ctx, cut, parts, visit)
		}
	}
	return nil
}

// noteMissing tells the evidence of the gaps in a search of so many units.
func (m *merger) noteMissing(gaps []units.Span, all int) {
	missing, openUnits := missingShards(gaps, m.shards)
	noun := "shards"
	if len(missing) == 1 {
		noun = "shard"
	}
	m.run.evidence.Missing = missing
	m.run.evidence.Reason = fmt.Sprintf("%d of %s are missing, in %s %s",
		openUnits, text.Count(all, "unit"), noun, text.List(missing))
}

// missingShards names the shards that some gaps lie in, and counts the units that they touch.
func missingShards(gaps []units.Span, shards int) (names []string, openUnits int) {
	var numbers []int
	unit := 0
	for _, gap := range gaps {
		first, end := gap.Units()
		for unit = max(unit, first); unit < end; unit++ {
			numbers = append(numbers, unit%shards+1)
		}
	}
	openUnits = len(numbers)
	slices.Sort(numbers)
	for _, k := range slices.Compact(numbers) {
		names = append(names, units.Shard{K: k, N: shards}.String())
	}
	return names, openUnits
}
