package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cachetool/internal/dev/testfile"
)

// A workspace is a temporary folder in which to run the real binary and other programs.
type workspace struct {
	t   *testing.T
	dir string
	env []string
}

func newWorkspace(t *testing.T) *workspace { return workspaceIn(t, t.TempDir()) }

func workspaceIn(t *testing.T, dir string) *workspace {
	return &workspace{t, dir, []string{
		"CACHETOOL_BUILD_CACHE=" + filepath.Join(dir, "build-cache"),
		"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com",
	}}
}

func (w *workspace) path(name string) string { return filepath.Join(w.dir, name) }

func (w *workspace) command(program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(w.t.Context(), program, args...)
	command.Dir, command.Env = w.dir, append(os.Environ(), w.env...)
	return command
}

// run demands success, and returns both output streams.
func (w *workspace) run(program string, args ...string) string {
	w.t.Helper()
	out, err := w.command(program, args...).CombinedOutput()
	if err != nil {
		w.t.Fatalf("%s %v: %v\n%s", program, args, err, out)
	}
	return string(out)
}

func (w *workspace) expect(got, pattern string) {
	w.t.Helper()
	if !regexp.MustCompile(pattern).MatchString(got) {
		w.t.Errorf("got %q, want %s", got, pattern)
	}
}

// differences allows for pack's note of its own output, which is a file where a folder can have no attribute.
func (w *workspace) differences(a, b string) []string {
	paths := testfile.Differences(testfile.ReadAll(w.t, a), testfile.ReadAll(w.t, b))
	return slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, ".cachetool/packed.json") })
}
