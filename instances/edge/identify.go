package edge

import "slices"

// A stock hands out a puzzle's pieces by their colours.
type stock struct {
	spec Spec
	// showing lists the pieces that can show each face.
	showing map[Piece][]int
	taken   []bool
}

func newStock(spec Spec) *stock {
	s := &stock{spec, map[Piece][]int{}, make([]bool, len(spec.Pieces)+1)}
	for i, piece := range spec.Pieces {
		for turns := 0; turns == 0 || !spec.Rules.Fixed && piece.Turned(turns) != piece; turns++ {
			s.showing[piece.Turned(turns)] = append(s.showing[piece.Turned(turns)], i+1)
		}
	}
	return s
}

// take returns a cell that shows the sides, with the preferred piece if it can. When all such pieces
// are taken it repeats one, and if there is none the piece is foreign.
func (s *stock) take(sides Piece, preferred int) Cell {
	pieces, cell := s.showing[sides], Cell{Piece: preferred, Sides: sides}
	if len(pieces) == 0 {
		return Cell{Piece: foreign, Sides: sides}
	}
	if _, shows := slices.BinarySearch(pieces, preferred); !shows || s.taken[preferred] {
		cell.Piece = pieces[max(0, slices.IndexFunc(pieces, func(n int) bool { return !s.taken[n] }))]
	}
	for s.taken[cell.Piece] = true; s.spec.Pieces[cell.Piece-1].Turned(cell.Turns) != sides; {
		cell.Turns++
	}
	return cell
}

func leastTurn(p Piece) Piece {
	return slices.MinFunc([]Piece{p, p.Turned(1), p.Turned(2), p.Turned(3)}, func(a, b Piece) int { return slices.Compare(a[:], b[:]) })
}

// identify finds the puzzle's piece for each cell of a board that is given by its colours. If the
// two files number their colours differently, it finds the renaming first.
func (l layout) identify(p *Puzzle) (b *Board, notes []string, err error) {
	spec, cells := p.Spec(), l.shown.Cells
	if l.shown.Rows != spec.Rows || l.shown.Cols != spec.Cols {
		return l.shown, nil, nil // the checker says so
	}
	var laid []Piece
	agreeing := 0
	for _, cell := range cells {
		if cell.Piece != 0 {
			laid = append(laid, cell.Sides)
		}
		if cell.Piece > 0 && cell.Piece <= len(cells) && spec.Pieces[cell.Piece-1].Turned(cell.Turns) == cell.Sides {
			agreeing++
		}
	}
	// A board's own numbers stand unless it was plainly made from another copy of the set.
	if l.numbered && 4*agreeing >= len(laid) {
		return spec.board(cells), nil, nil
	}
	names, err := renaming(spec, laid, l.shown)
	switch {
	case err != nil:
		return nil, nil, err
	case names != nil:
		notes = append(notes, "the board numbers its colours differently, and was matched to the pieces by a renaming")
	case misses(spec, laid) > len(laid)/2:
		if mirrored, _ := renaming(spec, reorder(laid, "NWSE"), l.shown); mirrored != nil || misses(spec, reorder(laid, "NWSE")) == 0 {
			notes = append(notes, "the board fits the mirror image of these pieces: one of the two files lists its sides anticlockwise; see --edge-order")
		}
	}
	b, stock := spec.board(make([]Cell, len(cells))), newStock(spec)
	// Of pieces that look alike, a pinned one goes to its pin.
	for _, pin := range spec.Pins {
		if i := pin.Row*b.Cols + pin.Col; cells[i].Piece != 0 {
			b.Cells[i] = stock.take(renamed(cells[i].Sides, names), pin.Piece)
		}
	}
	for i, cell := range cells {
		if !l.suggestsNumbers && !l.numbered && cell.Piece != 0 {
			cell.Piece = foreign
		}
		if cell.Piece != 0 && b.Cells[i].Piece == 0 {
			b.Cells[i] = stock.take(renamed(cell.Sides, names), cell.Piece)
		}
	}
	if l.numbered && slices.ContainsFunc(b.Cells, func(c Cell) bool { return c.Piece == foreign }) {
		return spec.board(cells), notes, nil
	} else if l.numbered {
		notes = append(notes, "the board's piece numbers are not this file's, so its pieces were found by their colours")
	}
	return b, notes, nil
}

// renamed leaves a piece as it is if names is nil. A colour with no new name gets one that no piece has.
func renamed(piece Piece, names map[Colour]Colour) Piece {
	for side, colour := range piece {
		if name, known := names[colour]; known {
			piece[side] = name
		} else if names != nil {
			piece[side] = maxColourNum + 1 + max(colour, -colour)
		}
	}
	return piece
}
