package build

import (
	"strconv"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/check"
	"cachetool/internal/index"
	"cachetool/internal/js5"
	"cachetool/layout"
)

// Faults returns all the tree's coded faults, known or not.
func (c *Cache) Faults() fault.List { return c.coded.List() }

// decoder returns the codec that reads a child's bytes, or nil.
func (f *File) decoder(child uint32) *asset.Codec {
	return f.Volume.Tree.AllCodecs.Decoder(asset.Place{
		Volume: f.Volume.ID, File: f.File.ID, Child: child, Children: len(f.Contents.Children), Name: f.File.Line.Name.Text,
	})
}

// decode analyzes an asset that the tree holds as bytes.
func (a *analysis) decode(records *index.Recorder, codec *asset.Codec, children []asset.Child) {
	value, faults := check.Decode(codec, children)
	if a.addFaults(children[0].ID, faults); value != nil {
		records.Add(children[0].ID, value)
		asset.Release(value)
	}
}

// analyzeWhole decodes what no one path holds: the children of an archive that is kept whole, or an asset that spans a folder.
func (f *File) analyzeWhole(e *encoded) {
	ids := f.Contents.Children
	if f.State() != Readable || f.Spans() || len(ids) == 0 {
		return
	}
	first := f.decoder(ids[0])
	spans, data := first != nil && first.Family.SpansFile, e.children
	if f.Whole {
		data, _ = f.split(data[0]) // assemble reports that
	} else if !spans {
		return
	}
	if len(data) != len(ids) {
		return
	}
	e.decodeAll(asset.Children(ids, data), f.decoder)
}

// decodeAll analyzes every asset of a file.
func (a *analysis) decodeAll(children []asset.Child, decoder func(child uint32) *asset.Codec) {
	var records index.Recorder
	check.EachAsset(children, decoder, func(codec *asset.Codec, children []asset.Child) { a.decode(&records, codec, children) })
	a.records = records.AppendTo(a.records)
}

// checkBytes returns the coded faults of an asset that is not parsed.
func (f *File) checkBytes(data []byte) fault.List {
	switch {
	case f.State() == Locked:
		if _, _, err := js5.Cut(data); err != nil {
			return fault.List{fault.New("is not a container: %v", err).WithCode("not-a-container", "length", strconv.Itoa(len(data))).WithHint("restore it, or delete it and its line")}
		}
	case f.File.Form() == layout.Loose && !f.Whole && layout.LooksLikeArchive(data):
		return fault.List{fault.New("is an archive of several children, but is packed as one child").WithCode("archive-as-child", "", "").
			WithHint("give their ids on the file's line in %s, as in %d: {children: [0-27]}", layout.SidecarName, f.File.ID)}
	}
	return nil
}

// hintIDs gives the id in the hint of each [asset.BareLabel] whose label the tree has.
func hintIDs(x *index.Index, faults fault.List) {
	for _, f := range faults {
		if kind, label, ok := strings.Cut(f.Value, "/"); ok && f.Code == "" {
			if labelled := x.Kind(kind).Labelled(label); labelled != nil {
				f.Hint = "write " + layout.Stem(labelled[0].ID, label)
			}
		}
	}
}
