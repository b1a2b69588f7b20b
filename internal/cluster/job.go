package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/edgewise/edgewise/backtrack"
	"github.com/edgewise/edgewise/ga"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/verdict"
	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/search/units"
)

// A Job is a search as the log holds it. Its ID is its digest, so submitting it again adds no work.
type Job struct {
	Goal   units.Goal `json:"goal"`
	Puzzle edge.Spec  `json:"puzzle"`
	Seed   uint64     `json:"seed"`
	// Boards keeps the solutions of a count.
	Boards bool       `json:"boards,omitempty"`
	GA     ga.Variant `json:"ga,omitempty"`
	// Plan, and the number of tasks that it is first cut into, are for an exact search.
	Plan  *units.Plan `json:"plan,omitempty"`
	Tasks int         `json:"tasks,omitempty"`

	// doubt is empty unless the puzzle's reading was a guess. It is no part of the ID, so submitting
	// again with the flags that settle the reading gives the answer from the stored results.
	doubt string
	// Hunt is no part of the ID either, so that a job can be steered while it runs.
	Hunt Hunt `json:"-"`
}

// A Hunt steers a GA. That of a job's last submission holds. Each field may be zero, for none.
type Hunt struct {
	// From is a board for new islands to start from.
	From *edge.Board `json:"from,omitempty"`
	// Target is the score at which the job ends.
	Target int `json:"target,omitempty"`
	// Keep is the score from which every distinct board goes into the log.
	Keep int `json:"keep,omitempty"`
}

func (h Hunt) validate(p *edge.Puzzle) error {
	if max(h.Target, h.Keep) > p.Bound() {
		return fmt.Errorf("no board of this puzzle can score %d: the most is %d", max(h.Target, h.Keep), p.Bound())
	}
	if h.From == nil {
		return nil
	}
	return search.Options{From: h.From}.Validate(p)
}

// NewJob returns a count of a puzzle. The caller may then set its Goal, Seed, Boards, GA and Hunt.
func NewJob(p *edge.Puzzle) Job {
	return Job{Goal: units.Count, Puzzle: p.Spec(), doubt: verdict.Doubt(p)}
}

const jobIDLength = 12

func (j Job) id() string { return puzzle.Digest(j)[:jobIDLength] }

// A submission is the record that starts or cancels a job. The last one holds.
type submission struct {
	Version   int    `json:"version"`
	Job       Job    `json:"job"`
	Cancelled bool   `json:"cancelled,omitempty"`
	Doubt     string `json:"doubt,omitempty"`
	Hunt      Hunt   `json:"hunt,omitzero"`
}

// Submit starts a job, or takes it up again, and returns its ID. Its Plan and Tasks are filled in
// here. lease, unless it is 0, is how long any task of this server waits for a silent worker.
func (c *Client) Submit(ctx context.Context, job Job, lease time.Duration) (string, error) {
	if err := job.prepare(ctx); err != nil {
		return "", err
	}
	if err := c.setUp(ctx, lease); err != nil {
		return "", err
	}
	if err := c.adoptEarlierPlan(ctx, &job); err != nil {
		return "", err
	}
	id := job.id()
	start := submission{Version: formatVersion, Job: job, Doubt: job.doubt, Hunt: job.Hunt}
	if err := publish(ctx, c, jobSubject+id, start); err != nil {
		return "", err
	}
	tracker, err := c.Follow(ctx, id)
	if err != nil {
		return "", err
	}
	return id, tracker.refillQueue(ctx)
}

// adoptEarlierPlan gives a job the plan of its last submission, if there was one. Another release or
// processor may have planned it differently, and only that plan's results are stored.
func (c *Client) adoptEarlierPlan(ctx context.Context, job *Job) error {
	submitted, err := c.submittedJobs(ctx)
	if err != nil {
		return err
	}
	wanted := job.unplanned().id()
	for _, earlier := range submitted {
		if earlier.unplanned().id() == wanted {
			job.Plan = earlier.Plan
			job.Tasks = earlier.Tasks
		}
	}
	return nil
}

func (j Job) unplanned() Job {
	j.Plan = nil
	j.Tasks = 0
	return j
}

// prepare meets the errors that would otherwise stop every worker, and plans an exact search.
func (j *Job) prepare(ctx context.Context) error {
	p, err := edge.New(j.Puzzle)
	if err != nil {
		return err
	}
	if flaws := p.Flaws(); len(flaws) > 0 {
		return j.refuseAsUnsolvable(flaws[0])
	}
	if err := j.Hunt.validate(p); err != nil {
		return err
	}
	if j.Goal == units.Evolve {
		return j.tryGA(ctx, p)
	}
	return j.planTasks(ctx, p)
}

func (j *Job) refuseAsUnsolvable(cause string) error {
	if j.doubt != "" {
		return errors.New(j.doubt)
	}
	return errors.New("the puzzle has no solution, and needs no search: " + cause)
}

// tryGA runs the GA for one node.
func (j *Job) tryGA(ctx context.Context, p *edge.Puzzle) error {
	oneNode := search.Options{Threads: 1, Meter: search.NewMeter(1)}
	outcome, err := ga.SolveEdge(ctx, p, ga.Options{Options: oneNode, Variant: j.GA})
	if err != nil {
		return err
	}
	if outcome.Unsolvable {
		return j.refuseAsUnsolvable("no colour can go round its rim")
	}
	return nil
}

// planTasks aims at tasks that are long beside a write to disk. Those that prove too long are split later.
func (j *Job) planTasks(ctx context.Context, p *edge.Puzzle) error {
	const (
		nodesPerTask = 1 << 30
		minTasks     = 16
		maxTasks     = 256
	)
	tree, err := backtrack.EdgeUnits(ctx, p, search.Options{}, units.Job{Goal: j.Goal, Saved: true})
	if err != nil {
		return err
	}
	plan := tree.Plan()
	nodes, err := tree.Estimate(ctx, []units.Span{units.Range(0, plan.Units)}, 0)
	if err != nil {
		return err
	}
	tasks := min(max(minTasks, nodes/nodesPerTask), maxTasks)
	j.Plan = &plan
	j.Tasks = min(int(tasks), plan.Units)
	return nil
}

// taskSpans cuts spans at the ends of the tasks that an exact search starts with.
func (j Job) taskSpans(spans []units.Span) []units.Span {
	var pieces []units.Span
	for i := range j.Tasks {
		first := units.Range(i*j.Plan.Units/j.Tasks, (i+1)*j.Plan.Units/j.Tasks)
		for _, span := range spans {
			if piece := overlap(first, span); !piece.Empty() {
				pieces = append(pieces, piece)
			}
		}
	}
	return pieces
}

func overlap(a, b units.Span) units.Span {
	if a.From.Before(b.From) {
		a.From = b.From
	}
	if b.To.Before(a.To) {
		a.To = b.To
	}
	return a
}

// Cancel stops a job. Its results stay, and submitting it again goes on from them.
func (c *Client) Cancel(ctx context.Context, id string) error {
	tracker, err := c.Follow(ctx, id)
	if err != nil {
		return err
	}
	stop := submission{Version: formatVersion, Job: tracker.Job, Cancelled: true}
	return publish(ctx, c, jobSubject+tracker.ID(), stop)
}
