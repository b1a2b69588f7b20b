package prisoners

import (
	"io"
	"strings"

	"github.com/edgewise/edgewise/internal/text"
)

// Open stands for a cell that is not fixed.
const Open = '?'

// Fixed returns [Prisoner], [Guard] or [Open] for each cell, row by row. It returns "" if all are open.
func (p *Puzzle) Fixed() string { return p.fixed }

func (p *Puzzle) isFixed(cell int) bool { return p.fixed != "" && p.fixed[cell] != Open }

// WithHints returns the puzzle with the fixed cells of a file, which it calls name in errors. That has a line for
// each row, with P for a prisoner, G for a guard and ? for an open cell.
func (p *Puzzle) WithHints(r io.Reader, name string) (*Puzzle, error) {
	f, err := text.Read(r, name)
	if err != nil {
		return nil, err
	}
	rows, err := hintAlphabet.readRows(f)
	if err != nil {
		return nil, err
	}
	if len(rows) != p.rows || rows[0].cells != p.cols {
		const mismatch = "the fixed cells are %dx%d, but the puzzle is %dx%d"
		return nil, f.Errorf(rows[0].line, mismatch, len(rows), rows[0].cells, p.rows, p.cols)
	}
	var all strings.Builder
	for _, r := range rows {
		all.WriteString(r.text)
	}
	cells := all.String()
	// A dot is a guard in a board file, but people also write one for an empty cell.
	dotIsGuard := strings.ContainsRune(cells, Open) && !strings.ContainsRune(cells, spelledGuard)
	if dot := strings.IndexByte(cells, Guard); dot >= 0 && !dotIsGuard {
		return nil, f.Errorf(rows[dot/p.cols].line, "a dot could be a guard or an open cell: write G or ?")
	}
	return p.withFixed(strings.ReplaceAll(cells, string(spelledGuard), string(Guard))), nil
}

// withFixed finds the flaws too. Taking a prisoner away never breaks the rule, so there is a valid board
// just if the one with guards in all open cells is valid.
func (p *Puzzle) withFixed(cells string) *Puzzle {
	fixed := &Puzzle{rows: p.rows, cols: p.cols, torus: p.torus}
	if countCells(cells) == 0 {
		return fixed
	}
	fixed.fixed = cells
	emptiest := fixed.boardOf(strings.ReplaceAll(cells, string(Open), string(Guard)))
	for _, fault := range fixed.Check(emptiest).Faults {
		fixed.flaws = append(fixed.flaws, fault+", even with a guard in every open cell")
	}
	return fixed
}
