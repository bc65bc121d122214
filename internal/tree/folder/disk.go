package folder

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"cachetool/internal/base/safefile"
)

// settling is how long a file must have been still before its metadata is trusted.
// It covers the coarsest clock in use, FAT's: two writes within one tick look alike.
const settling = 2 * time.Second

// A Disk is a [Folder] of the operating system, which can also be written to.
type Disk struct {
	dir    *os.File
	fd     int
	path   string
	opened time.Time

	listing sync.Mutex // listing moves the position of dir
}

// OpenDisk opens the folder at path as a root.
func OpenDisk(path string) (*Disk, error) {
	root, err := filepath.Abs(path)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return nil, err
	}
	d, err := (&Disk{path: root, opened: time.Now()}).Subfolder(".")
	return d, named("open", path, err)
}

// Subfolder is [Disk.Open] for callers that go on to write.
func (d *Disk) Subfolder(name string) (*Disk, error) {
	path := filepath.Join(d.path, name)
	dir, err := os.Open(path)
	if err != nil {
		return nil, named("open", name, err)
	}
	return &Disk{dir: dir, fd: int(dir.Fd()), path: path, opened: d.opened}, nil
}

// Open implements [Folder].
func (d *Disk) Open(name string) (Folder, error) {
	sub, err := d.Subfolder(name)
	if err != nil {
		return nil, err
	}
	return sub, nil
}

// Close implements [Folder].
func (d *Disk) Close() error { return d.dir.Close() }

// Path returns the folder's absolute path, without links.
func (d *Disk) Path() string { return d.path }

// Modified returns when an entry last came or went.
func (d *Disk) Modified() time.Time {
	info, err := d.dir.Stat()
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// AwaitTick is [Disk.Modified], once the file system's clock has moved on from that time, so that the next change will show.
func (d *Disk) AwaitTick() time.Time {
	modified, tick := d.Modified(), 16*time.Millisecond
	if modified.Nanosecond() == 0 {
		tick = settling
	}
	if age := time.Since(modified); age >= 0 {
		time.Sleep(tick - age)
	}
	return modified
}

// List implements [Folder].
func (d *Disk) List() ([]Entry, error) {
	d.listing.Lock()
	defer d.listing.Unlock()
	if _, err := d.dir.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	var entries []Entry
	for {
		found, err := d.dir.ReadDir(4096) // the system's own entries are large, and a folder can have very many
		entries = slices.Grow(entries, len(found))
		for _, entry := range found {
			entries = append(entries, Entry{Name: entry.Name(), Kind: d.kindOf(entry)})
		}
		if errors.Is(err, io.EOF) {
			return entries, nil
		} else if err != nil {
			return nil, err
		}
	}
}

func (d *Disk) kindOf(entry fs.DirEntry) Kind {
	switch mode := entry.Type(); {
	case mode.IsDir():
		return Subfolder
	case mode.IsRegular():
		return File
	case mode == fs.ModeIrregular: // on Windows, a file in a cloud folder, or a junction to a folder
		if info, err := os.Stat(filepath.Join(d.path, entry.Name())); err != nil || info.IsDir() {
			return Link
		}
		return File
	case mode&fs.ModeSymlink != 0:
		return Link
	}
	return Special
}

// metadata is what the system knows of a file. Programs can set its modified time, but not its changed time.
type metadata struct {
	device, inode     uint64
	size              int64
	modified, changed int64 // Unix nanoseconds
}

// AppendStamp implements [Folder].
func (d *Disk) AppendStamp(dst []byte, name string) ([]byte, bool) {
	m, err := d.stat(name)
	if err != nil || m.changed <= 0 || d.opened.Sub(time.Unix(0, m.changed)) < settling || d.opened.Sub(time.Unix(0, m.modified)).Abs() < settling {
		return dst, false
	}
	for _, word := range [...]uint64{m.device, m.inode, uint64(m.size), uint64(m.modified), uint64(m.changed)} {
		dst = binary.LittleEndian.AppendUint64(dst, word)
	}
	return dst, true
}

// Make opens a subfolder, which it creates if need be.
func (d *Disk) Make(name string) (*Disk, error) {
	if err := os.Mkdir(filepath.Join(d.path, name), 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, named("mkdir", name, err)
	}
	return d.Subfolder(name)
}

// Write creates or replaces a file, without syncing it. It never writes through a link,
// and a file that it replaces keeps its mode and is never seen half written.
func (d *Disk) Write(name string, data []byte) error {
	err := d.create(name, data)
	if errors.Is(err, fs.ErrExist) {
		const next = ".cachetool-next-" // a fixed name, so that a second try clears up after a killed one
		_ = d.Remove(next + name)
		if err = d.create(next+name, data); err == nil {
			d.CopyMode(name, next+name)
			err = d.Rename(next+name, name)
		}
		if err != nil {
			_ = d.Remove(next + name)
		}
	}
	return named("write", name, err)
}

// CopyMode gives a file the permissions of another, where the file system has them.
func (d *Disk) CopyMode(from, to string) {
	if info, err := os.Lstat(filepath.Join(d.path, from)); err == nil && info.Mode().IsRegular() && runtime.GOOS != "windows" {
		_ = os.Chmod(filepath.Join(d.path, to), info.Mode().Perm())
	}
}

// Rename gives an entry another name, in place of any file that has it.
func (d *Disk) Rename(from, to string) error {
	return named("write", to, safefile.Rename(filepath.Join(d.path, from), filepath.Join(d.path, to)))
}

// Remove deletes a file or an empty folder.
func (d *Disk) Remove(name string) error {
	return named("remove", name, os.Remove(filepath.Join(d.path, name)))
}

func named(op, name string, err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	} else if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkError.Err
	}
	return &fs.PathError{Op: op, Path: name, Err: err}
}
