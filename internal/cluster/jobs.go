package cluster

import (
	"context"
	"slices"

	"github.com/edgewise/edgewise/search/units"
)

// An Entry is one job of a server.
type Entry struct {
	ID        string     `json:"job"`
	Goal      units.Goal `json:"goal"`
	Rows      int        `json:"rows"`
	Cols      int        `json:"cols"`
	Cancelled bool       `json:"cancelled"`
	// Score is that of the best board, or nil if there is none.
	Score   *int     `json:"score,omitempty"`
	Bound   int      `json:"bound"`
	Target  int      `json:"target,omitempty"`
	Keep    int      `json:"keep,omitempty"`
	Workers []Worker `json:"workers,omitempty"`
}

// Jobs lists a server's jobs, with the one that was last submitted or cancelled at the end.
func (c *Client) Jobs(ctx context.Context) ([]Entry, error) {
	ids, err := c.jobIDs(ctx)
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(ids))
	for i, id := range ids {
		entries[i], err = c.entry(ctx, id)
		if err != nil {
			return nil, err
		}
	}
	return entries, nil
}

// submittedJobs returns the job of each submission that this release can read, oldest first.
func (c *Client) submittedJobs(ctx context.Context) ([]Job, error) {
	submissions := reader[submission]{subject: jobSubject + "*"}
	records, err := submissions.readNew(ctx, c)
	if err != nil {
		return nil, err
	}
	var jobs []Job
	for _, record := range records {
		if s := record.value; s != nil && s.Version == formatVersion {
			jobs = append(jobs, s.Job)
		}
	}
	return jobs, nil
}

// jobIDs returns at least one, in the order of [Client.Jobs].
func (c *Client) jobIDs(ctx context.Context) ([]string, error) {
	jobs, err := c.submittedJobs(ctx)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, job := range jobs {
		id := job.id()
		ids = slices.DeleteFunc(ids, func(earlier string) bool { return earlier == id })
		ids = append(ids, id)
	}
	if len(ids) == 0 {
		return nil, errNoJobs
	}
	return ids, nil
}

func (c *Client) entry(ctx context.Context, id string) (Entry, error) {
	j, err := c.readJob(ctx, id)
	if err != nil {
		return Entry{}, err
	}
	if err := j.refresh(ctx); err != nil {
		return Entry{}, err
	}
	results := resultsOf(id)
	records, err := results.readNew(ctx, c)
	if err != nil {
		return Entry{}, err
	}
	workers := roster{}
	workers.add(records)
	entry := Entry{
		ID: id, Goal: j.spec.Goal, Rows: j.spec.Puzzle.Rows, Cols: j.spec.Puzzle.Cols, Cancelled: j.cancelled,
		Bound: j.puzzle.Bound(), Target: j.hunt.Target, Keep: j.hunt.Keep, Workers: workers.list(),
	}
	if score := j.best.Score(); score >= 0 {
		entry.Score = &score
	}
	return entry, nil
}
