package edit

import (
	"fmt"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/asset/anim"
	"cachetool/internal/asset/model"
	"cachetool/internal/asset/script"
	"cachetool/internal/asset/shape"
	"cachetool/internal/asset/terrain"
	"cachetool/internal/base/fault"
)

const rewriteHint = "print it with cachetool cat --decode, and rewrite it for that build"

// convert returns an asset of the source as the tree's build stores it, and what that build cannot hold.
// Its references still have the source's ids.
func (p *porter) convert(key Key) (value asset.Value, dropped []string, err error) {
	if value, err = p.from.Load(p.origin(key).Kind, key.ID); err != nil {
		return nil, nil, err
	}
	value, codec := linked(value, p.from.Kind(key.Kind), p.missingLinks(p.from, key.Kind)[key]), p.Kind(key.Kind)
	switch kind := codec.Kind.(type) {
	case *shape.Kind:
		if doc, ok := value.(*shape.Document); ok {
			return p.convertDocument(key, doc, kind)
		}
	case *model.Client:
		if stored, ok := value.(*model.Stored); ok {
			return p.convertModel(stored, kind)
		}
	case *anim.FrameFormat:
		if frames, ok := value.(*anim.Anim); ok {
			if frames.Stored.Versioned != kind.Versioned {
				return nil, nil, fault.New("its frames and the tree's build measure angles in different units").WithHint("copy it from a build nearer to the tree's")
			}
			return frames, nil, nil
		}
	case *anim.BaseFormat:
		if base, ok := value.(*anim.Base); ok {
			return base, convertBase(base, kind), nil
		}
	}
	if code, ok := value.(*script.Script); ok && p.from.Profile() != p.Profile() {
		if name := code.Unsuited(codec.Kind); name != "" {
			return nil, nil, fault.New("its command %s is not known to be the same in the tree's build", name).WithHint(rewriteHint)
		}
	}
	if same := reread(value, codec); same != nil {
		return same, nil, nil
	} else if square, ok := value.(*terrain.Square); ok {
		return convertTerrain(square, codec)
	} else if parts := value.Format(); parts != nil {
		if value, err = codec.Parse(parts); err != nil {
			return nil, nil, fault.New("the tree's build cannot hold it: %s", fault.Split(err)[0].Problem).WithHint(rewriteHint)
		}
		return value, nil, nil
	}
	return nil, nil, fault.New("the tree's build stores it otherwise, and cachetool cannot convert it")
}

// reread returns a value as a codec reads its bytes, or nil if they mean something else to that codec.
func reread(value asset.Value, codec *asset.Codec) asset.Value {
	children, err := value.Encode()
	if err != nil {
		return nil
	}
	again, err := codec.Decode(children)
	if err != nil || !slices.Equal(again.Fields(), value.Fields()) {
		return nil
	}
	return again
}

// lacks reports whether assets of a kind cannot come along. The procedural textures of RS2 are of no kind.
func (p *porter) lacks(kind string) bool {
	return p.Kind(kind) == nil || p.from.Kind(p.origin(Key{Kind: kind}).Kind) == nil
}

// drops reports whether references to a kind are left out. If both sides have procedural textures, those keep their ids.
func (p *porter) drops(kind string) bool {
	return p.lacks(kind) && (kind != "texture" || p.Kind(kind) != nil || p.from.Kind(kind) != nil)
}

// flatten returns the colour that takes the place of a texture, unless it only adds grain.
func (p *porter) flatten(id uint32) (color uint16, replaces bool, note string, err error) {
	if p.textures[id] == nil {
		if p.textures[id], err = p.renderer.Texture(id); err != nil {
			return 0, false, "", fault.New("it needs texture/%d: %v", id, err)
		}
	}
	texture := p.textures[id]
	if texture.Detail {
		return 0, false, "the textures that show only in high detail, so it looks as in low detail", nil
	}
	return texture.Average, true, fmt.Sprintf("texture/%d, which becomes its average colour", id), nil
}

func (p *porter) convertModel(stored *model.Stored, client *model.Client) (_ asset.Value, dropped []string, err error) {
	m := stored.Model()
	for i := range m.Faces {
		if f := &m.Faces[i]; f.Texture != model.None && p.drops("texture") {
			color, replaces, note, err := p.flatten(uint32(f.Texture))
			if err != nil {
				return nil, nil, err
			} else if replaces {
				f.Color = color
			}
			if f.Texture, f.Mapping = model.None, model.None; !slices.Contains(dropped, note) {
				dropped = append(dropped, note)
			}
		}
	}
	children, err := stored.Encode()
	if err != nil {
		return nil, nil, err
	}
	old, known := p.from.Kind("model").Kind.(*model.Client)
	sameLayout := m.Format == model.Classic || known && client.WideMappings == old.WideMappings
	if dropped != nil || !sameLayout || !client.Reads(m.Format) {
		if !slices.ContainsFunc(m.Faces, func(f model.Face) bool { return f.Texture != model.None }) {
			m.Mappings = nil
		}
		data, lost, err := client.Encode(m)
		if err != nil {
			return nil, nil, err
		}
		children, dropped = asset.One(data), append(dropped, lost...)
	}
	value, err := client.Decode(children)
	return value, dropped, err
}

func convertBase(base *anim.Base, format *anim.BaseFormat) (dropped []string) {
	if !format.Shadows && slices.ContainsFunc(base.Transforms, func(t anim.Transform) bool { return t.Shadow != 0 }) {
		dropped = append(dropped, "which transforms move the shadow")
	}
	if !format.Masks && slices.ContainsFunc(base.Transforms, func(t anim.Transform) bool { return t.Parts != 0xffff }) {
		dropped = append(dropped, "which parts of a model each transform moves")
	}
	if format.Shadows != base.Stored.Shadows && len(base.Bones) > 0 {
		base.Bones, dropped = nil, append(dropped, "bones")
	}
	base.Stored = format
	return dropped
}

func convertTerrain(square *terrain.Square, codec *asset.Codec) (_ asset.Value, dropped []string, err error) {
	fresh := terrain.Blank(codec.Kind)
	if fresh == nil {
		return nil, nil, fault.New("the tree does not keep it as terrain")
	}
	if copy(fresh.Levels, square.Levels) < len(square.Levels) {
		dropped = append(dropped, "the sea bed")
	}
	if square.Extras != nil {
		dropped = append(dropped, "what follows the tiles, such as lights and fog")
	}
	return fresh, dropped, nil
}
