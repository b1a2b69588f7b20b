package profile

import (
	"sort"

	"github.com/edgewise/edgewise/backtrack/internal/prisoners/window"
)

// A stepper extends a layer of states by one cell.
type stepper struct {
	strips *window.Strips
	// slack is the most loss that still reaches the target.
	slack int32
	views []view
	// states is the layer in hand, and spare the room for the next.
	states, spare []state
	links         []link
}

func newStepper(strips *window.Strips, target int) *stepper {
	slack := min(strips.Total-int64(target)*window.Unit, window.Forbidden-1)
	return &stepper{strips: strips, slack: int32(slack)}
}

// restart makes the empty board the layer in hand.
func (s *stepper) restart() { s.states = append(s.states[:0], state{}) }

// A view is one window over the next cell.
type view struct {
	leanings []int32
	// rows is how many whole rows of the window are filled, and cols how many cells of the next.
	rows, cols uint
}

func (s *stepper) lookAt(cell int) {
	grid := s.strips.Grid
	shape := s.strips.Shape
	row, col := cell/grid.Cols, cell%grid.Cols
	top := max(0, row-shape.Rows+1)
	s.views = s.views[:0]
	for left := max(0, col-shape.Cols+1); left <= min(col, grid.Cols-shape.Cols); left++ {
		v := view{leanings: s.strips.Leanings(top, left), rows: uint(row - top), cols: uint(col - left)}
		s.views = append(s.views, v)
	}
}

// losses returns a state's loss after a guard and after a prisoner. Every cell's whole
// neighbourhood lies in some window, so this also enforces the rule.
func (s *stepper) losses(st *state) (guard, prisoner int64) {
	cols := uint(s.strips.Grid.Cols)
	width := uint(s.strips.Shape.Cols) & 7 // the masks with 7 spare each shift its range check
	guard = int64(st.loss)
	prisoner = int64(st.loss)
	for _, v := range s.views {
		node := uint64(1)
		for up := v.rows; up > 0; up-- {
			node = node<<width | st.cells.from(up*cols+v.cols-width)&(1<<width-1)
		}
		leaning := int64(v.leanings[node<<(v.cols&7)|st.cells.low&(1<<(v.cols&7)-1)])
		guard += max(0, leaning)
		prisoner += max(0, -leaning)
	}
	return guard, prisoner
}

// emptied returns an empty buffer with room for n. Unlike [slices.Grow] it copies nothing.
func emptied[T state | link](buffer []T, n int) []T {
	if cap(buffer) < n {
		return make([]T, 0, n+n/4)
	}
	return buffer[:0]
}

// step puts the next layer in s.states, and its links in s.links. The states whose oldest cell is a
// guard come before those where it is a prisoner, and once that cell is dropped the two runs merge.
//
//nolint:gocognit // this is the hot loop of the search, and calls in it are not inlined
func (s *stepper) step(cell int) {
	states := s.states
	s.lookAt(cell)
	length := profileLength(s.strips.Grid)
	kept := newest(length - 1)
	split := sort.Search(len(states), func(i int) bool { return states[i].cells.from(uint(length-1))&1 == 1 })
	next := emptied(s.spare, 2*len(states))
	links := emptied(s.links, 2*len(states))

	for a, b := 0, split; a < split || b < len(states); {
		// A group is the one or two states that agree on every cell that is kept.
		var group [2]int
		size := 0
		takeA := a < split && (b == len(states) || !states[b].cells.and(kept).less(states[a].cells.and(kept)))
		takeB := b < len(states) && (a == split || !states[a].cells.and(kept).less(states[b].cells.and(kept)))
		if takeA {
			group[size] = a
			size++
			a++
		}
		if takeB {
			group[size] = b
			size++
			b++
		}
		var losses [2][2]int64
		for i, parent := range group[:size] {
			losses[i][0], losses[i][1] = s.losses(&states[parent])
		}
		for holds := range int32(2) {
			first := len(next)
			for i, parent := range group[:size] {
				if losses[i][holds] > int64(s.slack) {
					continue
				}
				child := state{
					cells:     states[parent].cells.push(uint64(holds)),
					loss:      int32(losses[i][holds]),
					prisoners: states[parent].prisoners + holds,
				}
				l := link{parent: 2*int32(parent) + holds, tied: -1}
				switch {
				case len(next) == first:
					next = append(next, child)
					links = append(links, l)
				case child.prisoners > next[first].prisoners:
					next[first] = child
					links[first] = l
				case child.prisoners == next[first].prisoners:
					links[first].tied = int32(parent)
				}
			}
		}
	}
	s.spare = states
	s.states = next
	s.links = links
}
