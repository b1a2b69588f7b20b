package beam

import (
	"cmp"
	"slices"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/model/pieceset"
)

// A Board is a picture, which may have empty cells, with its matched joins.
type Board struct {
	Picture []edge.Piece
	Score   int
}

// NewBoard scores a picture.
func NewBoard(set *pieceset.Set, picture []edge.Piece) *Board {
	board := &Board{Picture: picture}
	for cell, piece := range picture {
		for _, side := range [2]int{edge.East, edge.South} {
			next := set.Neighbour(cell, side)
			board.Score += oneIf(next >= 0 && piece != pieceset.Empty && piece[side] == picture[next][side^2])
		}
	}
	return board
}

// replay makes the only state of a generation from the first steps of a picture, as far as it has no empty
// cell. It returns how many steps that is.
func (b *Beam) replay(l *Layout, picture []edge.Piece, steps int, into *generation) int {
	into.reset(sizeUpTo(l.format.talliesEnd))
	into.reserve(1)
	into.n = 1
	s := into.at(0)
	clear(s.bytes(into.size))
	copy(s.words(l.format.tallies, l.format.talliesEnd), b.palette.startTallies)
	for k, kind := range b.set.Kinds {
		if !kind.Pinned {
			s.toggle(bitOf(k))
		}
		if at := l.stockAt[k]; at != 0 {
			*s.word(int(at)) = uint16(len(kind.Pieces))
		}
	}
	for t := range steps {
		st := &l.steps[t]
		id, laid := b.palette.ids[picture[st.cell]]
		if !laid {
			return t
		}
		f := l.newFace(id, st.shape.outline, false)
		s.header().mismatches += uint16(f.misses(st.surroundings(s)))
		for _, side := range st.shape.knownSides {
			*s.word(l.tallyAt(st.shape.classes[side], st.facing(s, side))) -= waiting
		}
		s.take(f.kind, f.stock)
		for side, c := range f.colours {
			*s.byte(int(st.writes[side])) = c
			*s.word(int(f.tallies[side])) += f.changes[side]
		}
	}
	return steps
}

// boardOf returns that of a state that is about to take step t.
func (b *Beam) boardOf(s state, t int) *Board {
	picture := b.pinsOnly()
	steps := b.plan.Layout.steps
	for _, st := range steps[:b.first] {
		picture[st.cell] = b.plan.Parent[st.cell]
	}
	for i, id := range b.ancestry.line(s, t-b.first) {
		picture[steps[b.first+i].cell] = b.palette.piece(id)
	}
	return NewBoard(b.set, picture)
}

func (b *Beam) pinsOnly() []edge.Piece {
	picture := slices.Repeat([]edge.Piece{pieceset.Empty}, len(b.set.Pieces))
	for cell, kind := range b.set.PinAt {
		if kind >= 0 {
			picture[cell] = b.set.Kinds[kind].Faces[0]
		}
	}
	return picture
}

// perfectScore returns that of a board whose only mismatches are between pins.
func (b *Beam) perfectScore() int {
	score := NewBoard(b.set, b.pinsOnly()).Score
	for cell, kind := range b.set.PinAt {
		for _, side := range [2]int{edge.East, edge.South} {
			next := b.set.Neighbour(cell, side)
			score += oneIf(next >= 0 && (kind < 0 || b.set.PinAt[next] < 0))
		}
	}
	return score
}

// scoreOf returns that of a full state.
func (b *Beam) scoreOf(s state) int { return b.perfect - int(s.header().mismatches) }

// finish reports the best of some full states if it is the search's best, and then those that the plan wants.
func (b *Beam) finish(full *generation) {
	steps := len(b.plan.Layout.steps)
	best := 0
	var wanted []state
	for i := range full.n {
		score := b.scoreOf(full.at(i))
		if score > b.scoreOf(full.at(best)) {
			best = i
		}
		if b.plan.Wants != nil && b.plan.Wants(score) {
			wanted = append(wanted, full.at(i))
		}
	}
	if full.n > 0 && (b.best == nil || b.scoreOf(full.at(best)) > b.best.Score) {
		b.best = b.boardOf(full.at(best), steps)
		b.report(b.best)
	}
	slices.SortStableFunc(wanted, func(x, y state) int { return cmp.Compare(b.scoreOf(y), b.scoreOf(x)) })
	for _, s := range wanted {
		if b.plan.Wants(b.scoreOf(s)) {
			b.report(b.boardOf(s, steps))
		}
	}
}

func (b *Beam) report(board *Board) {
	if b.plan.Found != nil {
		b.plan.Found(board)
	}
}
