package update

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"os"
	"runtime"
	"slices"

	"cachetool/internal/site"
)

// A plan is all that stands between the folder and the release.
type plan struct {
	differences []Difference
	write       []site.File
	setMode     []site.File
	remove      map[string]bool // folders among them stay unless they end up empty
	// setAside is what must go, although no update left it so.
	setAside []string
	// local spares a file that moved, or changed in part, from being downloaded.
	local places
}

// places says where on this machine some content was seen.
type places map[site.Content]site.Piece

// A found is a regular file in the player's folder.
type found struct {
	info   fs.FileInfo
	pieces []site.Content
}

func (u *updater) survey(ctx context.Context) (*plan, error) {
	wanted := u.release.AllFiles()
	dropped := map[string]site.File{}
	for _, file := range u.installed.AllFiles() {
		dropped[file.Path] = file
	}
	folder := newInspector(u.Dir)
	files := map[string]*found{}
	ours := map[string]bool{}
	for _, file := range wanted {
		info, err := folder.at(file.Path)
		if err != nil {
			return nil, err
		}
		if info != nil && info.Mode().IsRegular() {
			files[file.Path] = &found{info: info}
		}
		_, ours[file.Path] = dropped[file.Path]
		delete(dropped, file.Path)
	}
	findDropped(folder, dropped, files, ours)

	p := &plan{differences: []Difference{}, remove: map[string]bool{}}
	var err error
	if p.local, err = u.hash(ctx, files); err != nil {
		return nil, err
	}
	for _, file := range wanted {
		p.compare(file, files[file.Path], ours[file.Path])
	}
	for name, installed := range dropped {
		p.differences = append(p.differences, Difference{name, Remove})
		if installed.Holds(files[name].pieces) {
			p.remove[name] = true
		} else {
			p.setAside = append(p.setAside, name)
		}
	}
	for _, name := range u.release.EmptyFolders {
		if exists, err := folder.enter(name); err != nil {
			return nil, err
		} else if !exists {
			p.differences = append(p.differences, Difference{name + "/", Add})
		}
	}
	u.findDroppedFolders(p, folder)
	u.findObstacles(p, folder)
	u.findStrayIndexes(p, files)
	slices.SortFunc(p.differences, func(a, b Difference) int { return cmp.Compare(a.Path, b.Path) })
	return p, nil
}

// findDropped adds to files those dropped files that are still there, and deletes the others from dropped.
func findDropped(folder inspector, dropped map[string]site.File, files map[string]*found, ours map[string]bool) {
	if len(dropped) == 0 {
		return
	}
	byFold := map[string]string{}
	for name := range files {
		byFold[site.Fold(name)] = name
	}
	for name := range dropped {
		info, err := folder.at(name)
		twin, hasTwin := byFold[site.Fold(name)]
		switch {
		case err != nil || info == nil || !info.Mode().IsRegular():
			delete(dropped, name)
		case hasTwin && os.SameFile(info, files[twin].info): // the release changed its case, and this disk ignores case
			ours[twin] = true
			delete(dropped, name)
		default:
			files[name] = &found{info: info}
		}
	}
}

// hash fills in the pieces of files, and returns where each is.
func (u *updater) hash(ctx context.Context, files map[string]*found) (places, error) {
	names := slices.Sorted(maps.Keys(files))
	onDisk := make([]site.DiskFile, len(names))
	for i, name := range names {
		onDisk[i] = site.DiskFile{Path: u.onDisk(name), Size: files[name].info.Size()}
	}
	pieces, err := site.Scan(ctx, onDisk, u.Progress)
	local := make(places, len(names))
	for i, name := range names {
		files[name].pieces = pieces[i]
		for index, piece := range pieces[i] {
			local[piece] = site.Piece{File: onDisk[i], Index: index}
		}
	}
	return local, err
}

func (p *plan) compare(want site.File, have *found, ours bool) {
	action := Change
	switch {
	case have == nil:
		action, p.write = Add, append(p.write, want)
	case !want.Holds(have.pieces):
		p.write = append(p.write, want)
		if !ours {
			p.setAside = append(p.setAside, want.Path)
		}
	case !modeAgrees(have.info, want):
		p.setMode = append(p.setMode, want)
	default:
		return
	}
	p.differences = append(p.differences, Difference{want.Path, action})
}

func modeAgrees(info fs.FileInfo, want site.File) bool {
	return runtime.GOOS == "windows" || info.Mode()&0o100 != 0 == want.Executable
}
