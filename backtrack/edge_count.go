package backtrack

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/budget"
	"github.com/edgewise/edgewise/internal/kinds"
	"github.com/edgewise/edgewise/search"
)

// CountEdge counts the solutions of an edge-matching puzzle.
//
// If visit is not nil it is called with each solution, one call at a time, in an order that does
// not depend on the threads or the kernel. An error from visit stops the count and is returned.
func CountEdge(ctx context.Context, p *edge.Puzzle, opts Options, visit func(*edge.Board) error) (search.Tally, error) {
	kernel, err := opts.Kernel.resolve()
	if err != nil {
		return search.Tally{}, err
	}
	set := kinds.Merge(p.Spec())
	c := &count{counter: kinds.Counter{Set: set}, visit: visit, counted: opts.Counted}
	if len(p.Flaws()) > 0 {
		return c.counter.Tally(true), nil
	}
	c.needsBoards = visit != nil || set.MayBeSymmetric()
	c.queue = newQueue(bestPlan(ctx, set), kernel)
	c.queue.largeUnits = true

	group, ctx := errgroup.WithContext(ctx)
	for range opts.Workers() {
		group.Go(func() error { return c.work(budget.New(ctx, opts.Meter)) })
	}
	err = group.Wait()
	tally := c.counter.Tally(c.queue.complete())
	tally.Kernel = string(c.queue.kernel)
	return tally, err
}

// A count is what the threads of CountEdge share.
type count struct {
	queue *queue
	// needsBoards is true if solutions must be rebuilt: to list them, or to see their symmetry.
	needsBoards bool
	visit       func(*edge.Board) error
	counted     func(uint64)

	mu        sync.Mutex
	solutions uint64
	counter   kinds.Counter
	// failure is the error from visit, which is then not called again.
	failure error
}

// plenty is how many solutions a worker holds back while it waits for its turn to report them.
const plenty = 1 << 10

func (c *count) work(b budget.Budget) error {
	w := &worker{queue: c.queue}
	for {
		var at status
		ok := b.Spend(func(limit int) (laid int, _ bool) {
			laid, at = w.advance(limit)
			// A unit that teems with solutions may be vast, and its list should not wait for its count.
			teems := c.needsBoards && w.found() > plenty && subtree{nil, w.found(), w.nodes}.dense()
			return laid, at != busy || teems
		})
		if w.unit == nil {
			return nil
		}
		var err error
		switch {
		case w.found() == 0:
		case !c.needsBoards:
			c.addSolutions(w.found())
		case ok:
			ok, err = c.list(b, w)
		}
		w.release(ok)
		if !ok {
			return err
		}
	}
}

func (c *count) addSolutions(n uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.solutions += n
	c.counter.Pictures = c.queue.pictures(c.solutions)
	if c.counted != nil {
		c.counted(c.counter.Pictures)
	}
}

// list rebuilds the solutions of a worker's unit and reports them after those of earlier units.
func (c *count) list(b budget.Budget, w *worker) (ok bool, err error) {
	var held [][]edge.Piece
	flush := func() bool {
		c.queue.awaitTurn(w.unit)
		err, held = c.addPictures(held), held[:0]
		return err == nil
	}
	ok = w.rebuild(b, subtree{w.unit.prefix, w.found(), w.nodes}, false, func(picture []edge.Piece) bool {
		held = append(held, c.queue.turnsOf(picture)...)
		return len(held) < plenty || flush()
	})
	flushed := err == nil && flush()
	return ok && flushed, err
}

func (c *count) addPictures(pictures [][]edge.Piece) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, picture := range pictures {
		if c.visit != nil && c.failure == nil {
			c.failure = c.visit(c.counter.Set.Board(picture))
		}
		if c.failure != nil {
			return c.failure
		}
		c.counter.Add(picture)
	}
	if c.counted != nil {
		c.counted(c.counter.Pictures)
	}
	return nil
}
