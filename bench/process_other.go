//go:build !unix

package bench

import (
	"os"
	"os/exec"
)

// Here there are no process groups, and memory is not measured.

func ownGroup(*exec.Cmd) (kill func()) { return func() {} }
func peakOf(*os.ProcessState) int64    { return 0 }
func ownPeak() int64                   { return 0 }
