package update

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"os"
	"runtime"
	"slices"

	"cachetool/internal/base/parallel"
	"cachetool/internal/release/site"
)

// A plan is all that stands between the folder and the release.
type plan struct {
	differences []Difference
	write       []*site.File
	setMode     []*site.File
	remove      map[string]bool // folders among them stay unless they end up empty
	// setAside is what must go, although no update left it so.
	setAside []string
	// merge are the caches that are rebuilt with what the game's client has added to them.
	merge []*site.Cache
	// local spares a file that moved, or changed in part, from being downloaded.
	local localPieces
}

// localPieces says where on this machine some content was seen.
type localPieces map[site.Content]site.Piece

// A pathState is what is at a path at which the release, or the installed one, has a file.
type pathState struct {
	path              string
	wanted, installed *site.File  // either may be nil
	info              fs.FileInfo // nil unless a regular file is there
	// current and untouched say whether that file has the content of wanted, and of installed.
	current, untouched bool
}

func (u *updater) survey(ctx context.Context) (*plan, error) {
	folder := newInspector(u.Dir)
	states, err := u.statFiles(ctx, folder)
	if err != nil {
		return nil, err
	}
	p := &plan{differences: []Difference{}, remove: map[string]bool{}, local: make(localPieces, len(states))}
	if err := u.hash(ctx, p, states); err != nil {
		return nil, err
	}
	if states, err = u.findFilledCaches(ctx, p, states); err != nil {
		return nil, err
	}
	for _, s := range states {
		p.compare(s)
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
	u.findStrayIndexes(p, states)
	slices.SortFunc(p.differences, func(a, b Difference) int { return cmp.Compare(a.Path, b.Path) })
	return p, nil
}

// statFiles looks at the paths of the release, and then at those of dropped files that are still there.
func (u *updater) statFiles(ctx context.Context, folder inspector) ([]*pathState, error) {
	installed, wanted := u.installed.AllFiles(), u.release.AllFiles()
	dropped := make(map[string]*site.File, len(installed))
	for _, file := range installed {
		dropped[file.Path] = file
	}
	states := make([]*pathState, len(wanted))
	for i, file := range wanted {
		states[i] = &pathState{path: file.Path, wanted: file, installed: dropped[file.Path]}
		delete(dropped, file.Path)
	}
	err := parallel.ForEach(ctx, len(states), func(i int) (err error) {
		states[i].info, err = folder.file(states[i].path)
		return err
	})
	if err != nil || len(dropped) == 0 {
		return states, err
	}
	byFold := map[string]*pathState{}
	for _, s := range states {
		byFold[site.FoldPath(s.path)] = s
	}
	for _, name := range slices.Sorted(maps.Keys(dropped)) {
		switch info, _ := folder.file(name); { // what lies behind a link is not ours to remove
		case info == nil:
		case byFold[site.FoldPath(name)] != nil && os.SameFile(info, byFold[site.FoldPath(name)].info):
			byFold[site.FoldPath(name)].installed = dropped[name] // the release changed its case, and this disk ignores case
		default:
			states = append(states, &pathState{path: name, installed: dropped[name], info: info})
		}
	}
	return states, nil
}

// hash tries each file as the release cuts it, and those that differ as the installed release cut them.
func (u *updater) hash(ctx context.Context, p *plan, states []*pathState) error {
	try := func(version func(*pathState) (file *site.File, matches *bool)) error {
		pieces := make([][]site.Piece, len(states))
		for i, s := range states {
			if file, _ := version(s); file != nil && s.info != nil && !s.current {
				pieces[i] = file.PiecesAt(u.onDisk(s.path))
			}
		}
		found, err := site.Scan(ctx, pieces, u.Progress)
		for i, s := range states {
			file, matches := version(s)
			*matches = file != nil && s.info != nil && file.Matches(s.info.Size(), found[i])
			for j, content := range found[i] {
				pieces[i][j].Size = content.Size // the file may end early
				p.local[content] = pieces[i][j]
			}
		}
		return err
	}
	if err := try(func(s *pathState) (*site.File, *bool) { return s.wanted, &s.current }); err != nil {
		return err
	}
	return try(func(s *pathState) (*site.File, *bool) { return s.installed, &s.untouched })
}

func (p *plan) compare(s *pathState) {
	action := Change
	switch {
	case s.wanted == nil && s.untouched:
		action, p.remove[s.path] = Remove, true
	case s.wanted == nil:
		action, p.setAside = Remove, append(p.setAside, s.path)
	case s.info == nil:
		action, p.write = Add, append(p.write, s.wanted)
	case !s.current:
		p.write = append(p.write, s.wanted)
		// Clients rewrite their caches all the time, and what they add there is kept by other means.
		if s.installed == nil || !s.untouched && !site.IsCacheFile(s.path) {
			p.setAside = append(p.setAside, s.path)
		}
	case runtime.GOOS != "windows" && s.info.Mode()&0o100 != 0 != s.wanted.Executable:
		p.setMode = append(p.setMode, s.wanted)
	default:
		return
	}
	p.differences = append(p.differences, Difference{s.path, action})
}
