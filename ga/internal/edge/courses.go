package edge

import (
	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/internal/beam"
	"github.com/edgewise/edgewise/internal/model/fillorder"
	"github.com/edgewise/edgewise/internal/model/pieceset"
)

// coursesOf lists the fill orders that compete. Pins can make a higher band the better one.
func coursesOf(set *pieceset.Set) []fillorder.Course {
	band := fillorder.UsualBand(set.Rows, set.Cols)
	courses := fillorder.Courses(set.Rows, set.Cols, band)
	if len(set.Pins) > 0 && band < min(set.Rows, set.Cols) {
		courses = append(courses, fillorder.Courses(set.Rows, set.Cols, band+1)...)
	}
	return courses
}

// likeliestCourse returns the one that meets the mismatches and empty cells of a picture latest.
func likeliestCourse(set *pieceset.Set, picture []edge.Piece) (likeliest fillorder.Course) {
	latest := -1
	for _, course := range coursesOf(set) {
		lateness := 0
		for position, cell := range course.Order(set.Rows, set.Cols) {
			lateness += position * faultySides(set, picture, cell)
		}
		if lateness > latest {
			likeliest = course
			latest = lateness
		}
	}
	return likeliest
}

// faultySides counts the sides of a cell that are empty or do not match.
func faultySides(set *pieceset.Set, picture []edge.Piece, cell int) int {
	faulty := 0
	for side, shown := range picture[cell] {
		next := set.Neighbour(cell, side)
		if shown == pieceset.Any || next >= 0 && shown != picture[next][side^2] {
			faulty++
		}
	}
	return faulty
}

// layoutOf keeps the layouts of a small board, and only the last few of a large one.
func (is *Island) layoutOf(course fillorder.Course) *beam.Layout {
	const cellsKept = 1 << 12
	set := is.shared.Set
	if is.layouts[course] == nil {
		if len(is.layouts)*len(set.Pieces) > cellsKept {
			clear(is.layouts)
		}
		is.layouts[course] = is.beam.NewLayout(course.Order(set.Rows, set.Cols))
	}
	return is.layouts[course]
}

// stepsOf returns a share of the steps of a layout.
func stepsOf(l *beam.Layout, share float64) int { return int(share * float64(l.Steps())) }
