package unpack

import (
	"bytes"
	"slices"

	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/tree/build"
	"cachetool/layout"
)

// keep reports whether the tree's paths already pack to the file's container, and need no new form or label.
// With a warm build cache that is known without decoding or reading anything.
func (u *unpacker) keep(f *file) bool {
	v, old := f.volume, f.old
	// Only a fresh look can tell whether an .exact is still needed.
	if old == nil || old.Exact != nil || f.State != source.Closed || v.old.Flags != v.sidecar.Flags || f.changesNames() {
		return false
	}
	split := old.Form() == layout.Split
	if !split && old.Form() != layout.Loose || old.Flat() != f.flat() {
		return false
	}
	container, sums := u.packOld(f, func(packed *build.File) bool { return u.hasWantedForm(f, packed) })
	if container == nil || !bytes.Equal(container, f.Container) {
		f.binary, f.spans = nil, false
		return false
	}
	f.State = source.Opened
	u.keepEncoding(&f.line, &f.StoredFile, old.Line)
	f.noteForm(split || f.spans)
	u.noteStale(v, &f.StoredFile, &f.line, sums)
	return true
}

// hasWantedForm reports whether a file's old paths are in the form that it should have, and counts those that are binary.
func (u *unpacker) hasWantedForm(f *file, old *build.File) bool {
	f.spans = old.Spans()
	if len(f.children) > 1 && (f.spans && f.volume.sidecar.Whole || !f.spans && (f.old.Form() == layout.Split) != f.splits()) {
		return false
	}
	stays := func(s slot) bool {
		f.countBinary(&s, s.oldCodec())
		return !u.converts(&s) && (s.codec == nil || !u.firstLabels())
	}
	if s := u.slotOf(f, old.Contents); s.codec != nil || f.old.Form() == layout.Loose {
		if f.old.Form() == layout.Split {
			s.contents = nil
		}
		if !stays(s) {
			return false
		}
	}
	return f.old.Form() == layout.Loose || !slices.ContainsFunc(old.Assets, func(a layout.Asset) bool { return !stays(u.childSlot(f, a.ID, old.Contents)) })
}

// packOld returns the container that a file's paths pack to, or nil if they do not, or have other children,
// or if hasWantedForm turns them down.
func (u *unpacker) packOld(f *file, hasWantedForm func(*build.File) bool) ([]byte, js5.Sums) {
	old, err := build.Open(u.buildCache, f.volume.old, f.old)
	if err != nil {
		return nil, js5.Sums{}
	}
	defer func() { _ = old.Close() }()
	if len(old.Faults) > 0 || len(old.Assets) == 0 || hasWantedForm != nil && !hasWantedForm(old) {
		return nil, js5.Sums{}
	}
	stored, err := old.Stored()
	if err != nil || hasWantedForm != nil && !slices.Equal(stored.Entry.Children, f.children) {
		return nil, js5.Sums{}
	}
	container, _ := old.Container()
	return container, stored.Sums
}

// changesNames reports whether the file or a child has another name than in the tree, or one that is newly known.
func (f *file) changesNames() bool {
	for _, names := range []map[uint32]layout.Name{f.line.ChildNames, f.old.Line.ChildNames} {
		for id := range names {
			if f.line.ChildName(id).Text != f.old.Line.ChildName(id).Text {
				return true
			}
		}
	}
	return f.line.Name.Text != f.old.Line.Name.Text
}
