package batch

import (
	"github.com/edgewise/edgewise/backtrack/internal/index"
)

// A Search is one thread's run of a program.
type Search interface {
	// Start begins the count of the solutions that extend prefix, which must not be a full board.
	Start(prefix index.Path)
	// Run lays at most limit pieces. It returns how many it laid, and whether the count is finished.
	Run(limit int) (nodes int, done bool)
	// Solutions counts those found since Start, and Depth is the most cells that a board has had.
	Solutions() uint64
	Depth() int
}

// NewSearch returns a search with buffers of its own.
func (p *Program) NewSearch() Search {
	switch {
	case p.newStepper == nil:
		return newWalked(p.index)
	case firstStep(p.index) > 0:
		return &freeRim{batched: p.newBatched(), walked: newWalked(p.index)}
	default:
		return p.newBatched()
	}
}

func (p *Program) newBatched() *batched {
	s := p.newStepper()
	return &batched{stepper: s, batch: s.batch(), counts: make([]int, len(p.index.Tables)+1)}
}

// batched counts on a stepper. counts has the number of states at each depth.
type batched struct {
	stepper stepper
	batch   int
	counts  []int
	found   uint64
	// top is the shallowest depth that may still hold states.
	top, depth, deepest int
}

func (s *batched) Solutions() uint64 { return s.found }
func (s *batched) Depth() int        { return s.deepest }

func (s *batched) Start(prefix index.Path) {
	clear(s.counts)
	s.found = 0
	s.top = len(prefix)
	s.depth = len(prefix)
	s.deepest = 0
	s.counts[s.top] = s.stepper.seed(prefix)
}

// Run goes down when the next depth holds a full batch and up when this one does not. Only the
// top depth runs short batches, so no depth ever holds more than one batch and one step's children.
func (s *batched) Run(limit int) (nodes int, done bool) {
	counts := s.counts
	last := len(counts) - 2
	d := s.depth
	for s.top <= last {
		switch {
		case counts[d+1] >= s.batch:
			d++
		case counts[d] >= s.batch || d == s.top && counts[d] > 0:
			m := min(counts[d], s.batch, limit-nodes)
			if m == 0 {
				s.depth = d
				return nodes, false
			}
			counts[d], counts[d+1] = s.stepper.step(d, m, counts[d], counts[d+1])
			nodes += m
			s.deepest = max(s.deepest, d+1)
			if d == last {
				s.found += uint64(m)
			}
		case d == s.top:
			s.top++
			d++
		default:
			d--
		}
	}
	return nodes, true
}
