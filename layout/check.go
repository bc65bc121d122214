package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/tree/folder"
)

// The checks in this file give coded faults: the tree packs, but not to what its paths and lines seem to say.

// fileName returns what a coded fault calls a file.
func (v *Volume) fileName(f *File) string { return fmt.Sprintf("%d/%d", v.ID, f.ID) }

func (l *Listing) addCoded(asset string, f *fault.Fault) {
	f.Asset = asset
	l.Coded = append(l.Coded, f)
}

// isSquareName recognises the name of a map file, such as l50_50.
func isSquareName(name string) bool {
	prefix, _, ok := asset.CutSquare(name)
	return ok && prefix != "" && len(prefix) <= 2 && strings.TrimFunc(prefix, unicode.IsLetter) == ""
}

// reportOthers says what pack leaves out of the volume's folder, or of one within it.
func (v *Volume) reportOthers(l *Listing) {
	for _, e := range l.others {
		path, ext := l.PathOf(e.Name), Extension(e)
		stem := e.Name[:len(e.Name)-len(ext)]
		switch noID := fault.At(path, 0, "is not packed, as its name starts with no id"); {
		case isMesh(ext):
			l.addCoded(strconv.Itoa(int(v.ID)), meshFault(v.Tree, path, "new-"+cmp.Or(Label(stem), "model")).WithCode("no-id", "path", e.Name))
		case isWorkingFile(ext):
			if !l.holdsExportOf(e, stem) {
				l.Warnings = append(l.Warnings, fault.At(path, 0, "is not packed, and has no picture beside it").WithHint("export it as a PNG, named <id>.png"))
			}
		case isSquareName(stem) || ext != ".txt" && v.hasCodecFor(ext):
			l.addCoded(strconv.Itoa(int(v.ID)), noID.WithCode("no-id", "path", e.Name).WithHint("put an id that is free in front, as in 42-%s", e.Name))
		default:
			l.Warnings = append(l.Warnings, noID.WithHint("name it <id>.dat if it is an asset"))
		}
	}
}

// isMesh recognises what a 3D editor saves.
func isMesh(ext string) bool {
	return ext == ".glb" || ext == ".gltf" || ext == ".obj" || ext == ".blend"
}

// meshFault refuses such a file, which is meant to be the model named asset.
func meshFault(t *Tree, path, asset string) *fault.Fault {
	first, file := "move it out of the tree", "FILE"
	if strings.HasSuffix(strings.ToLower(path), ".blend") {
		first, file = first+", export it from Blender as glTF", "FILE.glb"
	}
	return fault.At(path, 0, "is a 3D editor's file, which no client reads").WithHint("%s, and run cachetool import %s %s model/%s", first, file, t.pathWord(), asset)
}

func (l *Listing) holdsExportOf(e folder.Entry, stem string) bool {
	if startsWithDigit(stem) {
		return len(l.Asset(idOf(e)).Entries) > 0
	}
	if l.labels == nil {
		l.labels = map[string]bool{}
		for _, a := range l.Assets {
			l.labels[a.Label()] = true
		}
	}
	return l.labels[stem]
}

func (v *Volume) hasCodecFor(ext string) bool {
	for codec := range v.Tree.Codecs.All() {
		if slices.Contains(codec.Family.Extensions, ext) && slices.ContainsFunc(codec.Bindings, func(b asset.Binding) bool { return b.Volume == v.ID }) {
			return true
		}
	}
	return false
}

// ownFormats are the well-known files that a client cannot read in a volume, by the volume's label.
var ownFormats = map[string][]string{
	"sprites": {".png", ".gif", ".jpg", ".jpeg"},
	"songs":   {".mid", ".midi"},
	"jingles": {".mid", ".midi"},
}

// checkUnread finds a picture or a song that is packed as it is, where the client wants a format of its own.
func (c *Contents) checkUnread(a Asset) {
	ext := Extension(a.Entries[0])
	if ext == RawExt || !asset.IsNatural(ext) || c.Codec(a) != nil {
		return
	}
	holds := c.Volume.Tree.VolumeLabel(c.Volume.ID)
	if formats := ownFormats[holds]; slices.Contains(formats, ext) {
		orImport := ""
		if holds == "sprites" {
			orImport = "; or move it out, and run cachetool import FILE TREE sprite/new-LABEL"
		}
		c.addCoded(c.AssetName(a), fault.At(c.PartPath(a, ext), 0, "is packed as it is, but clients read %s in a format of their own", holds).
			WithCode("not-encoded", "extension", ext).
			WithHint("only a %s is converted, and only if %s/ has a table for %s, as unpack --decode writes%s", formats[0], CodecsName, holds, orImport))
	}
}

// checkLockedLine finds settings that cannot apply, as a locked file is stored as it is.
func (c *Contents) checkLockedLine() {
	line, defaults := c.File.Line, &c.Volume.Defaults
	report := func(field string) {
		c.addCoded(c.Volume.fileName(c.File), c.Volume.LineFault(c.File, "file %d is locked and is stored as it is, so the %s on its line does nothing", line.ID, field).
			WithCode("locked-setting", field, "").WithHint("remove it; to open the file, unpack the cache again with --keys"))
	}
	switch {
	case line.LastKey, line.Key != defaults.Key && c.Volume.Tree.Format == 1: // which has no last_key, so unpack leaves the key
	case line.Key != defaults.Key:
		report("key")
	case line.Encoding != defaults.Encoding:
		report("compression")
	}
}

// checkUnreadTable finds a table in codecs/ that its extension keeps from being read.
func (t *Tree) checkUnreadTable(dir *Listing, name string) {
	if lower := strings.ToLower(name); strings.HasSuffix(lower, ".yml") || strings.HasSuffix(lower, ".yaml.txt") {
		stem, _, _ := strings.Cut(name, ".")
		t.addCoded(CodecsName, fault.At(dir.PathOf(name), 0, "is not read, as its name does not end in .yaml").
			WithCode("unread-table", "path", name).WithHint("rename it %s.yaml", stem))
	}
}

// OutdatedTable is the code of the fault that an upgrade leaves where assets are still as an earlier build had them.
const OutdatedTable = "outdated-table"

func (t *Tree) checkOutdatedTables(dir *Listing) {
	for codec := range t.Codecs.All() {
		if name := codec.Name + ".yaml"; codec.Outdated != "" {
			t.addCoded(CodecsName, fault.At(dir.PathOf(name), 0, "packs its assets as another build reads them, so build %d would misread them or crash", t.Build).
				WithCode(OutdatedTable, "path", name).WithHint("%s; then delete the table's %s line", codec.Outdated, asset.OutdatedKey))
		}
	}
}
