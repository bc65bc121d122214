package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/testfile"
)

const tag = "v0.9.8"

// TestInstall does what a stranger does, outside the checkout, with a tagged copy of it.
func TestInstall(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("builds the program several times, with make and tar")
	}
	// With -trimpath, copies at different paths share Go's build cache.
	t.Setenv("GOFLAGS", "-trimpath -gcflags=all=-dwarf=false")
	t.Setenv("CGO_ENABLED", "0")
	t.Setenv("MAKEFLAGS", "")
	t.Setenv("CACHETOOL_BUILD_CACHE", "off")
	origin, clone := taggedCopy(t), t.TempDir()
	run(t, clone, "git", "clone", "-q", "file://"+origin, ".")

	t.Run("go install", func(t *testing.T) {
		bin := t.TempDir()
		t.Setenv("GOBIN", bin)
		run(t, clone, "go", "install", ".")
		runMainJob(t, filepath.Join(bin, "cachetool"), filepath.Join(clone, "examples", "cachesrc"))
	})

	t.Run("make dist", func(t *testing.T) {
		name := fmt.Sprintf("cachetool-%s-%s-%s", tag, runtime.GOOS, runtime.GOARCH)
		file, platforms := name+".tar.gz", "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH
		run(t, origin, "make", "dist", platforms)
		testfile.Check(t, os.WriteFile(filepath.Join(clone, "docs", "litter.bak"), nil, 0o666))
		t.Setenv("TZ", "Asia/Tokyo")
		run(t, clone, "make", "dist", platforms)
		archive := read(t, clone, "dist", file)
		if !bytes.Equal(archive, read(t, origin, "dist", file)) {
			t.Error("two builds of one commit differ")
		}
		if got, want := string(read(t, clone, "dist", "SHA256SUMS")), fmt.Sprintf("%x  %s\n", sha256.Sum256(archive), file); got != want {
			t.Errorf("SHA256SUMS is %q, want %q", got, want)
		}

		downloads := t.TempDir()
		run(t, downloads, "tar", "xzf", filepath.Join(clone, "dist", file))
		home := filepath.Join(downloads, name)
		runMainJob(t, filepath.Join(home, "cachetool"), filepath.Join(home, "examples", "cachesrc"))
		for path, want := range map[string]string{
			"docs/cache-format.md":      "container",
			"completion/cachetool.bash": "--build-cache",
			"completion/_cachetool":     "#compdef",
			"completion/cachetool.fish": "complete -c",
			"completion/cachetool.ps1":  "Register-ArgumentCompleter",
			"THIRD-PARTY-NOTICES.txt":   "github.com/urfave/cli/v2",
		} {
			if !bytes.Contains(read(t, home, path), []byte(want)) {
				t.Errorf("%s lacks %q", path, want)
			}
		}
	})
}

func TestZipReadsBack(t *testing.T) {
	archive, err := zipped("top", []entry{{"docs/a.md", plain, []byte("text")}})
	testfile.Check(t, err)
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	testfile.Check(t, err)
	data, err := fs.ReadFile(files, "top/docs/a.md")
	testfile.Check(t, err)
	if modified := files.File[0].Modified; string(data) != "text" || !modified.Equal(fixedTime) {
		t.Errorf("read %q, modified at %v", data, modified)
	}
}

// taggedCopy commits the checkout as it stands, edits included, to a new repository.
func taggedCopy(t *testing.T) string {
	dir := t.TempDir()
	git := func(args ...string) {
		run(t, dir, "git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	git("init", "-q")
	git("--work-tree", corpus.ModuleRoot(t), "add", "--all")
	git("commit", "-qm", "Release")
	git("tag", tag)
	git("reset", "-q", "--hard")
	return dir
}

func runMainJob(t *testing.T, program, example string) {
	dir := t.TempDir()
	if got := run(t, dir, program, "--version"); got != "cachetool version "+tag+"\n" {
		t.Errorf("--version printed %q", got)
	}
	run(t, dir, program, "pack", example, "cache")
	run(t, dir, program, "verify", "cache")
	run(t, dir, program, "unpack", "cache", "tree")
	run(t, dir, program, "pack", "tree", "again")
	run(t, dir, "git", "diff", "--no-index", "--stat", "--exit-code", "cache", "again")
}

func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	command := exec.Command(program, args...)
	command.Dir = dir
	text, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, text)
	}
	return string(text)
}

func read(t *testing.T, elements ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(elements...))
	testfile.Check(t, err)
	return data
}
