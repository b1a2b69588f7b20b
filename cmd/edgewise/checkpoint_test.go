//go:build unix

package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/edgewise/edgewise/backtrack"
	"github.com/edgewise/edgewise/internal/checkpoint"
	"github.com/edgewise/edgewise/internal/random"
	"github.com/edgewise/edgewise/internal/testkit"
	"github.com/edgewise/edgewise/search/units"
)

func TestAKilledCountResumes(t *testing.T) {
	testkit.Slow(t)
	dir := t.TempDir()
	rng := random.New(1, 0)
	kernels := backtrack.Kernels()
	list := filepath.Join(dir, "list")
	args := []string{"count", longCount, "--checkpoint", filepath.Join(dir, "checkpoint"), "--list", list}
	for i := range 20 {
		kernel := string(kernels[i%len(kernels)])
		p := start(t, "edgewise", append(args, "--threads", strconv.Itoa(1+i%4), "--kernel", kernel)...)
		time.Sleep(time.Duration(rng.IntN(300)) * time.Millisecond)
		p.kill()
	}
	requireUnbroken(t, ask(t, args...), list)
}

func TestAProofThatIsKilledThreeTimesResumes(t *testing.T) {
	testkit.Slow(t)
	path := filepath.Join(t.TempDir(), "checkpoint")
	// So little memory leaves only the smallest windows, whose proof takes long enough to interrupt.
	args := []string{"solve", "prisoners:16", "--strategy", "backtrack", "--memory", "20", "--checkpoint", path}
	for range 3 {
		before := nodesProved(path)
		p := start(t, "edgewise", append(args, "--threads", "1")...)
		deadline := time.Now().Add(time.Minute)
		for nodesProved(path) == before && !holdsOptimum(path) && time.Now().Before(deadline) {
			time.Sleep(5 * time.Millisecond)
		}
		p.kill()
	}
	if nodesProved(path) == 0 {
		t.Error("the killed runs saved no work")
	}
	if got := ask(t, args...); got.Status != "optimal" || got.Score != 154 {
		t.Errorf("got %+v", got)
	}
}

func nodesProved(path string) uint64 {
	contents, _ := checkpoint.Read(path) // it may not exist yet
	if contents.Proof == nil || contents.Proof.State == nil {
		return 0
	}
	return units.Total(testkit.Must(units.ReadDescent(contents.Proof.State)).Done).Nodes
}

func holdsOptimum(path string) bool {
	info, err := describeCheckpoint(path)
	return err == nil && info.Score != nil && *info.Score == *info.Bound
}

func TestAFullDiskIsReportedAndLosesNothingThatWasSaved(t *testing.T) {
	testkit.Slow(t)
	dir := t.TempDir()
	list := filepath.Join(dir, "list")
	args := []string{"count", longCount, "--checkpoint", filepath.Join(dir, "checkpoint")}
	if begun := ask(t, append(args, "--list", list, "--nodes", "1")...); begun.code != 3 {
		t.Fatalf("%+v", begun)
	}
	full := inShell(t, dir, "ulimit -f 16; exec edgewise count "+longCount+" --checkpoint checkpoint --json")
	if full.code != 2 || !strings.Contains(full.stderr, "cannot write") {
		t.Fatalf("%+v", full)
	}
	requireUnbroken(t, ask(t, append(args, "--list", list)...), list)
}

func TestACheckpointInUseIsRefused(t *testing.T) {
	args := []string{"solve", endless, "--time", "0", "--checkpoint", filepath.Join(t.TempDir(), "checkpoint")}
	start(t, "edgewise", args...).await(t, "best")
	if second := ask(t, args...); second.code != 2 || !strings.Contains(second.stderr, "in use") {
		t.Errorf("%+v", second)
	}
}

func TestADamagedCheckpointIsReportedAndMended(t *testing.T) {
	path := filepath.Join(t.TempDir(), "checkpoint")
	args := []string{"count", "edge:6x6", "--checkpoint", path}
	want := ask(t, args...)
	whole := testkit.Must(os.ReadFile(path))
	for name, damaged := range map[string][]byte{
		"cut":     whole[:len(whole)-20],
		"flipped": bytes.Replace(whole, []byte(`"solutions":1`), []byte(`"solutions":3`), 1),
	} {
		must(t, os.WriteFile(path, damaged, 0o600))
		merged := ask(t, "merge", path)
		if merged.code != 3 || merged.Count != "" || !strings.Contains(merged.stderr, "damaged") {
			t.Errorf("%s: merge gives %+v", name, merged)
		}
		got := ask(t, args...)
		if got.Count != want.Count || got.TotalNodes != want.TotalNodes || !strings.Contains(got.stderr, "damaged") {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
