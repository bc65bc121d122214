package render

import (
	"image"

	"cachetool/internal/asset/model"
	"cachetool/internal/asset/shape"
	"cachetool/internal/asset/terrain"
)

const (
	// blendRadius is how many tiles an underlay's colour spreads.
	blendRadius = 5
	// clearOverlay is the colour of an overlay that is not drawn.
	clearOverlay  = 0xff00ff
	groundAmbient = 96
)

// A grid has a value for each tile of a level, by x and then z.
type grid[T any] [terrain.Size][terrain.Size]T

// near returns the value of a tile or, beyond the square, of the nearest one.
func (g *grid[T]) near(x, z int) T {
	return g[min(max(x, 0), terrain.Size-1)][min(max(z, 0), terrain.Size-1)]
}

// A floor is how an underlay or an overlay looks. The zero value is not drawn.
type floor struct {
	drawn bool
	color uint16
	// texels, unless empty, cover one tile.
	texels canvas
}

func (f *floor) at(x, y int, strength int64) pixel {
	if texel := f.texels.at(x, y); texel != 0 {
		return opaque | texel.scaled(2*uint32(clamp(strength, 2, 126)))
	}
	return palette()[shade(f.color, strength)]
}

// floorColor returns the game colour of a floor. Clients pale the light ones.
func floorColor(red, green, blue int64) uint16 {
	hsl := shape.HSL(uint8(red), uint8(green), uint8(blue))
	saturation := hsl >> 7 & 7
	for _, lightness := range [...]uint16{89, 96, 108} {
		if hsl&127 > lightness {
			saturation /= 2
		}
	}
	return hsl&^(7<<7) | saturation<<7
}

func (j *job) overlay(id int64) *floor {
	c, err := j.config("overlay", id)
	if j.omit(err) {
		return &floor{}
	}
	return j.floor(c, tilePixels)
}

// floorScene shows one flat tile of an underlay or an overlay.
func (j *job) floorScene(key Key) (*scene, error) {
	c, err := j.config(key.Kind, int64(key.ID))
	if err != nil {
		return nil, err
	}
	out := newCanvas(image.Pt(swatchSize, swatchSize))
	if f := j.floor(c, swatchSize); f.drawn {
		j.paint(out, out.clip, func(x, y int) pixel { return f.at(x, y, groundAmbient) })
	}
	return still(out), nil
}

// floor returns how a config looks on tiles of so many pixels.
func (j *job) floor(c *shape.Node, pixels int) *floor {
	color, textureID := c.Get("color").Int(0), first(c, "wide_texture", "texture").Int(model.None)
	if color == clearOverlay {
		color = c.Get("map_color").Int(clearOverlay)
	}
	plain := floorColor(color>>16, color>>8, color)
	texture, hsl := j.surface(int32(textureID), plain)
	if texture != nil {
		return &floor{true, texture.Average, j.shrink(texture.texels, image.Pt(pixels, pixels))}
	}
	return &floor{drawn: color != clearOverlay || hsl != plain, color: hsl}
}

// underlays returns each tile's underlay, blended with those around it.
func (j *job) underlays(level *terrain.Level) *grid[floor] {
	// Each sum is over the tiles to the south-west: red, green, blue and a count.
	var sums [terrain.Size + 1][terrain.Size + 1][4]int64
	colors, floors := map[uint16][4]int64{0: {}}, new(grid[floor])
	for x := range level {
		for z, tile := range level[x] {
			own, found := colors[tile.Underlay]
			if !found {
				if c, err := j.config("underlay", int64(tile.Underlay)-1); !j.omit(err) {
					color := c.Get("color").Int(0)
					own = [4]int64{color >> 16 & 0xff, color >> 8 & 0xff, color & 0xff, 1}
				}
				colors[tile.Underlay] = own
			}
			floors[x][z].drawn = own[3] != 0
			for k := range own {
				sums[x+1][z+1][k] = own[k] + sums[x][z+1][k] + sums[x+1][z][k] - sums[x][z][k]
			}
		}
	}
	for x := range floors {
		for z := range floors[x] {
			west, east := max(x+1-blendRadius, 0), min(x+1+blendRadius, terrain.Size)
			south, north := max(z+1-blendRadius, 0), min(z+1+blendRadius, terrain.Size)
			sum := func(k int) int64 {
				return sums[east][north][k] - sums[west][north][k] - sums[east][south][k] + sums[west][south][k]
			}
			if count := sum(3); floors[x][z].drawn {
				floors[x][z].color = floorColor(sum(0)/count, sum(1)/count, sum(2)/count)
			}
		}
	}
	return floors
}

// covers reports whether a tile's overlay is on one of its pixels, counted from the south-west.
func covers(tile terrain.Tile, x, z int) bool {
	// In halves of a pixel, so that the middle of one is a whole number.
	const side = 2 * tilePixels
	x, z = 2*x+1, 2*z+1
	for range tile.Rotation % 4 {
		x, z = side-z, x
	}
	switch tile.Shape {
	case 1:
		return x+z <= side
	case 2, 4:
		return 2*x < z == (tile.Shape == 2)
	case 3, 5:
		return 2*(side-x) < z == (tile.Shape == 3)
	case 6:
		return x < side/2
	case 7, 8:
		return x+z <= side/2 == (tile.Shape == 7)
	case 9, 10:
		return z >= min(2*x, x+side/4, (x+side)/2) == (tile.Shape == 9)
	case 11:
		return z <= min(side/4, x, side-x)
	}
	return true
}

// drawGround draws the floors of every level, lit by their slopes.
func (j *job) drawGround(to canvas, s *square, l layout) {
	overlays := map[uint16]*floor{0: {}}
	var heights grid[int64]
	for level := range s.levels {
		tiles := &s.levels[level]
		s.raise(&heights, level)
		underlays, lights := j.underlays(tiles), slopeLights(&heights)
		for x := range tiles {
			for z, tile := range tiles[x] {
				if overlays[tile.Overlay] == nil {
					overlays[tile.Overlay] = j.overlay(int64(tile.Overlay) - 1)
				}
				over, under := overlays[tile.Overlay], &underlays[x][z]
				if !over.drawn && !under.drawn {
					continue
				}
				box := l.tile(s.shownOn(level, x, z), x, z)
				southWest, southEast, northWest, northEast := lights[x][z], lights.near(x+1, z), lights.near(x, z+1), lights.near(x+1, z+1)
				for north := range tilePixels {
					row := to.row(box.Max.Y - 1 - north)[box.Min.X:box.Max.X]
					left, right := mix(southWest, northWest, north), mix(southEast, northEast, north)
					for east := range row {
						if over.drawn && covers(tile, east, north) {
							row[east] = over.at(east, tilePixels-1-north, mix(left, right, east))
						} else if under.drawn && (tile.Overlay == 0 || !covers(tile, east, north)) {
							row[east] = under.at(0, 0, mix(left, right, east))
						}
					}
				}
			}
		}
	}
}

// mix returns the value so many pixels across a tile.
func mix(from, to int64, pixels int) int64 { return from + (to-from)*int64(pixels)/tilePixels }
