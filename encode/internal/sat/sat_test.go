package sat

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/edgewise/edgewise/encode/internal/cnf"
)

func satisfies(model cnf.Model, clauses [][]cnf.Lit) bool {
	return !slices.ContainsFunc(clauses, func(clause []cnf.Lit) bool { return !slices.ContainsFunc(clause, model.Holds) })
}

// Unguarded, Gini ends the process within a few of these rounds.
func TestIncrementalSolvesAgreeWithBruteForce(t *testing.T) {
	const vars = 5
	lit := rapid.Map(rapid.IntRange(0, 2*vars-1), func(n int) cnf.Lit { return cnf.Lit((n/2 + 1) * (n%2*2 - 1)) })
	rapid.Check(t, func(t *rapid.T) {
		s := New()
		var clauses [][]cnf.Lit
		for range 12 {
			for _, clause := range rapid.SliceOfN(rapid.SliceOfN(lit, 1, 3), 0, 3).Draw(t, "clauses") {
				s.AddClause(clause...)
				clauses = append(clauses, clause)
			}
			assumptions := rapid.SliceOfN(lit, 0, 2).Draw(t, "assumptions")
			all := slices.AppendSeq(slices.Clone(clauses), slices.Chunk(assumptions, 1))
			want := cnf.Unsatisfiable
			for pattern := range 1 << vars {
				model := make(cnf.Model, vars+1)
				for v := range vars {
					model[v+1] = pattern>>v&1 == 1
				}
				if satisfies(model, all) {
					want = cnf.Satisfiable
				}
			}
			if verdict, model := s.Solve(context.Background(), assumptions...); verdict != want || verdict == cnf.Satisfiable && !satisfies(model, all) {
				t.Fatalf("verdict %d with model %v, want %d", verdict, model, want)
			}
		}
	})
}
