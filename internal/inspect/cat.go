package inspect

import (
	"context"
	"path"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/view"
	"cachetool/layout"
)

// An Item is the bytes of a child, or the whole content of a file.
type Item struct {
	Volume uint8  `json:"volume"`
	File   uint32 `json:"file"`
	// Child is nil for an archive as a whole.
	Child *uint32 `json:"child,omitempty"`
	// Kind and Extension are those of the editable form, if Data is one.
	Kind      string     `json:"kind,omitempty"`
	Extension string     `json:"extension,omitempty"`
	Data      []byte     `json:"data"`
	Warnings  fault.List `json:"-"`

	// fileName and children help to choose a codec.
	fileName string
	children int
}

// Cat reads the VOLUME/FILE or VOLUME/FILE/CHILD that path names. With decode it gives the editable form:
// the part with the extension that path ends in, or else the main one.
func Cat(ctx context.Context, name, path string, decode bool, options Options) (*Item, error) {
	word, rest := cutPath(path)
	if rest == "" {
		return nil, fault.New("%q names no file", path).WithHint("give VOLUME/FILE or VOLUME/FILE/CHILD; cachetool ls %s %s shows what there is", name, path)
	}
	s, err := open(ctx, name, options)
	if err != nil {
		return nil, err
	}
	defer s.close()
	volume, err := s.pickVolume(word)
	if err != nil {
		return nil, err
	}
	item := s.readFromPaths(rest)
	// A name can choose the codec, and only the build looks up those that a sidecar lacks.
	if item == nil || decode && item.fileName == "" && s.folder.Flags.Has(js5.HasNames) {
		if item, err = s.read(ctx, volume, rest); err != nil {
			return nil, err
		}
	}
	if item.Data == nil {
		item.Data = []byte{}
	}
	if decode {
		err = s.decode(item, rest)
	}
	return item, err
}

func (s *subject) read(ctx context.Context, volume uint8, rest string) (*Item, error) {
	v, err := s.volume(ctx, volume)
	if err != nil {
		return nil, err
	}
	warnings := s.warnings(v)
	file, word, err := s.fileChoices(v).pickFile(rest)
	if err != nil {
		return nil, append(fault.Split(err), warnings...)
	}
	f, err := s.openFile(v, file.ID)
	if err != nil {
		return nil, err
	} else if f.State != view.Opened {
		return nil, whyClosed(f)
	}
	if state, cause := stateOf(f, v.Flags()); state == Stale {
		warnings = append(warnings, fault.New("file %s is stale: %s", f.Address, cause))
	}
	item := &Item{Volume: volume, File: file.ID, Data: f.Content, Warnings: warnings, fileName: file.Name, children: len(f.Children)}
	if word == "" && len(f.Children) != 1 {
		return item, nil
	}
	children, err := s.childChoices(f, file)
	if err != nil {
		return nil, err
	}
	index := 0
	if word != "" {
		child, err := children.pick(word)
		if err != nil {
			return nil, append(fault.Split(err), warnings...)
		}
		for i := range children.all {
			if children.all[i].ID == child.ID {
				index = i
			}
		}
	}
	item.Child, item.Data = &children.all[index].ID, f.Children[index]
	return item, nil
}

// readFromPaths spares a tree the build where a child has paths of its own.
// It returns nil for anything else, and for any trouble, which the build then puts into words.
func (s *subject) readFromPaths(rest string) *Item {
	v := s.folder
	if v == nil || v.NoTable || v.SidecarErr != nil || len(v.Faults)+len(s.tree.Faults) > 0 {
		return nil
	}
	var files, children choices
	for i := range v.Files {
		f := &v.Files[i]
		files.all = append(files.all, identify(f.ID, f.Line.Name, f.Label(), s.profile.FileLabel(v.ID, f.ID)))
	}
	file, word, err := files.pickFile(rest)
	if err != nil {
		return nil
	}
	f := v.File(file.ID)
	contents, err := v.Open(f)
	if err != nil {
		return nil
	}
	defer func() { _ = contents.Close() }()
	wanted := contents.Assets
	if word != "" {
		for _, a := range contents.Assets {
			children.all = append(children.all, identify(a.ID, f.Line.ChildName(a.ID), a.Label(), ""))
		}
		child, err := children.pick(word)
		if err != nil {
			return nil
		}
		wanted = []layout.Asset{contents.Asset(child.ID)}
	}
	if len(wanted) != 1 || contents.Whole || len(contents.Faults) > 0 || f.Line.Stale != nil {
		return nil
	}
	loaded, err := contents.Load(wanted)
	if err != nil {
		return nil
	}
	encoded, err := contents.Encode(wanted, loaded)
	if err != nil || layout.CheckGitArtifacts(encoded[0]) != nil {
		return nil
	}
	return &Item{Volume: v.ID, File: f.ID, Child: &wanted[0].ID, Data: encoded[0], fileName: file.Name, children: len(contents.Children)}
}

func (s *subject) decode(item *Item, rest string) error {
	if item.Child == nil {
		return fault.New("file %d/%d is an archive, and only a child can be decoded", item.Volume, item.File).
			WithHint("cachetool ls %s %d/%d lists its children", s.name, item.Volume, item.File)
	}
	codec := s.codecs().Decoder(asset.Place{Volume: item.Volume, File: item.File, Child: *item.Child, Children: item.children, Name: item.fileName})
	const hint = "leave out --decode to get its bytes"
	if codec == nil {
		return fault.New("no editable form is known for file %d/%d", item.Volume, item.File).WithHint(hint)
	}
	_, parts, err := codec.Unpack(asset.One(item.Data), nil)
	if err != nil {
		return fault.New("%d/%d/%d does not fit the %s table", item.Volume, item.File, *item.Child, codec.Name).WithHint(hint)
	}
	asked := slices.IndexFunc(parts, func(p asset.Part) bool { return strings.EqualFold(p.Ext, path.Ext(rest)) })
	part := parts[max(asked, 0)]
	item.Kind, item.Extension, item.Data = codec.Name, part.Ext, part.Data
	if asked < 0 && len(parts) > 1 {
		item.Warnings = append(item.Warnings, fault.New("this is the %s part of the %s, which also has a %s", part.Ext, codec.Name, parts[1].Ext).
			WithHint("choose one by its extension, as in %d/%d/%d%s", item.Volume, item.File, *item.Child, parts[1].Ext))
	}
	return nil
}
