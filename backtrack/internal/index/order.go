package index

import (
	"math"
	"slices"
)

// An Order is a way to fill a view, with each cell after its west and north neighbours.
// The zero Order is row by row. Any other fills a first part, and then the rest by rows.
type Order struct {
	// Square is the side of a square that grows from the top left. It lays few frame pieces for
	// its inner joins, which pays when inner colours are many.
	Square int
	// Hooks is how many times the first row and then the first column are taken off. That closes
	// the frame early, which pays when frame colours are many.
	Hooks int
	// stairs has a byte for each of the first cells: its row. It is a string so that orders can be compared.
	stairs string
}

// Stairs returns the order that fills the next cell of each of the given rows in turn, in a view of some size.
// It returns false if a cell would be off the board, or come before its north neighbour.
func Stairs(filledRows []int, rows, cols int) (Order, bool) {
	lengths := make([]int, min(rows, math.MaxUint8))
	var stairs []byte
	for _, row := range filledRows {
		if row < 0 || row >= len(lengths) || lengths[row] == cols || row > 0 && lengths[row] == lengths[row-1] {
			return Order{}, false
		}
		lengths[row]++
		stairs = append(stairs, byte(row))
	}
	return Order{stairs: string(stairs)}, true
}

// FilledRows returns those that [Stairs] made the order of, or nil.
func (o Order) FilledRows() (filledRows []int) {
	for _, row := range []byte(o.stairs) {
		filledRows = append(filledRows, int(row))
	}
	return filledRows
}

// Orders lists the orders worth comparing on a view with so many columns, the zero Order first.
func Orders(cols int) []Order {
	orders := []Order{{}, {Hooks: 1}, {Hooks: 2}, {Hooks: cols}}
	for side := cols; side > 2; side -= 1 + side/16 {
		orders = append(orders, Order{Square: side})
	}
	return orders
}

// Cells lists the cells of a rows by cols view in this order.
func (o Order) Cells(rows, cols int) []int {
	order := make([]int, 0, rows*cols)
	taken := make([]bool, rows*cols)
	take := func(top, left, bottom, right int) {
		for row := top; row < min(bottom, rows); row++ {
			for col := left; col < min(right, cols); col++ {
				if cell := row*cols + col; !taken[cell] {
					order = append(order, cell)
					taken[cell] = true
				}
			}
		}
	}
	lengths := make([]int, rows)
	for _, row := range o.FilledRows() {
		lengths[row]++
		take(row, 0, row+1, lengths[row])
	}
	for k := range o.Square {
		take(0, k, k, k+1)
		take(k, 0, k+1, k+1)
	}
	for k := range o.Hooks {
		take(k, k, k+1, cols)
		take(k, k, rows, k+1)
	}
	take(0, 0, rows, cols)
	return order
}

// Slots are where a partial board keeps the two colours that a cell must match. The cell's east
// then takes the place of its west, and its south that of its north. A slot not in use holds 0.
type Slots struct{ West, North int }

// assignSlots lends a slot to each row and column from its first cell to its last.
func (x *Index) assignSlots() {
	ofRow := make([]int, x.Rows)
	ofCol := make([]int, x.Cols)
	var lent []bool
	lend := func() int {
		slot := slices.Index(lent, false)
		if slot < 0 {
			slot = len(lent)
			lent = append(lent, true)
		}
		lent[slot] = true
		return slot
	}
	for _, cell := range x.Cells {
		row, col := cell/x.Cols, cell%x.Cols
		if col == 0 {
			ofRow[row] = lend()
		}
		if row == 0 {
			ofCol[col] = lend()
		}
		x.Slots = append(x.Slots, Slots{West: ofRow[row], North: ofCol[col]})
		lent[ofRow[row]] = col < x.Cols-1
		lent[ofCol[col]] = row < x.Rows-1
	}
	x.SlotCount = len(lent)
}
