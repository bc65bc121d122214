package edit

import (
	"fmt"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/check"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/layout"
)

// put stages an asset, new or in place of one, in the form that the tree keeps its kind in and with the comments of like.
// A label of "" keeps that of the old asset.
func (t *Tree) put(key, like Key, label string, value asset.Value) {
	s := t.single(key)
	children, err := value.Encode()
	if t.unproved = true; t.fail(blame(key, err)) {
		return
	}
	var c content
	raw := s.archived() || len(s.entries) > 0 && layout.Extension(s.entries[0]) == layout.RawExt
	if !raw && len(s.codec.Family.Extensions) > 0 && t.Tree.Codecs.Named(s.Kind) == s.codec {
		c.Value, c.parts, err = s.codec.Unpack(children, t.label)
	} else {
		c.Value, err = s.codec.Decode(children)
	}
	if c.Value == nil {
		t.fail(fault.New("the tree's build could not read %s: %v", key, err))
		return
	}
	if commented := t.slot(like); c.parts != nil && len(commented.entries) > 0 {
		old, _ := commented.load() // what cannot be parsed is being replaced
		for i, part := range c.parts {
			if j := partWith(old.parts, part.Ext); j >= 0 {
				c.parts[i].Data = s.codec.KeepComments(part.Ext, old.parts[j].Data, part.Data)
			}
		}
	}
	t.failAll(t.Tree.Known.Unknown(fault.Split(blame(key, check.Value(c.Value)))))
	t.store(s, label, c)
	t.fail(t.checkSize(s, children))
}

// checkSize refuses an asset that is too large for the client, which an index does not show.
func (t *Tree) checkSize(s *slot, children []asset.Child) error {
	var content []byte
	for _, child := range children {
		content = append(content, child.Data...)
	}
	most := game.ClientOf(t.Tree.AllCodecs).MaxFile
	if most == 0 || int64(len(content)) < most/2 {
		return nil
	} else if size := len(js5.Encode(content, s.volume.line(s.fileID).Encoding)); int64(size) > most {
		return fault.New("%s would be stored in %s bytes, and more than %s breaks the client's disk cache", t.nameOf(s.Key), prose.Number(size), prose.Number(most)).
			WithHint("make it smaller; or change max_file in codecs/client.yaml, if your client differs")
	}
	return nil
}

// partWith returns which part has an extension, or -1.
func partWith(parts []asset.Part, ext string) int {
	return slices.IndexFunc(parts, func(p asset.Part) bool { return p.Ext == ext })
}

// remove stages the removal of an asset, whatever refers to it.
func (t *Tree) remove(s *slot) {
	if t.clear(s); s.ownsFile {
		t.removeFile(s.volume, s.fileID)
	} else if s.noteChild(false); s.archived() {
		t.storeInArchive(s, nil)
	} else {
		t.fail(s.closed())
	}
}

// label returns the label that a reference to an asset is written with, or "".
func (t *Tree) label(kind string, id uint32) string {
	label, staged := t.labels[Key{kind, id}]
	if !staged && t.Kind(kind) != nil {
		label = t.slot(Key{kind, id}).label()
	}
	if label != layout.Label(label) { // a reference could not hold it
		return ""
	}
	return label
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

// carryKnown lists the known faults of one asset for another that has its content. keep leaves them listed for both.
func (t *Tree) carryKnown(from, to *slot, keep bool) {
	asFile := from.ownsFile && t.Tree.Known.Carry(from.address(), to.address(), keep)
	if t.Tree.Known.Carry(from.String(), to.String(), keep) || asFile {
		t.write(layout.KnownFaultsName, t.Tree.Known.With(nil))
	}
}

func (s *slot) address() string { return fmt.Sprintf("%d/%d", s.volume.ID, s.fileID) }
