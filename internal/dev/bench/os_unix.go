//go:build unix

package main

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

func peakMemory(state *os.ProcessState) int64 {
	unit := int64(1024)
	if runtime.GOOS == "darwin" {
		unit = 1
	}
	return int64(state.SysUsage().(*syscall.Rusage).Maxrss) * unit //nolint:unconvert // it is narrower on 32-bit systems
}

// flushWrites keeps one job's writes out of the next one's time.
func flushWrites() { _ = exec.Command("sync").Run() }
