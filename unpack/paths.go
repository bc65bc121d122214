package unpack

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

// paths turns the entries that one id has into those that it should have.
type paths struct {
	// in lists oldDir, where the old entries are. dir is where the new ones go. Either may be the volume's own, "".
	in          *layout.Listing
	oldDir, dir string
	// old are the entries that nothing has claimed so far.
	old   []folder.Entry
	edits []edit
}

func (f *file) newPaths() *paths { return &paths{in: f.volume.listing(), old: f.oldEntries} }

// finish removes what is left of a file's old paths. That comes last, so that an interrupted run loses no label.
func (f *file) finish(p *paths) ([]edit, error) {
	removals, err := removeEntries(f.volume.old, f.line.ID, p.old)
	return append(p.edits, removals...), err
}

func (p *paths) keep(entries []folder.Entry) {
	p.old = slices.DeleteFunc(slices.Clone(p.old), func(e folder.Entry) bool { return slices.Contains(entries, e) })
}

// putForm gives an asset its form. old are the paths that it keeps, if the form has no parts.
func (p *paths) putForm(f form, old []folder.Entry) {
	for _, part := range f.parts {
		p.put(f.stem, part, f.codec)
	}
	if f.parts != nil {
		return
	}
	p.keep(old)
	if (layout.Asset{Entries: old}).Stem() == f.stem && p.oldDir == p.dir {
		return
	}
	for _, e := range old {
		p.move(e, f.stem+layout.Extension(e))
	}
}

func (p *paths) move(old folder.Entry, name string) {
	if p.oldDir == p.dir {
		p.edits = append(p.edits, edit{rename, p.dir, old.Name, []byte(name)})
	} else {
		p.edits = append(p.edits, edit{action: makeDir, dir: p.dir}, edit{rename, "", filepath.Join(p.oldDir, old.Name), []byte(filepath.Join(p.dir, name))})
	}
}

func (p *paths) putRaw(stem, ext string, data []byte) {
	p.put(stem, asset.Part{Ext: ext, Data: data}, nil)
}

// put writes a part. An old path with that extension passes on its comments, and any passes on its mode.
func (p *paths) put(stem string, part asset.Part, codec *asset.Codec) {
	name, ext, data := stem+part.Ext, part.Ext, part.Data
	// Where a name differs from an old one by case alone, many systems see one file.
	i := slices.IndexFunc(p.old, func(e folder.Entry) bool { return e.Kind != folder.Subfolder && strings.EqualFold(e.Name, name) })
	renamed := i < 0
	if renamed {
		i = slices.IndexFunc(p.old, func(e folder.Entry) bool { return layout.Extension(e) == ext })
	}
	if i < 0 {
		p.edits = append(p.edits, edit{create, p.dir, name, data})
		if len(p.old) > 0 && p.old[0].Kind == folder.File && p.oldDir == p.dir {
			p.edits = append(p.edits, edit{copyMode, p.dir, name, []byte(p.old[0].Name)})
		}
		return
	}
	old := p.old[i]
	p.keep([]folder.Entry{old})
	previous, err := p.in.ReadFile(old.Name)
	if codec != nil && !bytes.HasPrefix(data, previous) {
		data = codec.KeepComments(ext, previous, data)
	}
	if err != nil || !bytes.Equal(previous, data) {
		p.edits = append(p.edits, edit{overwrite, p.oldDir, old.Name, data})
	}
	if renamed || p.oldDir != p.dir {
		p.move(old, name)
	}
}

func appendRemovals(edits []edit, dir string, entries []folder.Entry) []edit {
	for _, e := range entries {
		action := remove
		if e.Kind == folder.Subfolder {
			action = prune
		}
		edits = append(edits, edit{action: action, dir: dir, name: e.Name})
	}
	return edits
}

// removeEntries removes paths of one file from a volume's folder, with the children in those that are folders.
func removeEntries(v *layout.Volume, id uint32, entries []folder.Entry) (edits []edit, err error) {
	for _, e := range entries {
		if e.Kind != folder.Subfolder {
			continue
		}
		contents, err := openFolder(v, id, e)
		if err != nil {
			return nil, err
		}
		for _, a := range contents.Assets {
			edits = appendRemovals(edits, e.Name, a.Entries)
		}
		_ = contents.Close()
	}
	return appendRemovals(edits, "", entries), nil
}

// openFolder lists the children in one folder of a file, whatever other paths the file has.
func openFolder(v *layout.Volume, id uint32, e folder.Entry) (*layout.Contents, error) {
	contents, err := v.Open(&layout.File{Asset: layout.Asset{ID: id, Entries: []folder.Entry{e}}, Line: &layout.Line{}})
	if err == nil && len(contents.Unsafe) > 0 {
		_ = contents.Close()
		return nil, contents.Unsafe
	}
	return contents, err
}
