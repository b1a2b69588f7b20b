package fillorder

// A View is one of the eight ways to turn and mirror a board.
type View uint8

const (
	flipRows View = 1 << iota
	flipCols
	transpose

	views = 8
)

// A Course is the banded order of a board in one view.
type Course struct {
	View View
	Band int
}

// Courses lists those with a band of one height. Their rows are no longer than their columns, since a
// short row is soon put to the test.
func Courses(rows, cols, band int) (courses []Course) {
	for view := range View(views) {
		if height, width := view.size(rows, cols); width <= height {
			courses = append(courses, Course{View: view, Band: band})
		}
	}
	return courses
}

// UsualBand returns the height that serves a board without pins best: a quarter of its shorter side.
func UsualBand(rows, cols int) int { return max(1, (min(rows, cols)+2)/4) }

// Order returns the course's cells on a board of some size.
func (c Course) Order(rows, cols int) Order {
	height, width := c.View.size(rows, cols)
	order := Banded(height, width, c.Band)
	for i, seen := range order {
		row, col := seen/width, seen%width
		if c.View&transpose != 0 {
			row, col = col, row
		}
		if c.View&flipRows != 0 {
			row = rows - 1 - row
		}
		if c.View&flipCols != 0 {
			col = cols - 1 - col
		}
		order[i] = row*cols + col
	}
	return order
}

func (v View) size(rows, cols int) (height, width int) {
	if v&transpose != 0 {
		return cols, rows
	}
	return rows, cols
}
