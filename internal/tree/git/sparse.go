package git

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// LeftOut returns the files beneath dir, an absolute path, that a sparse checkout keeps off the disk.
// It runs git only if the repository is set up for one.
func LeftOut(ctx context.Context, dir string) (paths []string, err error) {
	if !isSparse(findGitDir(dir)) {
		return nil, nil
	}
	listing, err := output(ctx, dir, "", "ls-files", "-t", "-z")
	for entry := range strings.SplitSeq(listing, "\x00") {
		if path, skipped := strings.CutPrefix(entry, "S "); skipped {
			if _, err := os.Lstat(filepath.Join(dir, path)); err != nil {
				paths = append(paths, path)
			}
		}
	}
	return paths, err
}

// findGitDir returns where git keeps its files for the work tree that dir is in, or "".
func findGitDir(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		path := filepath.Join(dir, ".git")
		switch info, err := os.Stat(path); {
		case err == nil && info.IsDir():
			return path
		case err == nil && info.Mode().IsRegular(): // a submodule, or a second work tree
			text, _ := os.ReadFile(path)
			if path = strings.TrimSpace(strings.TrimPrefix(string(text), "gitdir:")); filepath.IsAbs(path) {
				return path
			}
			return filepath.Join(dir, path)
		case dir == filepath.Dir(dir):
			return ""
		}
	}
}

var sparseOff = regexp.MustCompile(`(?im)^\s*sparseCheckout\s*=\s*false`)

// isSparse goes by the file of patterns, which git sparse-checkout disable leaves behind, and by the setting that it writes.
func isSparse(gitDir string) bool {
	if _, err := os.Stat(filepath.Join(gitDir, "info", "sparse-checkout")); err != nil || gitDir == "" {
		return false
	}
	config, _ := os.ReadFile(filepath.Join(gitDir, "config.worktree"))
	return !sparseOff.Match(config)
}
