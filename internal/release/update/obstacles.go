package update

import (
	"io/fs"
	"os"
	"path"
	"slices"

	"cachetool/internal/release/site"
	"cachetool/internal/store"
)

// foldersOf returns every folder that some files and empty folders need.
func foldersOf(files []*site.File, empty []string) map[string]bool {
	folders := map[string]bool{}
	add := func(folder string) {
		for ; folder != "." && !folders[folder]; folder = path.Dir(folder) {
			folders[folder] = true
		}
	}
	for _, file := range files {
		add(path.Dir(file.Path))
	}
	for _, folder := range empty {
		add(folder)
	}
	return folders
}

func (u *updater) findDroppedFolders(p *plan, folder inspector) {
	if u.installed.is(u.release) {
		return
	}
	wanted := foldersOf(u.release.AllFiles(), u.release.EmptyFolders)
	for name := range foldersOf(u.installed.AllFiles(), u.installed.EmptyFolders) {
		if exists, _ := folder.enter(name); exists && !wanted[name] {
			p.remove[name] = true
		}
	}
}

// findObstacles finds what is of the wrong kind for its path, and is not an update's to remove.
func (u *updater) findObstacles(p *plan, folder inspector) {
	for name := range foldersOf(p.write, u.release.EmptyFolders) {
		if info, _ := folder.at(name); info != nil && !info.IsDir() && !p.remove[name] {
			p.setAside = append(p.setAside, name)
		}
	}
	for _, file := range p.write {
		if info, _ := folder.at(file.Path); info != nil && !info.Mode().IsRegular() && (!info.IsDir() || !u.removesAll(p, file.Path)) {
			p.setAside = append(p.setAside, file.Path)
		}
	}
}

func (u *updater) removesAll(p *plan, folder string) bool {
	return fs.WalkDir(os.DirFS(u.Dir), folder, func(name string, _ fs.DirEntry, err error) error {
		if err == nil && !p.remove[name] {
			return fs.ErrExist
		}
		return err
	}) == nil
}

// findStrayIndexes finds the idx files that a client added to a cache whose dat2 is about to be replaced.
// They would point into the middle of other files.
func (u *updater) findStrayIndexes(p *plan, known []*pathState) {
	for _, cache := range u.release.Caches {
		if !slices.ContainsFunc(p.write, func(f *site.File) bool { return f.Path == path.Join(cache.Folder, store.DataName) }) {
			continue
		}
		for _, entry := range cacheFilesIn(u.onDisk(cache.Folder)) {
			name := path.Join(cache.Folder, entry.Name())
			if slices.ContainsFunc(known, func(s *pathState) bool { return s.path == name }) {
				continue
			}
			const indexEntry = 6
			if info, err := entry.Info(); err == nil && (info.Size() >= indexEntry || entry.Name() == store.DataName+"m") {
				p.setAside, p.differences = append(p.setAside, name), append(p.differences, Difference{name, Remove})
			}
		}
	}
}

func cacheFilesIn(dir string) []fs.DirEntry {
	entries, _ := os.ReadDir(dir) // it may not exist yet
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !site.IsCacheFile(e.Name()) || !e.Type().IsRegular() })
}
