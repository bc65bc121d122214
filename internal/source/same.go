package source

import (
	"bytes"
	"maps"
	"reflect"
	"slices"

	"cachetool/internal/js5"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

// These methods prove cheaply that two sources pack something to the same bytes. Failing to proves nothing.

// SameSort reports whether both are caches, or both are trees of one format. Nothing is proved between any others.
func (s *Source) SameSort(o *Source) bool {
	return s.Tree == nil && o.Tree == nil || s.Tree != nil && o.Tree != nil && s.Tree.Format == o.Tree.Format
}

func (s *Source) sameCodecs(o *Source) bool {
	return s.Tree != nil && o.Tree != nil && s.Tree.CodecsDigest == o.Tree.CodecsDigest
}

// SameVolume goes by git's ids. Equal tables are no proof: editors change files and leave the table as it was.
func (s *Source) SameVolume(o *Source, id uint8) bool {
	return s.SameSort(o) && s.sameCodecs(o) && sameInGit(s.Tree.Asset(uint32(id)), o.Tree.Asset(uint32(id)))
}

// SameMaster is for sources whose tables are the same.
func (s *Source) SameMaster(o *Source) bool {
	if s.Tree == nil || o.Tree == nil {
		return s.MasterIndex() == "" && o.MasterIndex() == ""
	}
	mine, _ := s.Tree.ReadFile(layout.MasterExactName)
	theirs, _ := o.Tree.ReadFile(layout.MasterExactName)
	return s.MasterIndex() == o.MasterIndex() && s.Tree.MasterExactFor == o.Tree.MasterExactFor && bytes.Equal(mine, theirs)
}

// SameTable is for volumes whose files and settings are the same.
func (v *Volume) SameTable(o *Volume) bool {
	exact := func(v *Volume) bool { return v.folder != nil && v.folder.Has(layout.TableExactName) }
	return !exact(v) && !exact(o) && bytes.Equal(v.TableFile.Stored, o.TableFile.Stored)
}

// SameFile goes by stored bytes in caches, and by git's ids in trees.
func (v *Volume) SameFile(o *Volume, id uint32) bool {
	if v.store != nil && o.store != nil {
		a, errA := v.Read(id)
		b, errB := o.Read(id)
		return errA == nil && errB == nil && a.State == b.State && a.State != Unreadable && bytes.Equal(a.Stored, b.Stored) && sameEntry(a.Entry, b.Entry)
	}
	a, b := v.folder.File(id), o.folder.File(id)
	same := func(a, b folder.Entry) bool { return a.Hash != "" && a == b }
	return a != nil && b != nil && (a.Exact == b.Exact || a.Exact != nil && b.Exact != nil && same(*a.Exact, *b.Exact)) &&
		v.source.sameCodecs(o.source) && v.folder.NoTable == o.folder.NoTable && v.folder.ChildBits == o.folder.ChildBits && sameLine(a.Line, b.Line) &&
		slices.EqualFunc(v.source.withGitIDs(v.folder.Folder, a.Entries), o.source.withGitIDs(o.folder.Folder, b.Entries), same)
}

func sameEntry(a, b *js5.Entry) bool {
	return a == b || a != nil && b != nil && a.NameHash == b.NameHash && a.Revision == b.Revision && a.Sums == b.Sums &&
		slices.Equal(a.Children, b.Children) && slices.Equal(a.ChildNames, b.ChildNames)
}

func sameLine(a, b *layout.Line) bool {
	return a.Settings == b.Settings && a.Name == b.Name && slices.Equal(a.ChildIDs(), b.ChildIDs()) && maps.Equal(a.ChildNames, b.ChildNames) &&
		sameValue(a.Absent, b.Absent) && sameValue(a.Hidden, b.Hidden) && sameValue(a.Stale, b.Stale)
}

func sameValue[T any](a, b *T) bool { return a == b || reflect.DeepEqual(a, b) }

// Irregular reports whether the file is known to be stored otherwise than its children and usual settings would give.
func (f *File) Irregular() bool {
	if f.stored != nil {
		return f.stored.IsStored() && f.stored.failsTableCRC()
	}
	return f.paths.File.Exact != nil || f.paths.File.Line.Stale != nil || f.Storage.Level != js5.DefaultLevel || len(f.Children) == 0
}

// SameStored is for files that have the same children, in sources of the same sort, and are not irregular.
func (f *File) SameStored(o *File) bool {
	if f.stored != nil || o.stored != nil || f.Storage != o.Storage {
		return false
	} else if !f.paths.Whole && !o.paths.Whole {
		return true
	}
	a, errA := f.Content()
	b, errB := o.Content()
	return errA == nil && errB == nil && bytes.Equal(a, b)
}

// Suspects narrows children that two Opened files have down to those that may differ.
// It compares git's ids, which spares reading from git and encoding.
func (f *File) Suspects(o *File, ids []uint32) []uint32 {
	if f.stored != nil || o.stored != nil {
		return ids
	}
	single := f.paths.Whole // one asset holds all the children
	if single != o.paths.Whole || single && !slices.Equal(f.Children, o.Children) {
		return ids
	}
	mine, theirs := f.hashed(ids, single), o.hashed(ids, single)
	suspects, sameCodecs := []uint32{}, f.volume.source.sameCodecs(o.volume.source)
	for i, a := range mine {
		if (sameCodecs || f.paths.Codec(a) == nil && o.paths.Codec(theirs[i]) == nil) && sameInGit(a, theirs[i]) {
			continue
		} else if single {
			return ids
		}
		suspects = append(suspects, ids[i])
	}
	return suspects
}

// sameInGit reports whether git's ids prove that a and b have the same bytes under the same extensions.
func sameInGit(a, b layout.Asset) bool {
	return slices.EqualFunc(a.Entries, b.Entries, func(a, b folder.Entry) bool {
		return a.Hash != "" && a.Hash == b.Hash && layout.Extension(a) == layout.Extension(b)
	})
}

// hashed returns the assets of these children, having given those on disk the ids that git would.
func (f *File) hashed(ids []uint32, single bool) []layout.Asset {
	assets := slices.Clone(f.paths.Assets[:1])
	if !single {
		assets = make([]layout.Asset, len(ids))
		for i, id := range ids {
			assets[i] = f.paths.Asset(id)
		}
	}
	entries := make([]folder.Entry, 0, len(assets))
	for _, a := range assets {
		entries = append(entries, a.Entries...)
	}
	entries = f.volume.source.withGitIDs(f.paths.Folder, entries)
	for i, a := range assets {
		assets[i].Entries, entries = entries[:len(a.Entries)], entries[len(a.Entries):]
	}
	return assets
}
