package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

type platform struct{ system, processor string }

// commonEntries are the manual, the example and the completion scripts.
func commonEntries(scratch string) ([]entry, error) {
	// Git's list leaves out whatever litter lies in this checkout.
	tracked, err := output(exec.Command("git", "ls-files", "-z", "README.md", "CHANGELOG.md", "LICENSE*", "docs", "examples"))
	if err != nil {
		return nil, err
	}
	var entries []entry
	for path := range strings.FieldsFuncSeq(tracked, func(r rune) bool { return r == 0 }) {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry{path, plain, data})
	}
	program, err := platform{runtime.GOOS, runtime.GOARCH}.build("", scratch)
	if err != nil {
		return nil, err
	}
	for _, completion := range []struct{ shell, file string }{
		{"bash", "cachetool.bash"}, {"zsh", "_cachetool"}, {"fish", "cachetool.fish"}, {"powershell", "cachetool.ps1"},
	} {
		script, err := output(exec.Command(program, "completion", completion.shell))
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry{"completion/" + completion.file, plain, []byte(script)})
	}
	return entries, nil
}

// entries are the program and the notices of what is linked into it.
func (p platform) entries(version, scratch string) ([]entry, error) {
	path, err := p.build(version, scratch)
	if err != nil {
		return nil, err
	}
	program, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	notices, err := p.notices()
	return []entry{{filepath.Base(path), executable, program}, {"THIRD-PARTY-NOTICES.txt", plain, notices}}, err
}

func (p platform) build(version, dir string) (string, error) {
	path := filepath.Join(dir, "cachetool")
	if p.system == "windows" {
		path += ".exe"
	}
	_, err := output(p.goCommand("build", "-trimpath", "-gcflags=all=-dwarf=false",
		"-ldflags=-s -w -X cachetool/internal/cli.stampedVersion="+version, "-o", path, "."))
	return path, err
}

var licenceFile = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice)(-\w+)?(\.md|\.txt)?$`)

func (p platform) notices() ([]byte, error) {
	root, err := output(p.goCommand("env", "GOROOT"))
	if err != nil {
		return nil, err
	}
	listing, err := output(p.goCommand("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", "."))
	if err != nil {
		return nil, err
	}
	notices := []byte("cachetool contains the following software.\n")
	for _, line := range slices.Compact(slices.Sorted(strings.Lines("Go\t" + root + listing))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), "\t")
		files, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		files = slices.DeleteFunc(files, func(f os.DirEntry) bool { return !licenceFile.MatchString(f.Name()) })
		if len(files) == 0 {
			return nil, fmt.Errorf("%s has no licence file in %s", module, dir)
		}
		for _, file := range files {
			text, err := os.ReadFile(filepath.Join(dir, file.Name()))
			if err != nil {
				return nil, err
			}
			notices = fmt.Appendf(notices, "\n==== %s ====\n\n%s", module, text)
		}
	}
	return notices, nil
}

// goCommand overrides the user's settings that would change the program's bytes.
func (p platform) goCommand(args ...string) *exec.Cmd {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS="+p.system, "GOARCH="+p.processor, "CGO_ENABLED=0",
		"GOAMD64=v1", "GOARM64=v8.0", "GOFLAGS=-buildvcs=false", "GOEXPERIMENT=", "GOWORK=off")
	return command
}

func output(command *exec.Cmd) (string, error) {
	command.Stderr = os.Stderr
	text, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", command, err)
	}
	return string(text), nil
}
