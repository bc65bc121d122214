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
	c := &Client{WideMappings: table.Flag(r, "wide_mappings")}
	for _, n := range r.Items(table.Keys["formats"], "formats") {
		c.Formats = append(c.Formats, Format(r.Choice(n, "a format", formatNames...)))
	}
	if n := table.Keys["max_faces"]; n != nil {
		c.MaxFaces = int(r.Int(n, "max_faces", 1, math.MaxUint16))
	}
	return c
}

// Targets implements [asset.Targeter].
func (*Client) Targets() []string { return []string{"texture"} }

// Reads reports whether the client knows a format.
func (c *Client) Reads(f Format) bool { return slices.Contains(c.Formats, f) }

func (c *Client) limit() int { return cmp.Or(c.MaxFaces, math.MaxUint16) }

func (c *Client) tooLarge(m *Model) *fault.Fault {
	return fault.New("the model has %d vertices and %d faces, and the client crashes on more than %d of either", len(m.Vertices), len(m.Faces), c.limit()).
		WithHint("simplify it; or raise max_faces in codecs/model.yaml, if your client has larger buffers")
}

// Decode implements [asset.Kind]. It reads every format: [Stored.Check] says whether the client does.
func (c *Client) Decode(children []asset.Child) (asset.Value, error) {
	s := stored.Get()
	d := decoder{Model: &s.Model, data: children[0].Data, wide: c.WideMappings}
	if err := d.decode(); err != nil {
		return nil, err
	}
	s.client, s.data, s.texturesAt = c, d.data, d.offsets[colors]
	if s.Model.Format.isMapped() {
		s.texturesAt = d.offsets[textures]
	}
	return s, nil
}

// Stored is a model with the bytes that it came from. Of changes to the Model, only those to textures reach Encode.
type Stored struct {
	Model      Model
	client     *Client
	data       []byte
	texturesAt int
}

var stored asset.Pool[Stored]

// Release implements [asset.Releaser].
func (s *Stored) Release() { stored.Put(s) }

// Name implements [asset.Value].
func (*Stored) Name() string { return "" }

// Format implements [asset.Value].
func (*Stored) Format() []asset.Part { return nil }

// Encode implements [asset.Value]. It keeps the stored bytes, however oddly a tool wrote them.
func (s *Stored) Encode() ([]asset.Child, error) {
	data := bytes.Clone(s.data)
	for i, f := range s.Model.Faces {
		if f.Texture >= math.MaxUint16 {
			return nil, fault.New("a model cannot refer to texture %d", f.Texture).WithHint("use an id below %d", math.MaxUint16)
		} else if f.Texture != None {
			packet.AppendInt(data[:s.texturesAt+2*i], int64(f.Texture)+int64(oneIf(s.Model.Format.isMapped())), 2)
		}
	}
	return asset.One(data), nil
}

// used counts the faces that have each texture, and the others that have each colour.
func (m *Model) used() (textures, colors map[int32]int) {
	textures, colors = map[int32]int{}, map[int32]int{}
	for _, f := range m.Faces {
		if f.Texture != None {
			textures[f.Texture]++
		} else {
			colors[int32(f.Color)]++
		}
	}
	return textures, colors
}

// Refs implements [asset.Value]. Each texture comes once.
func (s *Stored) Refs() iter.Seq2[string, *asset.Ref] {
	return func(yield func(string, *asset.Ref) bool) {
		faces := s.Model.Faces
		var used []uint32
		for i := range faces {
			if texture := faces[i].Texture; texture != None && (i == 0 || texture != faces[i-1].Texture) {
				used = append(used, uint32(texture))
			}
		}
		moves := asset.YieldDistinct(yield, "texture", "texture", used)
		for i := 0; moves != nil && i < len(faces); i++ {
			if texture, moved := moves[uint32(faces[i].Texture)]; moved {
				faces[i].Texture = int32(min(texture, math.MaxUint16))
			}
		}
	}
}

// Fields implements [asset.Value]. Each colour and texture is a field, whose value counts its faces.
func (s *Stored) Fields() []asset.Field {
	m := &s.Model
	var fields []asset.Field
	add := func(key string, value any) { fields = append(fields, asset.Field{Key: key, Value: fmt.Sprint(value)}) }
	add("format", m.Format)
	add("vertices", len(m.Vertices))
	add("faces", len(m.Faces))
	low, high := m.Bounds()
	for axis, name := range []string{"x", "y", "z"} {
		add("bounds."+name, fmt.Sprintf("[%d, %d]", low[axis], high[axis]))
	}
	textures, colors := m.used()
	for _, color := range slices.Sorted(maps.Keys(colors)) {
		add("colors."+strconv.Itoa(int(color)), fmt.Sprintf("{faces: %d}", colors[color]))
		fields[len(fields)-1].Note = shape.RGBText(uint16(color))
	}
	for _, texture := range slices.Sorted(maps.Keys(textures)) {
		add("textures."+strconv.Itoa(int(texture)), fmt.Sprintf("{faces: %d}", textures[texture]))
	}
	if m.HasVertexGroups {
		var groups [256]bool
		for _, v := range m.Vertices {
			groups[v.Group] = true
		}
		var numbers []string
		for group, used := range groups {
			if used {
				numbers = append(numbers, strconv.Itoa(group))
			}
		}
		add("vertex_groups", "["+strings.Join(numbers, ", ")+"]")
	}
	return fields
}

// Check implements [asset.Checker].
func (s *Stored) Check() (faults fault.List) {
	m, c := &s.Model, s.client
	if !c.Reads(m.Format) {
		faults = append(faults, fault.New("the model is in the %s format, which the client would misread, and crash on", m.Format).
			WithHint("bring it in with cachetool cp or import, which convert it; or name a later client with cachetool upgrade --build").
			WithCode("model-format", "format", m.Format.String()))
	}
	if size := max(len(m.Vertices), len(m.Faces)); size > c.limit() {
		faults = append(faults, c.tooLarge(m).WithCode("model-too-large", "faces", strconv.Itoa(size)))
	}
	return faults
}
