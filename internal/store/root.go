package store

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/safefile"
)

// A root holds the files of a layout: a folder, or a folder in an archive. Names are slash-separated.
type root interface {
	// list returns the entries of a folder, which is "." for the top.
	list(folder string) ([]entry, error)
	open(name string) (*openFile, error)
	// below returns the root that is one of the top folders.
	below(folder string) (root, error)
	// path words a name for messages.
	path(name string) string
}

type entry struct {
	name     string
	isFolder bool
}

// An openFile is a file of a root.
type openFile struct {
	*io.SectionReader
	file *os.File // nil in an archive
}

func (b *openFile) close() {
	if b != nil && b.file != nil {
		_ = b.file.Close() // it was only read
	}
}

// skipHole returns the first offset, from offset on, that may hold something other than zeros.
func (b *openFile) skipHole(offset int64) int64 {
	if b.file == nil {
		return offset
	}
	return safefile.SkipHole(b.file, offset)
}

// read returns size bytes from offset, with room for a trailer.
func (b *openFile) read(offset, size int64) ([]byte, error) {
	data := make([]byte, size, size+4)
	if n, err := b.ReadAt(data, offset); n < len(data) {
		return nil, err
	}
	return data, nil
}

// A directory is a root on disk.
type directory struct {
	dir  string
	view *safefile.View
	// pinned holds the version of each member that was found. No other version is opened.
	pinned map[string]version
}

// A version tells one content of a file from the next.
type version struct {
	size, modified int64
	inode          uint64
}

func versionOf(info fs.FileInfo) version {
	return version{info.Size(), info.ModTime().UnixNano(), inode(info)}
}

func openDirectory(dir string) (*directory, error) {
	view, err := safefile.NewView(dir)
	return &directory{dir: dir, view: view}, err
}

func (d *directory) below(folder string) (root, error) { return openDirectory(d.path(folder)) }

func (d *directory) path(name string) string { return filepath.Join(d.dir, filepath.FromSlash(name)) }

func (d *directory) list(folder string) ([]entry, error) {
	found, err := d.view.ReadDir(folder)
	entries := make([]entry, len(found))
	for i, e := range found {
		entries[i] = entry{e.Name(), e.IsDir()}
		if e.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 { // a link, or a junction on Windows
			info, err := d.view.Stat(path.Join(folder, e.Name()))
			entries[i].isFolder = err == nil && info.IsDir()
		}
	}
	return entries, err
}

// versions describes those of the names that are files.
func (d *directory) versions(names []string) (map[string]version, error) {
	versions := make(map[string]version, len(names))
	for _, name := range names {
		info, err := d.view.Stat(name)
		if err != nil {
			return nil, err
		} else if !info.IsDir() {
			versions[name] = versionOf(info)
		}
	}
	return versions, nil
}

func (d *directory) open(name string) (*openFile, error) {
	f, err := d.view.Open(name)
	if os.IsNotExist(err) {
		return nil, d.changed(name)
	} else if err != nil {
		return nil, err
	}
	info, err := f.Stat()
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = fault.At(d.path(name), 0, "not a regular file")
	case versionOf(info) != d.pinned[name]:
		err = d.changed(name)
	default:
		return &openFile{io.NewSectionReader(f, 0, info.Size()), f}, nil
	}
	_ = f.Close()
	return nil, err
}

func (d *directory) changed(name string) error {
	return faultIs(errChanged, fault.At(d.path(name), 0, "changed while the cache was being read").
		WithHint("run the command again once nothing is writing there"))
}

const lfsPointerStart = "version https://git-lfs.github.com/spec/"

// openMember opens a file of a cache, unless Git LFS has left a pointer in its place.
func openMember(p root, name string) (*openFile, error) {
	b, err := p.open(name)
	if err != nil || b.Size() >= 1024 { // the limit of a pointer's size
		return b, err
	}
	if start, _ := b.read(0, int64(len(lfsPointerStart))); string(start) == lfsPointerStart {
		b.close()
		return nil, lfsPointer(p.path(name))
	}
	return b, nil
}

func lfsPointer(path string) error {
	return fault.At(path, 0, "this is a Git LFS pointer, not the file itself").WithHint("install Git LFS, and run git lfs pull")
}
