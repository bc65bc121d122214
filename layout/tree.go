// Package layout defines the tree: which paths hold what, and what the sidecars say.
//
// Start at [Open]. The tree format is a promise (docs/tree-format.md): a tree that one release accepts
// packs to the same bytes in every later one. This Go API is not; programs should use pack and unpack.
package layout

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/tree/folder"
)

// The fixed names in a tree.
const (
	ConfigName      = "cache.yaml"
	SidecarName     = "volume.yaml"
	CodecsName      = "codecs"
	AttributesName  = ".gitattributes"
	MasterExactName = "master" + ExactExt
	TableExactName  = "table" + ExactExt
	TableLockedName = "table" + LockedExt
	// UnfinishedName exists while unpack writes, so that a tree it left half done is never packed.
	UnfinishedName = "UNPACK-UNFINISHED"
)

// Attributes is what unpack writes to a new tree's .gitattributes.
const Attributes = `# Every byte counts here, so git must neither convert line ends nor merge assets as text.
* -text
*.dat diff=cachetool -merge
*.locked binary
*.exact binary
`

// A Tree is an open source tree.
type Tree struct {
	Config
	// Codecs are those whose tables the tree holds, or nil if it holds none.
	Codecs *asset.Codecs
	// CodecsDigest changes whenever those tables do.
	CodecsDigest [sha256.Size]byte
	// Unfinished is set if an unpack was interrupted.
	Unfinished bool
	Listing

	budget js5.Budget
}

// Is reports whether root is the top of a tree.
func Is(root folder.Folder) bool {
	entries, _ := root.List()
	return slices.ContainsFunc(entries, func(e folder.Entry) bool { return e.Name == ConfigName || e.Name == UnfinishedName })
}

// Open reads the top of the tree in root, which messages call path. Closing the tree closes root.
//
// It fails if cache.yaml or the codec tables cannot be understood. Misplaced paths are left in Faults.
func Open(root folder.Folder, path string) (*Tree, error) {
	t := &Tree{Listing: Listing{Folder: root, Path: path}}
	if err := t.list(isVolumeEntry, topNames...); err != nil {
		return nil, err
	}
	t.Warnings = nil // other files at the top are the user's own
	t.Unfinished = t.Has(UnfinishedName)
	if t.Has(ConfigName) || !t.Unfinished {
		text, err := t.ReadFile(ConfigName)
		if err != nil {
			return nil, err
		}
		if t.Config, err = parseConfig(text); err != nil {
			return nil, fault.In(t.PathOf(ConfigName), err)
		}
	}
	t.checkVolumes()
	return t, t.loadCodecs()
}

var topNames = []string{ConfigName, UnfinishedName, CodecsName, MasterExactName}

// MayMatter reports whether an entry at the top of a tree can change what it packs to.
func MayMatter(name string) bool { return startsWithDigit(name) || slices.Contains(topNames, name) }

// isVolumeEntry leaves the top of a tree free for the user's own files.
func isVolumeEntry(l *Listing, e folder.Entry) bool {
	if e.Kind == folder.File {
		return extension(e.Name) == RawExt
	}
	return startsWithDigit(e.Name) || e.Kind == folder.Subfolder && l.holdsSidecar(e.Name)
}

func (t *Tree) checkVolumes() {
	t.Assets = slices.DeleteFunc(t.Assets, func(a Asset) bool {
		name := a.Entries[0].Name
		switch path := t.PathOf(name); {
		case a.Entries[0].Kind != folder.Subfolder:
			t.fail(path, "an asset outside any volume").WithHint("move it into a volume's folder")
		case !t.holdsSidecar(name) && !t.holdsAssets(name):
			if !t.holds(name, func(string) bool { return true }) { // as git leaves a submodule that is not checked out
				t.Warnings = append(t.Warnings, fault.At(path, 0, "is empty, so the cache has no volume %d", a.ID).
					WithHint("remove the folder, or if it is a submodule, run git submodule update --init"))
			}
		case a.ID > js5.TableVolume:
			t.fail(path, "volume id %d is above %d", a.ID, js5.TableVolume).WithHint("renumber it, or start its name with a letter if it is not a volume")
		default:
			if len(a.Entries) > 1 {
				t.failTwins(a)
			}
			return false
		}
		return true
	})
}

// holdsSidecar tells a volume's folder without listing it.
func (l *Listing) holdsSidecar(name string) bool {
	sub, err := l.Folder.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = sub.Close() }()
	_, err = sub.Read([]string{SidecarName}, 0)
	return err == nil || errors.Is(err, folder.ErrTooLarge)
}

// Volumes returns the ids of the tree's volumes, ascending.
func (t *Tree) Volumes() []uint8 {
	ids := make([]uint8, len(t.Assets))
	for i, a := range t.Assets {
		ids[i] = uint8(a.ID)
	}
	return ids
}

func (t *Tree) loadCodecs() error {
	if !t.Has(CodecsName) {
		return nil
	}
	dir, err := t.subfolder(CodecsName)
	if err != nil {
		return err
	}
	defer func() { _ = dir.Close() }()
	entries, err := dir.Folder.List()
	if err != nil {
		return err
	}
	tables := map[string][]byte{}
	for _, e := range entries {
		if extension(e.Name) != ".yaml" || isLitter(e.Name) {
			continue
		}
		if !dir.readable(e) {
			return dir.Faults
		}
		if tables[e.Name], err = dir.ReadFile(e.Name); err != nil {
			return err
		}
	}
	if len(tables) == 0 {
		return nil
	}
	digest := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		_, _ = fmt.Fprintf(digest, "%q %d %s", name, len(tables[name]), tables[name])
	}
	digest.Sum(t.CodecsDigest[:0])
	t.Codecs, err = game.Load(tables)
	return fault.MapPaths(err, dir.PathOf)
}

// PathOf returns the path of an entry, for messages.
func (l *Listing) PathOf(name string) string {
	if strings.HasSuffix(l.Path, ":") { // the top of a git revision
		return l.Path + name
	}
	return filepath.Join(l.Path, name)
}

// ReadFile returns the bytes of one entry.
func (l *Listing) ReadFile(name string) ([]byte, error) {
	contents, err := l.read([]string{name})
	if err != nil {
		return nil, err
	}
	return contents[0], nil
}

func (l *Listing) read(names []string) ([][]byte, error) {
	contents, err := l.Folder.Read(names, js5.MaxContent)
	return contents, l.explain(err)
}

func (l *Listing) explain(err error) error {
	failure, ok := errors.AsType[*fs.PathError](err)
	switch {
	case !ok:
		return err
	case errors.Is(err, folder.ErrTooLarge):
		return TooLarge(l.PathOf(failure.Path))
	}
	return fault.At(l.PathOf(failure.Path), 0, "cannot be read: %v", failure.Err)
}

// TooLarge is the fault of an asset that no container can hold.
func TooLarge(path string) error {
	return fault.At(path, 0, "takes its file past the limit of %d MiB", js5.MaxContent>>20).WithHint("spread the content over several files")
}
