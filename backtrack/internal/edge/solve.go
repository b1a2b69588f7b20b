package edge

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/edgewise/edgewise/backtrack/internal/batch"
	"github.com/edgewise/edgewise/backtrack/internal/dfs"
	"github.com/edgewise/edgewise/backtrack/internal/index"
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/best"
	"github.com/edgewise/edgewise/internal/workunit"
	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/search/units"
)

// Solve finds a solution or proves that there is none. If it is stopped first, its board is the
// partial one that covers most cells.
//
// Each thread takes turns at two searches. Short restarts of the depth-first search escape an early
// mistake, and so win when solutions are many or colours prune hard. The sweep of the work units
// runs on the kernels and repeats nothing, so it wins when solutions are rare or absent.
func Solve(ctx context.Context, p *edge.Puzzle, kernel batch.Kernel, opts search.Options) (search.Outcome, error) {
	if len(p.Flaws()) > 0 {
		return search.Outcome{Unsolvable: true, Bound: max(0, p.Bound()-1)}, nil
	}
	prob, err := newProblem(ctx, p)
	if err != nil {
		return search.Outcome{Bound: p.Bound()}, nil // being stopped is not an error
	}
	searching, stop := context.WithCancel(ctx)
	defer stop()
	s := newSolver(prob, opts, stop)
	if err := s.search(searching, kernel); err != nil && searching.Err() == nil {
		return search.Outcome{}, err
	}

	outcome := s.keeper.Outcome(p.Bound())
	if s.exhausted.Load() {
		outcome.Unsolvable = true
		outcome.Bound--
	}
	outcome.Kernel = string(prob.kernelByRows(ctx, kernel))
	return outcome, nil
}

// kernelByRows returns the kernel that a scan of the board by rows runs on, or none if the tables
// that would tell cannot be built soon after ctx ends.
func (p *problem) kernelByRows(ctx context.Context, kernel batch.Kernel) batch.Kernel {
	ctx, release := workunit.WithGrace(ctx, 200*time.Millisecond)
	defer release()
	x, err := index.Build(ctx, p.set, index.Views(p.set.Rows, p.set.Cols)[0], index.Order{}, nil)
	if err != nil {
		return ""
	}
	return batch.KernelFor(x, kernel)
}

// A solver is what the threads of a solve share.
type solver struct {
	problem *problem
	opts    search.Options
	keeper  *best.Keeper
	// stop ends the other threads.
	stop func()
	// deepest is the length of the longest path offered.
	deepest atomic.Int64
	// exhausted means that a whole tree has been searched and has no solution.
	exhausted atomic.Bool
}

func newSolver(p *problem, opts search.Options, stop func()) *solver {
	return &solver{problem: p, opts: opts, keeper: best.New(opts.Improved), stop: stop}
}

// search runs restarts alone, then plans the sweep, and then runs both.
func (s *solver) search(ctx context.Context, kernel batch.Kernel) error {
	const (
		// Most easy puzzles fall to this many rounds of restarts, before a sweep is worth planning.
		warmUpRounds = 4
		// A tree of this many nodes will never be swept to its end.
		endless = 1e15
	)
	budget := search.NewBudget(ctx, s.opts.Meter)
	restarters := make([]*restarter, s.opts.Workers())
	for thread := range restarters {
		restarters[thread] = s.newRestarter(thread)
	}
	onThreads(restarters, func(r *restarter) {
		for range warmUpRounds {
			if !r.runRound(budget) {
				return
			}
		}
	})
	if budget.Ended() {
		return nil
	}

	p, err := s.problem.quickPlan(ctx)
	if err != nil {
		return err
	}
	if p.nodes() >= endless {
		onThreads(restarters, func(r *restarter) { r.alternateWithDives(budget, p, kernel) })
		return nil
	}
	p, err = s.problem.towardsPins(ctx, p, p.nodes())
	if err != nil {
		return err
	}
	return s.sweep(ctx, p, kernel, restarters)
}

func onThreads(restarters []*restarter, work func(*restarter)) {
	var threads sync.WaitGroup
	for _, r := range restarters {
		threads.Go(func() { work(r) })
	}
	threads.Wait()
}

// sweep searches the work units of a plan, in turns with each thread's restarts if there are any.
func (s *solver) sweep(ctx context.Context, p *plan, kernel batch.Kernel, restarters []*restarter) error {
	if err := p.cutUp(ctx); err != nil {
		return err
	}
	if err := p.compile(ctx, kernel); err != nil {
		return err
	}
	u := newUnitSearch(p, units.Job{Goal: units.Solve})
	u.solver = s
	if restarters != nil {
		u.restarterOf = func(thread int) *restarter {
			r := restarters[thread]
			r.sweepShare = sweepShareOf(p)
			return r
		}
	}
	run := workunit.Run{Search: u, Options: search.Options{Threads: s.opts.Threads, Meter: s.opts.Meter}}
	tally, err := run.Do(ctx)
	// A subtree that holds a solution is never marked as done.
	if tally.Complete {
		s.exhaust()
	}
	return err
}

// exhaust ends a solve with the proof that there is no solution.
func (s *solver) exhaust() {
	s.exhausted.Store(true)
	s.stop()
}

// offerSolution ends a solve with a full board.
func (s *solver) offerSolution(x *index.Index, path index.Path) {
	s.offer(x.Picture(path))
	s.stop()
}

// rebuildSolution ends a solve with the solution that a runner has met. The solution is paid for,
// so only the context can stop its rebuilding.
func (s *solver) rebuildSolution(b search.Budget, r *runner) {
	offer := func(path index.Path) bool {
		s.offerSolution(r.tree.index, path)
		return false
	}
	found := subtree{prefix: r.prefix, solutions: 1, nodes: uncounted}
	rebuilder{runner: r, budget: b.Unmetered(), firstOnly: true, yield: offer}.rebuild(found)
}

// rebuildRecord offers the deepest board of the subtree that a runner has counted, if it is deeper
// than any before. That is rare, so the depth-first search can afford a short look for it.
func (s *solver) rebuildRecord(b search.Budget, r *runner) {
	const mostNodes = 1 << 21
	depth := r.current.Depth()
	if int64(depth) <= s.deepest.Load() || depth <= len(r.prefix) {
		return
	}
	r.walk.Start(r.prefix, depth)
	_, stop, _ := advance(b.Unmetered(), r.walk, min(r.nodes, mostNodes))
	if stop == dfs.Found {
		s.offerPartial(r.tree.index, r.walk.Path())
	}
}

func (s *solver) offerPartial(x *index.Index, path index.Path) {
	depth := int64(len(path))
	if depth > 0 && depth >= s.deepest.Load() {
		s.deepest.Store(depth)
		s.offer(x.Picture(path))
	}
}

func (s *solver) offer(picture []edge.Piece) {
	set := s.problem.set
	board := set.Board(picture)
	// A pin that is still ahead may have another colour on the rim.
	if set.Rules.Rim == edge.Uniform && !board.Check().Valid {
		return
	}
	s.keeper.Offer(set.Score(board), func() puzzle.Board { return board })
}
