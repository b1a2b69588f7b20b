package fillorder

import (
	"slices"
	"testing"
)

func TestEveryOrderHasEachCellOnce(t *testing.T) {
	for rows := 1; rows <= 9; rows++ {
		for cols := 1; cols <= 9; cols++ {
			orders := []Order{Columns(rows, cols), Spiral(rows, cols), Diagonal(rows, cols)}
			for band := 1; band <= min(rows, cols); band++ {
				for _, course := range Courses(rows, cols, band) {
					orders = append(orders, course.Order(rows, cols))
				}
			}
			for _, order := range orders {
				if !slices.Equal(slices.Sorted(slices.Values(order)), Rows(rows, cols)) {
					t.Errorf("%dx%d has the order %v", rows, cols, order)
				}
			}
		}
	}
}

func TestOrdersOfThreeRowsOfFour(t *testing.T) {
	for name, test := range map[string]struct{ got, want Order }{
		"columns":  {Columns(3, 4), Order{0, 4, 8, 1, 5, 9, 2, 6, 10, 3, 7, 11}},
		"spiral":   {Spiral(3, 4), Order{0, 1, 2, 3, 7, 11, 10, 9, 8, 4, 5, 6}},
		"diagonal": {Diagonal(3, 4), Order{0, 1, 4, 2, 5, 8, 3, 6, 9, 7, 10, 11}},
		"banded":   {Banded(3, 4, 2), Order{0, 1, 2, 3, 4, 8, 5, 9, 6, 10, 7, 11}},
	} {
		if !slices.Equal(test.got, test.want) {
			t.Errorf("%s is %v, want %v", name, test.got, test.want)
		}
	}
}
