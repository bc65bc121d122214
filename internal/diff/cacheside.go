package diff

import (
	"bytes"
	"context"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/store"
	"cachetool/internal/view"
	"cachetool/layout"
)

// A cacheSide is a cache in any layout.
type cacheSide struct {
	*job
	name     string
	cache    view.Cache
	detected game.Game
}

func (s *cacheSide) volumeIDs() []uint8    { return s.cache.VolumeIDs() }
func (s *cacheSide) game() game.Game       { return s.detected }
func (s *cacheSide) codecs() *asset.Codecs { return nil }
func (s *cacheSide) close()                { _ = s.cache.Store.Close() }

// sameVolume does not take equal tables as proof: editors change files and leave the table as it was.
func (s *cacheSide) sameVolume(side, uint8) bool { return false }

func (s *cacheSide) packed(context.Context, []uint8) (store.Reader, error) { return s.cache.Store, nil }

func (s *cacheSide) load(ctx context.Context, ids []uint8) ([]*volume, error) {
	s.cache.Keys = s.known.Keys
	views, volumes := make([]*view.Volume, len(ids)), make([]*volume, len(ids))
	err := parallel.ForEach(ctx, len(ids), func(i int) (err error) {
		if views[i], err = s.cache.Volume(ids[i]); err == nil {
			volumes[i] = s.volume(views[i])
		}
		return err
	})
	if err == nil {
		s.detected = view.Game(views)
	}
	return volumes, err
}

func (s *cacheSide) volume(from *view.Volume) *volume {
	v, flags := &volume{files: from.Files}, js5.Flags(0)
	if t := from.Table; t != nil {
		v.table, flags = &table{t.Protocol, t.Revision, t.Flags, storageOf(&from.TableFile)}, t.Flags
	} else {
		v.sealedTable = from.TableFile.Stored
		s.warnOfDamage(s.name, &from.TableFile)
	}
	v.file = func(id uint32) (file, error) {
		f, err := s.cache.Read(from, id)
		if err != nil || f.State == view.Absent && f.Entry == nil {
			return nil, err
		}
		return &storedFile{File: f, job: s.job, source: s.name, flags: flags}, nil
	}
	return v
}

func storageOf(f *view.File) storage {
	return storage{Settings: layout.Settings{Encoding: f.Container.Decrypt(f.Key).Encoding(), Key: f.Key}}
}

func (j *job) warnOfDamage(source string, f *view.File) {
	if f.State == view.Unreadable || f.State == view.Undecodable {
		j.warnings.Add(fault.At(source, 0, "file %s is damaged: %v", f.Address, f.Cause).WithHint("its content was not compared"))
	}
}

// A storedFile is a table entry and a container: any file of a cache, or one that is locked or absent in a tree.
type storedFile struct {
	view.File
	job    *job
	source string
	flags  js5.Flags
}

func (f *storedFile) same(other file) bool {
	o, ok := other.(*storedFile)
	if !ok || f.State != o.State || f.State == view.Unreadable || !bytes.Equal(f.Container, o.Container) {
		return false
	}
	a, b := f.Entry, o.Entry
	return a == b || a != nil && b != nil && a.NameHash == b.NameHash && a.Revision == b.Revision && a.Sums == b.Sums &&
		slices.Equal(a.Children, b.Children) && slices.Equal(a.ChildNames, b.ChildNames)
}

func (f *storedFile) open() (*openFile, error) {
	f.job.known.Open(&f.File)
	f.job.warnOfDamage(f.source, &f.File)
	o := &openFile{state: f.State, listed: f.Entry != nil, children: f.childIDs(), childName: f.childName, comparable: true, body: f}
	if o.listed {
		o.flags, o.name, o.revision = f.flags, layout.Name{Hash: f.Entry.NameHash}, f.Entry.Revision
		o.irregular = f.IsStored() && f.Entry.CRC != js5.CRC(f.Container)
	} else if !f.IsStored() {
		return nil, nil
	}
	if f.State == view.Opened {
		o.storage = storageOf(&f.File)
	}
	return o, nil
}

var onlyChild = []uint32{0}

func (f *storedFile) childIDs() []uint32 {
	if f.Entry == nil {
		return onlyChild
	}
	return f.Entry.Children
}

func (f *storedFile) childName(id uint32) layout.Name {
	if !f.flags.Has(js5.HasNames) || f.Entry == nil {
		return layout.Name{}
	}
	i, _ := slices.BinarySearch(f.Entry.Children, id)
	return layout.Name{Hash: f.Entry.ChildNames[i]}
}

func (f *storedFile) childLabel(uint32) string                        { return "" }
func (f *storedFile) suspects(_ body, ids []uint32) ([]uint32, error) { return ids, nil }
func (f *storedFile) close()                                          {}

func (f *storedFile) read(ids []uint32) ([][]byte, error) {
	return pickChildren(f.Children, f.childIDs(), ids), nil
}

func (f *storedFile) stored() (js5.Container, js5.Sums, error) {
	if f.Entry == nil {
		return f.Container, f.Sums(0), nil
	}
	return f.Container, f.Entry.Sums, nil
}

// pickChildren returns the wanted ones of children, which have these ids.
func pickChildren(children [][]byte, ids, wanted []uint32) [][]byte {
	picked := make([][]byte, len(wanted))
	for i, id := range wanted {
		after, _ := slices.BinarySearch(ids, id+1) // of two with one id, clients keep the later
		picked[i] = children[after-1]
	}
	return picked
}
