package testkit

import (
	"math/bits"
	"slices"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/instances/prisoners"
)

// SmallPrisoners draws a plane or a torus of at most the given cells.
func SmallPrisoners(t *rapid.T, cells int) *prisoners.Puzzle {
	torus, least := rapid.Bool().Draw(t, "torus"), 1
	if torus {
		least = 3
	}
	rows := rapid.IntRange(least, cells/least).Draw(t, "rows")
	return Must(prisoners.New(rows, rapid.IntRange(least, cells/rows).Draw(t, "cols"), torus))
}

// PrisonersTruth is what brute force finds.
type PrisonersTruth struct {
	Optimum int
	// Boards are the optimal ones as board files, sorted.
	Boards       []string
	UpToSymmetry int
}

// BruteForcePrisoners runs the checker on every board.
func BruteForcePrisoners(p *prisoners.Puzzle) (truth PrisonersTruth) {
	rows, cols := p.Size()
	classes := map[string]bool{}
	for pattern := range 1 << (rows * cols) {
		// laid returns the pattern under one of the eight symmetries.
		laid := func(symmetry int) *prisoners.Board {
			b := &prisoners.Board{Rows: rows, Cols: cols}
			for row := range rows {
				line := make([]byte, cols)
				for col := range line {
					r, c := [2]int{row, rows - 1 - row}[symmetry&1], [2]int{col, cols - 1 - col}[symmetry>>1&1]
					if symmetry >= 4 && rows == cols {
						r, c = c, r
					}
					line[col] = ".P"[pattern>>(r*cols+c)&1]
				}
				b.Lines = append(b.Lines, string(line))
			}
			return b
		}
		if bits.OnesCount(uint(pattern)) < truth.Optimum {
			continue
		}
		report := p.Check(laid(0))
		if !report.Valid {
			continue
		}
		if report.Score > truth.Optimum {
			truth, classes = PrisonersTruth{Optimum: report.Score}, map[string]bool{}
		}
		least := laid(0).String()
		truth.Boards = append(truth.Boards, least)
		for symmetry := range 8 {
			least = min(least, laid(symmetry).String())
		}
		classes[least] = true
	}
	slices.Sort(truth.Boards)
	truth.UpToSymmetry = len(classes)
	return truth
}
