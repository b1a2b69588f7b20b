package cables

// A deduction is what a player can tell of a tree's puzzle without guessing. It is kept apart from
// the solvers, so that a stronger solver never changes what a seed generates.
type deduction struct {
	*Board
	// open and shut are the sides known to have an end, and to have none.
	open, shut []Sides
	// group joins the cells that are known to be connected.
	group []int32
}

// undeduced returns the cells of a solved tree whose turn does not follow from the pieces.
func undeduced(b *Board) (cells []int) {
	n := len(b.Cells)
	d := deduction{b, make([]Sides, n), make([]Sides, n), make([]int32, n)}
	for cell := range n {
		cells, d.group[cell] = append(cells, cell), int32(cell)
	}
	for progress := true; progress; {
		progress = false
		left := cells[:0]
		for _, cell := range cells {
			for stack := []int{cell}; len(stack) > 0; {
				learnt := d.examine(stack[len(stack)-1])
				stack, progress = append(stack[:len(stack)-1], learnt...), progress || len(learnt) > 0
			}
			if d.open[cell]|d.shut[cell] != 15 {
				left = append(left, cell)
			}
		}
		cells = left
	}
	return cells
}

func (d *deduction) find(cell int) int32 {
	at := int32(cell)
	for d.group[at] != at {
		d.group[at], at = d.group[d.group[at]], d.group[d.group[at]]
	}
	return at
}

// examine shuts the sides that would close a loop or join two end pieces, and then settles those
// on which all the remaining turns agree. It returns the neighbours that have learnt something.
func (d *deduction) examine(cell int) (learnt []int) {
	piece, unknown := d.Cells[cell], 15&^(d.open[cell]|d.shut[cell])
	barred := d.shut[cell]
	for side := Right; side <= Down; side <<= 1 {
		if unknown&side == 0 {
			continue
		}
		if next := d.Neighbour(cell, side); next < 0 || d.find(next) == d.find(cell) || len(d.Cells) > 2 && piece.Count()+d.Cells[next].Count() == 2 {
			barred |= side
		}
	}
	always, ever := Sides(15), Sides(0)
	for turns := range 4 {
		if turned := piece.Turned(turns); turned&barred == 0 && d.open[cell]&^turned == 0 {
			always, ever = always&turned, ever|turned
		}
	}
	for side := Right; side <= Down; side <<= 1 {
		if unknown&side == 0 || ever&^always&side != 0 {
			continue
		}
		known, next := d.shut, d.Neighbour(cell, side)
		if always&side != 0 {
			known, d.group[d.find(cell)] = d.open, d.find(next)
		}
		if known[cell] |= side; next >= 0 {
			known[next] |= side.Turned(2)
			learnt = append(learnt, next)
		}
	}
	return learnt
}
