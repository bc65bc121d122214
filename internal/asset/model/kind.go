package model

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
	"cachetool/internal/asset/shape"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
)

// Family reads tables of kind model. Its Kind is a [*Client], and its Value a [*Stored].
var Family = &asset.Family{Name: "model", Keys: []string{"formats", "wide_mappings", "max_faces"}, New: readTable}

// A Client is what one build reads and draws.
type Client struct {
	asset.Binary
	Formats []Format
	// WideMappings is set for Old School.
	WideMappings bool
	// MaxFaces limits the vertices too. It is 0 if only the format does.
	MaxFaces int
}

func readTable(r *yamldoc.Reader, table asset.Table) asset.Kind {
	c := &Client{WideMappings: table.Flag(r, "wide_mappings"), MaxFaces: int(table.Limit(r, "max_faces", math.MaxUint16))}
	for _, n := range r.Items(table.Keys["formats"], "formats") {
		c.Formats = append(c.Formats, Format(r.Choice(n, "a format", formatNames...)))
	}
	return c
}

// Targets implements [asset.Targeter].
func (*Client) Targets() []string { return []string{"texture"} }

// Reads reports whether the client knows a format.
func (c *Client) Reads(f Format) bool { return slices.Contains(c.Formats, f) }

func (c *Client) limit() int { return cmp.Or(c.MaxFaces, math.MaxUint16) }

func (c *Client) tooLarge(vertices, faces int) *fault.Fault {
	return fault.New("the model has %d vertices and %d faces, and the client crashes on more than %d of either", vertices, faces, c.limit()).
		WithHint("simplify it; or raise max_faces in codecs/model.yaml, if your client has larger buffers")
}

// Decode implements [asset.Kind]. It reads every format: [Stored.Check] says whether the client does.
func (c *Client) Decode(children []asset.Child) (asset.Value, error) {
	d := decoder{data: children[0].Data, wide: c.WideMappings}
	if err := d.decode(false); err != nil {
		return nil, err
	}
	return &Stored{client: c, data: d.data, format: d.format, vertices: d.vertices, faces: d.faces, textures: d.textures}, nil
}

// Stored is the bytes of a model, which are known to decode.
type Stored struct {
	asset.Bare
	client          *Client
	data            []byte
	format          Format
	vertices, faces int
	textures        []uint32

	once       sync.Once
	model      *Model
	texturesAt int
}

// FaceCount needs no [Stored.Model].
func (s *Stored) FaceCount() int { return s.faces }

// Model decodes the geometry, when it is first asked for. To change a texture, use [Stored.Refs].
func (s *Stored) Model() *Model {
	s.once.Do(func() {
		d := decoder{data: s.data, wide: s.client.WideMappings}
		_ = d.decode(true)
		if s.model, s.texturesAt = new(d.Model), d.offsets[colors]; s.format.isMapped() {
			s.texturesAt = d.offsets[textures]
		}
	})
	return s.model
}

// Encode implements [asset.Value]. It keeps the stored bytes, however oddly a tool wrote them.
func (s *Stored) Encode() ([]asset.Child, error) {
	data := bytes.Clone(s.data)
	for i, f := range s.Model().Faces {
		if f.Texture >= math.MaxUint16 {
			return nil, fault.New("a model cannot refer to texture %d", f.Texture).WithHint("use an id below %d", math.MaxUint16)
		} else if f.Texture != None {
			packet.AppendInt(data[:s.texturesAt+2*i], int64(f.Texture)+int64(oneIf(s.format.isMapped())), 2)
		}
	}
	return asset.One(data), nil
}

// Refs implements [asset.Value]. Each texture comes once.
func (s *Stored) Refs() iter.Seq2[string, *asset.Ref] {
	return func(yield func(string, *asset.Ref) bool) {
		moves := asset.YieldDistinct(yield, "texture", "texture", slices.Clone(s.textures))
		if moves == nil {
			return
		}
		s.textures = nil
		for i, f := range s.Model().Faces {
			if id, moved := moves[uint32(f.Texture)]; moved {
				f.Texture = int32(min(id, math.MaxUint16))
			}
			if f.Texture != None {
				s.model.Faces[i].Texture, s.textures = f.Texture, append(s.textures, uint32(f.Texture))
			}
		}
	}
}

// Fields implements [asset.Value]. Each colour and texture is a field, whose value counts its faces.
func (s *Stored) Fields() []asset.Field {
	m := s.Model()
	var fields []asset.Field
	add := func(key string, value any) { fields = append(fields, asset.Field{Key: key, Value: fmt.Sprint(value)}) }
	add("format", m.Format)
	add("vertices", len(m.Vertices))
	add("faces", len(m.Faces))
	low, high := m.Bounds()
	for axis, name := range []string{"x", "y", "z"} {
		add("bounds."+name, fmt.Sprintf("[%d, %d]", low[axis], high[axis]))
	}
	textures, colors := map[int32]int{}, map[int32]int{}
	for _, f := range m.Faces {
		if f.Texture != None {
			textures[f.Texture]++
		} else {
			colors[int32(f.Color)]++
		}
	}
	for _, color := range slices.Sorted(maps.Keys(colors)) {
		add("colors."+strconv.Itoa(int(color)), fmt.Sprintf("{faces: %d}", colors[color]))
		fields[len(fields)-1].Note = shape.RGBText(uint16(color))
	}
	for _, texture := range slices.Sorted(maps.Keys(textures)) {
		add("textures."+strconv.Itoa(int(texture)), fmt.Sprintf("{faces: %d}", textures[texture]))
	}
	if m.HasVertexGroups {
		groups := map[int]bool{}
		for _, v := range m.Vertices {
			groups[int(v.Group)] = true
		}
		add("vertex_groups", strings.ReplaceAll(fmt.Sprint(slices.Sorted(maps.Keys(groups))), " ", ", "))
	}
	return fields
}

// Check implements [asset.Checker].
func (s *Stored) Check() (faults fault.List) {
	c := s.client
	if !c.Reads(s.format) {
		faults = append(faults, fault.New("the model is in the %s format, which the client would misread, and crash on", s.format).
			WithHint("bring it in with cachetool cp or import, which convert it; or name a later client with cachetool upgrade --build").
			WithCode("model-format", "format", s.format.String()))
	}
	if size := max(s.vertices, s.faces); size > c.limit() {
		faults = append(faults, c.tooLarge(s.vertices, s.faces).WithCode("model-too-large", "faces", strconv.Itoa(size)))
	}
	return faults
}
