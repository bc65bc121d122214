package unpack

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"cachetool/internal/asset"
	"cachetool/internal/asset/label"
	"cachetool/internal/base/parallel"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/layout"
)

// settledLabel returns the label that a slot has whatever it holds: the tree's, which may be the user's choice,
// or else its name. A label that came from a name follows that name.
func (u *unpacker) settledLabel(s *slot, converted bool) (text string, settled bool) {
	if len(s.old.Entries) > 0 {
		old := s.old.Label()
		outdated := s.was != s.now && old == layout.Label(s.was)
		if !outdated && (old != "" || !converted && !u.converts(s) && !u.firstLabels()) {
			return old, true
		}
	}
	return layout.Label(s.now), s.now != ""
}

// stem returns a slot's path without an extension. name is the asset's own, and converted is set if it was raw until now.
func (u *unpacker) stem(s *slot, name string, converted bool) string {
	text, settled := u.settledLabel(s, converted)
	if !settled && s.codec != nil && u.derivesLabels() {
		name = cmp.Or(u.labels().Name(s.codec.Name, s.assetID), name)
	}
	if !settled {
		text = layout.Label(name)
	}
	if len(s.old.Entries) > 0 && text == s.old.Label() && s.old.PathID() == s.id {
		return s.old.Stem()
	}
	return layout.Stem(s.id, text)
}

func (u *unpacker) derivesLabels() bool { return u.config.Format > 1 && u.config.Decode }

// firstLabels reports whether a tree of format 1, which has no derived labels, is to get them now.
func (u *unpacker) firstLabels() bool { return u.upgrading && u.Decode && u.plan.From.Format == 1 }

// labeler gives references their targets' labels. Those that previous has, unless it is nil, stay as they are written.
func (u *unpacker) labeler(previous asset.Value) asset.Labeler {
	if !u.derivesLabels() {
		return nil
	}
	var written map[asset.Ref]string
	if previous != nil {
		written = map[asset.Ref]string{}
		for _, ref := range previous.Refs() {
			key := asset.Ref{Kind: ref.Kind, ID: ref.ID}
			written[key] = cmp.Or(written[key], ref.Label)
		}
	}
	return func(kind string, id uint32) string {
		if text, ok := written[asset.Ref{Kind: kind, ID: id}]; ok {
			return text
		}
		return layout.Label(u.labels().Name(kind, id))
	}
}

// collectLabels learns the label that every asset has, or is about to get.
// It leaves out a file that cannot be read, for the pass that follows to report.
func (u *unpacker) collectLabels(ctx context.Context, jobs []source.Job) *label.Set {
	set := &label.Set{}
	_ = parallel.ForEach(ctx, len(jobs), func(i int) error {
		v := u.volume(jobs[i].Volume.ID)
		id := v.Files[jobs[i].File]
		if v.ID == label.NamesVolume && u.config.Game == game.OSRS {
			_, children := u.from.Sample().Children(v.ID, id)
			set.AddNames(id, children)
		} else if _, stored := slices.BinarySearch(u.from.Store().Files(v.ID), id); stored || v.old.File(id) != nil {
			u.collectFileLabels(set, newFile(v, source.StoredFile{Address: js5.Address{Volume: v.ID, File: id}, Entry: v.Table.Entry(id)}))
		}
		return nil
	})
	return set
}

func (u *unpacker) collectFileLabels(set *label.Set, f *file) {
	f.line = u.startLine(f.volume, &f.StoredFile, f.old)
	children := sync.OnceValue(func() []asset.Child {
		_, children := u.from.Sample().Children(f.Address.Volume, f.Address.File)
		return children
	})
	add := func(s slot, from, to int) {
		if s.codec == nil {
			return
		}
		if text, settled := u.settledLabel(&s, false); settled {
			if text != layout.Label(text) { // a reference could not hold it
				text = ""
			}
			set.Fix(s.codec.Name, s.assetID, text)
		}
		// The kinds that have names, or use what is named after its user, are all written as YAML.
		var value asset.Value
		if s.editable() && s.codec.Family.Extensions[0] == ".yaml" && from < to && to <= len(children()) {
			if decoded, err := s.codec.Decode(children()[from:to]); err == nil {
				value = decoded
			}
		}
		set.Add(s.codec.Name, s.assetID, value)
		asset.Release(value)
	}
	s := u.slotOf(f, nil)
	if s.codec != nil || !f.splits() {
		if f.old != nil && f.old.Form() == layout.Loose {
			s.contents, _ = f.volume.old.Open(f.old)
		}
		add(s, 0, len(f.children))
		return
	}
	inFolder, flat, _, err := f.openOldChildren("")
	if err != nil {
		return
	}
	defer func() { _ = inFolder.Close() }()
	for i, id := range f.children {
		add(u.childSlot(f, id, inFolder, flat), i, i+1)
	}
}
