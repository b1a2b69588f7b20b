package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise/backtrack"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/text"
)

func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

func versionCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "version", Short: "Print the version, and the kernels that this processor can run", Args: takes(0, 0)}
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		platform := runtime.GOOS + "/" + runtime.GOARCH
		if *asJSON {
			return printJSON(struct {
				Version  int                `json:"version"`
				Edgewise string             `json:"edgewise"`
				Go       string             `json:"go"`
				Platform string             `json:"platform"`
				Kernels  []backtrack.Kernel `json:"kernels"`
			}{puzzle.FormatVersion, version(), runtime.Version(), platform, backtrack.Kernels()})
		}
		return printLines(fmt.Sprintf("edgewise %s, %s, %s; kernels: %s", version(), runtime.Version(), platform, text.List(backtrack.Kernels())))
	}
	return cmd
}
