package cli

import (
	"os"
	"syscall"
	"testing"

	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
)

// memoryDir is t.TempDir, in memory if there is room. On a disk, writing and deleting a whole tree takes longer than
// its test does, and holds up every other test that syncs.
func memoryDir(t *testing.T) string {
	const memory, needed = "/dev/shm", 8 << 30
	var space syscall.Statfs_t
	if syscall.Statfs(memory, &space) != nil || space.Bavail*uint64(space.Bsize) < needed {
		return t.TempDir()
	}
	dir := must.Get(os.MkdirTemp(memory, "cachetool-test"))
	t.Cleanup(func() { testfile.Check(t, os.RemoveAll(dir)) })
	return dir
}
