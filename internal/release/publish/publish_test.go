package publish

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"cachetool/internal/base/safefile"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/release/site"
)

var usual = Options{Dir: "game", Site: "site", Key: "key"}

func run(t *testing.T) *Result {
	t.Helper()
	result, err := Run(t.Context(), usual)
	testfile.Check(t, err)
	return result
}

func object(content string) string { return "site/objects/" + site.Sum([]byte(content)).String() }

func TestThePreviousReleaseStaysAndOlderOnesGo(t *testing.T) {
	t.Chdir(t.TempDir())
	testfile.Write(t, "site/objects/index.html", "not ours")
	var last time.Time
	for _, content := range []string{"1", "2", "3"} {
		testfile.Write(t, "game/file", content)
		result := run(t)
		if !result.Changed || result.NewObjects != 1 || !result.Published.After(last) {
			t.Errorf("release %s: %+v", content, result)
		}
		if again := run(t); again.Changed || again.NewObjects != 0 || !again.Published.Equal(result.Published) {
			t.Errorf("release %s again: %+v", content, again)
		}
		last = result.Published
	}
	got := []bool{exists(object("1")), exists(object("2")), exists(object("3")), exists("site/objects/index.html")}
	if !slices.Equal(got, []bool{false, true, true, true}) {
		t.Errorf("kept: %v", got)
	}
}

func TestEveryKindOfChangeMakesARelease(t *testing.T) {
	t.Chdir(t.TempDir())
	changes := []func(){
		func() { testfile.Write(t, "game/a", "") },
		func() { testfile.Write(t, "game/a", "1") },
		func() { testfile.Write(t, "game/a", "2") },
		func() { testfile.Write(t, "game/large", strings.Repeat("x", 40<<10)) },
		func() { testfile.Check(t, os.Rename("game/a", "game/b")) },
		func() { testfile.Check(t, os.Mkdir("game/empty", 0o777)) },
	}
	if runtime.GOOS != "windows" {
		changes = append(changes, func() { testfile.Check(t, os.Chmod("game/b", 0o777)) })
	}
	for i, change := range changes {
		change()
		if first, second := run(t).Changed, run(t).Changed; !first || second {
			t.Errorf("change %d: a release after it: %v, and after none: %v", i, first, second)
		}
	}
}

func TestDamagedObjectsAreRestored(t *testing.T) {
	t.Chdir(t.TempDir())
	testfile.Write(t, "game/a", "a")
	testfile.Write(t, "game/b", "b")
	run(t)
	testfile.Write(t, object("a"), "x")
	testfile.Check(t, os.Remove(object("b")))
	if result := run(t); result.Changed || result.NewObjects != 2 {
		t.Errorf("%+v", result)
	}
	if content, _ := os.ReadFile(object("a")); string(content) != "a" || !exists(object("b")) {
		t.Error("not restored")
	}
}

func TestReleasesAdvanceWhenTheClockIsBehind(t *testing.T) {
	t.Chdir(t.TempDir())
	testfile.Write(t, "game/a", "a")
	run(t)
	key, err := site.ReadPrivateKey("key")
	testfile.Check(t, err)
	future := &site.Manifest{Published: time.Now().Add(time.Hour)}
	signed, err := future.Sign(key)
	testfile.Check(t, err)
	testfile.Write(t, "site/manifest", string(signed))
	if published := run(t).Published; !published.After(future.Published) {
		t.Errorf("%v would be a rollback", published)
	}
}

func TestNothingPrivateIsPublished(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs links and modes")
	}
	t.Chdir(t.TempDir())
	testfile.Write(t, "game/a", "a")
	testfile.Write(t, "game/.git/config", "secret")
	testfile.Check(t, os.Symlink("a", "game/alias"))
	if result := run(t); result.Files != 2 || len(result.Warnings) != 1 || exists(object("secret")) {
		t.Errorf("%+v", result)
	}
	if info, err := os.Stat("key"); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the key: %v, %v", info, err)
	}
	refused := func(options Options, message string) {
		t.Helper()
		if _, err := Run(t.Context(), options); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%+v: %v, want %q", options, err, message)
		}
	}
	testfile.Check(t, os.Symlink("game", "door"))
	testfile.Check(t, os.Symlink("game/.git", "deep"))
	absolute, _ := filepath.Abs("game/key")
	for _, key := range []string{"game/key", "game/new/key", "site/key", "door/key", "deep/../key", "./site/../game/key", absolute} {
		refused(Options{Dir: "game", Site: "site", Key: key}, "private key is inside")
	}
	refused(Options{Dir: "game", Site: "new", Key: "new/key"}, "private key is inside")
	refused(Options{Dir: ".", Site: "../elsewhere", Key: "key"}, "private key is inside")
	refused(Options{Dir: "game", Site: "door/site", Key: "key"}, "overlap")

	testfile.Check(t, os.Link("key", "game/copy"))
	refused(usual, "copy of the private key")
	testfile.Check(t, os.Remove("game/copy"))
	for _, target := range []string{"../key", "..", "missing"} {
		testfile.Check(t, os.Symlink(target, "game/link"))
		refused(usual, "a link that does not lead")
		testfile.Check(t, os.Remove("game/link"))
	}
}

func TestWhatAKilledCommandLeftIsNotShipped(t *testing.T) {
	t.Chdir(t.TempDir())
	testfile.Write(t, "game/a", "a")
	for _, name := range []string{"cache/.cachetool-fetch/journal", ".cachetool-ABC.tmp", ".cachetool/installed", "other/.cachetool/set-aside/x"} {
		testfile.Write(t, "game/"+name, "left")
	}
	if result := run(t); result.Files != 1 || len(result.Warnings) != 2 {
		t.Errorf("%+v", result)
	}
	txn, err := safefile.Begin(t.Context(), "game/cache")
	testfile.Check(t, err)
	testfile.Check(t, txn.WriteFile("new", nil, 0o666))
	if _, err := Run(t.Context(), usual); err == nil || !strings.Contains(err.Error(), "half written") {
		t.Errorf("with a transaction under way: %v", err)
	}
	testfile.Check(t, txn.Close())
}
