package diff

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/parallel"
	"cachetool/internal/render"
	"cachetool/internal/source"
)

// An illustrator draws the changes that are not pictures in themselves.
// It chooses them in the order of the report, so that the same ones are drawn every time.
type illustrator struct {
	*job
	renderers [2]*render.Renderer
	kinds     []string
	// users holds those that have been looked for, by their group and then by what they use.
	users map[string]map[render.Key][]*User
	// spent is the cost of what has been drawn of each kind.
	spent   map[string]int
	undrawn int
}

func newIllustrator(j *job) *illustrator {
	return &illustrator{
		job: j, renderers: [...]*render.Renderer{render.New(peeker{j.old}), render.New(peeker{j.new})}, kinds: render.Kinds(),
		users: map[string]map[render.Key][]*User{}, spent: map[string]int{},
	}
}

// costs say how many pictures a large one counts as.
var costs = map[string]int{"map": 4, "interface": 2}

// drawn returns the key of the picture that shows an asset.
func drawn(key render.Key) render.Key {
	if source.IsSquare(key.Kind) {
		key.Kind = "map"
	}
	return key
}

// afford takes the cost of a picture from what is left of limit, if it can.
func afford(spent *int, limit int, key render.Key) bool {
	cost := cmp.Or(costs[key.Kind], 1)
	if *spent+cost > limit {
		return false
	}
	*spent += cost
	return true
}

// maxMarks is for one picture. More would only hide it.
const maxMarks = 1024

// A drawing is a picture that is wanted, and who wants it.
type drawing struct {
	key     render.Key
	changes []*Change
	users   []*User
}

// illustrate gives the changes their pictures and users. Each picture is drawn once.
func (l *illustrator) illustrate(changes []*Change) {
	var drawings []*drawing
	byKey := map[render.Key]*drawing{}
	want := func(key render.Key, account string) *drawing {
		if spent := l.spent[account]; byKey[key] == nil && afford(&spent, l.Pictures, key) {
			byKey[key], l.spent[account] = &drawing{key: key}, spent
			drawings = append(drawings, byKey[key])
		}
		return byKey[key]
	}
	for _, c := range changes {
		if key := drawn(c.Asset); c.Picture == nil && slices.Contains(l.kinds, key.Kind) {
			if d := want(key, key.Kind); d != nil {
				d.changes = append(d.changes, c)
			} else {
				l.undrawn++
			}
		}
		c.Users = l.usersOf(c)
		for i, spent := 0, 0; c.Users != nil && i < len(c.Users.List); i++ {
			user := &c.Users.List[i]
			if key := drawn(user.Key); slices.Contains(l.kinds, key.Kind) && afford(&spent, maxUsersDrawn, key) {
				if d := want(key, "users of "+c.Asset.Kind); d != nil {
					d.users = append(d.users, user)
				}
			}
		}
	}
	_ = parallel.ForEach(l.ctx, len(drawings), func(i int) error { // which fails only once the whole diff is cancelled
		l.draw(drawings[i])
		return nil
	})
}

func (l *illustrator) draw(d *drawing) {
	sides, errs := render.DrawPair(l.renderers[0], l.renderers[1], d.key.Kind, d.key.ID)
	var omitted []string
	for i, side := range sides {
		if side != nil {
			omitted = append(omitted, side.Omitted...)
		} else if !errors.Is(errs[i], render.ErrMissing) && !errors.Is(errs[i], render.ErrNoPicture) {
			omitted = append(omitted, errs[i].Error())
		}
	}
	if sides == [2]*render.Picture{} && omitted == nil {
		return
	}
	marks := make([][]image.Rectangle, len(d.changes))
	var area image.Rectangle
	var levels []int
	if sides[0] != nil && sides[1] != nil {
		for i, c := range d.changes {
			marks[i] = marksOf(c, sides)
		}
		if d.key.Kind == "map" {
			area, levels = changedLevels(sides, slices.Concat(marks...))
		}
	}
	var images [2]*image.NRGBA
	for i, side := range sides {
		if side != nil {
			images[i] = side.Image.SubImage(cmp.Or(area, side.Image.Rect)).(*image.NRGBA)
			images[i].Rect = images[i].Rect.Sub(images[i].Rect.Min)
		}
	}
	p := comparePixels(images[0], images[1])
	slices.Sort(omitted)
	if p.Levels, p.Omitted = levels, append(p.Omitted, slices.Compact(omitted)...); !p.Same || d.changes != nil {
		p.encode(images[0], images[1])
	}
	for _, user := range d.users {
		user.Picture = p
	}
	for i, c := range d.changes {
		for j := range marks[i] {
			marks[i][j] = marks[i][j].Sub(area.Min)
		}
		if c.Picture = new(*p); marks[i] != nil && len(marks[i]) <= maxMarks {
			c.Picture.Marks = marks[i]
		}
	}
}

// changedLevels returns the part of a square's pictures that holds all that is marked or differs, and the levels in it.
func changedLevels(sides [2]*render.Picture, marks []image.Rectangle) (area image.Rectangle, levels []int) {
	old, new := sides[0].Image, sides[1].Image
	boxes := sides[1].Levels
	for _, box := range boxes {
		changed := slices.ContainsFunc(marks, box.Overlaps)
		for y := box.Min.Y; y < box.Max.Y && !changed; y++ {
			changed = !bytes.Equal(row(old, y)[4*box.Min.X:4*box.Max.X], row(new, y)[4*box.Min.X:4*box.Max.X])
		}
		if changed {
			area = area.Union(box)
		}
	}
	area = cmp.Or(area, boxes[0])
	for level, box := range boxes {
		if box.Overlaps(area) {
			levels = append(levels, level)
		}
	}
	return area, levels
}

// marksOf returns where the changed components, tiles and objects lie on either side.
func marksOf(c *Change, sides [2]*render.Picture) (marks []image.Rectangle) {
	seen := map[image.Rectangle]bool{}
	add := func(mark image.Rectangle) {
		if !mark.Empty() && !seen[mark] {
			marks, seen[mark] = append(marks, mark), true
		}
	}
	for i, side := range sides {
		addTile := func(at Position) { add(side.Tile(int(at.Level), int(at.X), int(at.Z))) }
		for _, id := range c.Components {
			add(side.Component(id))
		}
		for _, t := range c.Tiles {
			addTile(t.Position)
		}
		for _, m := range c.Objects {
			if spot := [...]*Spot{m.Old, m.New}[i]; spot != nil {
				addTile(spot.Position)
			}
		}
	}
	return marks
}

// A peeker gives a renderer its assets, which are too many to fetch one by one in a partial clone.
type peeker struct{ *source.Source }

func (p peeker) Load(kind string, id uint32) (asset.Value, error) {
	a, err := p.Asset(kind, id)
	if a == nil {
		return nil, err
	}
	return a.Peek()
}
