package render

import (
	"fmt"
	"slices"
	"strconv"

	"cachetool/internal/asset"
	"cachetool/internal/asset/model"
	"cachetool/internal/asset/shape"
)

// Shapes of locs.
const (
	straightWall = iota
	diagonalPost
	cornerWall
	squarePost
	wallDecor
	offsetDecor
	outerDecor
	innerDecor
	doubleDecor
	diagonalWall
	centerpiece
	diagonalCenterpiece
	floorDecor = 22
	anyShape   = -1
)

// maxForms is how many forms of a multi are tried, nested ones included.
const maxForms = 64

// ModelKinds are those that [Renderer.Assemble] takes.
var ModelKinds = []string{"model", "obj", "npc", "loc", "spotanim", "idk"}

// Assemble returns an asset as one model, which the caller may change.
// omitted names the parts that are missing or damaged. The error is [ErrNoPicture] if the asset names no model.
func (r *Renderer) Assemble(kind string, id uint32) (m *model.Model, omitted []string, err error) {
	j := r.newJob(Key{kind, id})
	m, _, err = j.assemble(j.subject)
	return m, j.omissions(), j.failure(err)
}

func (j *job) assemble(key Key) (*model.Model, light, error) {
	switch key.Kind {
	case "model":
		m, err := j.join([]part{{id: int64(key.ID)}})
		return m, sceneryLight(nil, 0), err
	case "obj":
		o, err := j.obj(int64(key.ID))
		if err != nil {
			return nil, light{}, err
		}
		return j.assembleObj(o)
	case "loc":
		loc, err := j.form(key)
		if err != nil {
			return nil, light{}, err
		}
		return j.assembleLoc(loc, anyShape, 0)
	case "npc", "spotanim", "idk":
		return j.assembleFigure(key)
	}
	return nil, light{}, fmt.Errorf("%v %w", key, ErrNoPicture)
}

// An obj is an item's config, and the one that gives its model and pose: its template, or else itself.
type obj struct {
	own, look *shape.Node
	// variant is the word that the keys of its template and link start with, or "".
	variant string
}

func (j *job) obj(id int64) (o obj, err error) {
	if o.own, err = j.config("obj", id); err != nil {
		return o, err
	}
	o.look = o.own
	for _, variant := range [...]string{"note", "lent", "bought", "placeholder"} {
		if template := o.own.Get(variant + asset.TemplateSuffix); template != nil {
			o.variant = variant
			o.look, err = j.config("obj", template.Int(0))
			break
		}
	}
	return o, err
}

func (j *job) assembleObj(o obj) (*model.Model, light, error) {
	// Clients draw model 0 for an item that names none.
	m, err := j.join([]part{{id: first(o.look, "wide_model", "model").Int(0)}})
	if err != nil {
		return nil, light{}, err
	}
	resize(m, o.own, "resize_x", "resize_y", "resize_z")
	j.repaint(m, o.look)
	return m, sceneryLight(o.own, 5), nil
}

// assembleFigure is for an npc, a spotanim or an idk.
func (j *job) assembleFigure(key Key) (*model.Model, light, error) {
	c, err := j.form(key)
	if err != nil {
		return nil, light{}, err
	}
	parts := figureParts(c)
	for _, offset := range c.Get("model_offsets").Items() {
		if i := offset.Get("index").Int(-1); 0 <= i && i < int64(len(parts)) {
			parts[i].offset = vec{offset.Get("x").Int(0), offset.Get("y").Int(0), offset.Get("z").Int(0)}
		}
	}
	m, err := j.join(parts)
	if err != nil {
		return nil, light{}, err
	}
	j.repaint(m, c)
	resize(m, c, "resize_horizontal", "resize_vertical", "resize_horizontal")
	if degrees := c.Get("rotation").Int(0); degrees%90 == 0 && degrees < 360 {
		turn(m, degrees/90*quarterTurn)
	}
	if key.Kind == "npc" {
		return m, figureLight(c, 5), nil
	}
	return m, figureLight(c, 1), nil
}

func figureParts(c *shape.Node) []part {
	if one := first(c, "wide_model", "model"); one != nil {
		return []part{{id: one.Int(-1)}}
	}
	return partsOf(first(c, "wide_models", "models"))
}

func partsOf(ids *shape.Node) (parts []part) {
	for _, id := range ids.Items() {
		parts = append(parts, part{id: id.Int(-1)})
	}
	return parts
}

// assembleLoc returns one shape of a loc. Rotations from 4 up are mirrored, and for wall decorations diagonal too.
func (j *job) assembleLoc(loc *shape.Node, form, rotation int64) (*model.Model, light, error) {
	m, err := j.join(locParts(loc, form))
	if err != nil {
		return nil, light{}, err
	}
	if isSet(loc, "mirror") != (rotation > 3) {
		mirror(m)
	}
	if form == wallDecor && rotation > 3 {
		turn(m, quarterTurn/2)
		translate(m, vec{45, 0, -45})
	}
	turn(m, rotation%4*quarterTurn)
	j.repaint(m, loc)
	resize(m, loc, "resize_x", "resize_y", "resize_z")
	translate(m, vec{loc.Get("offset_x").Int(0), loc.Get("offset_y").Int(0), loc.Get("offset_z").Int(0)})
	return m, sceneryLight(loc, 25), nil
}

// locParts returns the models of one shape of a loc. For anyShape, that is the first.
func locParts(loc *shape.Node, form int64) []part {
	shapes := first(loc, "wide_shaped_models", "shaped_models", "shapes")
	if shapes == nil {
		shapes = loc.Get("shapes_by_detail").Get("high")
	}
	for _, entry := range shapes.Items() {
		if form == anyShape || form == entry.Get("shape").Int(centerpiece) {
			return figureParts(&entry)
		}
	}
	if form == anyShape || form == centerpiece {
		return figureParts(loc)
	}
	return nil
}

// form returns a config or, if it is a multi, its first form that has a model.
func (j *job) form(key Key) (*shape.Node, error) {
	root, err := j.config(key.Kind, int64(key.ID))
	if err != nil {
		return nil, err
	}
	var tried []int64
	var search func(c *shape.Node) *shape.Node
	search = func(c *shape.Node) *shape.Node {
		multi := first(c, "multi_with_default", "multi")
		for _, form := range append(partsOf(multi.Get(key.Kind+"s")), part{id: multi.Get("default").Int(-1)}) {
			if form.id < 0 || len(tried) == maxForms || slices.Contains(tried, form.id) {
				continue
			}
			tried = append(tried, form.id)
			if next, err := j.config(key.Kind, form.id); !j.omit(err) {
				if found := search(next); found != nil {
					return found
				}
			}
		}
		if len(locParts(c, anyShape)) == 0 {
			return nil
		}
		return c
	}
	if found := search(root); found != nil {
		return found, nil
	}
	return nil, fmt.Errorf("%v %w: it names no model", key, ErrNoPicture)
}

// repaint applies a config's recolours and retextures in order, so that one can change the result of another.
func (j *job) repaint(m *model.Model, c *shape.Node) {
	for _, key := range [...]string{"tint", "recolor_palette"} {
		if c.Get(key) != nil {
			j.omit(fmt.Errorf("the effect of %s", key))
		}
	}
	each := func(change func(f *model.Face)) {
		if j.spend(int64(len(m.Faces))) {
			for i := range m.Faces {
				change(&m.Faces[i])
			}
		}
	}
	recolor := func(from, to *shape.Node) {
		old, fresh := uint16(from.Int(0)), uint16(to.Int(0))
		each(func(f *model.Face) {
			if f.Color == old {
				f.Color = fresh
			}
		})
	}
	for _, pair := range c.Get("recolors").Items() {
		recolor(pair.Get("from"), pair.Get("to"))
	}
	for i := 1; c.Get("recolor_from"+strconv.Itoa(i)) != nil; i++ {
		recolor(c.Get("recolor_from"+strconv.Itoa(i)), c.Get("recolor_to"+strconv.Itoa(i)))
	}
	for _, pair := range c.Get("retextures").Items() {
		old, fresh := int32(pair.Get("from").Int(model.None)), int32(pair.Get("to").Int(model.None))
		each(func(f *model.Face) {
			if f.Texture == old {
				f.Texture = fresh
			}
		})
	}
}
