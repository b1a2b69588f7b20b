package bench

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

const cnfMark, modelMark = "{cnf}", "{model}"

// ParsePeer reads "NAME=COMMAND". The command is split at blanks outside quotes, and no shell sees
// it. {cnf} stands for the formula's file. The answer is read from standard output or, if the
// command names it, from the file {model}.
func ParsePeer(spec string) (Solver, error) {
	name, command, _ := strings.Cut(spec, "=")
	name = strings.TrimSpace(name)
	args, err := shellquote.Split(command)
	if err == nil && (name == "" || len(args) == 0 || !mentions(args[1:], cnfMark)) {
		err = fmt.Errorf("want NAME=COMMAND with %s for the formula, as in 'cadical=cadical -q %[1]s'", cnfMark)
	}
	if err == nil {
		_, err = exec.LookPath(args[0])
	}
	if err != nil {
		return Solver{}, fmt.Errorf("the peer %q: %w", text.Clip(spec), err)
	}
	return Solver{Peer: name, Command: args}, nil
}

func mentions(args []string, mark string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, mark) })
}

// askPeer asks for ever better boards, until one settles the puzzle or the peer says there is none.
func (r *Row) askPeer(ctx context.Context, p puzzle.Instance, scratch string) error {
	start := time.Now()
	// A peer starts from what Gini starts from: the board, if any, that needs no search.
	stopped, stop := context.WithCancel(ctx)
	stop()
	first, err := edgewise.Solve(stopped, p, edgewise.Options{Strategy: edgewise.SAT})
	if r.note(first); err != nil || r.solved() {
		return err
	}
	defer func() { r.Seconds = time.Since(start).Seconds() }()
	for {
		var opts edgewise.CNFOptions
		if r.Score != nil {
			opts.AtLeast = *r.Score + 1
		}
		result, err := r.runPeer(ctx, p, opts, scratch)
		switch {
		case err != nil && ctx.Err() != nil || err == nil && result.Status == edgewise.Unknown:
			return nil
		case err != nil:
			return err
		case result.Status == edgewise.Unsolvable && r.Score != nil:
			r.Status, r.Bound = edgewise.Optimal, *r.Score
			return nil
		}
		result.Elapsed = time.Since(start)
		if r.note(result); result.Status != edgewise.BestFound || result.Score >= result.Bound {
			return nil
		}
	}
}

// answerLine matches verdicts and literals, and not a solver's chatter.
var answerLine = regexp.MustCompile(`(?m)^([sv] .*|(UN)?SAT(ISFIABLE)?|INDET(ERMINATE)?|c UNKNOWN|(-?\d+ +)+0) *\r?$`)

func (r *Row) runPeer(ctx context.Context, p puzzle.Instance, opts edgewise.CNFOptions, scratch string) (result edgewise.Result, err error) {
	cnf, model := filepath.Join(scratch, "formula.cnf"), filepath.Join(scratch, "model.txt")
	file, err := os.Create(cnf)
	if err != nil {
		return result, err
	}
	if err := cmp.Or(edgewise.WriteCNF(ctx, file, p, opts), file.Close(), os.RemoveAll(model)); err != nil {
		return result, err
	}
	args := slices.Clone(r.Solver.Command)
	for i := range args {
		args[i] = strings.NewReplacer(cnfMark, cnf, modelMark, model).Replace(args[i])
	}
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	stdout, stderr := &capped{most: 256 << 20}, &capped{most: 1 << 16}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = stdout, stderr, 100*time.Millisecond
	err = cmd.Run()
	r.PeakBytes = max(r.PeakBytes, peakOf(cmd.ProcessState))
	const satisfiable, unsatisfiable = 10, 20 // exit codes of the SAT competitions
	if code := cmd.ProcessState.ExitCode(); code != 0 && code != satisfiable && code != unsatisfiable {
		return result, withFirstLine(err, stderr)
	}
	answer, hint := stdout.kept, "; if it writes its answer to a file, name that "+modelMark
	if mentions(r.Solver.Command, modelMark) {
		if answer, err = os.ReadFile(model); err != nil {
			return result, fmt.Errorf("the peer wrote nothing to %s", modelMark)
		}
		hint = ""
	}
	answer = bytes.Join(answerLine.FindAll(answer, -1), []byte("\n"))
	result, err = edgewise.ReadModel(ctx, bytes.NewReader(answer), "the peer's answer", p, opts)
	if err != nil && !bytes.ContainsAny(answer, "0123456789") {
		return result, fmt.Errorf("the peer gave no model%s", hint)
	}
	return result, err
}
