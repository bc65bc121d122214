package folder

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cachetool/internal/dev/testfile"
)

func openTemp(t *testing.T) *Disk {
	d, err := OpenDisk(t.TempDir())
	testfile.Check(t, err)
	t.Cleanup(func() { _ = d.Close() })
	return d
}

func TestReadGivesEachFileWhateverItsSize(t *testing.T) {
	d := openTemp(t)
	var names []string
	var want [][]byte
	for i, size := range []int{0, 1, scratchSize - 1, 0, 1, 3 * scratchSize, 7} {
		names, want = append(names, string(rune('a'+i))), append(want, bytes.Repeat([]byte{byte(i)}, size))
		testfile.Check(t, d.Write(names[i], want[i]))
	}
	for first := range names {
		got, err := d.Read(names[first:], 5*scratchSize)
		testfile.Check(t, err)
		for i := range got {
			if !bytes.Equal(got[i], want[first+i]) {
				t.Errorf("from %d, file %d has %d bytes", first, i, len(got[i]))
			}
		}
	}
	for _, limit := range []int{1, 4 * scratchSize} {
		if _, err := d.Read(names, limit); !errors.Is(err, ErrTooLarge) {
			t.Errorf("limit %d: %v", limit, err)
		}
	}
	if _, err := d.Read([]string{"missing"}, 1); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("missing: %v", err)
	}
}

func TestStampDistrustsAFreshFileWhateverItsModifiedTime(t *testing.T) {
	d := openTemp(t)
	testfile.Check(t, d.Write("a", []byte("x")))
	testfile.Check(t, os.Chtimes(filepath.Join(d.path, "a"), time.Unix(1e9, 0), time.Unix(1e9, 0)))
	if _, trusted := d.AppendStamp(nil, "a"); trusted {
		t.Error("a fresh file is trusted")
	}
	d.opened = d.opened.Add(time.Hour)
	if _, trusted := d.AppendStamp(nil, "a"); !trusted {
		t.Error("a settled file is not trusted")
	}
}

func TestWriteDoesNotGoThroughLinks(t *testing.T) {
	d, outside := openTemp(t), filepath.Join(t.TempDir(), "outside")
	testfile.Write(t, outside, "theirs")
	for name, link := range map[string]func(string, string) error{"hard": os.Link, "soft": os.Symlink} {
		if err := link(outside, filepath.Join(d.path, name)); err != nil {
			t.Skipf("cannot make links here: %v", err)
		}
		testfile.Check(t, d.Write(name, []byte("ours")))
	}
	files := testfile.ReadAll(t, d.path)
	if got := strings.Join([]string{testfile.Read(t, outside), files["hard"], files["soft"]}, " "); got != "theirs ours ours" || len(files) != 2 {
		t.Errorf("got %q in %d files", got, len(files))
	}
}

// An irregular entry is how Windows lists both a file in a cloud folder and a junction.
type irregular struct{ os.DirEntry }

func (irregular) Type() os.FileMode { return os.ModeIrregular }

func TestAJunctionDoesNotPassForAFile(t *testing.T) {
	dir := t.TempDir()
	testfile.Write(t, filepath.Join(dir, "cloud"), "")
	testfile.Write(t, filepath.Join(dir, "junction", "0.dat"), "")
	d, err := OpenDisk(dir)
	testfile.Check(t, err)
	defer func() { testfile.Check(t, d.Close()) }()
	entries, err := os.ReadDir(dir)
	testfile.Check(t, err)
	for i, want := range []Kind{File, Link} {
		if got := d.kindOf(irregular{entries[i]}); got != want {
			t.Errorf("%s is of kind %d, want %d", entries[i].Name(), got, want)
		}
	}
}
