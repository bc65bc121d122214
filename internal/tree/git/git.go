// Package git reads folders straight from a repository, and finds the files that a repository could not give back.
//
// It runs the git program. What users wrote reaches it on standard input, where nothing can pass for an option.
package git

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
)

// ErrNoRepository is the error of running outside any repository.
var ErrNoRepository error = fault.New("the current folder is not in a git repository").WithHint("run this inside the repository, or give a folder")

// command prepares git to run in dir ("" for the current folder) without refreshing the index or asking for a password.
func command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor="}, args...)...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C")
	return cmd
}

// output runs git to its end.
func output(ctx context.Context, dir, input string, args ...string) (string, error) {
	var stdout strings.Builder
	var stderr bytes.Buffer
	cmd := command(ctx, dir, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return "", explain(ctx, err, stderr.String())
	}
	return stdout.String(), nil
}

// explain words the failure of a run.
func explain(ctx context.Context, err error, stderr string) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return fault.New("git is not installed").WithHint("install git and put it on the PATH, or give a folder")
	case strings.Contains(stderr, "not a git repository"):
		return ErrNoRepository
	case stderr == "":
		return fault.New("git failed: %v", err)
	}
	return fault.New("git failed: %s", prose.Printable(strings.Join(strings.Fields(stderr), " ")))
}
