package testkit

import (
	"math/bits"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/instances/prisoners"
)

// SmallPrisoners draws a plane or a torus of at most the given cells.
func SmallPrisoners(t *rapid.T, cells int) *prisoners.Puzzle {
	torus := rapid.Bool().Draw(t, "torus")
	least := 1
	if torus {
		least = 3
	}
	rows := rapid.IntRange(least, cells/least).Draw(t, "rows")
	return Must(prisoners.New(rows, rapid.IntRange(least, cells/rows).Draw(t, "cols"), torus))
}

// WithFixedCells draws some for a puzzle. They may be such that no board keeps them.
func WithFixedCells(t *rapid.T, p *prisoners.Puzzle) *prisoners.Puzzle {
	rows, cols := p.Size()
	cells := rapid.SampledFrom([]string{"??????PG", "?PG", "?PPG"}).Draw(t, "mix")
	line := rapid.StringOfN(rapid.RuneFrom([]rune(cells)), cols, cols, cols)
	lines := rapid.SliceOfN(line, rows, rows).Draw(t, "fixed")
	return Must(p.WithHints(strings.NewReader(strings.Join(lines, "\n")), "fixed"))
}

// PrisonersTruth is what brute force finds.
type PrisonersTruth struct {
	Optimum int
	// Boards are the optimal ones as board files, sorted.
	Boards       []string
	UpToSymmetry int
}

// BruteForcePrisoners runs the checker on every board.
func BruteForcePrisoners(p *prisoners.Puzzle) PrisonersTruth {
	var truth PrisonersTruth
	rows, cols := p.Size()
	classes := map[string]bool{}
	for pattern := range 1 << (rows * cols) {
		if bits.OnesCount(uint(pattern)) < truth.Optimum {
			continue
		}
		board := prisonersBoard(pattern, rows, cols, 0)
		report := p.Check(board)
		if !report.Valid {
			continue
		}
		if report.Score > truth.Optimum {
			truth = PrisonersTruth{Optimum: report.Score}
			clear(classes)
		}
		truth.Boards = append(truth.Boards, board.String())
		least := board.String()
		for symmetry := range 8 {
			if keepsFixedCells(p, symmetry) {
				least = min(least, prisonersBoard(pattern, rows, cols, symmetry).String())
			}
		}
		classes[least] = true
	}
	slices.Sort(truth.Boards)
	truth.UpToSymmetry = len(classes)
	return truth
}

func keepsFixedCells(p *prisoners.Puzzle, symmetry int) bool {
	rows, cols := p.Size()
	for _, holds := range []rune{prisoners.Prisoner, prisoners.Guard} {
		pattern := 0
		for cell, fixed := range p.Fixed() {
			if fixed == holds {
				pattern |= 1 << cell
			}
		}
		if prisonersBoard(pattern, rows, cols, symmetry).String() != prisonersBoard(pattern, rows, cols, 0).String() {
			return false
		}
	}
	return true
}

// The eight symmetries are the sets of these bits.
const (
	flipRows = 1 << iota
	flipCols
	transpose // only of a square
)

// prisonersBoard lays a prisoner for each bit of a pattern, under a symmetry.
func prisonersBoard(pattern, rows, cols, symmetry int) *prisoners.Board {
	b := &prisoners.Board{Rows: rows, Cols: cols}
	for row := range rows {
		line := make([]byte, cols)
		for col := range line {
			r, c := row, col
			if symmetry&flipRows != 0 {
				r = rows - 1 - row
			}
			if symmetry&flipCols != 0 {
				c = cols - 1 - col
			}
			if symmetry&transpose != 0 && rows == cols {
				r, c = c, r
			}
			line[col] = prisoners.Guard
			if pattern&(1<<(r*cols+c)) != 0 {
				line[col] = prisoners.Prisoner
			}
		}
		b.Lines = append(b.Lines, string(line))
	}
	return b
}
