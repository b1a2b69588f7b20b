package main

import (
	"fmt"
	"os"
	"time"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/checkpoint"
	"github.com/edgewise/edgewise/internal/text"
	"github.com/edgewise/edgewise/search/units"
)

// checkpointInfo is what info says of a checkpoint.
type checkpointInfo struct {
	Version int         `json:"version"`
	Kind    puzzle.Kind `json:"kind,omitempty"`
	Holds   string      `json:"holds"`
	Goal    units.Goal  `json:"goal"`
	// Puzzle is the digest. Only an exact search stores the puzzle itself, which gives title.
	Puzzle  string `json:"puzzle"`
	title   string
	Written time.Time `json:"written"`
	// Score and Bound are nil if there is no best board. Bound is the proved one, if the file holds a proof.
	Score *int           `json:"score,omitempty"`
	Bound *int           `json:"bound,omitempty"`
	Shard edgewise.Shard `json:"shard,omitzero"`
	// At least one of these is nil.
	*sweepInfo
	*populationInfo
	Damage string `json:"damage,omitempty"`
}

type sweepInfo struct {
	Units     int    `json:"units"`
	UnitsDone int    `json:"units_done"`
	Nodes     uint64 `json:"total_nodes"`
}

type populationInfo struct {
	Runs    uint64 `json:"runs"`
	Islands int    `json:"islands"`
	Boards  int    `json:"boards"`
}

func describeCheckpoint(path string) (checkpointInfo, error) {
	contents, err := checkpoint.Read(path)
	if err != nil {
		return checkpointInfo{}, err
	}
	header := contents.Header
	if header == nil {
		return checkpointInfo{}, fmt.Errorf("%s: this checkpoint holds no work yet", path)
	}
	file, err := os.Stat(path)
	if err != nil {
		return checkpointInfo{}, err
	}
	info := checkpointInfo{
		Version: puzzle.FormatVersion, Holds: "checkpoint", Goal: header.Goal, Puzzle: header.Puzzle,
		title: "the one with digest " + header.Puzzle, Written: file.ModTime(), Damage: contents.Damage,
	}
	if err := info.addContents(contents); err != nil {
		return info, fmt.Errorf("%s: %w", path, err)
	}
	return info, nil
}

func (info *checkpointInfo) addContents(contents checkpoint.Contents) error {
	header := contents.Header
	info.Shard = header.Shard
	if header.Goal == units.Evolve {
		info.populationInfo = describePopulation(contents)
	}
	if header.Plan != nil {
		info.sweepInfo = describeSweep(contents)
	}
	if header.Embeds() {
		p, err := header.Embedded()
		if err != nil {
			return err
		}
		info.Kind = p.Kind()
		info.title = p.String()
	}
	if contents.Best == nil {
		return nil
	}
	board, err := storedBoard(contents.Best, nil)
	if err != nil {
		return err
	}
	report := board.Check()
	info.Kind = report.Kind
	info.Score = &report.Score
	info.Bound = &report.Bound
	if contents.Proof != nil {
		info.Bound = &contents.Proof.Bound
	}
	return nil
}

func describePopulation(contents checkpoint.Contents) *populationInfo {
	if contents.Population == nil {
		return &populationInfo{}
	}
	info := &populationInfo{Runs: contents.Population.Runs, Islands: len(contents.Population.Islands)}
	for _, island := range contents.Population.Islands {
		info.Boards += len(island.Genomes)
	}
	return info
}

func describeSweep(contents checkpoint.Contents) *sweepInfo {
	shard := contents.Header.Shard
	all := unitsTouched(shard.Gaps(contents.Header.Plan.Units, nil))
	open := unitsTouched(shard.Gaps(contents.Header.Plan.Units, contents.Parts))
	return &sweepInfo{Units: all, UnitsDone: all - open, Nodes: units.Total(contents.Parts).Nodes}
}

// unitsTouched counts the units that some spans, which are in order, hold any part of.
func unitsTouched(spans []units.Span) int {
	touched, counted := 0, 0
	for _, span := range spans {
		first, end := span.Units()
		touched += end - max(counted, first)
		counted = end
	}
	return touched
}

func (info checkpointInfo) lines() []string {
	var lines labelledLines
	lines.add("holds", "a checkpoint with the goal "+text.OneLine(string(info.Goal)))
	lines.add("puzzle", text.OneLine(info.title))
	lines.add("written", ago(info.Written))
	if info.Score != nil {
		lines.add("best", fmt.Sprintf("score %d of %d", *info.Score, *info.Bound))
	}
	if p := info.populationInfo; p != nil {
		lines.add("evolved", fmt.Sprintf("%s on %s, in %s",
			text.Count(p.Boards, "board"), text.Count(p.Islands, "island"), text.Count(int(p.Runs), "run")))
	}
	if info.Shard.N > 1 {
		lines.add("shard", info.Shard.String())
	}
	if s := info.sweepInfo; s != nil {
		lines.add("done", fmt.Sprintf("%d of %s, in %d nodes", s.UnitsDone, text.Count(s.Units, "work unit"), s.Nodes))
	}
	if info.Damage != "" {
		lines.add("damage", text.OneLine(info.Damage))
	}
	return lines
}

// ago takes a moment that another machine's clock has put in the future for now.
func ago(moment time.Time) string {
	return duration(max(0, time.Since(moment).Round(time.Second).Seconds())) + " ago"
}
