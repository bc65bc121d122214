package site

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"time"
)

// PieceSize is where files are cut, so that a large one is hashed, compressed and fetched in parallel.
const PieceSize = 4 << 20

// A Manifest describes one release.
type Manifest struct {
	// Published orders releases. A count would start again whenever a site is built afresh.
	Published    time.Time `json:"published"`
	Files        []File    `json:"files,omitempty"`
	Caches       []Cache   `json:"caches,omitempty"`
	EmptyFolders []string  `json:"empty_folders,omitempty"`
}

// A File is a file as the player must end up with it.
type File struct {
	Path       string `json:"path"` // with slashes, from the top of the game's folder
	Size       int64  `json:"size"`
	SHA256     Digest `json:"sha256"`
	Executable bool   `json:"executable,omitempty"`
	Pieces     []Blob `json:"pieces,omitempty"`
}

// Holds reports whether pieces, as [Scan] gives them, are the file's content.
func (f *File) Holds(pieces []Content) bool {
	return slices.EqualFunc(f.Pieces, pieces, func(b Blob, c Content) bool { return b.Content == c })
}

// AllFiles returns the ordinary files and then those of each cache.
func (m *Manifest) AllFiles() []File {
	files := slices.Clone(m.Files)
	for _, cache := range m.Caches {
		files = append(files, cache.Files...)
	}
	return files
}

// Cache returns the cache in a folder, or nil.
func (m *Manifest) Cache(folder string) *Cache {
	if i := slices.IndexFunc(m.Caches, func(c Cache) bool { return c.Folder == folder }); i >= 0 {
		return &m.Caches[i]
	}
	return nil
}

// CacheOf returns the cache that a file belongs to, or nil.
func (m *Manifest) CacheOf(file File) *Cache {
	if !IsCacheFile(file.Path) {
		return nil
	}
	return m.Cache(path.Dir(file.Path))
}

// Blobs returns all that the release keeps in objects. A blob may come more than once.
func (m *Manifest) Blobs() []Blob {
	var blobs []Blob
	for _, file := range m.Files {
		blobs = append(blobs, file.Pieces...)
	}
	for _, cache := range m.Caches {
		blobs = append(blobs, cache.Blobs()...)
	}
	return blobs
}

// check holds a manifest to all that its readers rely on.
func (m *Manifest) check() error {
	var paths []string
	for _, file := range m.AllFiles() {
		if err := file.check(); err != nil {
			return fmt.Errorf("%s: %w", file.Path, err)
		}
		paths = append(paths, file.Path)
	}
	if err := CheckPaths(paths, m.EmptyFolders); err != nil {
		return err
	}
	for _, file := range m.Files {
		if m.CacheOf(file) != nil {
			return fmt.Errorf("%s is listed outside its cache", file.Path)
		}
	}
	for _, cache := range m.Caches {
		if err := cache.check(); err != nil {
			return fmt.Errorf("the cache in %s: %w", cache.Folder, err)
		}
	}
	for _, blob := range m.Blobs() {
		if err := blob.check(); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) check() error {
	left := f.Size
	for _, piece := range f.Pieces {
		if left <= 0 || piece.Size != min(left, PieceSize) {
			return errors.New("a piece has the wrong size")
		}
		left -= piece.Size
	}
	if left != 0 {
		return errors.New("the pieces do not add up to the size")
	}
	return nil
}
