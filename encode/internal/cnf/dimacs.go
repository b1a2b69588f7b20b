package cnf

import (
	"bufio"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/edgewise/edgewise/internal/text"
)

// A Writer is a sink that writes the clause lines of a DIMACS file. Flush reports any error.
type Writer struct{ *bufio.Writer }

// AddClause writes one line.
func (w Writer) AddClause(lits ...Lit) {
	line := w.AvailableBuffer()
	for _, l := range lits {
		line = append(strconv.AppendInt(line, int64(l), 10), ' ')
	}
	_, _ = w.Write(append(line, '0', '\n'))
}

// A Checker is a sink that notes whether a model breaks a clause.
type Checker struct {
	Model  Model
	Broken bool
}

// AddClause tests one clause.
func (c *Checker) AddClause(lits ...Lit) {
	c.Broken = c.Broken || !slices.ContainsFunc(lits, c.Model.Holds)
}

// A Verdict is a solver's answer.
type Verdict int

// The three answers.
const (
	Unknown Verdict = iota
	Satisfiable
	Unsatisfiable
)

var verdicts = map[string]Verdict{
	"sat": Satisfiable, "satisfiable": Satisfiable,
	"unsat": Unsatisfiable, "unsatisfiable": Unsatisfiable,
	"unknown": Unknown, "indet": Unknown, "indeterminate": Unknown,
}

// ReadAnswer reads a solver's output for a formula of vars variables: the "s" and "v" lines of
// the SAT competitions, MiniSat's result file, or bare literals.
func ReadAnswer(r io.Reader, name string, vars int) (Verdict, Model, error) {
	const bytesPerVariable = 16
	f, err := text.ReadUpTo(r, name, text.MaxBytes+bytesPerVariable*vars)
	if err != nil {
		return Unknown, nil, err
	}
	var verdict Verdict
	var stated, hasLiterals bool
	model, given := make(Model, vars+1), make([]bool, vars+1)
	for number, line := range f.Lines() {
		line = strings.ToLower(line)
		if v, ok := verdicts[strings.TrimSpace(strings.TrimPrefix(strings.Join(strings.Fields(text.Clip(line)), " "), "s "))]; ok {
			verdict, stated = v, true
			continue
		}
		if line == "c unknown" { // CaDiCaL's way of giving up
			stated = true
		}
		if line[0] == 'c' {
			continue
		}
		for field := range strings.FieldsSeq(strings.TrimPrefix(line, "v")) {
			l, err := strconv.Atoi(field)
			v := max(l, -l)
			switch {
			case err != nil:
				return Unknown, nil, f.Errorf(number, "want a SAT solver's verdict or literals, found %q", text.Clip(field))
			case v < 0 || v > vars:
				return Unknown, nil, f.Errorf(number, "this puzzle's formula has only %d variables, found %d", vars, l)
			case given[v] && model[v] != (l > 0):
				return Unknown, nil, f.Errorf(number, "variable %d is both true and false", v)
			}
			model[v], given[v], hasLiterals = l > 0, true, hasLiterals || v > 0
		}
	}
	switch {
	case stated && verdict != Satisfiable:
		return verdict, nil, nil
	case !hasLiterals && vars > 0:
		return Unknown, nil, f.Errorf(0, "the file holds no model: have the solver print its \"v\" lines")
	}
	return Satisfiable, model, nil
}
