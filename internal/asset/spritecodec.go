package asset

import (
	"fmt"
	"strconv"

	"cachetool/internal/base/fault"
)

// spriteCodec writes a sprite as a PNG of its frames, and a YAML layout of whatever that cannot say.
type spriteCodec struct{ kind string }

func (t spriteCodec) Kind() string { return t.kind }

func (spriteCodec) Describe(data []byte) (Description, bool) {
	s, h, picture, ok := drawSprite(data)
	if !ok {
		return Description{}, false
	}
	fields := []Field{
		{"width", strconv.Itoa(s.canvas.X)}, {"height", strconv.Itoa(s.canvas.Y)},
		{"colors", strconv.Itoa(len(s.palette))}, {"frames", strconv.Itoa(len(s.frames))},
	}
	for i, f := range s.frames {
		box := fmt.Sprintf("{x: %d, y: %d, width: %d, height: %d}", f.box.Min.X, f.box.Min.Y, f.box.Dx(), f.box.Dy())
		fields = append(fields, Field{fmt.Sprintf("frames[%d]", i), box})
	}
	return Description{Fields: fields, Picture: picture, PictureCRC: h.crc()}, true
}

func (t spriteCodec) Decode(data []byte) (Decoded, bool) {
	s, h, picture, ok := drawSprite(data)
	if !ok {
		return Decoded{}, false
	}
	parts := []Part{{extPNG, picture}}
	if fields := layoutFields(s, h); len(fields) > 0 {
		parts = append(parts, Part{extYAML, appendDocument(nil, fields)})
	}
	return proven(t, Decoded{Parts: parts}, data)
}

func drawSprite(data []byte) (s sprite, h sheet, picture []byte, ok bool) {
	if s, ok = readSprite(data); ok {
		h, ok = s.sheet()
	}
	if ok {
		picture, ok = h.png()
	}
	return s, h, picture, ok
}

func (spriteCodec) Encode(parts []Part) ([]byte, error) {
	files, err := pick(parts, extPNG, extYAML)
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
	return s.bytes(), nil
}
