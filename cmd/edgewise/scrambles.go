package main

import (
	"cmp"
	"context"
	"encoding/json"
	"io"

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
		data, err := joinJSON(result, struct {
			ID string `json:"id"`
		}{scrambles[i].ID()})
		results, code = append(results, data), max(code, exitFor(result.Status))
		if err == nil && !*s.json {
			err = cmp.Or(printLines(text.OneLine(scrambles[i].ID())), printResult(result, false), printLines(""))
		}
		if err != nil {
			return err
		}
	}
	list, err := joinJSON(results[0], struct {
		Results []json.RawMessage `json:"results"`
	}{results})
	write := func(w io.Writer) error {
		_, err := w.Write(append(list, '\n'))
		return err
	}
	if s.out != "" {
		err = cmp.Or(err, writeOutput(s.out, write))
	}
	if *s.json {
		err = cmp.Or(err, writeOutput("", write))
	}
	return cmp.Or(err, error(code))
}
