package main

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/internal/text"
)

// A reporter saves each better board and only then announces it, so that the file is never behind
// the screen. On a terminal it keeps one live line. In a log it writes a line for each better
// board, and otherwise one a minute.
type reporter struct {
	write func(edgewise.Result) error
	live  bool
	// best is the last result with a board that was saved and announced.
	best     edgewise.Result
	failing  bool
	lastLine time.Duration
}

func newReporter(write func(edgewise.Result) error) *reporter {
	return &reporter{write: write, live: terminalWidth(os.Stderr) > 0}
}

// terminalWidth is 0 unless f is a terminal that takes escape codes.
func terminalWidth(f *os.File) int {
	if !term.IsTerminal(int(f.Fd())) || os.Getenv("TERM") == "dumb" {
		return 0
	}
	if width, _, err := term.GetSize(int(f.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

func (r *reporter) progress(p edgewise.Progress) {
	now := p.Result
	improved := now.Board != nil && (r.best.Board == nil || now.Score != r.best.Score) && r.save(now)
	line := fmt.Sprintf("%s  %s", now.Elapsed.Round(100*time.Millisecond), p.Running)
	if r.best.Board != nil {
		line += fmt.Sprintf(map[bool]string{false: "  best %d/%d", true: "  best %d, at least %d"}[r.best.Score > now.Bound], r.best.Score, now.Bound)
	}
	if now.Count != nil {
		line += fmt.Sprintf("  %s found", now.Count)
	}
	if now.Nodes > 0 {
		line += fmt.Sprintf("  %s nodes  %s/s", approximate(float64(now.Nodes)), approximate(float64(now.Nodes)/now.Elapsed.Seconds()))
	}
	if p.SecondsLeft > 0 {
		line += "  " + describeShare(p.Share, p.SecondsLeft)
	}
	if r.live || improved || now.Elapsed-r.lastLine >= time.Minute {
		r.show(line)
		r.lastLine = now.Elapsed
	}
}

func (r *reporter) show(line string) {
	if r.live {
		fmt.Fprintf(os.Stderr, "\r%.*s\x1b[K", terminalWidth(os.Stderr)-1, text.OneLine(line))
	} else {
		fmt.Fprintln(os.Stderr, text.OneLine(line))
	}
}

// save reports whether the board is safe. A full disk does not end a long search: the next look tries again.
func (r *reporter) save(result edgewise.Result) bool {
	err := r.write(result)
	if err != nil && !r.failing {
		r.clearLine()
		notify(err.Error() + "; the search goes on")
	}
	if r.failing = err != nil; !r.failing {
		r.best = result
	}
	return !r.failing
}

func (r *reporter) clearLine() {
	if r.live {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
}

// finish saves the final result. It never gives up a board for none: a search that found nothing
// leaves the file alone, and a proof that there is no solution keeps the best board announced.
func (r *reporter) finish(result edgewise.Result) error {
	if result.Status == edgewise.Unknown && result.Count == nil {
		return nil
	}
	if result.Board == nil && r.best.Board != nil {
		result.Board, result.Score = r.best.Board, r.best.Score
	}
	return r.write(result)
}
