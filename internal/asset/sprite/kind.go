// Package sprite reads sprites, as a PNG of their frames and a YAML layout of whatever that cannot say.
package sprite

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
)

const (
	extPNG  = ".png"
	extYAML = ".yaml"
)

// Family reads tables of kind sprite.
var Family = &asset.Family{
	Name:       "sprite",
	Extensions: []string{extPNG, extYAML},
	KeepComments: func(ext string, old, fresh []byte) []byte {
		if ext != extYAML {
			return fresh
		}
		return yamldoc.KeepComments(old, fresh)
	},
	Keys: []string{"no_alpha"},
	New:  func(r *yamldoc.Reader, table asset.Table) asset.Kind { return kind{table.Flag(r, "no_alpha")} },
}

type kind struct{ noAlpha bool }

func (k kind) Decode(children []asset.Child) (asset.Value, error) {
	s, ok := readSprite(children[0].Data)
	if !ok {
		return nil, errors.New("its frames do not agree with the sizes and the palette at its end")
	}
	s.noAlpha = k.noAlpha
	return s, nil
}

func (k kind) Parse(parts []asset.Part) (asset.Value, error) {
	files, err := asset.Pick(parts, extPNG, extYAML)
	if err != nil {
		return nil, err
	}
	l, err := readLayout(files[1])
	if err != nil {
		return nil, fault.In(extYAML, err)
	}
	h, err := readSheet(files[0], l.palette)
	if err != nil {
		return nil, err
	}
	s, err := l.cutUp(h)
	if err != nil {
		return nil, err
	}
	s.noAlpha = k.noAlpha
	return s, nil
}

// Check implements [asset.Checker].
func (s Sprite) Check() (faults fault.List) {
	if s.noAlpha && slices.ContainsFunc(s.Frames, func(f Frame) bool { return f.Alphas != nil }) {
		faults = append(faults, fault.At(extYAML, 0, "the sprite has alpha, which the client cannot read, so it would be invisible").WithCode("sprite-alpha", "alpha", "").
			WithHint("remove alpha: true, and make each pixel opaque or clear; or name a later client with cachetool upgrade --build"))
	}
	if s.hasMagentaBackground() {
		faults = append(faults, fault.At(extPNG, 0, "the picture has a magenta background, which the client would draw").WithCode("sprite-magenta", "background", "").
			WithHint("%s makes it clear", importHint))
	}
	return faults
}

// Size implements [asset.Sizer].
func (s Sprite) Size() image.Point { return s.Canvas }

// FrameCount implements [asset.Framer].
func (s Sprite) FrameCount() int { return len(s.Frames) }

// Encode implements [asset.Value].
func (s Sprite) Encode() ([]asset.Child, error) { return asset.One(s.bytes()), nil }

// Fields implements [asset.Value].
func (s Sprite) Fields() []asset.Field {
	number := func(key string, n int) asset.Field { return asset.Field{Key: key, Value: strconv.Itoa(n)} }
	fields := []asset.Field{number("width", s.Canvas.X), number("height", s.Canvas.Y), number("colors", len(s.Palette)), number("frames", len(s.Frames))}
	for i, f := range s.Frames {
		box := fmt.Sprintf("{x: %d, y: %d, width: %d, height: %d}", f.Box.Min.X, f.Box.Min.Y, f.Box.Dx(), f.Box.Dy())
		fields = append(fields, asset.Field{Key: fmt.Sprintf("frames[%d]", i), Value: box})
	}
	return fields
}

// Picture implements [asset.Picturer].
func (s Sprite) Picture() image.Image {
	h, ok := s.sheet()
	if !ok {
		return nil
	}
	return h.image()
}

// Format implements [asset.Value].
func (s Sprite) Format() []asset.Part {
	h, ok := s.sheet()
	if !ok {
		return nil
	}
	parts := []asset.Part{{Ext: extPNG, Data: asset.PNG(h.image())}}
	if text := formatLayout(s, h); len(text) > 0 {
		parts = append(parts, asset.Part{Ext: extYAML, Data: text})
	}
	return parts
}
