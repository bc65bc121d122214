package site

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"time"
)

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
	// Pieces are the content, in order. They are cut wherever the publisher likes.
	Pieces []Blob `json:"pieces,omitempty"`
}

// ReleaseName is what people call the release that was published at a time.
func ReleaseName(published time.Time) string {
	return "the release of " + published.UTC().Format("2006-01-02 15:04:05.000 UTC")
}

// AllFiles returns the ordinary files and then those of each cache.
func (m *Manifest) AllFiles() []*File {
	all := make([]*File, 0, len(m.Files))
	add := func(files []File) {
		for i := range files {
			all = append(all, &files[i])
		}
	}
	add(m.Files)
	for _, cache := range m.Caches {
		add(cache.Files)
	}
	return all
}

// Cache returns the cache in a folder, or nil.
func (m *Manifest) Cache(folder string) *Cache {
	if i := slices.IndexFunc(m.Caches, func(c Cache) bool { return c.Folder == folder }); i >= 0 {
		return &m.Caches[i]
	}
	return nil
}

// CacheOf returns the cache that a file belongs to, or nil.
func (m *Manifest) CacheOf(file string) *Cache {
	if !IsCacheFile(file) {
		return nil
	}
	return m.Cache(path.Dir(file))
}

// Blobs returns all that the release keeps in objects. A blob may come more than once.
func (m *Manifest) Blobs() []Blob {
	blobs := make([]Blob, 0, len(m.Files))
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
		if m.CacheOf(file.Path) != nil {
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
		if piece.Size <= 0 || piece.Size > min(left, MaxBlob) {
			return errors.New("a piece has the wrong size")
		}
		left -= piece.Size
	}
	if left != 0 {
		return errors.New("the pieces do not add up to the size")
	}
	return nil
}
