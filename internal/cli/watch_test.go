package cli

import (
	"bufio"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"cachetool/internal/dev/must"
)

func TestPackWatch(t *testing.T) {
	t.Parallel()
	tree, out := filepath.Join(t.TempDir(), "src"), t.TempDir()
	must.Do(os.CopyFS(tree, os.DirFS("../../golden/oddities/tree")))
	item := filepath.Join(tree, "2-config", "10-obj", "5-lamp_oil.yaml")
	save := func(text string) { // as editors do, so that no pack sees half of it
		next := filepath.Join(t.TempDir(), "next")
		must.Do(errors.Join(os.WriteFile(next, []byte(text), 0o666), os.Rename(next, item)))
	}
	wantPacked := func(want string) {
		t.Helper()
		if got := must.Get(boundedCommand(t, "cat", out, "2/10/5").Output()); !strings.Contains(string(got), want) {
			t.Fatalf("the cache has %q, want %q", got, want)
		}
	}

	save("name: [")
	watch := boundedCommand(t, "pack", tree, out, "--watch", "--build-cache", t.TempDir())
	lines := bufio.NewScanner(must.Get(watch.StdoutPipe()))
	watch.Stderr = watch.Stdout
	must.Do(watch.Start())
	expect := func(words ...string) {
		t.Helper()
		for _, want := range words {
			if !lines.Scan() || !strings.Contains(lines.Text(), want) {
				t.Fatalf("got %q, want %q", lines.Text(), want)
			}
		}
	}
	expect("5-lamp_oil.yaml", "hint:", "stays as it was")
	for _, name := range []string{"One", "Two"} {
		save("name: " + name)
		expect("Packed", "sha256:")
		wantPacked(name)
	}
	save("nonsense: Three")
	expect("5-lamp_oil.yaml:1", "hint:", "stays as it was")
	wantPacked("Two")
	save("name: Two")
	expect("already up to date", "sha256:")

	if runtime.GOOS == "windows" { // where a process cannot be sent Ctrl-C
		must.Do(watch.Process.Kill())
		_ = watch.Wait()
		return
	}
	must.Do(watch.Process.Signal(os.Interrupt))
	if lines.Scan() {
		t.Errorf("it goes on with %q", lines.Text())
	}
	must.Do(watch.Wait())

	for _, args := range [][]string{{tree, tree}, {filepath.Join(tree, "nowhere"), out}} {
		if command := boundedCommand(t, "pack", "--watch", args[0], args[1]); command.Run() == nil || command.ProcessState.ExitCode() != 2 {
			t.Errorf("%v does not stop it", args)
		}
	}
}
