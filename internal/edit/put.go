package edit

import (
	"cmp"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/check"
	"cachetool/layout"
)

// Put stages an asset, new or in place of one, in the form that the tree keeps its kind in.
// The value must encode for the tree's build, and have no fault that is not known. A label of "" keeps that of the old asset.
func (t *Tree) Put(key Key, label string, value asset.Value) error {
	return t.putLike(key, key, label, value)
}

// putLike is [Tree.Put] with the comments of the asset like.
func (t *Tree) putLike(key, like Key, label string, value asset.Value) error {
	s, err := t.single(key)
	if err != nil {
		return err
	}
	children, err := value.Encode()
	if err != nil {
		return blame(key, err)
	}
	var c content
	t.unproved = true
	if t.writesEditable(s) {
		c.Value, c.parts, err = s.codec.Unpack(children, t.Label)
	} else {
		c.Value, err = s.codec.Decode(children)
	}
	if c.Value == nil {
		return fault.New("the tree's build could not read %s: %v", key, err)
	}
	if commented, err := t.single(like); err == nil && c.parts != nil && len(commented.entries) > 0 {
		old, _ := commented.load() // what cannot be parsed is being replaced
		for i, part := range c.parts {
			if j := slices.IndexFunc(old.parts, func(p asset.Part) bool { return p.Ext == part.Ext }); j >= 0 {
				c.parts[i].Data = s.codec.KeepComments(part.Ext, old.parts[j].Data, part.Data)
			}
		}
	}
	return cmp.Or(t.checkValue(key, c.Value), t.store(s, label, c))
}

// Remove stages the removal of an asset, whatever refers to it.
func (t *Tree) Remove(key Key) error {
	s, err := t.single(key)
	if err != nil || !s.exists() {
		return cmp.Or[error](err, t.noSuch(key.String()))
	}
	if s.ownsFile {
		err = t.clear(s)
		t.removeFile(s.volume, s.file)
		return err
	}
	s.volume.noteChild(s.fileID, s.child, false)
	if s.archived() {
		return s.changeArchive(nil)
	}
	return cmp.Or(s.closed(), t.clear(s))
}

// Label returns the label that a reference to an asset is written with, or "".
func (t *Tree) Label(kind string, id uint32) string {
	label, staged := t.labels[Key{kind, id}]
	if !staged {
		if s, err := t.slot(Key{kind, id}); err == nil {
			label = s.label()
		}
	}
	if label != layout.Label(label) { // a reference could not hold it
		return ""
	}
	return label
}

func (t *Tree) noSuch(name string) *fault.Fault {
	return fault.New("%s has no %s", t.Name, name).WithHint("cachetool ls %s shows what it has", t.Name)
}

// single returns the slot of an id that at most one asset has.
func (t *Tree) single(key Key) (*slot, error) {
	s, err := t.slot(key)
	if err == nil && len(s.twins()) > 1 {
		return nil, fault.At(s.path(), 0, "is one of several that are %s", key).WithHint("cachetool verify %s gives the command that parts them", t.Name)
	}
	return s, err
}

// blame names the asset in faults whose path is only an extension, or nothing.
func blame(key Key, err error) error {
	var faults fault.Collector
	for _, f := range fault.Split(err) {
		named := *f
		named.Path, named.Line, named.Asset = key.String(), 0, key.String()
		faults.Add(&named)
	}
	return faults.Err()
}

// checkValue refuses a value that would stop the tree from packing.
func (t *Tree) checkValue(key Key, value asset.Value) error {
	if faults := check.Value(value); len(faults) > 0 {
		if unknown := t.Tree.Known.Unknown(fault.Split(blame(key, faults))); len(unknown) > 0 {
			return unknown
		}
	}
	return nil
}

func (t *Tree) writesEditable(s *slot) bool {
	raw := s.archived() || len(s.entries) > 0 && layout.Extension(s.entries[0]) == layout.RawExt
	return !raw && len(s.codec.Family.Extensions) > 0 && t.Tree.Codecs.Named(s.Kind) == s.codec
}
