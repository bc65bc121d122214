//go:build !unix

package main

import "os"

// Windows reports no peak memory with the exit status, and lets only an administrator flush a disk.

func peakMemory(*os.ProcessState) int64 { return 0 }

func flushWrites() {}
