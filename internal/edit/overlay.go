package edit

import (
	"io/fs"
	"slices"
	"strings"

	"cachetool/internal/tree/folder"
)

// An overlay is a folder as it would be with some changes. Its Folder is nil if it is new.
type overlay struct {
	folder.Folder
	// files are the changes in it, nil for what goes, and inner those in each of its folders.
	files map[string][]byte
	inner map[string]map[string][]byte
}

func newOverlay(base folder.Folder, staged map[string][]byte) *overlay {
	o := &overlay{base, map[string][]byte{}, map[string]map[string][]byte{}}
	for name, data := range staged {
		if dir, rest, nested := strings.Cut(name, "/"); !nested {
			o.files[name] = data
		} else if o.inner[dir] == nil {
			o.inner[dir] = map[string][]byte{rest: data}
		} else {
			o.inner[dir][rest] = data
		}
	}
	return o
}

func (o *overlay) List() (entries []folder.Entry, err error) {
	if o.Folder != nil {
		entries, err = o.Folder.List()
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(e folder.Entry) bool {
		_, staged := o.files[e.Name]
		return staged || o.inner[e.Name] != nil
	})
	for name, data := range o.files {
		if data != nil {
			entries = append(entries, folder.Entry{Name: name})
		}
	}
	for name := range o.inner {
		entries = append(entries, folder.Entry{Name: name, Kind: folder.Subfolder})
	}
	return entries, err
}

func (o *overlay) Open(name string) (sub folder.Folder, err error) {
	if err = fs.ErrNotExist; o.Folder != nil {
		sub, err = o.Folder.Open(name)
	}
	if o.inner[name] == nil {
		return sub, err
	} else if err != nil {
		sub = nil
	}
	return newOverlay(sub, o.inner[name]), nil
}

func (o *overlay) Read(names []string, limit int) ([][]byte, error) {
	contents := make([][]byte, len(names))
	for i, name := range names {
		if data, staged := o.files[name]; data != nil {
			contents[i] = data
		} else if staged || o.Folder == nil {
			return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
		} else if read, err := o.Folder.Read(names[i:i+1], limit); err != nil {
			return nil, err
		} else {
			contents[i] = read[0]
		}
	}
	return contents, nil
}

func (o *overlay) AppendStamp(dst []byte, name string) ([]byte, bool) {
	if _, staged := o.files[name]; staged || o.Folder == nil {
		return dst, false
	}
	return o.Folder.AppendStamp(dst, name)
}

func (o *overlay) Close() error {
	if o.Folder == nil {
		return nil
	}
	return o.Folder.Close()
}
