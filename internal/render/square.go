package render

import (
	"errors"
	"fmt"
	"image"
	"math/bits"
	"slices"

	"cachetool/internal/asset/locations"
	"cachetool/internal/asset/terrain"
)

const (
	tilePixels  = 8
	levelPixels = terrain.Size * tilePixels
	levelGap    = 8
	levelCount  = 4
	bridgeFlag  = 2
	emptyGround = opaque | 0x141414
	gapColor    = opaque | 0x606060
)

// A square is the ground and the locs of a map square. Either may be empty.
type square struct {
	id      uint32
	levels  []terrain.Level
	objects []locations.Object
}

// shownOn returns the level with which a tile is drawn. Clients move whatever is on or above a bridge one level down.
func (s *square) shownOn(level, x, z int) int {
	if level > 0 && len(s.levels) > 1 && s.levels[1][x][z].Flags&bridgeFlag != 0 {
		return level - 1
	}
	return level
}

// A layout puts the levels whose bits are set side by side, two to a row.
type layout uint8

func (l layout) size() image.Point {
	count := bits.OnesCount8(uint8(l))
	return image.Pt(min(count, 2), (count+1)/2).Mul(levelPixels + levelGap).Sub(image.Pt(levelGap, levelGap))
}

func (l layout) level(level int) image.Rectangle {
	if l>>level&1 == 0 {
		return image.Rectangle{}
	}
	i := bits.OnesCount8(uint8(l) & (1<<level - 1))
	return image.Rect(0, 0, levelPixels, levelPixels).Add(image.Pt(i%2, i/2).Mul(levelPixels + levelGap))
}

// tile has north at the top.
func (l layout) tile(level, x, z int) image.Rectangle {
	whole := l.level(level)
	return image.Rect(0, 0, tilePixels, tilePixels).Add(whole.Min).Add(image.Pt(x, terrain.Size-1-z).Mul(tilePixels)).Intersect(whole)
}

func onSquare(level, x, z int) bool {
	return min(level, x, z) >= 0 && level < levelCount && max(x, z) < terrain.Size
}

func (j *job) squareScene(key Key) (*scene, error) {
	ground, groundErr := load[*terrain.Square](j, "terrain", int64(key.ID))
	placed, placedErr := load[*locations.Square](j, "locations", int64(key.ID))
	errs := slices.DeleteFunc([]error{groundErr, placedErr}, func(err error) bool { return err == nil || errors.Is(err, ErrMissing) })
	if ground == nil && placed == nil {
		return nil, append(errs, fmt.Errorf("%v %w", key, ErrMissing))[0]
	}
	for _, err := range errs {
		j.omit(err)
	}
	s, levels := &square{id: key.ID}, layout(1)
	if ground != nil {
		s.levels = ground.Levels[:min(len(ground.Levels), levelCount)]
	}
	if placed != nil {
		s.objects = slices.DeleteFunc(slices.Clone(placed.Objects), func(o locations.Object) bool { return !onSquare(int(o.Level), int(o.X), int(o.Z)) })
	}
	for level := range s.levels {
		for x := range terrain.Size {
			for z, tile := range s.levels[level][x] {
				if tile.Overlay != 0 || tile.Underlay != 0 {
					levels |= 1 << s.shownOn(level, x, z)
				}
			}
		}
	}
	for _, o := range s.objects {
		levels |= 1 << s.shownOn(int(o.Level), int(o.X), int(o.Z))
	}
	return &scene{extent{levels: levels}, func(e extent) *Picture { return j.drawSquare(s, e.levels) }}, nil
}

func (j *job) drawSquare(s *square, l layout) *Picture {
	out := newCanvas(l.size())
	j.fill(out, out.clip, gapColor)
	var levels [levelCount]image.Rectangle
	for level := range levels {
		levels[level] = l.level(level)
		j.fill(out, levels[level], emptyGround)
	}
	j.drawGround(out, s, l)
	j.drawLocs(out, s, l)
	return &Picture{Image: out.image(), Levels: levels, tiles: func(level, x, z int) image.Rectangle {
		if !onSquare(level, x, z) {
			return image.Rectangle{}
		}
		return l.tile(s.shownOn(level, x, z), x, z)
	}}
}
