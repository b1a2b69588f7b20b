package prisoners

import "github.com/edgewise/edgewise/internal/model/prisongrid"

// A region is a rectangle of cells. On a torus it may wrap.
type region struct{ top, left, rows, cols int }

// cells leaves out those that are fixed.
func (r region) cells(grid prisongrid.Grid) []int {
	var cells []int
	for row := r.top; row < r.top+r.rows; row++ {
		for col := r.left; col < r.left+r.cols; col++ {
			cell := row%grid.Rows*grid.Cols + col%grid.Cols
			if _, isFixed := grid.Fixed(cell); !isFixed {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

// A site is all that the cost of toggling a cell depends on, so that a try is one look-up.
type site uint16

// The fields of a site have four bits each.
const (
	// crowd counts prisoner neighbours, from such a start that the limit is always 4.
	crowd site = 1 << (4 * iota)
	// tight counts the prisoner neighbours who are at their limit or past it, and over those past it.
	tight
	over
	prisoner

	limit = 4
)

func (s site) count(field site) int { return int(s / field & 15) }
func (s site) holds() byte          { return byte(s / prisoner) }

// strain is what a cell adds to the sites of its neighbours.
func (s site) strain() (strain site) {
	if s.holds() == 1 {
		strain = crowd
		if s.count(crowd) >= limit {
			strain += tight
		}
		if s.count(crowd) > limit {
			strain += over
		}
	}
	return strain
}

// surplus is how many neighbours too many a prisoner in this cell accounts for, its own and others'.
func (s site) surplus() int {
	others := s.count(tight)
	if s.holds() == 1 {
		others = s.count(over)
	}
	return others + max(0, s.count(crowd)-limit)
}

// A patch is a region of a board that may break the rule for a while, with the cells round it, which stay.
type patch struct {
	// cells are on the board, the region's first. sites and near follow them.
	cells []int
	sites []site
	// near holds neighbours within the patch. The last site stands for every other one, and means nothing.
	near [][8]int32
	// size is that of the region, and score its prisoners. surplus counts the neighbours too many.
	size, score, surplus int
	// best is the fullest valid region that annealing has seen, and bestScore its prisoners.
	best      []byte
	bestScore int
}

// load takes a region of a valid board.
func (p *patch) load(grid prisongrid.Grid, board []byte, r region) {
	p.cells = r.cells(grid)
	p.size = len(p.cells)
	p.score = 0
	p.surplus = 0
	for _, cell := range p.cells {
		p.score += int(board[cell])
	}
	index := p.addBorder(grid)
	outside := int32(len(p.cells))
	allOutside := [8]int32{outside, outside, outside, outside, outside, outside, outside, outside}
	p.sites = p.sites[:0]
	p.near = p.near[:0]
	for _, cell := range p.cells {
		neighbours := grid.Neighbours(cell)
		s := site(board[cell])*prisoner + site(limit-len(neighbours)/2)*crowd
		near := allOutside
		for k, neighbour := range neighbours {
			s += site(board[neighbour]) * crowd
			if at, inPatch := index[neighbour]; inPatch {
				near[k] = at
			}
		}
		p.sites = append(p.sites, s)
		p.near = append(p.near, near)
	}
	p.sites = append(p.sites, 0)
	p.near = append(p.near, allOutside)
	for at := range outside {
		p.spread(at, p.sites[at].strain()&^crowd)
	}
}

// addBorder adds the neighbours of the region to the cells, and returns the place of every cell among them.
func (p *patch) addBorder(grid prisongrid.Grid) map[int]int32 {
	index := make(map[int]int32, 2*p.size)
	for at, cell := range p.cells {
		index[cell] = int32(at)
	}
	for _, cell := range p.cells[:p.size] {
		for _, neighbour := range grid.Neighbours(cell) {
			if _, inPatch := index[neighbour]; !inPatch {
				index[neighbour] = int32(len(p.cells))
				p.cells = append(p.cells, neighbour)
			}
		}
	}
	return index
}

func (p *patch) spread(at int32, change site) {
	for _, n := range &p.near[at] {
		p.sites[n] += change
	}
}

func (p *patch) toggle(at int32) {
	before := p.sites[at]
	sign := 1 - 2*int(before.holds())
	p.score += sign
	p.surplus += sign * before.surplus()
	p.sites[at] ^= prisoner
	change := p.sites[at].strain() - before.strain()
	for _, n := range &p.near[at] {
		was := p.sites[n]
		p.sites[n] += change
		if shift := p.sites[n].strain() - was.strain(); shift != 0 {
			p.spread(n, shift)
		}
	}
}
