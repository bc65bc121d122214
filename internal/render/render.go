// Package render draws assets, with the same pixels on every machine.
//
// Start at [New]. [Renderer.Draw] gives the picture of any asset, and [DrawPair] those of two versions of it.
// [Renderer.Assemble] and [Renderer.Texture] are for exporters. docs/export.md says what each picture shows.
//
// All arithmetic is on integers of a fixed width, so that neither the CPU nor the compiler can change a pixel.
package render

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	"cachetool/internal/asset"
)

// Why an asset gives no picture, other than that it is damaged. Test for them with [errors.Is].
var (
	ErrMissing   = errors.New("does not exist")
	ErrNoPicture = errors.New("has no picture")
)

// A Source gives the value of an asset, or nil if there is none. A *source.Source is one.
type Source interface {
	Load(kind string, id uint32) (asset.Value, error)
}

// A Renderer draws the assets of one source. It is safe for concurrent use.
type Renderer struct {
	source Source
	cache  cache
}

// New returns a renderer for a source that does not change.
func New(source Source) *Renderer { return &Renderer{source: source} }

// A Key names an asset.
type Key struct {
	Kind string
	ID   uint32
}

func (k Key) String() string {
	if k.Kind == "terrain" || k.Kind == "locations" || k.Kind == "map" {
		return k.Kind + "/" + asset.SquareName(k.ID)
	}
	return fmt.Sprintf("%s/%d", k.Kind, k.ID)
}

// A Picture is an asset as it was drawn.
type Picture struct {
	Image *image.NRGBA
	// Omitted says what was left out and why, in short phrases.
	Omitted []string
	// Levels are where those of a map square lie. One that is not shown is empty.
	Levels [levelCount]image.Rectangle

	components map[uint32]image.Rectangle
	tiles      func(level, x, z int) image.Rectangle
}

// Component returns where a component of an interface lies, even if it is hidden. It is empty if that is off the picture.
func (p *Picture) Component(id uint32) image.Rectangle {
	return p.components[id].Intersect(p.Image.Rect)
}

// Tile returns where a tile of a map square lies, by its stored level and its x and z from 0 to 63.
// It is empty if that level is not shown.
func (p *Picture) Tile(level, x, z int) image.Rectangle {
	if p.tiles == nil {
		return image.Rectangle{}
	}
	return p.tiles(level, x, z)
}

// A scene is an asset that is ready to be drawn.
type scene struct {
	extent
	// draw is given an extent that holds the scene's own.
	draw func(extent) *Picture
}

// An extent is what a picture must have room for. Two versions of an asset share one, so that their pixels line up.
type extent struct {
	// boxes are what a model covers from each angle, or the first is what an interface or a font does.
	boxes [2]image.Rectangle
	// levels has a bit for each level of a map square that holds anything.
	levels layout
}

func (e extent) union(o extent) extent {
	return extent{[2]image.Rectangle{e.boxes[0].Union(o.boxes[0]), e.boxes[1].Union(o.boxes[1])}, e.levels | o.levels}
}

var scenes = map[string]func(*job, Key) (*scene, error){
	"obj":       (*job).iconScene,
	"model":     (*job).modelScene,
	"npc":       (*job).modelScene,
	"loc":       (*job).modelScene,
	"spotanim":  (*job).modelScene,
	"idk":       (*job).modelScene,
	"sprite":    (*job).spriteScene,
	"texture":   (*job).textureScene,
	"overlay":   (*job).floorScene,
	"underlay":  (*job).floorScene,
	"font":      (*job).fontScene,
	"interface": (*job).interfaceScene,
	"map":       (*job).squareScene,
	"terrain":   (*job).squareScene,
	"locations": (*job).squareScene,
}

// Kinds lists the kinds that have pictures. Those of map, terrain and locations are the same: the whole square.
func Kinds() []string { return slices.Sorted(maps.Keys(scenes)) }

// Draw returns the picture of an asset. If a part of it is missing or damaged, the rest is drawn.
func (r *Renderer) Draw(kind string, id uint32) (*Picture, error) {
	j := r.newJob(Key{kind, id})
	s, err := j.scene()
	if err != nil {
		return nil, err
	}
	return j.finish(s.draw(s.extent)), nil
}

// DrawPair is [Renderer.Draw] for two versions of an asset. Models get one camera, and map squares and interfaces one layout.
func DrawPair(before, after *Renderer, kind string, id uint32) (pictures [2]*Picture, errs [2]error) {
	jobs := [2]*job{before.newJob(Key{kind, id}), after.newJob(Key{kind, id})}
	var both [2]*scene
	var shared extent
	for i, j := range jobs {
		if both[i], errs[i] = j.scene(); errs[i] == nil {
			shared = shared.union(both[i].extent)
		}
	}
	for i, j := range jobs {
		if errs[i] == nil {
			pictures[i] = j.finish(both[i].draw(shared))
		}
	}
	return pictures, errs
}
