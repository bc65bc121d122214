package edit

import (
	"fmt"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/asset/shape"
)

// convertDocument goes by the text, in which keys that mean the same are the same. The few that are not come first.
func (p *porter) convertDocument(key Key, doc *shape.Document, kind *shape.Kind) (_ asset.Value, dropped []string, err error) {
	d := &draft{Node: &doc.Root, text: string(doc.Format()[0].Data)}
	switch {
	case key.Kind == "npc" && p.Kind("bas") == nil:
		err = p.inlineBas(d)
	case key.Kind == "npc" && p.makesBas():
		if extractBas(d) != "" {
			d.set("bas", "%d", key.ID)
		}
	case key != p.origin(key):
		d.text = extractBas(d)
	case key.Kind == "obj":
		p.moveOffsets(d, kind)
	case key.Kind == "overlay" && p.drops("texture"):
		err = p.flattenOverlay(d)
	case key.Kind == "texture" && reread(doc, p.Kind(key.Kind)) == nil:
		swapSprites(d)
	}
	if p.dropUnusable(d, doc, kind); err != nil {
		return nil, nil, err
	}
	converted, dropped, err := kind.Convert([]byte(d.text), p.drops)
	if err != nil {
		return nil, nil, err
	}
	return converted, append(d.dropped, dropped...), nil
}

// A draft is a document's text on its way to another build, with the value that it had.
type draft struct {
	*shape.Node
	text    string
	dropped []string
}

// remove takes out a key, with the lines beneath it.
func (d *draft) remove(key string) {
	within := false
	rows := slices.DeleteFunc(slices.Collect(strings.Lines(d.text)), func(row string) bool {
		within = within && row[0] == ' ' || strings.HasPrefix(row, key+":") || strings.HasPrefix(row, key+"~")
		return within
	})
	d.text = strings.Join(rows, "")
}

func (d *draft) set(key, format string, args ...any) {
	d.remove(key)
	d.text += key + ": " + fmt.Sprintf(format, args...) + "\n"
}

// dropUnusable removes the minimap icons that the tree's sprites are too short for, and the samples that its build
// would take for synths.
func (p *porter) dropUnusable(d *draft, doc *shape.Document, kind *shape.Kind) {
	losesFlag := slices.ContainsFunc(doc.Root.Items(), func(n shape.Node) bool { return strings.Contains(n.Key(), "_sample") && !kind.HasKey(n.Key()) })
	for field, ref := range doc.Refs() {
		unusable := ref.Kind == "sample" && losesFlag || strings.HasPrefix(ref.Kind, asset.FrameOf) && p.survey().Sheet(ref.Kind).LacksFrame(ref.ID)
		if key := field[:strings.IndexAny(field+".", ".[~")]; unusable && !slices.Contains(d.dropped, key) {
			d.remove(key)
			d.dropped = append(d.dropped, key)
		}
	}
}

// moveOffsets goes between the builds that only lower a worn model, by a number beside it, and those that move it along
// each axis. That number is y, in the same units.
func (p *porter) moveOffsets(d *draft, kind *shape.Kind) {
	from, ok := p.from.Kind("obj").Kind.(*shape.Kind)
	for _, sex := range []string{"male", "female"} {
		key, axes := sex+"_model", sex+"_offset"
		if d.Get("wide_"+key) != nil {
			key = "wide_" + key
		}
		worn, offset := d.Get(key), d.Get(axes)
		switch y := offset.Get("y").Int(worn.Get("offset").Int(0)); {
		case !ok || from.HasKey(axes) == kind.HasKey(axes) || worn == nil || y <= 0:
		case kind.HasKey(axes):
			d.set(key, "{model: %d}", worn.Get("model").Int(0))
			d.set(axes, "{x: 0, y: %d, z: 0}", y)
		default:
			d.set(key, "{model: %d, offset: %d}", worn.Get("model").Int(0), y)
			d.remove(axes)
			for _, axis := range []string{"x", "z"} {
				if offset.Get(axis).Int(0) != 0 {
					d.dropped = append(d.dropped, axes+"."+axis)
				}
			}
		}
	}
}

func (p *porter) flattenOverlay(d *draft) error {
	id := d.Get("wide_texture").Int(d.Get("texture").Int(-1))
	if id < 0 {
		return nil
	}
	color, replaces, note, err := p.flatten(uint32(id))
	if replaces {
		red, green, blue := shape.RGB(color)
		d.set("color", "0x%02x%02x%02x", red, green, blue)
	}
	d.remove("texture")
	d.remove("wide_texture")
	d.dropped = append(d.dropped, note)
	return err
}

// swapSprites goes between the textures that have a list of sprites, and the later ones that have one.
func swapSprites(d *draft) {
	if sprites := d.Get("sprites").Items(); len(sprites) > 0 {
		if d.set("sprite", "%d", sprites[0].Int(-1)); len(sprites) == 1 {
			d.remove("sprites")
		}
		return
	}
	d.set("sprites", "[%d]", d.Get("sprite").Int(-1))
	d.set("tints", "[0]")
	d.remove("sprite")
}
