package build

import (
	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/tree/buildcache"
	"cachetool/layout"
)

// Stored is what a cache has of a file.
type Stored struct {
	// Entry is for the table, if the file is Listed.
	Entry js5.Entry
	// Sums are those of the container, whatever the sidecar says.
	Sums js5.Sums
	// Present is set if there is a container, which the Trailer follows.
	Listed, Present bool
	Trailer         []byte
}

// Stored applies the file's line to its paths. It compresses a readable file that the build cache does not have.
// A volume that has no table lists nothing, whatever this says.
func (f *File) Stored() (Stored, error) {
	line := f.File.Line
	s := Stored{Entry: js5.Entry{ID: f.File.ID, NameHash: line.Name.Hash, Revision: line.Revision, Children: f.Contents.Children}}
	switch f.State() {
	case Missing:
		return s, nil
	case Absent:
		s.Listed = true
		line.Absent.Apply(&s.Entry.Sums)
	default:
		if err := f.store(&s); err != nil {
			return s, err
		}
	}
	if f.Volume.Flags.Has(js5.HasNames) {
		s.Entry.ChildNames = make([]int32, len(s.Entry.Children))
		for i, id := range s.Entry.Children {
			s.Entry.ChildNames[i] = line.ChildName(id).Hash
		}
	}
	return s, nil
}

func (f *File) store(s *Stored) error {
	res, err := f.build()
	if err != nil {
		return err
	}
	line := f.File.Line
	s.Listed, s.Present, s.Trailer = true, true, js5.AppendTrailer(nil, line.Revision, int(line.Trailer))
	s.Sums, s.Entry.Sums = res.sums, res.sums
	if f.Spans() {
		s.Entry.Children = res.ids
	}
	if f.State() == Locked {
		line.Hidden.Apply(&s.Entry.Sums)
	}
	if line.Stale == nil {
		return nil
	}
	container, err := f.Container()
	if err == nil && line.Stale.For == layout.Fingerprint(container, line.Revision) {
		line.Stale.Sums.Apply(&s.Entry.Sums)
		s.Listed = !line.Stale.Unlisted
		if line.Stale.Trailer != nil {
			s.Trailer = line.Stale.Trailer
		}
	}
	return err
}

// Listed reports whether the volume's table lists the file. It compresses only a file whose line says unlisted.
func (f *File) Listed() (bool, error) {
	if stale := f.File.Line.Stale; f.Volume.NoTable || stale == nil || !stale.Unlisted {
		return !f.Volume.NoTable && f.State() != Missing, nil
	}
	s, err := f.Stored()
	return s.Listed, err
}

// Container returns the container of a locked or readable file, without its trailer.
func (f *File) Container() ([]byte, error) {
	res, err := f.build()
	if err != nil {
		return nil, err
	}
	return f.containerFor(res.key)
}

// containerFor makes a container again if the build cache has lost it.
func (f *File) containerFor(key buildcache.Key) ([]byte, error) {
	if container, ok := f.cache.Get(key); ok {
		return container, nil
	}
	exact, err := f.readExact()
	if err != nil {
		return nil, err
	}
	e, err := f.encodeBatches(f.batches(false))
	if err != nil {
		return nil, err
	}
	again, container, err := f.assemble(e, exact)
	if err == nil && again.key != key {
		err = fault.At(f.Volume.FilePath(f.File), 0, "changed while it was being packed").WithHint("run the command again")
	}
	return container, err
}
