//go:build unix

package cli

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"cachetool/internal/dev/testfile"
)

// twoVersions makes the trees and caches "old" and "new", which differ in most of their files and in their volumes.
func twoVersions(t *testing.T) (w *workspace, digests map[string]string) {
	w, digests = newWorkspace(t), map[string]string{}
	for v, version := range []string{"old", "new"} {
		testfile.Write(t, w.path(version+"/cache.yaml"), "format: 1\n")
		for volume := v; volume < 12+v; volume++ {
			testfile.Write(t, w.path(fmt.Sprintf("%s/%d/volume.yaml", version, volume)), fmt.Sprintf("revision: %d\ndefaults: {compression: none}\n", v))
			for file := range 8 {
				name := fmt.Sprintf("%s/%d/%d.dat", version, volume, file)
				if file%4 == v {
					name = fmt.Sprintf("%s/%d/%d/%d.dat", version, volume, file, 1+v)
				}
				testfile.Write(t, w.path(name), strings.Repeat(fmt.Sprint(volume, file, v*file), 2000))
			}
		}
		digests[w.digest(version, version+".cache")] = version
	}
	return w, digests
}

func (w *workspace) digest(source, out string) string {
	w.t.Helper()
	return regexp.MustCompile(`sha256:\w+`).FindString(w.run("cachetool", "pack", source, out))
}

// signalAfter runs cachetool, signals it after a delay, and reports whether it had finished by then.
func (w *workspace) signalAfter(delay time.Duration, signal os.Signal, args ...string) bool {
	command := w.command("cachetool", args...)
	testfile.Check(w.t, command.Start())
	timer := time.AfterFunc(delay, func() { _ = command.Process.Signal(signal) })
	defer timer.Stop()
	return command.Wait() == nil
}

// A killer picks seeded moments, and stretches or shrinks their range until about a quarter fall after the end.
type killer struct {
	random *rand.Rand
	span   time.Duration
	kills  int
}

func (k *killer) run(w *workspace, signal os.Signal, args ...string) {
	if w.signalAfter(time.Duration(k.random.Int64N(int64(k.span))), signal, args...) {
		k.span = k.span * 8 / 10
	} else {
		k.span, k.kills = k.span*107/100, k.kills+1
	}
}

func newKiller(seed uint64) *killer {
	return &killer{random: rand.New(rand.NewPCG(seed, 0)), span: 40 * time.Millisecond}
}

func rounds(full int) int {
	if testing.Short() {
		return full / 10
	}
	return full
}

func TestKilledPackLeavesTheOldCacheOrTheNew(t *testing.T) {
	t.Parallel()
	w, digests := twoVersions(t)
	testfile.Write(t, w.path("out/notes.txt"), "mine")
	w.run("cachetool", "pack", "old", "out")
	other := map[string]string{"old": "new", "new": "old"}
	for k, current := newKiller(1), "old"; k.kills < rounds(100); {
		k.run(w, os.Kill, "pack", other[current], "out")
		// Other programs read the files as they lie, and find no cache without the data file.
		if data, err := os.ReadFile(w.path("out/main_file_cache.dat2")); err == nil {
			version := "old.cache"
			if string(data) != testfile.Read(t, w.path(version+"/main_file_cache.dat2")) {
				version = "new.cache"
			}
			for _, name := range testfile.Differences(testfile.ReadAll(t, w.path(version)), testfile.ReadAll(t, w.path("out"))) {
				if strings.HasPrefix(name, "main_file_cache") {
					t.Fatalf("after %d kills, %s does not belong with the data file", k.kills, name)
				}
			}
		}
		if current = digests[w.digest("out", "copy")]; current == "" {
			t.Fatalf("after %d kills, out is neither cache", k.kills)
		}
	}
	w.run("cachetool", "pack", "new", "out")
	testfile.Write(t, w.path("new.cache/notes.txt"), "mine")
	testfile.Same(t, w.path("new.cache"), w.path("out"))
}

func TestCtrlCLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	w, digests := twoVersions(t)
	for k := newKiller(2); k.kills < rounds(20); {
		w.run("cachetool", "pack", "old", "out")
		k.run(w, syscall.SIGINT, "pack", "new", "out")
		testfile.Same(t, w.path(digests[w.digest("out", "copy")]+".cache"), w.path("out"))
	}
}

// limited runs cachetool such that writing past so many 512-byte blocks of any file fails, as on a full disk.
func (w *workspace) limited(blocks int, args ...string) (string, error) {
	out, err := w.command("sh", append([]string{"-c", fmt.Sprintf(`ulimit -f %d; exec cachetool "$@"`, blocks), "sh"}, args...)...).CombinedOutput()
	return string(out), err
}

func TestFailedWriteLeavesTheOldCache(t *testing.T) {
	t.Parallel()
	w, _ := twoVersions(t)
	w.run("cachetool", "pack", "old", "out")
	for _, blocks := range []int{0, 1, 7, 100, 900} {
		for _, buildCache := range []string{"off", fmt.Sprint("fresh", blocks)} {
			out, err := w.limited(blocks, "pack", "new", "out", "--build-cache", buildCache)
			if err == nil || !strings.Contains(out, "error: ") || !strings.Contains(out, "too large") {
				t.Fatalf("%d blocks: %v\n%s", blocks, err, out)
			}
			testfile.Same(t, w.path("old.cache"), w.path("out"))
		}
	}
}

func TestInterruptedUnpackIsRefusedAndThenCompleted(t *testing.T) {
	t.Parallel()
	w, digests := twoVersions(t)
	w.run("cachetool", "unpack", "new.cache", "want")
	w.run("git", "init", "-q")
	w.run("cachetool", "unpack", "old.cache", "update")
	w.run("git", "add", "update")
	w.run("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-q", "-m", "Import")

	finish := func(tree string) {
		t.Helper()
		out, err := w.command("cachetool", "pack", tree, "out").CombinedOutput()
		if err == nil && digests[regexp.MustCompile(`sha256:\w+`).FindString(string(out))] == "" {
			t.Fatalf("a half-written %s tree packed", tree)
		}
		w.run("cachetool", "unpack", "new.cache", tree)
		if names := testfile.Differences(testfile.ReadAll(t, w.path("want")), testfile.ReadAll(t, w.path(tree))); len(names) > 0 {
			t.Fatalf("the finished %s tree differs in %v", tree, names)
		}
		testfile.Check(t, os.RemoveAll(w.path(tree)))
		w.run("git", "checkout", "-q", "update")
	}
	for seed, tree := range []string{"fresh", "update"} {
		for k := newKiller(uint64(seed)); k.kills < rounds(25); {
			k.run(w, os.Kill, "unpack", "new.cache", tree)
			finish(tree)
		}
		if out, err := w.limited(3, "unpack", "new.cache", tree); err == nil || !strings.Contains(out, "cannot write") {
			t.Fatalf("%v\n%s", err, out)
		}
		finish(tree)
	}
}
