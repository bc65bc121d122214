package build

import (
	"slices"
	"strconv"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/varint"
	"cachetool/internal/check"
	"cachetool/internal/index"
	"cachetool/internal/js5"
	"cachetool/layout"
)

// An analysis is what parsing or decoding some assets showed, kept so that a warm build knows all that a cold one does.
// Both lists stay encoded until they are wanted, and two of a kind are joined by appending one to the other.
type analysis struct {
	// ids are the children of an asset that spans its file.
	ids    []uint32
	faults varint.Writer
	// records are those of an [index.Recorder].
	records varint.Writer
}

func (a *analysis) write(w *varint.Writer) {
	w.Numbers(uint32(len(a.ids)))
	w.Numbers(a.ids...)
	w.Bytes(a.faults)
	w.Bytes(a.records)
}

func (a *analysis) read(r *varint.Reader[[]byte]) {
	for range r.Number() {
		a.ids = append(a.ids, r.Number())
	}
	a.faults, a.records = slices.Clip(r.Next()), slices.Clip(r.Next())
}

// addFaults keeps an asset's coded faults. Their paths are only extensions, as the asset may be renamed or moved.
func (a *analysis) addFaults(id uint32, faults fault.List) {
	for _, f := range faults {
		a.faults.Numbers(id, uint32(f.Line))
		for _, text := range [...]string{f.Path, f.Problem, f.Hint, f.Code, f.Field, f.Value} {
			a.faults.Text(text)
		}
	}
}

// codedFaults returns the faults of the file's paths, and those that were found in its assets.
func (f *File) codedFaults(found *analysis, listed *index.File) fault.List {
	faults := slices.Clone(f.Coded)
	for r := varint.NewReader[[]byte](found.faults); r.More(); {
		child, one := r.Number(), &fault.Fault{Line: int(r.Number())}
		for _, text := range [...]*string{&one.Path, &one.Problem, &one.Hint, &one.Code, &one.Field, &one.Value} {
			*text = fault.Intern(string(r.Next()))
		}
		a, ext := f.Assets[0], one.Path
		if !f.Whole {
			a = f.Asset(child)
		}
		one.Path, one.Asset = f.PartPath(a, ext), f.AssetName(a)
		if known := listed.Asset(child); known != nil && f.State() == Readable {
			if one.Asset = known.String(); known.Spans() && !f.Whole {
				one.Path = f.Volume.FilePath(f.File)
			}
		}
		// A fault of the same path, such as not-encoded, has given the cause.
		explained := func(other *fault.Fault) bool { return other.Path == one.Path }
		if one.Code != check.Undecodable || !slices.ContainsFunc(f.Coded, explained) && !slices.ContainsFunc(faults[max(len(faults)-1, 0):], explained) {
			faults = append(faults, one)
		}
	}
	return faults
}

// decoder returns the codec that reads a child's bytes, or nil.
func (f *File) decoder(child uint32) *asset.Codec {
	return f.Volume.Tree.AllCodecs.Decoder(f.Place(child))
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
