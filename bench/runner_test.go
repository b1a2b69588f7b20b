//go:build unix

package bench

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/edgewise/edgewise/internal/testkit"
)

func TestACrashOrAHangIsOneFailedRow(t *testing.T) {
	t.Parallel()
	scripts := []string{"echo panic: oh >&2; kill -KILL $$", "sleep 60", "echo nonsense", `echo '{"status":"solved"}'`}
	var jobs []Job
	for seed := range scripts {
		jobs = append(jobs, Job{Seed: uint64(seed), Budget: 0.01})
	}
	runner := Runner{Command: func(j Job) []string { return []string{"sh", "-c", scripts[j.Seed]} }, Checkpoint: filepath.Join(t.TempDir(), "rows")}
	rows := testkit.Must(runner.Run(t.Context(), jobs))
	for i, want := range []string{"signal: killed: panic: oh", "it hung", "invalid character", ""} {
		if !strings.HasPrefix(rows[i].Error, want) || (rows[i].Status == Failed) != (want != "") {
			t.Errorf("%s: %s, %q", scripts[i], rows[i].Status, rows[i].Error)
		}
	}
}

func TestAJournalHasOneWriter(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rows")
	first := testkit.Must(openJournal(path))
	if _, err := openJournal(path); err == nil {
		t.Error("a second writer got in")
	}
	first.close()
	testkit.Must(openJournal(path)).close()
}
