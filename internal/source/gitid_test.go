package source

import (
	"testing"

	"cachetool/internal/tree/buildcache"
	"cachetool/internal/tree/folder"
)

// A stampedFile is a folder of one file, which counts how often it is read.
type stampedFile struct {
	folder.Folder
	content, stamp string
	reads          int
}

func (f *stampedFile) Read([]string, int) ([][]byte, error) {
	f.reads++
	return [][]byte{[]byte(f.content)}, nil
}

func (f *stampedFile) AppendStamp(dst []byte, _ string) ([]byte, bool) {
	return append(dst, f.stamp...), f.stamp != ""
}

func TestGitIDsAreKeptOnlyUnderATrustedStamp(t *testing.T) {
	const empty, hello = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391", "ce013625030ba8dba906f756967f9e9ca394464a"
	s, file := &Source{group: &group{buildCache: buildcache.Open(t.TempDir())}}, &stampedFile{}
	defer s.buildCache.Close()
	for _, step := range []struct {
		content, stamp, id string
		reads              int
	}{{"", "old", empty, 1}, {"", "old", empty, 1}, {"hello\n", "new", hello, 2}, {"", "", empty, 3}, {"hello\n", "", hello, 4}} {
		file.content, file.stamp = step.content, step.stamp
		if got := s.withGitIDs(file, []folder.Entry{{Name: "0.dat"}})[0].Hash; got != step.id || file.reads != step.reads {
			t.Errorf("%+v: got %s after %d reads", step, got, file.reads)
		}
	}
}
