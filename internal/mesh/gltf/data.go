package gltf

import (
	"cmp"
	"encoding/base64"
	"math"
	"net/url"
	"strings"

	"cachetool/internal/base/fault"
)

// fail records the first thing that is wrong with the file. Reading goes on, with zeros, to the next check.
func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fault.New("this glTF is damaged: "+format, args...).WithHint("export it again")
	}
}

// item returns an element of one of the document's lists.
func item[T any](r *reader, list []T, i int, what string) (zero T) {
	if i < 0 || i >= len(list) {
		r.fail("it has no %s %d", what, i)
		return zero
	}
	return list[i]
}

// fetch returns what a URI holds, or the file beside this one that it names.
func (r *reader) fetch(uri string) ([]byte, error) {
	if header, encoded, _ := strings.Cut(uri, ","); strings.HasPrefix(header, "data:") {
		return base64.StdEncoding.DecodeString(encoded)
	} else if name, err := url.PathUnescape(uri); err == nil {
		uri = name
	}
	return r.open(uri)
}

// view returns the bytes of a buffer view, and its stride.
func (r *reader) view(index int) ([]byte, int) {
	v := item(r, r.BufferViews, index, "buffer view")
	data, loaded := r.buffers[v.Buffer]
	if uri := item(r, r.Buffers, v.Buffer, "buffer").URI; !loaded && r.err == nil {
		if data = r.chunk; uri != "" {
			data, r.err = r.fetch(uri)
		}
		r.buffers[v.Buffer] = data
	}
	if int64(v.ByteOffset)+int64(v.ByteLength) > int64(len(data)) {
		r.fail("buffer view %d runs past its buffer", index)
		return nil, 0
	}
	return data[v.ByteOffset:][:v.ByteLength], int(v.ByteStride)
}

// A column reads an accessor in place. The zero value has no rows.
type column struct {
	data                             []byte
	count, width, size, stride, kind int
	// scale turns a stored number into its value.
	scale float64
}

var (
	widths     = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
	components = map[int]struct {
		size int
		most float64
	}{typeInt8: {1, 127}, typeUint8: {1, 255}, typeInt16: {2, 32767}, typeUint16: {2, 65535}, typeUint32: {4, 1}, typeFloat: {4, 1}}
)

func (r *reader) column(index int) column {
	a := item(r, r.Accessors, index, "accessor")
	if r.err == nil && (a.Sparse != nil || a.BufferView == nil) {
		r.err = fault.New("accessor %d is sparse or has no data", index).WithHint("open the file in Blender, and export it again")
	}
	if r.err != nil {
		return column{}
	}
	data, stride := r.view(*a.BufferView)
	c := column{width: widths[a.Type], size: components[a.ComponentType].size, kind: a.ComponentType, scale: 1}
	if c.stride = cmp.Or(stride, c.width*c.size); a.Normalized {
		c.scale = 1 / components[a.ComponentType].most
	}
	if end := int64(a.ByteOffset) + (int64(a.Count)-1)*int64(c.stride) + int64(c.width*c.size); a.Count == 0 || c.width*c.size == 0 || end > int64(len(data)) {
		r.fail("accessor %d does not fit its buffer view", index)
		return column{}
	}
	c.data, c.count = data[a.ByteOffset:], int(a.Count)
	return c
}

// read overwrites the start of into with a row. If there is no such row, it leaves the defaults that are there.
func (c *column) read(row int, into []float64) {
	for i := 0; row < c.count && i < min(c.width, len(into)); i++ {
		var x float64
		switch b := c.data[row*c.stride+i*c.size:]; c.kind {
		case typeInt8:
			x = float64(int8(b[0]))
		case typeUint8:
			x = float64(b[0])
		case typeInt16:
			x = float64(int16(le.Uint16(b)))
		case typeUint16:
			x = float64(le.Uint16(b))
		case typeUint32:
			x = float64(le.Uint32(b))
		default:
			x = float64(math.Float32frombits(le.Uint32(b)))
		}
		into[i] = x * c.scale
	}
}
