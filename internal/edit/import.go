package edit

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"

	"gopkg.in/yaml.v3"

	"cachetool/internal/asset"
	"cachetool/internal/asset/model"
	"cachetool/internal/asset/sprite"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/mesh"
	"cachetool/internal/mesh/gltf"
	"cachetool/internal/mesh/wavefront"
	"cachetool/layout"
)

// maxImport bounds the bytes of a file and of those that it names, together.
const maxImport = 128 << 20

// Imported is the result of [Tree.Import].
type Imported struct {
	Asset string `json:"asset"`
	// Notes say what was rounded or dropped.
	Notes []string `json:"notes"`
	// Size is that of a model in words, which shows a file in other units than metres. Otherwise it is "".
	Size string `json:"-"`
}

// An importer makes one asset of a file.
type importer struct {
	*Tree
	path string
	// old is the asset that is replaced, or nil.
	old   *slot
	notes []string
	// room is what is left of maxImport.
	room int64
}

var importers = map[string]func(*importer, []byte) (asset.Value, error){"model": (*importer).model, "sprite": (*importer).sprite}

// Import stages a mesh as a model, or a picture as a sprite. target is an asset to replace, a free id, or KIND/new-LABEL.
func (t *Tree) Import(path, target string) (*Imported, error) {
	im := &importer{Tree: t, path: path, notes: []string{}, room: maxImport}
	key, label, err := im.locate(target)
	if t.fail(err) {
		return nil, t.err
	}
	data, err := im.read(os.Stat, os.Open, path)
	if err != nil {
		return nil, err
	}
	value, err := importers[key.Kind](im, data)
	if err != nil {
		return nil, fault.MapPaths(err, im.pathOfFault)
	}
	t.put(key, key, label, value)
	return &Imported{key.String(), im.notes, sizeOf(value)}, t.err
}

func sizeOf(value asset.Value) string {
	stored, ok := value.(*model.Stored)
	if !ok {
		return ""
	}
	m := stored.Model()
	low, high := m.Bounds()
	tiles := func(axis int) float64 { return float64(high[axis]-low[axis]) / float64(m.TileSize()) }
	return fmt.Sprintf("%.2f tiles wide, %.2f high and %.2f deep", tiles(0), tiles(1), tiles(2))
}

// pathOfFault takes no path, a part's extension, or the name of a file beside the one that is imported.
func (im *importer) pathOfFault(name string) string {
	if name == "" || name == filepath.Ext(name) {
		return im.path
	}
	return filepath.Join(filepath.Dir(im.path), name)
}

// locate returns the asset that is to be made: one that exists, KIND/new-LABEL, or a free KIND/ID.
func (im *importer) locate(target string) (key Key, label string, err error) {
	kind, word, _ := strings.Cut(target, "/")
	label, isNew := strings.CutPrefix(word, "new-")
	id, named, _, hasID := parseElement(word)
	key = Key{strings.ToLower(kind), id}
	switch importable := importers[key.Kind] != nil && im.Kind(key.Kind) != nil; {
	case isNew && importable && (label == "" || label != layout.Label(label)):
		return key, "", fault.New("%q cannot be a label", label).WithHint("write it as in %s/new-%s", key.Kind, cmp.Or(layout.Label(label), "lava_whip"))
	case isNew && importable:
		return Key{key.Kind, im.newID(key.Kind, 0)}, label, nil
	case hasID && importable && !im.slot(key).exists():
		return key, named, checkLabel(named)
	case !isNew:
		if im.old, err = im.find(target); err == nil {
			key = im.old.Key
		} else if f := fault.Split(err)[0]; importable && f.Path == "" {
			return key, "", f.WithHint("name one to replace, or add one as %s/new-LABEL", key.Kind)
		} else {
			return key, "", err
		}
	}
	if im.old != nil && importers[key.Kind] != nil {
		im.replaced = append(im.replaced, key.String())
		return key, "", nil
	}
	f := fault.New("%s is not a model or a sprite of this tree, which is all that import makes", target)
	if im.old != nil && strings.EqualFold(filepath.Ext(im.path), filepath.Ext(im.old.path())) {
		return key, "", f.WithHint("save the file over %s", im.old.path())
	}
	return key, "", f.WithHint("give one, as in model/5412 or sprite/new-logo, and refer to it from the config")
}

// read returns a plain file, as anything else might never end.
func (im *importer) read(stat func(string) (os.FileInfo, error), open func(string) (*os.File, error), name string) ([]byte, error) {
	info, err := stat(name)
	if err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, fault.New("%s is not a plain file", name)
	} else if im.room -= max(info.Size(), 4096); im.room < 0 {
		return nil, fault.New("%s takes the import past the limit of %d MiB", name, maxImport>>20).WithHint("export only the mesh, with small images")
	}
	f, err := open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return io.ReadAll(io.LimitReader(f, info.Size()))
}

// readBeside is the [mesh.Opener]. Neither a name nor a link can lead it out of the file's folder.
func (im *importer) readBeside(name string) ([]byte, error) {
	root, err := os.OpenRoot(filepath.Dir(im.path))
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	data, err := im.read(root.Stat, root.Open, filepath.FromSlash(name))
	if failure, ok := err.(*os.PathError); ok {
		return nil, fault.New("cannot read %.200q from the file's own folder: %v", name, failure.Err).WithHint("put it there, or export one .glb file")
	}
	return data, err
}

var meshReaders = map[string]func([]byte, mesh.Opener) (*mesh.Mesh, error){".glb": gltf.Read, ".gltf": gltf.Read, ".obj": wavefront.Read}

func (im *importer) model(data []byte) (asset.Value, error) {
	read := meshReaders[strings.ToLower(filepath.Ext(im.path))]
	client, isModel := im.Kind("model").Kind.(*model.Client)
	if read == nil || !isModel {
		return nil, fault.New("a model is made of a .glb, .gltf or .obj file").WithHint("export it as glTF 2.0; cachetool cp brings a model from another cache")
	}
	loose, err := read(data, im.readBeside)
	if err != nil {
		return nil, err
	}
	m, err := loose.Model()
	if err != nil {
		return nil, err
	}
	data, dropped, err := client.Encode(m)
	if err != nil {
		return nil, err
	}
	im.notes = append(im.notes, loose.Notes...)
	for _, what := range dropped {
		im.notes = append(im.notes, "dropped the "+what)
	}
	if old, ok := im.oldValue().(*model.Stored); ok {
		im.noteLosses(old.Model(), m)
	}
	return client.Decode(asset.One(data))
}

// oldValue returns nil if there is nothing to replace, or if it cannot be read.
func (im *importer) oldValue() asset.Value {
	if im.old == nil {
		return nil
	}
	old, _ := im.old.load()
	return old.Value
}

func (im *importer) noteLosses(old, fresh *model.Model) {
	for _, part := range []struct {
		lost bool
		what string
	}{
		{old.HasVertexGroups && !fresh.HasVertexGroups, "vertex groups, by which animations move it"},
		{old.HasFaceGroups && !fresh.HasFaceGroups, "face groups, by which animations fade it"},
		{old.HasPriorities && !fresh.HasPriorities, "face priorities"},
		{old.Bones != nil, "bone weights, by which skeletal animations move it"},
		{old.HasEffects, "particles and billboards"},
	} {
		if part.lost {
			im.notes = append(im.notes, "dropped the old model's "+part.what)
		}
	}
}

func (im *importer) sprite(data []byte) (asset.Value, error) {
	picture, err := asset.ReadArtwork(data)
	if err != nil {
		return nil, err
	}
	frames, err := im.oldLayout(picture.Bounds().Size())
	if err != nil {
		return nil, err
	}
	parts, notes := sprite.Fit(picture, frames)
	if im.notes = append(im.notes, notes...); asset.NaturalExtension(data) == ".gif" {
		im.notes = append(im.notes, "read only the first frame of the GIF")
	}
	return im.Kind("sprite").Parse(parts)
}

// oldLayout returns the .yaml of the sprite that is replaced, if the picture is a new version of its sheet.
func (im *importer) oldLayout(size image.Point) ([]byte, error) {
	old, readable := im.oldValue().(sprite.Sprite)
	if !readable && im.old != nil {
		// Its picture may be the very one that needs importing.
		path := im.old.path()
		text, _ := os.ReadFile(strings.TrimSuffix(path, filepath.Ext(path)) + ".yaml")
		var canvas struct {
			Width, Height int
			Frames        []any
		}
		if yaml.Unmarshal(text, &canvas) == nil && len(canvas.Frames) < 2 && size == image.Pt(canvas.Width, canvas.Height) {
			return nil, nil // the picture is no longer cropped
		}
		return text, nil
	}
	switch {
	case !readable || old.Picture() == nil:
	case old.Picture().Bounds().Size() == size:
		if parts := old.Format(); len(parts) > 1 {
			return parts[1].Data, nil
		}
	case len(old.Frames) > 1:
		sheet := old.Picture().Bounds()
		return nil, fault.New("the picture is %d x %d, and sprite/%d is %s on a sheet of %d x %d", size.X, size.Y, im.old.ID, prose.Count(len(old.Frames), "frame"), sheet.Dx(), sheet.Dy()).
			WithHint("paint on the sheet that cachetool export gives, or add the picture as sprite/new-LABEL")
	}
	return nil, nil
}
