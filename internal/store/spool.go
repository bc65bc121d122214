package store

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/base/safefile"
)

// A spool holds an archive's entries end to end in one temporary file. Their names never reach the file system.
type spool struct {
	archive string
	file    *os.File
	writer  *bufio.Writer
	size    int64
	files   map[string]section
	folders map[string][]entry
}

type section struct{ offset, size int64 }

func newSpool(archive string) (*spool, error) {
	file, err := safefile.Scratch("")
	if err != nil {
		return nil, fault.At(archive, 0, "an archive needs a temporary file: %v", err).WithHint("extract it and give the folder")
	}
	// Hiding ReadFrom keeps small entries in the buffer.
	writer := bufio.NewWriterSize(struct{ io.Writer }{file}, bufferSize)
	return &spool{archive: archive, file: file, writer: writer, files: map[string]section{}, folders: map[string][]entry{".": nil}}, nil
}

func (s *spool) close() error { return s.file.Close() }

// add records an entry, and keeps its content if a layout may want it.
func (s *spool) add(rawName string, mode fs.FileMode, open func() (io.ReadCloser, error)) error {
	name := strings.ReplaceAll(rawName, `\`, "/") // as some Windows tools write them
	if strings.HasPrefix(name, "/") || slices.Contains(strings.Split(name, "/"), "..") {
		return fault.New("the entry %.100q points outside the archive", rawName).WithHint("do not trust this archive")
	}
	const deepest, longest = 3, 300 // as in cache/255/0.dat
	if name = path.Clean(name); name == "." || len(name) > longest || strings.Count(name, "/") >= deepest {
		return nil
	}
	if mode.IsDir() {
		s.addFolder(name)
		return nil
	}
	if len(s.files) == maxFiles {
		return tooManyFiles()
	}
	at, base := section{offset: s.size}, path.Base(name)
	if _, isFlat := flatFile(base); isFlat || isDiskName(base) || isFlatcacheName(base) || isPackName(base) {
		if !mode.IsRegular() {
			return fault.New("the entry %q is a link or a device, not a file", rawName).WithHint("extract the archive and give the folder")
		}
		content, err := open()
		if err != nil {
			return err
		}
		at.size, err = s.writer.ReadFrom(content)
		if err := errors.Join(err, content.Close()); err != nil {
			return err
		}
		s.size += at.size
	}
	if _, repeated := s.files[name]; !repeated { // the later one wins, as when extracting
		s.enter(name, false)
	}
	s.files[name] = at
	return nil
}

func (s *spool) addFolder(name string) {
	if _, known := s.folders[name]; !known {
		s.folders[name] = nil
		s.enter(name, true)
	}
}

func (s *spool) enter(name string, isFolder bool) {
	parent := path.Dir(name)
	s.addFolder(parent)
	s.folders[parent] = append(s.folders[parent], entry{path.Base(name), isFolder})
}

// A spoolFolder is a root in an archive.
type spoolFolder struct {
	spool  *spool
	folder string
}

func (f spoolFolder) list(folder string) ([]entry, error) {
	return f.spool.folders[path.Join(f.folder, folder)], nil
}

func (f spoolFolder) open(name string) (*openFile, error) {
	at := f.spool.files[path.Join(f.folder, name)]
	return &openFile{SectionReader: io.NewSectionReader(f.spool.file, at.offset, at.size)}, nil
}

func (f spoolFolder) below(folder string) (root, error) {
	return spoolFolder{f.spool, path.Join(f.folder, folder)}, nil
}

func (f spoolFolder) path(name string) string {
	if name = path.Join(f.folder, name); name != "." {
		return f.spool.archive + "/" + prose.Printable(name)
	}
	return f.spool.archive
}
