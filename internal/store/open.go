package store

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cachetool/internal/base/fault"
)

// Open reads the cache at path, in whichever layout it is. The path is its folder, the folder above that,
// one of its files, or an archive.
func Open(path string) (Reader, error) {
	// Readers take no lock. They look before and after opening, and start again if a writer came between.
	const attempts = 50
	before := takeSnapshot(path)
	for attempt := 1; ; attempt++ {
		r, err := before.open(path)
		after := takeSnapshot(path)
		if before.equal(after) && !errors.Is(err, errChanged) {
			return r, err
		}
		if err == nil {
			_ = r.Close()
		}
		if attempt == attempts {
			return nil, (&directory{dir: path}).changed(".")
		}
		before = after
		time.Sleep(time.Duration(attempt) * time.Millisecond)
	}
}

// Stamp returns text that changes when the cache at path is replaced. It reads no content.
func Stamp(path string) (string, error) {
	s, err := find(path)
	if err != nil {
		return "", err
	}
	d, sum := s.root.(*directory), sha256.New()
	for _, name := range slices.Sorted(slices.Values(s.topNames)) {
		info, err := d.view.Stat(name)
		if err != nil {
			return "", err
		}
		_, _ = fmt.Fprintln(sum, d.path(name), versionOf(info))
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:16]), nil
}

// A snapshot is what was at a path at one time.
type snapshot struct {
	match    *match
	members  []string
	versions map[string]version
	err      error
}

func takeSnapshot(path string) (s snapshot) {
	if s.match, s.err = find(path); s.err == nil {
		s.members, s.err = s.match.members()
	}
	if s.err == nil {
		s.versions, s.err = s.match.root.(*directory).versions(s.members)
	}
	return s
}

// stamp changes when any of the files does. It is nil if there is no cache.
func (s snapshot) stamp() []byte {
	if s.err != nil {
		return nil
	}
	sum := sha256.New()
	_, _ = fmt.Fprint(sum, s.versions) // in the order of their names
	return sum.Sum(nil)
}

func (s snapshot) equal(other snapshot) bool {
	if s.err != nil || other.err != nil {
		return s.err != nil && other.err != nil && s.err.Error() == other.err.Error()
	}
	return len(s.members) == len(other.members) && maps.Equal(s.versions, other.versions)
}

func (s snapshot) open(path string) (Reader, error) {
	if s.err != nil {
		return nil, s.err
	}
	d := s.match.root.(*directory)
	d.pinned = s.versions
	r, err := s.match.read(s.members)
	if err != nil {
		return nil, err
	}
	dirs := []string{d.dir}
	if info, err := os.Stat(path); err == nil && info.IsDir() && path != d.dir {
		dirs = append(dirs, path)
	}
	return opened{r, dirs}, nil
}

func (m *match) read(members []string) (Reader, error) {
	if m.format == nil {
		return readArchive(m.root, members[0])
	}
	if err := checkDistinct(m.root, members); err != nil {
		return nil, err
	}
	slices.Sort(members)
	return m.format.read(m.root, members)
}

// An opened cache knows where it was found.
type opened struct {
	Reader
	dirs []string
}

func (o opened) Traits() Traits {
	traits := o.Reader.Traits()
	traits.Dir, traits.KeyDirs = o.dirs[0], o.dirs
	return traits
}

// find returns the match on disk that a path means.
func find(path string) (*match, error) {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		d, err := openDirectory(path)
		if err != nil {
			return nil, err
		}
		return locate(d)
	}
	d, err := openDirectory(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	name := filepath.Base(path)
	if _, err := d.view.Stat(name); errors.Is(err, fs.ErrNotExist) {
		return nil, noCache(path, "no such file or folder")
	} else if err != nil {
		return nil, err
	}
	switch lower := strings.ToLower(name); {
	case isFlatcacheName(name):
		return &match{d, &flatcacheFormat, []string{name}}, nil
	case isPackName(name):
		return &match{d, &packFormat, []string{name}}, nil
	case strings.HasSuffix(lower, packSuffix), strings.HasSuffix(lower, flatcacheSuffix):
		return nil, fault.At(path, 0, "the name does not say which volume this is").WithHint("name it after its volume, as in 0%s", filepath.Ext(lower))
	case lower == configName:
		return nil, fault.At(path, 0, "this is one file of a tree").WithHint("give the folder that holds it")
	case isDiskName(name), lower == legacyName:
		return locate(d)
	}
	if err := refuseUnsupported(path); err != nil {
		return nil, err
	}
	return &match{root: d, topNames: []string{name}}, nil // browsers rename downloads, so the content decides
}
