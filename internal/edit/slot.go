package edit

import (
	"path"
	"slices"
	"strings"

	"cachetool/hashing"
	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

// A slot is where the tree holds an asset, or would.
type slot struct {
	Key
	codec   *asset.Codec
	binding *asset.Binding
	volume  *volume
	// ownsFile is set if the asset is a whole file. Otherwise it is a child.
	ownsFile      bool
	fileID, child uint32
	// withSiblings is set for a child that would own its file, but for other children.
	withSiblings bool
	// name is that of a map square's file.
	name string

	// file is nil if the tree has no such file, and contents unless the asset is one of its children.
	file     *layout.File
	contents *layout.Contents
	// entries are the asset's own paths, in dir. They are those of several assets if these share its id.
	dir     string
	entries []folder.Entry
}

const otherBuildHint = "cachetool upgrade --build names another client"

// binding returns where the tree keeps a kind.
func (t *Tree) binding(kind string) (*asset.Codec, *asset.Binding) {
	codec := t.Kind(kind)
	for i := 0; codec != nil && i < len(codec.Bindings); i++ {
		if b := &codec.Bindings[i]; b.Name == "" || t.volume(b).Flags.Has(js5.HasNames) {
			return codec, b
		}
	}
	t.fail(fault.At(t.Name, 0, "has no place for assets of kind %s", kind).WithHint(otherBuildHint))
	return &asset.Codec{Family: &asset.Family{}}, &asset.Binding{Volume: js5.TableVolume}
}

// ownsFile reports whether each asset has a file to itself. That of a synth may have children that no kind reads.
func ownsFile(codec *asset.Codec, b *asset.Binding) bool {
	byFile := b.File == asset.Any && b.ChildBits == 0
	return codec.Family.SpansFile || b.Name != "" || byFile && (b.Child == asset.Any || b.Child == 0 && !isSquare(codec))
}

// whole returns the slot as all of its file, if nothing else in that file has another id.
func (s *slot) whole() *slot {
	if s.ownsFile || !s.withSiblings {
		return s
	}
	all := *s
	all.ownsFile, all.contents, all.dir, all.entries = true, nil, s.volume.dir, s.file.Entries
	return &all
}

func (t *Tree) slot(key Key) *slot {
	codec, b := t.binding(key.Kind)
	v := t.volume(b)
	s := &slot{Key: key, codec: codec, binding: b, volume: v, ownsFile: ownsFile(codec, b), dir: v.dir}
	if b.Name == "" {
		s.fileID, s.child = b.Locate(key.ID)
		s.file = v.File(s.fileID)
	} else {
		s.name = b.Name[:strings.IndexAny(b.Name+"*", "[*?")] + asset.SquareName(key.ID)
		if s.file = v.named(hashing.Name(s.name)); s.file != nil {
			s.fileID = s.file.ID
		}
	}
	if f := s.file; s.ownsFile && b.Name == "" && b.Child == 0 && !codec.Family.SpansFile && f != nil && len(f.Entries) == 1 {
		s.withSiblings = f.Form() == layout.Split || f.Form() == layout.Loose && len(f.Line.ChildIDs()) > 1
		s.ownsFile = !s.withSiblings
	}
	switch {
	case s.file == nil:
	case s.ownsFile:
		s.entries = s.file.Entries
	default:
		s.contents = t.contents(v, s.file)
		if s.file.Form() == layout.Split && !s.file.Flat() {
			s.dir += "/" + s.file.Entries[0].Name
		}
		if !s.contents.Whole {
			s.entries = s.contents.Asset(s.child).Entries
		}
	}
	return s
}

// single returns the slot of an id that at most one asset has.
func (t *Tree) single(key Key) *slot {
	s := t.slot(key)
	if s.isShared() {
		t.fail(fault.At(s.path(), 0, "is one of several that are %s", key).WithHint("cachetool verify %s gives the command that parts them", t.Name))
	}
	return s
}

// exists reports whether the id is in use, even if by an asset that is absent or locked.
func (s *slot) exists() bool {
	if s.contents != nil && (s.contents.Whole || s.file.Form() == layout.Absent) {
		return slices.Contains(s.contents.Children, s.child)
	}
	return len(s.entries) > 0 || s.ownsFile && s.file != nil
}

// closed returns a fault if the slot is in a file that cannot be read.
func (s *slot) closed() error {
	switch {
	case s.file == nil:
	case s.file.Form() == layout.Locked:
		return fault.At(s.path(), 0, "holds %s, and is locked", s.Key).WithHint("unpack again with its key")
	case s.file.Form() == layout.Absent:
		return fault.At(s.path(), 0, "file %d, which holds %s, is absent", s.fileID, s.Key).WithHint("unpack a cache that has it")
	}
	return nil
}

// archived reports whether the asset has no path of its own, as its file is kept whole.
func (s *slot) archived() bool {
	return s.contents != nil && s.file.Form() == layout.Loose && (s.contents.Whole || s.volume.Whole && layout.Extension(s.file.Entries[0]) == layout.RawExt)
}

func (s *slot) label() string {
	if s.contents != nil && s.file.Form() != layout.Split {
		return ""
	}
	return layout.Asset{Entries: s.entries}.Label()
}

// path returns the asset's main path, or that of the file which holds it, for messages.
func (s *slot) path() string {
	switch {
	case s.file == nil:
		return s.volume.Tree.PathOf(s.dir)
	case len(s.entries) == 0:
		return s.volume.FilePath(s.file)
	}
	return s.volume.Tree.PathOf(path.Join(s.dir, s.element()))
}

// element returns the name of the asset's main path.
func (s *slot) element() string {
	if len(s.entries) == 0 {
		return layout.Stem(s.ID, "")
	}
	return s.main().Name
}

// main returns the entry of the main part.
func (s *slot) main() folder.Entry {
	isMain := func(e folder.Entry) bool { return slices.Index(s.codec.Family.Extensions, layout.Extension(e)) == 0 }
	return s.entries[max(0, slices.IndexFunc(s.entries, isMain))]
}

// content is an asset as the tree holds it.
type content struct {
	asset.Value
	// parts are what its own paths hold, if it is editable.
	parts []asset.Part
}

// open lists the paths of this asset alone. The caller must call done.
func (s *slot) open() (c *layout.Contents, done func(), err error) {
	if s.ownsFile {
		file := *s.file
		file.Entries = s.entries
		c, err = s.volume.Open(&file)
		return c, func() { _ = c.Close() }, err
	}
	own := *s.contents
	own.Assets = []layout.Asset{{ID: s.child, Entries: s.entries}}
	return &own, func() {}, nil
}

// load reads an asset that exists, as it was before anything was staged.
func (s *slot) load() (content, error) {
	if err := s.closed(); err != nil {
		return content{}, err
	}
	if s.archived() {
		a, err := s.archive()
		if err != nil {
			return content{}, err
		}
		return s.decode(asset.One(a.children[s.child]))
	}
	c, done, err := s.open()
	if err != nil {
		return content{}, err
	}
	defer done()
	loaded, err := c.Load(c.Assets)
	if err != nil {
		return content{}, err
	} else if len(c.Assets) == 0 || slices.ContainsFunc(c.Assets, func(a layout.Asset) bool { return !c.Valid(a) }) {
		return content{}, fault.At(s.path(), 0, "cannot be read as %s", s.Key).WithHint("cachetool verify says why")
	}
	if a := c.Assets[0]; c.Codec(a) != nil {
		parts := make([]asset.Part, len(loaded))
		for i, e := range a.Entries {
			parts[i] = asset.Part{Ext: layout.Extension(e), Data: loaded[i]}
		}
		value, err := c.Parse(a, loaded)
		return content{value, parts}, err
	}
	if c.Whole {
		if loaded, err = js5.Split(loaded[0], len(c.Children)); err != nil {
			return content{}, fault.In(s.path(), err)
		}
	}
	if !s.ownsFile {
		return s.decode(asset.One(loaded[0]))
	}
	return s.decode(asset.Children(c.Children, loaded))
}

func (s *slot) decode(children []asset.Child) (content, error) {
	value, err := s.codec.Decode(children)
	if err != nil {
		return content{}, fault.At(s.path(), 0, "%s does not decode: %v", s.Key, err)
	}
	return content{Value: value}, nil
}
