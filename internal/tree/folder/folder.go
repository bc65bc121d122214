// Package folder is the little that reading a tree asks of a file system, so that one can live on disk or in git.
//
// Unlike io/fs, it works a folder at a time and by bare names: a tree has hundreds of thousands of tiny files,
// and resolving a path or making a round trip for each would cost more than reading it.
package folder

import "errors"

// ErrTooLarge is returned for files that pass the limit given to [Folder.Read].
var ErrTooLarge = errors.New("too large")

// A Folder is an open directory. It is safe for concurrent use.
type Folder interface {
	// List returns the entries, in no particular order.
	List() ([]Entry, error)
	// Open opens a subfolder.
	Open(name string) (Folder, error)
	// Read returns the contents of files. It fails with fs.ErrNotExist for one that is missing,
	// and with ErrTooLarge once they pass limit bytes in all. Errors are *fs.PathError, with the bare name.
	Read(names []string, limit int) ([][]byte, error)
	// AppendStamp appends bytes that differ whenever the file's content does.
	// It reports false where that cannot be promised, as for a file written a moment ago.
	AppendStamp(dst []byte, name string) ([]byte, bool)
	Close() error
}

// An Entry is something in a folder.
type Entry struct {
	Name string
	Kind Kind
	// Hash is the git object id, where the folder knows it. Equal hashes mean equal content, for folders too.
	Hash string
}

// Kind is what an entry is.
type Kind uint8

// The kinds of entry.
const (
	File Kind = iota
	Subfolder
	// Link is a symbolic link or a junction. It is never followed.
	Link
	// Special is a device, a pipe or a git submodule.
	Special
)
