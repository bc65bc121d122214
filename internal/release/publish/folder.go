package publish

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/safefile"
	"cachetool/internal/release/site"
	"cachetool/internal/store"
)

// versionControl lists the names under which version control keeps a repository.
var versionControl = []string{".git", ".svn", ".hg", ".bzr", ".jj", ".sl", ".pijul", "_darcs", "CVS", ".fslckout", "_FOSSIL_"}

// A gameFolder is a listing of DIR.
type gameFolder struct {
	dir          string
	files        []sourceFile
	emptyFolders []string
	warnings     fault.List
}

type sourceFile struct {
	path, onDisk string // in the manifest, and on this machine
	size         int64
	executable   bool
	isLink       bool
}

func readFolder(ctx context.Context, dir string) (*gameFolder, error) {
	game := &gameFolder{dir: dir}
	var faults fault.Collector
	game.walk(".", &faults)
	paths := make([]string, len(game.files))
	err := parallel.ForEach(ctx, len(paths), func(i int) error {
		paths[i] = game.files[i].path
		faults.Add(game.stat(&game.files[i]))
		return nil
	})
	faults.Add(site.CheckPaths(paths, game.emptyFolders))
	if err := cmp.Or(err, faults.Err()); err != nil {
		return nil, err
	}
	if len(game.files) == 0 {
		return nil, fault.At(dir, 0, "the folder holds no files, so the release would remove the game from every player").
			WithHint("DIR is the game as players should get it")
	}
	return game, nil
}

func (g *gameFolder) onDisk(name string) string {
	return filepath.Join(g.dir, filepath.FromSlash(name))
}

func (g *gameFolder) walk(folder string, faults *fault.Collector) {
	entries, err := os.ReadDir(g.onDisk(folder))
	faults.Add(err)
	empty := folder != "."
	for _, entry := range entries {
		switch name := path.Join(folder, entry.Name()); {
		case entry.Name() == site.StateFolder:
			continue
		case entry.Name() == safefile.SwapFolder:
			faults.Add(fault.At(g.onDisk(folder), 0, "this folder may be half written, as %s is in it", entry.Name()).
				WithHint("let the command that writes there finish, or run it again"))
		case safefile.IsReserved(entry.Name()):
			g.warnings = append(g.warnings, fault.At(g.onDisk(name), 0, "left out, as it belongs to a command that has not finished"))
			continue
		case slices.Contains(versionControl, entry.Name()):
			g.warnings = append(g.warnings, fault.At(g.onDisk(name), 0, "left out, so that players do not get the repository"))
			continue
		case entry.IsDir():
			g.walk(name, faults)
		default:
			g.files = append(g.files, sourceFile{path: name, onDisk: g.onDisk(name), isLink: entry.Type()&os.ModeSymlink != 0})
		}
		empty = false
	}
	if empty {
		g.emptyFolders = append(g.emptyFolders, folder)
	}
}

// stat fills in the file's size and mode.
func (g *gameFolder) stat(file *sourceFile) error {
	info, err := os.Stat(file.onDisk)
	switch {
	case file.isLink && (err != nil || info.IsDir() || !g.holdsTargetOf(file.onDisk)):
		return fault.At(file.onDisk, 0, "a link that does not lead to a file inside %s", g.dir).WithHint("put a copy in its place")
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fault.At(file.onDisk, 0, "not a file or a folder").WithHint("remove it")
	}
	file.size, file.executable = info.Size(), info.Mode()&0o100 != 0
	return nil
}

func (g *gameFolder) holdsTargetOf(link string) bool {
	target, err := filepath.EvalSymlinks(link)
	return err == nil && safefile.Within(target, g.dir)
}

// A sourceCache is the dat2 and idx files of one folder.
type sourceCache struct {
	folder, dir string // in the manifest, and on disk
	files       []sourceFile
}

func (g *gameFolder) separateCaches() (ordinary []sourceFile, caches []sourceCache) {
	for _, file := range g.files {
		if folder := path.Dir(file.path); path.Base(file.path) == store.DataName {
			caches = append(caches, sourceCache{folder: folder, dir: g.onDisk(folder)})
		}
	}
	for _, file := range g.files {
		i := -1
		if site.IsCacheFile(file.path) {
			i = slices.IndexFunc(caches, func(c sourceCache) bool { return c.folder == path.Dir(file.path) })
		}
		if i >= 0 {
			caches[i].files = append(caches[i].files, file)
		} else {
			ordinary = append(ordinary, file)
		}
	}
	return ordinary, caches
}
