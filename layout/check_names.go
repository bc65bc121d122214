package layout

import (
	"cmp"
	"strconv"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/js5"
)

// checkNames finds the names by which a client would not get the file that was meant.
func (v *Volume) checkNames() {
	named := make(map[int32]*File, len(v.Files))
	for i := range v.Files {
		f := &v.Files[i]
		name := f.Line.Name
		if first := named[name.Hash]; first != nil && !v.isLeftOver(first) && !v.isLeftOver(f) {
			v.addCoded(v.fileName(f), v.nameFault(f, "file %d has the name %s, and so has file %d: a client finds only one", f.ID, name.shown(), first.ID).
				WithCode("duplicate-name", "name", name.shown()).WithHint("rename or delete one"))
		} else if name.Hash != js5.NoName && name.Hash != 0 && (first == nil || v.isLeftOver(first)) {
			named[name.Hash] = f
		}
		v.checkCharacters(f, "name", name.Text)
		for id, name := range f.Line.ChildNames {
			v.checkCharacters(f, "child_names."+strconv.Itoa(int(id)), name.Text)
		}
	}
	holdsMaps := v.Tree.VolumeLabel(v.ID) == "maps"
	for i := range v.Files {
		v.checkLabel(&v.Files[i], named, holdsMaps)
	}
}

// isLeftOver reports whether a file is only what git leaves of a deleted folder.
func (v *Volume) isLeftOver(f *File) bool {
	return f.Form() == Split && !f.flat && f.Line.Absent == nil && !v.holdsAssets(f.Entries[0].Name)
}

// shown is the name's text, or else its hash.
func (n Name) shown() string { return cmp.Or(n.Text, strconv.Itoa(int(n.Hash))) }

// nameFault returns a fault at whatever names the file: its line, or its path.
func (v *Volume) nameFault(f *File, format string, args ...any) *fault.Fault {
	if f.namedByLabel {
		return fault.At(v.FilePath(f), 0, format, args...)
	}
	return v.LineFault(f, format, args...)
}

func (v *Volume) checkCharacters(f *File, field, text string) {
	if prose.HasLookAlike(text) {
		v.addCoded(v.fileName(f), v.nameFault(f, "the name %+q has a smart quote or a no-break space, which is hashed as part of it", text).
			WithCode("name-characters", field, text).WithHint("type it again, with plain quotes and spaces"))
	}
}

func (v *Volume) checkLabel(f *File, named map[int32]*File, holdsMaps bool) {
	label, name := f.Label(), f.Line.Name
	if f.namedByLabel {
		if holdsMaps && !isSquareName(label) && !v.isLeftOver(f) {
			v.addCoded(v.fileName(f), v.nameFault(f, "has no map square's name, so no client will ask for it").
				WithCode("unnamed-map", "name", label).WithHint("put the name after its id, as in %d-m50_50 for terrain or %[1]d-l50_50 for locations", f.ID))
		}
		return
	}
	if label == "" || label == name.Text || label == Label(name.Text) || prose.HasLookAlike(name.Text) {
		return
	}
	if hash := nameOf(label).Hash; hash != name.Hash && (named[hash] != nil || holdsMaps && isSquareName(label)) {
		v.addCoded(v.fileName(f), fault.At(v.FilePath(f), 0, "is labelled %s, but packs under the name %s, which line %d of %s gives it", label, name.shown(), f.Line.number, SidecarName).
			WithCode("label-not-name", "label", label).WithHint("change the name on that line, or change the label back"))
	}
}
