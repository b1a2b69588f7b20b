package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/pkg/profile"
	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise/internal/text"
)

// profileModes gives each mode of pkg/profile with the file that it writes.
var profileModes = map[string]struct {
	option func(*profile.Profile)
	file   string
}{
	"cpu":       {profile.CPUProfile, "cpu.pprof"},
	"mem":       {profile.MemProfile, "mem.pprof"},
	"allocs":    {profile.MemProfileAllocs, "mem.pprof"},
	"trace":     {profile.TraceProfile, "trace.out"},
	"block":     {profile.BlockProfile, "block.pprof"},
	"mutex":     {profile.MutexProfile, "mutex.pprof"},
	"goroutine": {profile.GoroutineProfile, "goroutine.pprof"},
	"clock":     {profile.ClockProfile, "clock.pprof"},
}

func profileNames() string { return text.List(slices.Sorted(maps.Keys(profileModes))) }

type profileFlags struct{ mode, dir string }

func addProfileFlags(cmd *cobra.Command) *profileFlags {
	p := &profileFlags{}
	wordVar(cmd, &p.mode, "profile", "profile the search in one `MODE` of "+profileNames())
	cmd.Flags().StringVar(&p.dir, "profile-dir", ".", "write the profile in `DIR`")
	return p
}

// prepare checks the mode and makes the folder, if a profile was asked for.
func (p *profileFlags) prepare() error {
	if p.mode == "" {
		return nil
	}
	if _, ok := profileModes[p.mode]; !ok {
		return fmt.Errorf("unknown profile %q: the modes are %s", p.mode, profileNames())
	}
	p.dir = filepath.Clean(p.dir)
	return cannotWrite(p.path(), os.MkdirAll(p.dir, 0o777))
}

func (p *profileFlags) path() string { return filepath.Join(p.dir, profileModes[p.mode].file) }

// start begins the profile, if one was asked for. The function it returns finishes it.
func (p *profileFlags) start() (stop func(), err error) {
	if err := p.prepare(); err != nil || p.mode == "" {
		return func() {}, err
	}
	// pkg/profile ends the process if it cannot write, and without NoShutdownHook at Ctrl-C too.
	if err := os.WriteFile(p.path(), nil, fileMode); err != nil {
		return nil, cannotWrite(p.path(), err)
	}
	running := profile.Start(profileModes[p.mode].option, profile.ProfilePath(p.dir), profile.NoShutdownHook, profile.Quiet)
	return func() {
		running.Stop()
		notify("profile written to " + p.path())
	}, nil
}
