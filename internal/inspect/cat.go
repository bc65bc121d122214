package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"

	"cachetool/internal/source"
)

// An Item is the bytes of a child, or the whole content of a file.
type Item struct {
	Volume uint8  `json:"volume"`
	File   uint32 `json:"file"`
	// Child is nil for an archive as a whole.
	Child *uint32 `json:"child,omitempty"`
	// Kind is set if Data is decoded, and Extension if that is an editable form, and not just a description.
	Kind      string     `json:"kind,omitempty"`
	Extension string     `json:"extension,omitempty"`
	Data      []byte     `json:"data"`
	Warnings  fault.List `json:"-"`
}

// Cat reads the file, child or asset that name stands for. With decode it gives the editable form:
// the part with the extension that name ends in, or else the main one.
func Cat(s *source.Source, name string, decode bool) (*Item, error) {
	t, err := s.Locate(name)
	if err != nil {
		return nil, err
	}
	f := t.File
	defer f.Close()
	if f == nil {
		return nil, fault.New("%q names no file", name).WithHint("give VOLUME/FILE, VOLUME/FILE/CHILD or KIND/ID; cachetool ls %s %s shows what there is", s.Name, name)
	} else if f.State != source.Opened {
		return nil, f.WhyClosed()
	}
	item := &Item{Volume: f.Address.Volume, File: f.ID, Child: t.Child}
	if cause := f.Staleness(); cause != "" {
		item.warn(fault.New("file %s is stale: %s", f.Address, cause))
	}
	if len(t.Assets) > 1 {
		item.warn(fault.New("this is the %s of the square, which also has %s", t.Assets[0].Kind, t.Assets[1].Kind).
			WithHint("choose one by its kind, as in %s/%s", t.Assets[1].Kind, path.Base(name)))
	}
	if item.Child == nil && len(f.Children) == 1 {
		item.Child = &f.Children[0]
	}
	switch {
	case decode:
		err = item.decode(s, f, path.Ext(name))
	case item.Child == nil:
		item.Data, err = f.Content()
	default:
		var children [][]byte
		if children, err = f.Read([]uint32{*item.Child}); err == nil {
			item.Data = children[0]
		}
	}
	if item.Data == nil {
		item.Data = []byte{}
	}
	return item, err
}

func (item *Item) warn(warning *fault.Fault) { item.Warnings = append(item.Warnings, warning) }

func (item *Item) decode(s *source.Source, f *source.File, ext string) error {
	const hint = "leave out --decode to get its bytes"
	place, address := f.Place(*cmp.Or(item.Child, new(uint32))), f.Address.String()
	codec, _ := s.Codec(place)
	switch {
	case codec != nil && codec.Family.SpansFile:
		item.Child = nil
	case item.Child == nil:
		return fault.New("file %s is an archive, and only a child can be decoded", address).WithHint("cachetool ls %s %s lists its children", s.Name, address)
	case codec == nil:
		return fault.New("no editable form is known for file %s", address).WithHint(hint)
	default:
		address += fmt.Sprint("/", place.Child)
	}
	children, err := f.ReadAsset(codec, place.Child)
	if err != nil {
		return err
	}
	var failure error
	for codec := range s.Codecs(place) {
		value, parts, err := codec.Unpack(children, nil)
		switch item.Kind = codec.Name; {
		case err == nil:
			item.choose(parts, ext, address)
			return nil
		case errors.Is(err, asset.ErrNoForm):
			for _, field := range value.Fields() {
				item.Data = fmt.Appendf(item.Data, "%s: %s\n", field.Key, field.Value)
			}
			return nil
		case failure == nil:
			failure = fault.New("%s does not fit the %s table: %v", address, codec.Name, err).WithHint(hint)
		}
	}
	return failure
}

func (item *Item) choose(parts []asset.Part, ext, address string) {
	asked := slices.IndexFunc(parts, func(p asset.Part) bool { return strings.EqualFold(p.Ext, ext) })
	part := parts[max(asked, 0)]
	if item.Extension, item.Data = part.Ext, part.Data; asked < 0 && len(parts) > 1 {
		item.warn(fault.New("this is the %s part of the %s, which also has a %s", part.Ext, item.Kind, parts[1].Ext).
			WithHint("choose one by its extension, as in %s%s", address, parts[1].Ext))
	}
}
