//go:build unix

package bench

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
)

// ownGroup keeps a command from the terminal's signals. The function it returns kills whatever the command left running.
func ownGroup(cmd *exec.Cmd) (kill func()) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) } // it fails if nothing is left
}

func peakOf(state *os.ProcessState) int64 {
	if state == nil {
		return 0
	}
	return peakIn(state.SysUsage().(*syscall.Rusage))
}

func peakIn(usage *syscall.Rusage) int64 {
	if runtime.GOOS == "darwin" {
		return int64(usage.Maxrss) //nolint:unconvert // it has 32 bits on some platforms
	}
	return int64(usage.Maxrss) << 10 //nolint:unconvert // as above
}

// ownPeak returns this process's peak memory, or 0. On Linux, rusage would start from the parent's.
func ownPeak() (bytes int64) {
	if runtime.GOOS != "linux" {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return peakIn(&usage)
	}
	status, _ := os.ReadFile("/proc/self/status")
	_, kilobytes, _ := strings.Cut(string(status), "VmHWM:")
	_, _ = fmt.Sscan(kilobytes, &bytes)
	return bytes << 10
}
