package cnf_test

import (
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/edgewise/edgewise/encode/internal/cnf"
	"github.com/edgewise/edgewise/encode/internal/sat"
)

func TestExactlyOnEveryInput(t *testing.T) {
	for inputs := 1; inputs <= 8; inputs++ {
		for _, want := range []int{1, 2, inputs/2 + 1, inputs, inputs + 1} {
			solver := sat.New()
			b := cnf.NewBuilder(t.Context(), solver)
			lits := make([]cnf.Lit, inputs)
			for i := range lits {
				lits[i] = b.Var()
			}
			b.Exactly(want, lits)
			for pattern := range uint(1 << inputs) {
				assumptions := slices.Clone(lits)
				for i := range assumptions {
					if pattern>>i&1 == 0 {
						assumptions[i] = -lits[i]
					}
				}
				if verdict, _ := solver.Solve(t.Context(), assumptions...); (verdict == cnf.Satisfiable) != (bits.OnesCount(pattern) == want) {
					t.Fatalf("exactly %d of %0*b: verdict %d", want, inputs, pattern, verdict)
				}
			}
		}
	}
}

func TestReadAnswer(t *testing.T) {
	for answer, want := range map[string]cnf.Verdict{
		"c banner\ns SATISFIABLE\nv 1 -2\nv 3 0\n": cnf.Satisfiable,
		"\ufeffSAT\r\n1 -2 3 0\r\n":                cnf.Satisfiable,
		"1 -2 3":                                   cnf.Satisfiable,
		"s UNSATISFIABLE\n":                        cnf.Unsatisfiable,
		"UNSAT":                                    cnf.Unsatisfiable,
		"INDET":                                    cnf.Unknown,
		"c UNKNOWN":                                cnf.Unknown,
	} {
		verdict, model, err := cnf.ReadAnswer(strings.NewReader(answer), "f", 3)
		if err != nil || verdict != want || want == cnf.Satisfiable && !slices.Equal(model[1:], cnf.Model{true, false, true}) {
			t.Errorf("%q: %d %v %v", answer, verdict, model, err)
		}
	}
	for answer, want := range map[string]string{
		"s SATISFIABLE\n": "no model", "v 1\nv 4 0": "f:2: this puzzle's formula has only 3", "1 -1": "both true and false", "p cnf 3 1": `found "p"`,
	} {
		if _, _, err := cnf.ReadAnswer(strings.NewReader(answer), "f", 3); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", answer, err, want)
		}
	}
}

func FuzzReadAnswer(f *testing.F) {
	f.Add("s SATISFIABLE\nv 1 -2 3 0\n")
	f.Add("-9223372036854775808")
	f.Fuzz(func(t *testing.T, answer string) {
		if verdict, model, err := cnf.ReadAnswer(strings.NewReader(answer), "f", 3); err == nil && (verdict == cnf.Satisfiable) != (len(model) == 4) {
			t.Errorf("verdict %d with model %v", verdict, model)
		}
	})
}
