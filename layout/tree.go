// Package layout defines the tree: which paths hold what, and what the sidecars say.
//
// Start at [Open]. The tree format is a promise (docs/tree-format.md): a tree that one release accepts
// packs to the same bytes in every later one. This Go API is not; programs should use pack and unpack.
package layout

import (
	"crypto/sha256"
	"errors"
	"slices"
	"time"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/tree/folder"
)

// The fixed names in a tree.
const (
	ConfigName      = "cache.yaml"
	SidecarName     = "volume.yaml"
	CodecsName      = "codecs"
	KnownFaultsName = "known-faults.txt"
	MasterExactName = "master" + ExactExt
	TableExactName  = "table" + ExactExt
	TableLockedName = "table" + LockedExt
	// UnfinishedName exists while unpack writes, so that a tree it left half done is never packed.
	UnfinishedName = "UNPACK-UNFINISHED"
)

// A Tree is an open source tree.
type Tree struct {
	Config
	// Codecs are those whose tables the tree holds, or nil if it holds none.
	Codecs *asset.Codecs
	// AllCodecs adds the built-in ones that the tree lacks, if it states its build. They read the assets that it holds as bytes.
	AllCodecs *asset.Codecs
	// Tables is the text of those tables, by file name.
	Tables map[string][]byte
	// CodecsDigest changes whenever those tables do.
	CodecsDigest [sha256.Size]byte
	// Known are the coded faults that do not stop a tree of format 2.
	Known KnownFaults
	// Unfinished is set if an unpack was interrupted.
	Unfinished bool
	// EmptyVolumes are those whose folders hold nothing but perhaps a .git. The cache does not have them.
	EmptyVolumes []uint8
	Listing

	modified time.Time // of the top folder
	budget   js5.Budget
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
	if disk, ok := root.(*folder.Disk); ok {
		t.modified = disk.AwaitTick()
	}
	if err := t.list(isVolumeEntry, topNames...); err != nil {
		return nil, err
	}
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
	if err := t.loadKnownFaults(); err != nil {
		return nil, err
	}
	return t, t.loadCodecs()
}

// Changed reports whether an entry has come or gone at the top of the tree since it was opened, as one does when unpack
// starts and ends. What was read may then be a mix. Unlike a lock, this needs no write access and holds nobody up.
func (t *Tree) Changed() bool {
	disk, ok := t.Folder.(*folder.Disk)
	if !ok {
		return false
	}
	// In this order, or an unpack could end between the two looks.
	return !t.Unfinished && hasFile(disk, UnfinishedName) || !disk.Modified().Equal(t.modified)
}

// hasFile neither lists the folder nor reads the file.
func hasFile(dir folder.Folder, name string) bool {
	_, err := dir.Read([]string{name}, 0)
	return err == nil || errors.Is(err, folder.ErrTooLarge)
}

var topNames = []string{ConfigName, UnfinishedName, CodecsName, KnownFaultsName, MasterExactName}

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
			if !t.holds(name, func(name string) bool { return name != ".git" }) { // as git leaves a submodule that is not checked out
				if a.ID < js5.TableVolume {
					t.EmptyVolumes = append(t.EmptyVolumes, uint8(a.ID))
				}
				t.Warnings = append(t.Warnings, fault.At(path, 0, "is empty, so the cache has no volume %d", a.ID).
					WithHint("remove the folder, or if it is a submodule, run git submodule update --init"))
			}
		case a.ID > js5.TableVolume:
			t.fail(path, "volume id %d is above %d", a.ID, js5.TableVolume).WithHint("renumber it, or start its name with a letter if it is not a volume")
		default:
			if len(a.Entries) > 1 {
				t.failDuplicate(a)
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
	return hasFile(sub, SidecarName)
}

// Volumes returns the ids of the tree's volumes, ascending.
func (t *Tree) Volumes() []uint8 {
	ids := make([]uint8, len(t.Assets))
	for i, a := range t.Assets {
		ids[i] = uint8(a.ID)
	}
	return ids
}
