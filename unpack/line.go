package unpack

import (
	"bytes"
	"slices"

	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/tree/build"
	"cachetool/layout"
)

// startLine returns what the table and the trailer say of a file. old may be nil.
func (u *unpacker) startLine(v *volume, f *source.StoredFile, old *layout.File) layout.Line {
	line := layout.Line{ID: f.Address.File, Settings: layout.Standard()}
	if f.IsStored() {
		line.Traits = layout.Stored
		if width := len(f.Trailer); width == 0 || width == 4 {
			line.Trailer = uint8(width)
		}
		if u.impliedTrailer != nil && u.config.Format > 1 && u.impliedTrailer(f.Address) {
			line.FlatcacheTrailer = layout.TrailerImplied
		}
	}
	named := v.sidecar.Flags.Has(js5.HasNames)
	if f.Entry == nil {
		for _, b := range f.Trailer[:min(len(f.Trailer), int(line.Trailer))] {
			line.Revision = line.Revision<<8 | int32(b)
		}
		line.Name = layout.Name{Hash: js5.NoName, Given: named}
		return line
	}
	line.Revision = f.Entry.Revision
	if !named {
		return line
	}
	previous := &layout.Line{}
	if old != nil {
		previous = old.Line
	}
	line.Name = u.name(v, f.Entry.NameHash, previous.Name)
	if i := slices.IndexFunc(f.Entry.ChildNames, func(hash int32) bool { return hash == 0 || hash == js5.NoName }); i >= 0 {
		line.UnnamedChildHash = f.Entry.ChildNames[i]
		line.Traits |= layout.NamesChildren
	}
	for i, hash := range f.Entry.ChildNames {
		if id := f.Entry.Children[i]; hash != line.UnnamedChildHash {
			if line.ChildNames == nil {
				line.ChildNames = map[uint32]layout.Name{}
			}
			line.ChildNames[id] = u.name(v, hash, previous.ChildName(id))
		}
	}
	return line
}

// name prefers the text that the tree has, since two names can share a hash.
func (u *unpacker) name(v *volume, hash int32, previous layout.Name) layout.Name {
	text := u.from.NameOf(v.ID, hash) // in any case, so that a list counts as matched
	if previous.Text != "" && previous.Hash == hash {
		return previous
	}
	return layout.Name{Text: text, Hash: hash, Given: true}
}

// findEncoding sets how an opened file was compressed and encrypted, and reports whether that turns content
// into its container. previous, the settings that the tree had, may be nil.
func (u *unpacker) findEncoding(s *layout.Settings, f *source.StoredFile, content []byte, previous *layout.Settings) bool {
	s.Encoding, s.Key, s.Untagged = f.Container.Decrypt(f.Key).Encoding(), f.Key, u.config.Format == 1
	if !bytes.Equal(content, f.Content) {
		return false
	}
	switch {
	case !s.MayTag():
	case f.Container.NeedsTag(content):
		s.Original = layout.ContentFingerprint(content)
	case f.Container.HasTag() && previous != nil && previous.Tags(content):
		s.Original = previous.Original // so that undoing the edit still gives the original bytes
	}
	levels := []uint8{js5.DefaultLevel}
	if s.Compression == js5.Gzip {
		levels = []uint8{js5.DefaultLevel, 9, 5, 4, 7, 8}
		if previous != nil { // small files come out alike at several levels
			levels = slices.Insert(slices.DeleteFunc(levels, func(l uint8) bool { return l == previous.Level }), 0, previous.Level)
		}
	}
	for _, s.Level = range levels {
		if build.Reproduces(u.buildCache, content, s, f.Container) {
			return true
		}
	}
	s.Level, s.Original = levels[0], ""
	return false
}

// keepEncoding copies from the tree's line the settings that are known to give the file's container.
func (u *unpacker) keepEncoding(line *layout.Line, f *source.StoredFile, old *layout.Line) {
	line.Encoding, line.Key, line.Striping, line.Original = old.Encoding, old.Key, old.Striping, old.Original
	// A tree that leaves format 1 must not start to tag what it had.
	if old.Untagged && u.config.Format > 1 && line.MayTag() {
		if content, err := f.Container.Decode(line.Key); err == nil && f.Container.NeedsTag(content) {
			line.Original = layout.ContentFingerprint(content)
		}
	}
}

// keepLastKey leaves the tree's key on the line of a file that no longer opens.
// Without it, an edit that is merged in from another branch would be packed unencrypted.
func (u *unpacker) keepLastKey(f *file) {
	if f.old == nil || !f.volume.hasOldSidecar() || f.old.Line.Key.IsZero() || f.old.Line.Key == f.volume.old.Defaults.Key {
		return
	}
	f.line.Key = f.old.Line.Key
	if f.line.LastKey = u.config.Format > 1; !f.line.LastKey { // format 1 has no last_key, and ignores a locked file's key
		f.line.Encoding = f.old.Line.Encoding
		f.noteForm(false)
	}
}

// noteStale records where the table or the trailer disagrees with a stored file, whose true sums are given.
func (u *unpacker) noteStale(v *volume, f *source.StoredFile, line *layout.Line, sums js5.Sums) {
	stale := layout.Stale{Unlisted: f.Entry == nil && v.Table != nil}
	if f.Entry != nil {
		stale.Sums = layout.Differences(f.Entry.Sums, sums)
	}
	if !js5.TrailerAgrees(f.Trailer, line.Revision) {
		stale.Trailer = bytes.Clone(f.Trailer)
	}
	// Repair must not give damaged bytes a matching CRC, nor list an id that the table cannot hold.
	repaired := u.Repair && f.State != source.Undecodable && (f.Entry != nil || line.ID <= js5.MaxNumber(v.sidecar.Protocol))
	if !repaired && (stale.Unlisted || stale.Trailer != nil || !stale.Sums.Empty()) {
		stale.For = layout.Fingerprint(f.Container, line.Revision)
		line.Stale = &stale
	}
}
