package source

import (
	"cmp"
	"sync"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/check"
	"cachetool/internal/index"
	"cachetool/internal/js5"
	"cachetool/internal/tree/build"
	"cachetool/layout"
)

// Index lists the source's assets and the references between them. It compresses nothing.
// A tree that has the tables of its client gets it from the build cache. Any other source is decoded.
// It may only list the assets that skip picks. The result is the caller's to change.
// If the error is [TreeFaults], there may be an index too, of as much as could be read: see [build.Index].
func (s *Source) Index(skip index.Skip) (*index.Index, error) {
	if s.checksItself() {
		x, err := build.Index(s.ctx, s.Tree, s.buildCache, skip)
		if err != nil {
			err = cmp.Or[error](s.ctx.Err(), TreeFaults{err})
		}
		return x, err
	}
	found, err := s.analyze(&decoder{skip: skip})
	if err != nil {
		return nil, err
	}
	return found.index, nil
}

func (s *Source) checksItself() bool {
	return s.Tree != nil && s.Tree.Format >= 2 && s.Tree.AllCodecs != nil
}

// Checked reports whether [Source.Faults] knows enough of the client to look at the assets.
func (s *Source) Checked() bool {
	if s.Tree != nil && s.Tree.Format >= 2 {
		return s.checksItself()
	}
	return s.Profile().Build != 0
}

// Faults returns all the coded faults of the source, known or not. A tree is built for it.
// One of format 1 is also checked as a cache is, for the client that it seems to be for.
func (s *Source) Faults() (fault.List, error) { return s.faults(nil) }

// FaultsAmong returns at least those of [Source.Faults] that are in wanted. It decodes only what tells them.
func (s *Source) FaultsAmong(wanted fault.List) (fault.List, error) {
	return s.faults(check.Unneeded(wanted))
}

func (s *Source) faults(skip index.Skip) (fault.List, error) {
	var faults fault.Collector
	if s.Tree != nil {
		packed, err := s.Packed(nil)
		if err != nil {
			return nil, err
		} else if faults.AddAll(packed.Built.Faults()); s.Tree.Format >= 2 {
			return faults.List(), nil
		}
	}
	if !s.Checked() {
		return faults.List(), nil
	}
	found, err := s.decoded.Load(), error(nil)
	if found == nil {
		if found, err = s.analyze(&decoder{skip: skip, sized: true}); err != nil {
			return nil, err
		}
	}
	between, err := check.Index(s.ctx, found.index)
	if err != nil {
		return nil, err
	}
	faults.AddAll(check.Added(faults.List(), found.faults))
	faults.Add(fault.In(s.Name, between))
	return faults.List(), nil
}

// An analysis is what decoding every asset shows.
type analysis struct {
	index  *index.Index
	faults fault.List
}

// EachDecoded calls visit for every file of a cache, decompressed, on all cores.
// It decodes the assets on the way if [Source.Faults] will want them.
func (s *Source) EachDecoded(volumes []*Volume, visit func(v *Volume, f *StoredFile)) error {
	if !s.Checked() {
		return s.EachFile("verifying", volumes, func(v *Volume, f *StoredFile) {
			v.Decode(f)
			visit(v, f)
		})
	}
	found, err := s.analyze(&decoder{visit: visit})
	s.decoded.Store(found)
	return err
}

func (s *Source) analyze(d *decoder) (*analysis, error) {
	volumes, err := s.Volumes(s.VolumeIDs())
	if err != nil {
		return nil, err
	}
	if d.codecs = s.Profile().Codecs(); s.Tree != nil {
		d.codecs = d.codecs.Or(s.Tree.Codecs)
	}
	d.faults = map[*fault.Fault]*index.Asset{}
	var listed []*index.Volume
	var files [js5.TableVolume + 1][]index.File
	for _, v := range volumes {
		files[v.ID] = make([]index.File, len(v.Files))
		table := index.Stored{Size: uint32(len(v.TableFile.Stored)), Compression: v.Storage.Compression}
		listed = append(listed, &index.Volume{ID: v.ID, Table: v.Table, TableFile: table, Files: files[v.ID]})
		if v.folder != nil {
			listed[len(listed)-1].Path = v.folder.Path
		}
	}
	err = s.Each("decoding", Jobs(volumes), func(v *Volume, i int) error { return d.file(v, v.Files[i], &files[v.ID][i]) })
	if err != nil {
		return nil, err
	}
	found := &analysis{index: index.New(d.codecs, listed)}
	for f, a := range d.faults {
		found.faults = append(found.faults, check.Place(a, f))
	}
	return found, nil
}

type decoder struct {
	codecs *asset.Codecs
	skip   index.Skip
	// sized is set if even the files that are skipped need their sizes and compressions.
	sized bool
	visit func(*Volume, *StoredFile) // only in a cache

	mu     sync.Mutex
	faults map[*fault.Fault]*index.Asset // whose path is known once the index is made
}

func (d *decoder) add(a *index.Asset, f *fault.Fault) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.faults[f] = a
}

// listFromTable lists a file of a cache without decoding it, if it is skipped, and reports whether it is.
func (d *decoder) listFromTable(v *Volume, to *index.File) bool {
	entry, identity := v.Table.Entry(to.File), v.Identify(to.File)
	if entry == nil || !d.skip.File(d.codecs, asset.Place{Volume: v.ID, File: to.File, Children: len(entry.Children), Name: identity.Name}, entry.Children) {
		return false
	}
	to.NameHash, to.Revision, to.Children = identity.Hash, entry.Revision, entry.Children
	if to.List(d.codecs, identity.Name); len(to.Assets) == 1 {
		to.Assets[0].Label = identity.Label
	}
	return true
}

func (d *decoder) file(v *Volume, id uint32, to *index.File) error {
	*to = index.File{Address: js5.Address{Volume: v.ID, File: id}, NameHash: js5.NoName}
	if d.skip != nil && v.store != nil && d.listFromTable(v, to) {
		if !d.sized {
			return nil
		}
		f, err := v.Read(id)
		if to.Size = uint32(len(f.Stored)); f.State == Closed {
			to.Compression = f.Container.Compression()
		}
		return err
	}
	f, err := v.Open(id)
	if err != nil || f == nil {
		return err
	}
	defer f.Close()
	if d.visit != nil {
		d.visit(v, f.stored)
	}
	if !f.Listed && v.Table != nil {
		return nil
	}
	to.NameHash, to.Revision, to.Children = f.Hash, f.Revision, f.Children
	if to.Compression = f.Storage.Compression; f.stored != nil {
		to.Size = uint32(len(f.stored.Stored))
	}
	if f.paths != nil && len(f.paths.File.Entries) > 0 {
		to.Entry, to.InFolder = f.paths.File.Entries[0].Name, f.paths.InFolder()
	}
	to.List(d.codecs, f.Name)
	for i := range to.Assets {
		if a := &to.Assets[i]; f.paths != nil && f.paths.File.Form() == layout.Split && !a.Spans() {
			if paths := f.paths.Asset(a.Child); len(paths.Entries) > 0 {
				a.Entry, a.Label = paths.Entries[0].Name, paths.Label()
			}
		} else if len(to.Assets) == 1 {
			a.Label = f.Label
		}
	}
	if f.State != Opened || len(to.Assets) == 0 || d.skip.File(d.codecs, f.Place(0), f.Children) {
		return nil
	}
	children, err := f.readChildren(f.Children)
	if err != nil {
		return err
	}
	var records index.Recorder
	codecOf := func(child uint32) *asset.Codec { return d.codecs.Decoder(f.Place(child)) }
	check.EachAsset(children, codecOf, func(codec *asset.Codec, children []asset.Child) {
		child := children[0].ID
		if a := to.Asset(child); a != nil && d.skip != nil && d.skip(codec, a.ID) {
			return
		}
		value, faults := check.Decode(codec, children)
		if value == nil { // other tables may read it: those of a blend of builds, or a tree's own
			if value, _ = v.source.Decode(f.Place(child), children); value != nil && f.paths != nil {
				faults = nil
			}
		}
		if value != nil {
			records.Add(child, value)
			asset.Release(value)
		}
		for _, one := range faults {
			if a := to.Asset(child); a != nil {
				d.add(a, one)
			}
		}
	})
	to.Fill(records.AppendTo(nil))
	for i := range to.Assets {
		if a := &to.Assets[i]; a.Label == "" && a.Name() != "" && f.paths == nil {
			a.Label = layout.Label(a.Name())
		}
	}
	return nil
}
