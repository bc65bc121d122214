package layout

import (
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
	"cachetool/internal/js5"
	"cachetool/internal/tree/folder"
)

// PathOf returns the path of an entry, for messages.
func (l *Listing) PathOf(name string) string {
	if strings.HasSuffix(l.Path, ":") { // the top of a git revision
		return l.Path + name
	}
	return filepath.Join(l.Path, name)
}

// ReadFile returns the bytes of one entry.
func (l *Listing) ReadFile(name string) ([]byte, error) {
	contents, err := l.read([]string{name})
	if err != nil {
		return nil, err
	}
	return contents[0], nil
}

func (l *Listing) read(names []string) ([][]byte, error) {
	contents, err := l.Folder.Read(names, js5.MaxContent)
	return contents, l.explain(err)
}

func (l *Listing) explain(err error) error {
	failure, ok := errors.AsType[*fs.PathError](err)
	switch {
	case !ok:
		return err
	case errors.Is(err, folder.ErrTooLarge):
		return TooLarge(l.PathOf(failure.Path))
	}
	return fault.At(l.PathOf(failure.Path), 0, "cannot be read: %v", failure.Err)
}

// TooLarge is the fault of an asset that no container can hold.
func TooLarge(path string) error {
	return fault.At(path, 0, "takes its file past the limit of %d MiB", js5.MaxContent>>20).WithHint("spread the content over several files")
}

// CheckGitArtifacts returns a fault, with no path, if data is something that git leaves in place of a file.
func CheckGitArtifacts(data []byte) error {
	if len(data) < 1024 && bytes.HasPrefix(data, []byte("version https://git-lfs.github.com/spec/")) {
		return fault.At("", 1, "a Git LFS pointer stands where the file should be").WithHint("install Git LFS, and run git lfs pull")
	}
	if bytes.Contains(data, []byte("\n>>>>>>> ")) && bytes.Contains(data, []byte("\n=======")) {
		return yamldoc.Conflict(data)
	}
	return nil
}
