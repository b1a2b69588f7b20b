package permutation_test

import (
	"strings"
	"testing"

	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/internal/testkit"
)

const (
	head  = "Set C 4 3\nSolved\nC\n1 2 3 4\nEnd\n"
	moves = "Move A\nC\n2 3 1 4\n1 2 0 0\nEnd\nMove B\nC\n1 3 4 2\nEnd\n"
)

func read(content string) (*permutation.Definition, error) {
	return permutation.Read(strings.NewReader(content), "f", permutation.Rules{})
}

func TestBadDefinitionsNameTheirCause(t *testing.T) {
	for content, want := range map[string]string{
		head + moves + "MoveAlias X A":               `f:15: the keyword "MoveAlias" is not supported`,
		"StartState\n" + head + moves:                `f:1: the keyword "StartState"`,
		head + "Move A\nC\n2 2 1 4\nEnd":             "f:8: these are not the pieces of C",
		head + "Move A\nC\n2 1 3\nEnd":               "f:8: want 4 numbers, found 3",
		head + "Move A\nC\n2 1 3 4\n0 0 0 3\nEnd":    "f:9: want a number from 0 to 2",
		head + "Move A\nD\n2 1 3 4\nEnd":             "f:7: want End or the name of a set",
		head + "Move A\nC\n2 1 3 4":                  "ends before End",
		"Set C 2 2\nSolved\nC\n1 2\n? 0\nEnd\n":      `f:5: "?"`,
		"Set C 1000000000 1000000000\nSolved\nEnd\n": "at most 256",
		head + moves + moves:                         "f:15: the move A is defined twice",
	} {
		if _, err := read(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestAnUnreachableScrambleSaysWhy(t *testing.T) {
	d := testkit.Must(read(head + moves))
	for pieces, want := range map[string]string{"1 2 3 4\n1 0 0 0": "as if one piece were twisted", "2 1 3 4": "as if two pieces were swapped", "2 1 4 3": "none of the 12", "1 3 4 2": ""} {
		p := testkit.Must(d.ReadScrambles(strings.NewReader("Scramble x\nC\n"+pieces+"\nEnd"), "s"))
		if got := strings.Join(p.Flaws(), ""); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%q: %q", pieces, got)
		}
	}
}

func TestCheckReplaysTheMoves(t *testing.T) {
	p := testkit.Must(testkit.Must(read(head + moves)).Scrambled("A B’ A2"))
	for solution, valid := range map[string]bool{"A B A'": true, "A2' B, A2": true, "A B": false, "A B A' Z": false, "": false} {
		if r := p.Check(&permutation.Solution{Moves: strings.Fields(strings.ReplaceAll(solution, ",", ""))}); r.Valid != valid {
			t.Errorf("%q: %+v", solution, r)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(head+moves, "ScrambleAlg a\nA B2'\nEnd\nScramble b\nC\n2 1 4 3\nEnd")
	f.Add("", "4 3 -7 8 -9 11 -5 -13 -2 -12 -6 -1 10\t12")
	ball := permutation.Brainball()
	f.Fuzz(func(t *testing.T, definition, scramble string) {
		d, err := read(definition)
		if err != nil {
			if d = ball; strings.Contains(err.Error(), "\n") || !strings.HasPrefix(err.Error(), "f:") {
				t.Errorf("want one line that names the file, got %q", err)
			}
		}
		p, err := d.ReadScrambles(strings.NewReader(scramble), "s")
		if err != nil {
			p = d.Random(1)
		}
		if s, err := p.ReadSolution(strings.NewReader(scramble), "s"); err == nil && p.Check(s).Valid && len(p.Flaws()) > 0 {
			t.Error("a scramble with a flaw was solved")
		}
	})
}
