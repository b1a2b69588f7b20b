package classic

import (
	"math/rand/v2"
)

// Cross exchanges a rectangle between two layouts. A piece that a layout gains changes places
// with the one it ousts, so each piece stays on the board once.
func (e *Edge) Cross(a, b *Layout, rng *rand.Rand) {
	const longestSide = 8
	set := e.set
	rows, cols := 1+rng.IntN(min(set.Rows, longestSide)), 1+rng.IntN(min(set.Cols, longestSide))
	corner := rng.IntN(set.Rows-rows+1)*set.Cols + rng.IntN(set.Cols-cols+1)
	cellAt := func(i int) int { return corner + i/cols*set.Cols + i%cols }
	e.moved = e.moved[:0]
	for i := range rows * cols {
		e.moved = append(e.moved, b.tiles[cellAt(i)], a.tiles[cellAt(i)])
	}
	for which, l := range [2]*Layout{a, b} {
		indexed := false
		for i := range rows * cols {
			cell, gained := cellAt(i), e.moved[2*i+which]
			ousted := l.tiles[cell]
			if ousted == gained {
				continue
			}
			if !indexed {
				for c, t := range l.tiles[:len(e.around)] {
					e.cellOf[t.piece()] = c
				}
				indexed = true
			}
			from := e.cellOf[gained.piece()]
			if !e.suits(ousted, from) {
				continue
			}
			if e.put(l, cell, gained); from != cell {
				e.putBest(l, from, ousted, rng)
				e.cellOf[gained.piece()], e.cellOf[ousted.piece()] = cell, from
			}
		}
	}
}

// Mutate makes one swap, or now and then a turn or a region rotation.
func (e *Edge) Mutate(l *Layout, rng *rand.Rand) {
	if len(e.free) == 0 {
		return
	}
	switch cell := e.mismatched(l, e.free, rng); rng.IntN(20) {
	case 0:
		e.turn(l, cell, rng)
	case 1:
		e.rotateRegion(l, rng)
	default:
		e.swap(l, cell, e.mismatched(l, e.peers[cell], rng), rng)
	}
}

// mismatched picks one of cells, leaning to those with a wrong join.
func (e *Edge) mismatched(l *Layout, cells []int, rng *rand.Rand) (cell int) {
	const tries = 3
	for range tries {
		cell = cells[rng.IntN(len(cells))]
		if t := l.tiles[cell]; e.matches(t, e.wanted(l, cell))+e.set.Greys(e.faces[t]) < 4 {
			break
		}
	}
	return cell
}

func (e *Edge) swap(l *Layout, a, b int, rng *rand.Rand) {
	fromA, fromB := l.tiles[a], l.tiles[b]
	if e.suits(fromB, a) && e.suits(fromA, b) {
		e.putBest(l, a, fromB, rng)
		e.putBest(l, b, fromA, rng)
	}
}

func (e *Edge) turn(l *Layout, cell int, rng *rand.Rand) {
	if t := l.tiles[cell].turned(1 + rng.IntN(3)); e.turns > 1 && e.fitsRim(t, cell) {
		e.put(l, cell, t)
	}
}

// rotateRegion turns a square of inner cells as one, so that the joins inside it keep their match.
func (e *Edge) rotateRegion(l *Layout, rng *rand.Rand) {
	const longestSide = 6
	set := e.set
	room := min(set.Rows-2, set.Cols-2, longestSide)
	if room < 2 || e.turns == 1 {
		return
	}
	size, turns := 2+rng.IntN(room-1), 1+rng.IntN(3)
	corner := (1+rng.IntN(set.Rows-1-size))*set.Cols + 1 + rng.IntN(set.Cols-1-size)
	e.moved = e.moved[:0]
	for i := range size * size {
		cell := corner + i/size*set.Cols + i%size
		if set.PinAt[cell] >= 0 {
			return
		}
		e.moved = append(e.moved, l.tiles[cell])
	}
	for i, t := range e.moved {
		row, col := i/size, i%size
		for range turns {
			row, col = col, size-1-row
		}
		e.put(l, corner+row*set.Cols+col, t.turned(turns))
	}
}
