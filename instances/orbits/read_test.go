package orbits_test

import (
	"strings"
	"testing"

	"github.com/edgewise/edgewise/instances/orbits"
)

func TestBadFilesNameTheirCause(t *testing.T) {
	for content, want := range map[string]string{
		"slots 3\nkinds 2\nsymmetry 1 1 2": "f:3: this is no permutation",
		"slots 3\nkinds 2\nsymmetry 1 2":   "f:3: a symmetry has 3 slots",
		"slots 3\ncounts 1 1":              "f:2: the counts add up to 2, but there are 3 slots",
		"slots 3\nkinds 2\ncolours 2":      `f:3: unknown keyword "colours"`,
		"slots 3":                          "either kinds or counts",
		"slots 99999\nkinds 2":             "f:1: slots times orientations",
		"slots 1\nkinds 1\norientations 2\ntwistsum 0\nsymmetry 1 | 1":                    "f:5: these twists do not add up to 0",
		"slots 10\nkinds 2\nsymmetry 2 1 3 4 5 6 7 8 9 10\nsymmetry 2 3 4 5 6 7 8 9 10 1": "past the limit of 1000000 symmetries",
	} {
		if _, err := orbits.Read(strings.NewReader(content), "f"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("A title\nslots 3\norientations 2\ncounts 2 1\ntwistsum 0\nsymmetry 2 3 1 | 1 1 0")
	f.Fuzz(func(t *testing.T, content string) {
		p, err := orbits.Read(strings.NewReader(content), "f")
		if err != nil {
			if strings.Contains(err.Error(), "\n") || !strings.HasPrefix(err.Error(), "f:") {
				t.Errorf("want one line that names the file, got %q", err)
			}
		} else if classes, _, _ := p.Arrangements().Classes(t.Context(), p.Group()); classes.Sign() < 1 {
			t.Errorf("%s orbits", classes)
		}
	})
}
