//go:build unix

package cli

import (
	"os"
	"testing"

	"cachetool/internal/dev/testfile"
)

func TestKilledUpgradeEndsAsIfItNeverWas(t *testing.T) {
	t.Parallel()
	w, _ := twoVersions(t)
	start := func(tree string) {
		testfile.Check(t, os.RemoveAll(w.path(tree)))
		testfile.Write(t, w.path(tree+"/cache.yaml"), "format: 1\ngame: osrs\n")
		w.run("cachetool", "unpack", "old.cache", tree, "--force")
	}
	start("want")
	w.run("cachetool", "upgrade", "want", "--decode")
	for k := newKiller(1); k.kills < rounds(10); {
		start("tree")
		k.run(w, os.Kill, "upgrade", "tree", "--decode")
		w.run("cachetool", "upgrade", "tree", "--decode")
		testfile.Same(t, w.path("want"), w.path("tree"))
	}
}
