package store

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"cachetool/internal/dev/must"
)

func TestOwnOutputIsKnownWithoutAttributes(t *testing.T) {
	was := setAttribute
	setAttribute = func(string, string, []byte) error { return errors.ErrUnsupported }
	t.Cleanup(func() { setAttribute = was })

	dir := t.TempDir()
	backsUp := func(seed byte) bool {
		return must.Get(Replace(t.Context(), dir, Disk, sample(seed), ReplaceOptions{})).Backup != ""
	}
	expectEqual(t, []bool{backsUp(1), backsUp(2), backsUp(3)}, []bool{false, false, false})
	must.Do(os.Remove(filepath.Join(dir, receiptName)))
	expectEqual(t, []bool{backsUp(4), backsUp(5)}, []bool{true, false})
}
