package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/testkit"
	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/search/units"
)

func TestFalseBoardsAreRejected(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	tracker := submit(t, server.admin, squareJob(units.Solve, 6))
	p := tracker.state.puzzle
	_, otherSolution, err := edge.Generate(edge.Recipe{Rows: 6, Cols: 6, Seed: 2})
	must(t, err)
	falseBoards := []*edge.Board{otherSolution, p.Pinned(), {Rows: 6, Cols: 6}, nil}
	for _, board := range falseBoards {
		claim := scoredBoard{Score: p.Bound(), Board: board}
		must(t, publish(t.Context(), server.worker, boardSubject+tracker.ID(), claim))
	}
	status := testkit.Must(tracker.Status(t.Context()))
	if status.Ended || status.Rejected != len(falseBoards) || status.Result.Board != nil {
		t.Errorf("after the false boards: %+v", status)
	}
	status = finish(t, server.worker, tracker)
	if status.Result.Status != search.Solved || !p.Check(status.Result.Board).Perfect() {
		t.Errorf("after the search: %+v", status)
	}
}

func TestFalseResultsAndLostTasksAreSearchedAgain(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	tracker := submit(t, server.admin, squareJob(units.Count, 6))
	firstChoices := make(units.Place, 6*6-tracker.Plan.Depths[0])
	for _, span := range tracker.taskSpans(tracker.gaps) {
		falseBoard := slices.Concat(span.From, firstChoices)
		part := units.Part{Span: span, Sum: units.Sum{Solutions: 1}, Boards: []units.Place{falseBoard}}
		must(t, tracker.state.publishResult(t.Context(), task{Span: span}, result{Part: part}))
	}
	queue := testkit.Must(server.admin.js.Stream(t.Context(), taskStream))
	must(t, queue.Purge(t.Context()))
	must(t, publish(t.Context(), server.worker, taskSubject+"unknown", task{}))

	status := finish(t, server.worker, tracker)
	requireCounted(t, tracker.Job, status)
	if status.Rejected != tracker.Tasks {
		t.Errorf("%d of %d were rejected", status.Rejected, tracker.Tasks)
	}
}

func TestOverlappingResultsCountOnce(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	tracker := logJob(t, server.admin, squareJob(units.Count, 6), 4)
	sweep := tracker.state.tree.NewSweep(0)
	never := func() bool { return false }
	all := tracker.Plan.Units
	for _, span := range []units.Span{units.Range(all/3, all-2), units.Range(1, all/2), units.Range(all/2, all-1)} {
		swept := sweep(search.NewBudget(t.Context(), nil), span, never)
		must(t, tracker.state.publishResult(t.Context(), task{Span: span}, result{Part: swept.Part}))
		testkit.Must(tracker.Status(t.Context()))
	}
	status := finish(t, server.worker, tracker)
	requireCounted(t, tracker.Job, status)
	whole := submit(t, server.admin, squareJob(units.Count, 6))
	if want := finish(t, server.worker, whole).Result.Nodes; status.Result.Nodes != want {
		t.Errorf("got %d nodes, want %d", status.Result.Nodes, want)
	}
}

func TestResultsThatDisagreeStopTheJob(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	tracker := submit(t, server.admin, squareJob(units.Count, 5))
	finish(t, server.worker, tracker)
	for _, part := range tracker.parts {
		other := units.Part{Span: part.Span, Sum: units.Sum{Nodes: part.Nodes + 1}}
		must(t, tracker.state.publishResult(t.Context(), task{Span: part.Span}, result{Part: other}))
	}
	_, err := tracker.Status(t.Context())
	if err == nil || !strings.Contains(err.Error(), "disagree") {
		t.Errorf("got %v", err)
	}
}

func TestACancelledJobGoesOnWhenSubmittedAgain(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	job := squareJob(units.Count, 6)
	tracker := submit(t, server.admin, job)
	must(t, server.admin.Cancel(t.Context(), tracker.ID()))
	must(t, server.worker.Work(t.Context(), WorkOptions{Threads: 1, Idle: time.Second}))
	status := testkit.Must(tracker.Status(t.Context()))
	if !status.Ended || status.Result.Nodes > 0 {
		t.Errorf("after cancelling: %+v", status)
	}
	submit(t, server.admin, job)
	requireCounted(t, job, finish(t, server.worker, tracker))
}

func TestAJobKeepsThePlanOfItsFirstSubmission(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	job := squareJob(units.Count, 5)
	earlier := job
	must(t, earlier.prepare(t.Context()))
	earlier.Tasks++
	must(t, server.admin.setUp(t.Context(), 0))
	must(t, publish(t.Context(), server.admin, jobSubject+earlier.id(), submission{Version: formatVersion, Job: earlier}))
	if id := submit(t, server.admin, job).ID(); id != earlier.id() {
		t.Errorf("the job is now %s, and was %s", id, earlier.id())
	}
	job.Seed++
	if submit(t, server.admin, job).ID() == earlier.id() {
		t.Error("another seed is the same job")
	}
}

// unsolvableJob swaps two sides of a piece, which leaves no flaw that shows without a search.
func unsolvableJob(t *testing.T, goal units.Goal) Job {
	job := squareJob(goal, 5)
	for i := range job.Puzzle.Pieces {
		changed := job
		changed.Puzzle.Pieces = slices.Clone(job.Puzzle.Pieces)
		piece := &changed.Puzzle.Pieces[i]
		piece[0], piece[2] = piece[2], piece[0]
		p := testkit.Must(edge.New(changed.Puzzle))
		if len(p.Flaws()) == 0 && localCount(t, changed).Sign() == 0 {
			return changed
		}
	}
	t.Fatal("every change leaves a solution or a flaw")
	return Job{}
}

func TestAGuessIsNoGroundForAProof(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	for _, goal := range []units.Goal{units.Count, units.Solve} {
		settled := unsolvableJob(t, goal)
		guessed := settled
		guessed.doubt = "the rim was a guess"
		tracker := submit(t, server.admin, guessed)
		stopWorker := startWorker(t, server.worker, 1)
		_, err := waitUntil(t, tracker, nil)
		stopWorker()
		if err == nil || err.Error() != guessed.doubt {
			t.Fatalf("%s: got %v, want the doubt", goal, err)
		}

		must(t, server.admin.Cancel(t.Context(), tracker.ID()))
		if _, err := tracker.Status(t.Context()); err == nil {
			t.Errorf("%s: cancelling settled the doubt", goal)
		}

		// No worker runs now, so the answer must come from the stored results.
		again := submit(t, server.admin, settled)
		status := testkit.Must(again.Status(t.Context()))
		if again.ID() != tracker.ID() || status.Result.Status != search.Unsolvable {
			t.Errorf("%s: job %s became %s, with %+v", goal, tracker.ID(), again.ID(), status)
		}
	}
}

func TestAGuessThatHasSolutionsIsCounted(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	job := squareJob(units.Count, 5)
	job.doubt = "the rim was a guess"
	requireCounted(t, job, finish(t, server.worker, submit(t, server.admin, job)))
}

func TestListingStopsWithItsContext(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	tracker := submit(t, server.admin, squareJob(units.Count, 5))
	count := finish(t, server.worker, tracker).Result.Count.Int64()

	var listed int64
	must(t, tracker.List(t.Context(), func(search.Result) error {
		listed++
		return nil
	}))
	if listed != count {
		t.Errorf("listed %d of %d", listed, count)
	}

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	listed = 0
	err := tracker.List(ctx, func(search.Result) error {
		listed++
		stop()
		return nil
	})
	if listed != 1 || !errors.Is(err, context.Canceled) {
		t.Errorf("a stopped list had %d of %d, and gave %v", listed, count, err)
	}
}

// The file is the log of a half-finished job in a released format. It must never be made anew.
func TestAReleasedJobGoesOn(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	log := testkit.Must(os.ReadFile("testdata/count-v1.log"))
	for line := range strings.Lines(string(log)) {
		subject, body, _ := strings.Cut(line, " ")
		must(t, publish(t.Context(), server.admin, subject, json.RawMessage(body)))
	}
	tracker := testkit.Must(server.admin.Follow(t.Context(), ""))
	status := testkit.Must(tracker.Status(t.Context()))
	if tracker.ID() != "cbe213c2360c" || status.Ended || status.Result.Count.Sign() == 0 || status.Rejected > 0 {
		t.Errorf("job %s: %+v", tracker.ID(), status)
	}
	requireCounted(t, tracker.Job, finish(t, server.worker, tracker))
}
