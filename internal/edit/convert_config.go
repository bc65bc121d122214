package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/asset/shape"
	"cachetool/internal/base/fault"
)

// convertDocument goes by the text, in which keys that mean the same are the same. The few that are not come first.
func (p *porter) convertDocument(key Key, doc *shape.Document, kind *shape.Kind) (_ asset.Value, dropped []string, err error) {
	d := &draft{Node: &doc.Root, text: string(doc.Format()[0].Data)}
	switch {
	case key.Kind == "npc" && p.Kind("bas") == nil:
		err = p.inlineBas(d)
	case key.Kind == "overlay" && p.drops("texture"):
		err = p.flattenOverlay(d)
	case key.Kind == "texture" && reread(doc, p.Kind(key.Kind)) == nil:
		swapSprites(d)
	}
	if err != nil {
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

// remove takes out a key whose value is on its own line.
func (d *draft) remove(key string) {
	rows := slices.DeleteFunc(slices.Collect(strings.Lines(d.text)), func(row string) bool {
		return strings.HasPrefix(row, key+":") || strings.HasPrefix(row, key+"~")
	})
	d.text = strings.Join(rows, "")
}

func (d *draft) set(key, format string, args ...any) {
	d.remove(key)
	d.text += key + ": " + fmt.Sprintf(format, args...) + "\n"
}

// inlineBas gives an npc the animations of its base animation set.
func (p *porter) inlineBas(d *draft) error {
	id := d.Get("bas").Int(-1)
	if id < 0 {
		return nil
	}
	value, err := p.from.Load("bas", uint32(id))
	doc, ok := value.(*shape.Document)
	if !ok {
		return cmp.Or[error](err, fault.New("it needs bas/%d, which is missing", id))
	}
	d.remove("bas")
	bas, taken := &doc.Root, []string{"anims"}
	take := func(key string, fallback int64) int64 {
		taken = append(taken, key)
		return bas.Get(key).Int(fallback)
	}
	setAnim := func(key string, seq int64) {
		if seq >= 0 {
			d.set(key, "%d", seq)
		}
	}
	setAnim("idle_anim", bas.Get("anims").Get("idle").Int(-1))
	for _, gait := range []string{"walk", "run", "crawl"} {
		ahead := take(gait, bas.Get("anims").Get(gait).Int(-1))
		back, left, right := take(gait+"_back", ahead), take(gait+"_left", ahead), take(gait+"_right", ahead)
		if ahead < 0 || back == ahead && left == ahead && right == ahead {
			setAnim(gait+"_anim", ahead)
		} else {
			d.set(gait+"_anims", "{forward: %d, back: %d, left: %d, right: %d}", ahead, back, left, right)
		}
	}
	setAnim("turn_left_anim", take("idle_turn_left", -1))
	setAnim("turn_right_anim", take("idle_turn_right", -1))
	for _, member := range bas.Items() {
		if field := "bas." + member.Key(); !slices.Contains(taken, member.Key()) && !slices.Contains(d.dropped, field) {
			d.dropped = append(d.dropped, field)
		}
	}
	return nil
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
