// Package fillorder lists the orders in which the cells of a board can be filled.
package fillorder

// An Order holds each cell of a board once. Cells are numbered row by row, from 0 at the top left.
type Order []int

// Rows goes along each row in turn.
func Rows(rows, cols int) Order {
	order := make(Order, rows*cols)
	for cell := range order {
		order[cell] = cell
	}
	return order
}

// Columns goes down each column in turn.
func Columns(rows, cols int) (order Order) {
	for col := range cols {
		for row := range rows {
			order = append(order, row*cols+col)
		}
	}
	return order
}

// Diagonal goes down each diagonal in turn, from the top left corner to the bottom right.
func Diagonal(rows, cols int) (order Order) {
	for sum := range rows + cols - 1 {
		for row := max(0, sum-cols+1); row <= min(sum, rows-1); row++ {
			order = append(order, row*cols+sum-row)
		}
	}
	return order
}

// Spiral goes clockwise round the rim from the top left corner, and then inwards.
func Spiral(rows, cols int) (order Order) {
	taken := make([]bool, rows*cols)
	row, col := 0, 0
	down, right := 0, 1
	for range rows * cols {
		order = append(order, row*cols+col)
		taken[row*cols+col] = true
		nextRow, nextCol := row+down, col+right
		offBoard := nextRow < 0 || nextRow == rows || nextCol < 0 || nextCol == cols
		if offBoard || taken[nextRow*cols+nextCol] {
			down, right = right, -down
		}
		row += down
		col += right
	}
	return order
}

// Banded takes rows until a band of the given height is left, then its columns, and ends in shrinking
// L shapes. The scarcer pieces become, the sooner each laid side meets its partner.
func Banded(rows, cols, band int) Order {
	order := Rows(rows-band, cols)
	for col := range cols {
		top := rows - min(band, cols-col)
		for row := top; row < rows; row++ {
			order = append(order, row*cols+col)
		}
		for next := col + 1; next < cols && cols-col <= band; next++ {
			order = append(order, top*cols+next)
		}
	}
	return order
}
