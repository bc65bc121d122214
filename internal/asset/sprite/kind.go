// Package sprite reads sprites, as a PNG of their frames and a YAML layout of whatever that cannot say.
package sprite

import (
	"errors"
	"fmt"
	"image"
	"iter"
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
var Family = &asset.Family{Name: "sprite", Extensions: []string{extPNG, extYAML}, New: func(*yamldoc.Reader, asset.Table) asset.Kind { return kind{} }}

type kind struct{}

func (kind) Decode(children []asset.Child) (asset.Value, error) {
	s, ok := readSprite(children[0].Data)
	if !ok {
		return nil, errors.New("its frames do not agree with the sizes and the palette at its end")
	}
	return s, nil
}

func (kind) Parse(parts []asset.Part) (asset.Value, error) {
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
	return s, nil
}

func (sprite) Name() string                        { return "" }
func (sprite) Refs() iter.Seq2[string, *asset.Ref] { return asset.NoRefs }
func (s sprite) Encode() ([]asset.Child, error)    { return asset.One(s.bytes()), nil }

func (s sprite) Fields() []asset.Field {
	number := func(key string, n int) asset.Field { return asset.Field{Key: key, Value: strconv.Itoa(n)} }
	fields := []asset.Field{number("width", s.canvas.X), number("height", s.canvas.Y), number("colors", len(s.palette)), number("frames", len(s.frames))}
	for i, f := range s.frames {
		box := fmt.Sprintf("{x: %d, y: %d, width: %d, height: %d}", f.box.Min.X, f.box.Min.Y, f.box.Dx(), f.box.Dy())
		fields = append(fields, asset.Field{Key: fmt.Sprintf("frames[%d]", i), Value: box})
	}
	return fields
}

func (s sprite) Picture() image.Image {
	h, ok := s.sheet()
	if !ok {
		return nil
	}
	return h.image()
}

func (s sprite) Format() []asset.Part {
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
