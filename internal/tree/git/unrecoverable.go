package git

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cachetool/internal/base/parallel"
)

// Unrecoverable returns those of paths, which are slash paths under dir, whose present content git could not give
// back from its index. Where git cannot be asked, as outside a repository, that is all of them, and the error says why.
//
// It goes by the bytes. Git's own status can be told to look away, trusts timestamps, and forgives lossy filters.
func Unrecoverable(ctx context.Context, dir string, paths []string) ([]string, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	staged, err := stagedIDs(ctx, dir)
	if err != nil {
		return slices.Clone(paths), err
	}
	present := make([]string, len(paths)) // ids; empty where unknown
	err = parallel.ForEach(ctx, len(paths), func(i int) error {
		if id, tracked := staged[paths[i]]; tracked {
			var err error
			if present[i], err = blobID(filepath.Join(dir, paths[i]), len(id)); errors.Is(err, fs.ErrNotExist) {
				present[i] = id // there is nothing to lose
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}

	differing := map[string]string{}
	for i, path := range paths {
		if present[i] != "" && present[i] != staged[path] {
			differing[path] = present[i]
		}
	}
	if err := dropRestorable(ctx, dir, differing); err != nil {
		return nil, err
	}
	var lost []string
	for i, path := range paths {
		if present[i] == "" || differing[path] != "" {
			lost = append(lost, path)
		}
	}
	return lost, nil
}

// stagedIDs returns the object of each file under dir in the index.
func stagedIDs(ctx context.Context, dir string) (map[string]string, error) {
	listing, err := output(ctx, dir, "", "ls-files", "--stage", "-z")
	ids := make(map[string]string, strings.Count(listing, "\x00"))
	for record := range strings.SplitSeq(listing, "\x00") {
		// A record is "<mode> <id> <stage>\t<path>".
		details, path, _ := strings.Cut(record, "\t")
		_, details, _ = strings.Cut(details, " ")
		if id, _, ok := strings.Cut(details, " "); ok {
			ids[path] = id
		}
	}
	return ids, err
}

// blobID returns the id, of the given number of digits, that git would give to a file or link as it is.
func blobID(path string, digits int) (string, error) {
	content, err := readBlob(path)
	if err != nil {
		return "", err
	}
	digest := sha1.New()
	if digits == 2*sha256.Size {
		digest = sha256.New()
	}
	_, _ = fmt.Fprintf(digest, "blob %d\x00", len(content))
	digest.Write(content)
	return hex.EncodeToString(digest.Sum(nil)), nil
}

func readBlob(path string) ([]byte, error) {
	switch info, err := os.Lstat(path); {
	case err != nil:
		return nil, err
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := os.Readlink(path)
		return []byte(filepath.ToSlash(target)), err
	case !info.Mode().IsRegular():
		return nil, fs.ErrInvalid
	}
	return os.ReadFile(path)
}

// dropRestorable takes out of files, which maps paths to the ids of their present content, those that a checkout
// would write just so. They differ from the index only by line-end conversion or a filter such as LFS.
func dropRestorable(ctx context.Context, dir string, files map[string]string) error {
	if len(files) == 0 {
		return nil
	}
	prefix, err := output(ctx, dir, "", "rev-parse", "--show-prefix")
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "cachetool-checkout-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if scratch, err = filepath.Abs(scratch); err != nil {
		return err
	}
	var request strings.Builder
	for path := range files {
		request.WriteString(path + "\x00")
	}
	// What git fails to write does not match, and so stays unrecoverable.
	_, _ = output(ctx, dir, request.String(), "checkout-index", "--prefix="+filepath.ToSlash(scratch)+"/", "-z", "--stdin")
	for path, present := range files {
		if id, _ := blobID(filepath.Join(scratch, strings.TrimSuffix(prefix, "\n"), path), len(present)); id == present {
			delete(files, path)
		}
	}
	return ctx.Err()
}
