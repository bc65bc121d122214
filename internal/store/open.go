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
	before := survey(path)
	for attempt := 1; ; attempt++ {
		r, err := before.open(path)
		after := survey(path)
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
	d, sum := s.place.(*directory), sha256.New()
	for _, name := range slices.Sorted(slices.Values(s.outline)) {
		info, err := d.view.Stat(name)
		if err != nil {
			return "", err
		}
		_, _ = fmt.Fprintln(sum, d.path(name), versionOf(info))
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:16]), nil
}

// A candidate is what was at a path at one time.
type candidate struct {
	site     *site
	members  []string
	versions map[string]version
	err      error
}

func survey(path string) (s candidate) {
	if s.site, s.err = find(path); s.err == nil {
		s.members, s.err = s.site.format.members(s.site.place, s.site.outline)
	}
	if s.err == nil {
		s.versions, s.err = s.site.place.(*directory).versions(s.members)
	}
	return s
}

func (s candidate) equal(other candidate) bool {
	if s.err != nil || other.err != nil {
		return s.err != nil && other.err != nil && s.err.Error() == other.err.Error()
	}
	return len(s.members) == len(other.members) && maps.Equal(s.versions, other.versions)
}

func (s candidate) open(path string) (Reader, error) {
	if s.err != nil {
		return nil, s.err
	}
	d := s.site.place.(*directory)
	d.pinned = s.versions
	r, err := s.site.read(s.members)
	if err != nil {
		return nil, err
	}
	dirs := []string{d.dir}
	if info, err := os.Stat(path); err == nil && info.IsDir() && path != d.dir {
		dirs = append(dirs, path)
	}
	return opened{r, dirs}, nil
}

func (s *site) read(members []string) (Reader, error) {
	if s.format == nil {
		return readArchive(s.place, members[0])
	}
	if err := checkDistinct(s.place, members); err != nil {
		return nil, err
	}
	slices.Sort(members)
	return s.format.read(s.place, members)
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

// find returns the site on disk that a path means.
func find(path string) (*site, error) {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		d, err := lookAt(path)
		if err != nil {
			return nil, err
		}
		return locate(d)
	}
	d, err := lookAt(filepath.Dir(path))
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
		return &site{d, &flatcacheFormat, []string{name}}, nil
	case isPackName(name):
		return &site{d, &packFormat, []string{name}}, nil
	case strings.HasSuffix(lower, packSuffix), strings.HasSuffix(lower, flatcacheSuffix):
		return nil, fault.At(path, 0, "the name does not say which volume this is").WithHint("name it after its volume, as in 0%s", filepath.Ext(lower))
	case lower == configName:
		return nil, fault.At(path, 0, "this is one file of a tree").WithHint("give the folder that holds it")
	case isDiskName(name), lower == legacyName:
		return locate(d)
	}
	if err := refuseForeign(path); err != nil {
		return nil, err
	}
	return &site{place: d, outline: []string{name}}, nil // browsers rename downloads, so the content decides
}
