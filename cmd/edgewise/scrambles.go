package main

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/internal/text"
	"github.com/edgewise/edgewise/search"
)

// solveEach solves the scrambles of a file one after another. Each has the whole budget, and they
// share their tables. It returns the worst exit code.
func (s *searcher) solveEach(ctx context.Context, scrambles []*permutation.Puzzle) error {
	s.opts.Cache = new(search.Cache)
	var results []json.RawMessage
	code := exitOK
	for i := 0; i < len(scrambles) && (i == 0 || ctx.Err() == nil); i++ {
		budgeted, stop := s.budget.apply(ctx, &s.opts)
		result, err := edgewise.Solve(budgeted, scrambles[i], s.opts)
		if stop(); err != nil {
			return err
		}
		data, err := json.Marshal(result)
		id, _ := json.Marshal(scrambles[i].ID()) // a string always marshals
		results, code = append(results, withField(data, "id", id)), max(code, exitFor(result.Status))
		if err == nil && !*s.json {
			err = cmp.Or(printLines(text.OneLine(scrambles[i].ID())), printResult(result, false), printLines(""))
		}
		if err != nil {
			return err
		}
	}
	list, err := json.Marshal(results)
	write := func(w io.Writer) error {
		_, err := w.Write(append(withField(results[0], "results", list), '\n'))
		return err
	}
	if s.out != "" {
		err = cmp.Or(err, writeOutput(s.out, write))
	}
	if *s.json {
		err = cmp.Or(err, writeOutput("", write))
	}
	return cmp.Or(err, context.Cause(ctx), error(code))
}

// withField adds to the end of a JSON object that is not empty.
func withField(object []byte, name string, value []byte) []byte {
	return slices.Concat(object[:len(object)-1], []byte(`,"`+name+`":`), value, []byte("}"))
}
