package checkpoint

import (
	"errors"
	"slices"
	"strings"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/instances/prisoners"
	"github.com/edgewise/edgewise/instances/puzzle"
)

// Prisoners is a Prisoners & Guards puzzle as a header stores it.
type Prisoners struct {
	Rows  int  `json:"rows"`
	Cols  int  `json:"cols"`
	Torus bool `json:"torus,omitempty"`
	// Fixed has the lines of a file of fixed cells, if there are any.
	Fixed []string `json:"fixed,omitempty"`
}

func storePrisoners(p *prisoners.Puzzle) *Prisoners {
	stored := &Prisoners{Torus: p.Torus()}
	stored.Rows, stored.Cols = p.Size()
	cells := strings.ReplaceAll(p.Fixed(), string(prisoners.Guard), "G")
	for line := range slices.Chunk([]byte(cells), stored.Cols) {
		stored.Fixed = append(stored.Fixed, string(line))
	}
	return stored
}

func (s *Prisoners) puzzle() (*prisoners.Puzzle, error) {
	p, err := prisoners.New(s.Rows, s.Cols, s.Torus)
	if err != nil || s.Fixed == nil {
		return p, err
	}
	return p.WithHints(strings.NewReader(strings.Join(s.Fixed, "\n")), "its fixed cells")
}

// Embed puts the puzzle of an exact search in its header, so that a merge needs no other file.
func (h *Header) Embed(p puzzle.Instance) {
	switch p := p.(type) {
	case *edge.Puzzle:
		h.Edge = new(p.Spec())
	case *prisoners.Puzzle:
		h.Prisoners = storePrisoners(p)
	}
}

// Embeds reports whether a header holds its puzzle. That of a GA or of a repair does not.
func (h *Header) Embeds() bool { return h.Edge != nil || h.Prisoners != nil }

// Embedded returns the puzzle of an exact search.
func (h *Header) Embedded() (puzzle.Instance, error) {
	switch {
	case h.Edge != nil:
		return instanceOf(edge.New(*h.Edge))
	case h.Prisoners != nil:
		return instanceOf(h.Prisoners.puzzle())
	}
	return nil, errors.New("this checkpoint does not hold its puzzle")
}

// instanceOf keeps a nil pointer from becoming an instance that is not nil.
func instanceOf[P puzzle.Instance](p P, err error) (puzzle.Instance, error) {
	if err != nil {
		return nil, err
	}
	return p, nil
}
