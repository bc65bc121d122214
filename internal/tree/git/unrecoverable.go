package git

import (
	"bytes"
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
	"cachetool/internal/base/safefile"
)

// Unrecoverable returns those of paths, which are slash paths under dir, whose present content git could not give
// back from HEAD. Where git cannot be asked, as outside a repository, that is all of them, and the error says why.
//
// The index is no backup, as the next git add replaces it. This goes by the bytes, apart from the line ends of the
// paths that isText accepts: git's own status can be told to look away, trusts timestamps, and forgives lossy filters.
func Unrecoverable(ctx context.Context, dir string, paths []string, isText func(path string) bool) ([]string, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	committed, err := committedIDs(ctx, dir)
	if err != nil {
		return slices.Clone(paths), err
	}
	present := make([]string, len(paths)) // ids; empty where unknown
	err = parallel.ForEach(ctx, len(paths), func(i int) error {
		id, tracked := committed[paths[i]]
		if !tracked {
			return nil
		}
		switch content, err := readBlob(filepath.Join(dir, paths[i])); {
		case errors.Is(err, fs.ErrNotExist):
			present[i] = id // there is nothing to lose
		case err != nil:
		case isText(paths[i]) && blobID(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")), len(id)) == id:
			present[i] = id
		default:
			present[i] = blobID(content, len(id))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}

	differing := map[string]string{}
	for i, path := range paths {
		if present[i] != "" && present[i] != committed[path] {
			differing[path] = present[i]
		}
	}
	if err := dropRestorable(ctx, dir, differing, committed); err != nil {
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

// committedIDs returns the object of each file under dir in HEAD. A new repository has none.
func committedIDs(ctx context.Context, dir string) (map[string]string, error) {
	if head, err := output(ctx, dir, "HEAD\n", "cat-file", "--batch-check"); err != nil || strings.HasSuffix(head, " missing\n") {
		return nil, err
	}
	return listIDs(ctx, dir, "ls-tree", "-r", "-z", "HEAD")
}

// listIDs runs a command whose records are "<details>\t<path>", with the object's id for the longest detail.
func listIDs(ctx context.Context, dir string, args ...string) (map[string]string, error) {
	listing, err := output(ctx, dir, "", args...)
	ids := make(map[string]string, strings.Count(listing, "\x00"))
	for record := range strings.SplitSeq(listing, "\x00") {
		details, path, _ := strings.Cut(record, "\t")
		for detail := range strings.FieldsSeq(details) {
			if len(detail) >= 2*sha1.Size {
				ids[path] = detail
			}
		}
	}
	return ids, err
}

// blobID returns the id, of the given number of digits, that git would give to content.
func blobID(content []byte, digits int) string {
	digest := sha1.New()
	if digits == 2*sha256.Size {
		digest = sha256.New()
	}
	_, _ = fmt.Fprintf(digest, "blob %d\x00", len(content))
	digest.Write(content)
	return hex.EncodeToString(digest.Sum(nil))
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
// would write just so. They differ from their commit only by line-end conversion or a filter such as LFS.
func dropRestorable(ctx context.Context, dir string, files, committed map[string]string) error {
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
	defer func() { _ = safefile.RemoveAll(scratch) }()
	if scratch, err = filepath.Abs(scratch); err != nil {
		return err
	}
	staged, err := listIDs(ctx, dir, "ls-files", "--stage", "-z")
	if err != nil {
		return err
	}
	var request strings.Builder
	for path := range files {
		if staged[path] == committed[path] { // git checks out from the index
			request.WriteString(path + "\x00")
		}
	}
	// What git fails to write does not match, and so stays unrecoverable.
	_, _ = output(ctx, dir, request.String(), "checkout-index", "--prefix="+filepath.ToSlash(scratch)+"/", "-z", "--stdin")
	for path, present := range files {
		content, err := readBlob(filepath.Join(scratch, strings.TrimSuffix(prefix, "\n"), path))
		if err == nil && blobID(content, len(present)) == present {
			delete(files, path)
		}
	}
	return ctx.Err()
}
