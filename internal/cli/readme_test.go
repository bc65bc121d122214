package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/testfile"
)

// TestReadme runs the README's console blocks in one shell, applies its diff blocks, and expects the output that it shows.
func TestReadme(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs sh")
	}
	root, w := corpus.ModuleRoot(t), newWorkspace(t)
	testfile.Check(t, os.CopyFS(w.path("download"), os.DirFS(filepath.Join(root, "golden", "cache"))))
	testfile.Write(t, w.path("download/keys.json"), testfile.Read(t, filepath.Join(root, "golden", "keys.json")))

	var script string
	var shown []string
	for _, block := range regexp.MustCompile("(?s)```(console|diff)\n(.*?)```").FindAllStringSubmatch(testfile.Read(t, filepath.Join(root, "README.md")), -1) {
		if block[1] == "diff" {
			script += "git apply <<'END'\n" + block[2] + "END\n"
			continue
		}
		for line := range strings.Lines(block[2]) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				script += command
			} else {
				shown = append(shown, line)
			}
		}
	}
	rest := w.run("sh", "-e", "-c", script)
	for _, line := range shown {
		_, after, found := strings.Cut(rest, line)
		if !found {
			t.Fatalf("the README shows %q, but what follows is:\n%s", line, rest)
		}
		rest = after
	}
	w.expect(testfile.Read(t, w.path("comment.md")), "Brass lantern")
}

func TestEveryCommandHasAnExampleAndIsDocumented(t *testing.T) {
	var docs string
	for _, page := range testfile.ReadAll(t, filepath.Join(corpus.ModuleRoot(t), "docs")) {
		docs += page
	}
	for _, command := range commands() {
		if _, example, _ := strings.Cut(command.Description, "\nExample"); !strings.Contains(example, "cachetool "+command.Name) {
			t.Errorf("%s --help has no example", command.Name)
		}
		for _, flag := range command.Flags {
			if name := "--" + flag.Names()[0]; !strings.Contains(docs, name) {
				t.Errorf("no page mentions %s %s", command.Name, name)
			}
		}
	}
}
