package mesh

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"cachetool/internal/asset/model"
	"cachetool/internal/base/fault"
)

// A tag is a key=number in a material's name. Keys are short, as Blender cuts names at 63 bytes.
type tag int

const (
	tagColor tag = iota
	tagTexture
	tagMapping
	tagPriority
	tagGroup
	tagShading
	tagBias
	tagTransparency
	tagVertexGroup
	tagMarker
	tagVersion
	tagCount
)

var tagForms = [tagCount]struct {
	key  string
	most int
}{
	{"hsl", math.MaxUint16}, {"tex", math.MaxUint16 - 1}, {"map", 254}, {"pri", 255}, {"group", 255}, {"shade", 255},
	{"bias", 255}, {"tr", 255}, {"vgroup", 255}, {"marker", 255}, {"ver", 255},
}

const maxPriority = 11

// What a marker stands for.
const (
	// markModel holds the model's version, and the priority that all its faces share.
	markModel = iota
	// markVertex is a vertex that no face uses, such as a pivot for animations.
	markVertex
	// markMapping holds a mapping, packed after a colon.
	markMapping
)

// tags are all that a name says. Each holds its number plus 1, or 0 if it is left out.
type tags [tagCount]int

func (t *tags) has(key tag) bool { return t[key] != 0 }

func (t *tags) get(key tag, otherwise int) int {
	if t.has(key) {
		return t[key] - 1
	}
	return otherwise
}

func (t *tags) set(key tag, n int, wanted bool) {
	if wanted {
		t[key] = n + 1
	}
}

func (t tags) String() string {
	var words []string
	for key, form := range tagForms {
		if t[key] != 0 {
			words = append(words, fmt.Sprintf("%s=%d", form.key, t[key]-1))
		}
	}
	return strings.Join(words, " ")
}

// Editors turn spaces into underscores, and add .001 to a name that is taken.
var (
	tagPattern     = regexp.MustCompile(`([a-z]+)=(-?\d+)`)
	mappingPattern = regexp.MustCompile(`:([\w-]+)`)
)

func parseTags(name string) (t tags, err error) {
	for _, match := range tagPattern.FindAllStringSubmatch(strings.ToLower(name), -1) {
		for key, form := range tagForms {
			if form.key != match[1] {
				continue
			}
			n, err := strconv.Atoi(match[2])
			if err != nil || n < 0 || n > form.most {
				return t, fault.New("the material %.80q has %s out of range", name, form.key).WithHint("use 0 to %d", form.most)
			}
			t.set(tag(key), n, true)
		}
	}
	// An exported name may repeat whatever a stored model had.
	if exported := t.has(tagColor) || t.has(tagMarker); !exported && t.get(tagPriority, 0) > maxPriority {
		return t, fault.New("the material %.80q has pri out of range, which crashes clients", name).WithHint("use 0 to %d", maxPriority)
	}
	return t, nil
}

func packMapping(m model.Mapping) string {
	packed := []byte{byte(m.Projection)}
	for _, point := range m.Points {
		packed = binary.BigEndian.AppendUint16(packed, point)
	}
	for _, n := range otherNumbers(&m) {
		packed = binary.AppendVarint(packed, int64(*n))
	}
	return base64.RawURLEncoding.EncodeToString(packed)
}

func unpackMapping(name string) (m model.Mapping, ok bool) {
	match := mappingPattern.FindStringSubmatch(name)
	if match == nil {
		return m, false
	}
	packed, err := base64.RawURLEncoding.DecodeString(match[1])
	if err != nil || len(packed) < 7 || packed[0] > byte(model.Spherical) {
		return m, false
	}
	m.Projection = model.Projection(packed[0])
	for i := range m.Points {
		m.Points[i] = binary.BigEndian.Uint16(packed[1+2*i:])
	}
	packed = packed[7:]
	for _, n := range otherNumbers(&m) {
		value, size := binary.Varint(packed)
		if size <= 0 {
			return m, false
		}
		*n, packed = int32(value), packed[size:]
	}
	return m, true
}

// otherNumbers are what a mapping has besides its projection and points.
func otherNumbers(m *model.Mapping) []*int32 {
	if m.Projection == model.Planar {
		return nil
	}
	return []*int32{&m.Scale[0], &m.Scale[1], &m.Scale[2], &m.Rotation, &m.Direction, &m.Speed[0], &m.Speed[1], &m.Speed[2]}
}
