package store

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"cachetool/internal/dev/must"
	"cachetool/internal/js5"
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

func TestWhatChangedInOwnOutputDecidesTheBackup(t *testing.T) {
	mine := js5.Encode([]byte("mine"), gzipped)
	for name, c := range map[string]struct {
		change func(Memory)
		backUp bool
	}{
		"a file edited without its table": {func(m Memory) { m[at(0, 2)] = mine }, true},
		"a file added without its table":  {func(m Memory) { m[at(0, 5)] = mine }, true},
		"a volume added with no table":    {func(m Memory) { m[at(9, 0)] = mine }, true},
		"a file dropped":                  {func(m Memory) { delete(m, at(0, 2)) }, false},
		"a client part way to the new cache": {func(m Memory) {
			m[js5.TableAddress(0)], m[at(0, 2)] = sample(2)[js5.TableAddress(0)], sample(2)[at(0, 2)]
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			dir, changed := t.TempDir(), sample(1)
			must.Get(Replace(t.Context(), dir, Disk, changed, ReplaceOptions{}))
			c.change(changed)
			write(t, dir, Disk, changed)
			backup := must.Get(Replace(t.Context(), dir, Disk, sample(2), ReplaceOptions{})).Backup
			if expectEqual(t, backup != "", c.backUp); c.backUp {
				expectCache(t, backup, changed)
			}
		})
	}
}

func TestAnEditInPlaceIsBackedUp(t *testing.T) {
	dir := t.TempDir()
	must.Get(Replace(t.Context(), dir, Disk, sample(1), ReplaceOptions{}))
	data := contents(dir)[DataName]
	data[bytes.Index(data, sample(1)[at(0, 0)][:100])+50]++
	later := time.Now().Add(time.Second) // the file system's clock may not have ticked
	must.Do(os.Chtimes(put(dir, DataName, data), later, later))
	backup := must.Get(Replace(t.Context(), dir, Disk, sample(2), ReplaceOptions{})).Backup
	expectEqual(t, must.Get(os.ReadFile(filepath.Join(backup, DataName))), data)
}
