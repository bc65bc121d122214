package source

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/layout"
)

func TestAReadThatAnUnpackOverlapsIsRefused(t *testing.T) {
	tree := testfile.Example(t)
	must.Do(os.Chtimes(tree, time.Time{}, time.Unix(1e9, 0))) // the clock may not tick during the test
	s := must.Get(Open(t.Context(), tree, Options{BuildCache: "off"}))
	defer s.Close()
	testfile.Check(t, s.CheckUnchanged())

	marker := filepath.Join(tree, layout.UnfinishedName)
	testfile.Write(t, marker, "")
	if s.CheckUnchanged() == nil {
		t.Error("an unpack that is running went unnoticed")
	}
	must.Do(os.Remove(marker))
	if s.CheckUnchanged() == nil {
		t.Error("an unpack that has ended went unnoticed")
	}
}
