package anim

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
	"cachetool/internal/base/yamldoc"
)

// BaseFamily reads tables of kind base. Its Kind is a [*BaseFormat], and its Value a [*Base].
var BaseFamily = &asset.Family{Name: "base", Keys: []string{"shadows", "masks"}, New: func(r *yamldoc.Reader, table asset.Table) asset.Kind {
	return &BaseFormat{Shadows: table.Flag(r, "shadows"), Masks: table.Flag(r, "masks")}
}}

// A BaseFormat is how one build stores bases.
type BaseFormat struct {
	asset.Binary
	// These say whether transforms store their Shadow and their Parts.
	Shadows, Masks bool
}

// A Base lists the transforms that frames can apply. To convert it to another build, change Stored.
type Base struct {
	asset.Bare
	Stored     *BaseFormat
	Transforms []Transform
	// Bones is the skeleton that later builds of Old School append, as stored.
	Bones []byte
}

// A Transform moves the vertices, or changes the faces, of some groups of a model.
type Transform struct {
	Type   uint8
	Groups []byte
	// Shadow is 1 if the model's shadow follows the transform.
	Shadow uint8
	// Parts has a bit for each of the models, joined into one, that it applies to.
	Parts uint16
}

var transformTypes = map[uint8]string{0: "origin", 1: "translate", 2: "rotate", 3: "scale", 5: "alpha", 7: "color"}

// Decode implements [asset.Kind].
func (k *BaseFormat) Decode(children []asset.Child) (asset.Value, error) {
	r := packet.NewReader(children[0].Data)
	b := &Base{Stored: k, Transforms: make([]Transform, r.Uint(1))}
	b.each(func(t *Transform) { t.Type, t.Parts = uint8(r.Uint(1)), math.MaxUint16 })
	if k.Shadows {
		b.each(func(t *Transform) { t.Shadow = uint8(r.Uint(1)) })
	}
	if k.Masks {
		b.each(func(t *Transform) { t.Parts = uint16(r.Uint(2)) })
	}
	for i, count := range r.Bytes(len(b.Transforms)) {
		b.Transforms[i].Groups = r.Bytes(int(count))
	}
	b.Bones = r.Rest()
	if r.Failed() {
		return nil, r.Err()
	}
	return b, nil
}

func (b *Base) each(do func(*Transform)) {
	for i := range b.Transforms {
		do(&b.Transforms[i])
	}
}

// Encode implements [asset.Value].
func (b *Base) Encode() ([]asset.Child, error) {
	out := []byte{byte(len(b.Transforms))}
	b.each(func(t *Transform) { out = append(out, t.Type) })
	if b.Stored.Shadows {
		b.each(func(t *Transform) { out = append(out, t.Shadow) })
	}
	if b.Stored.Masks {
		b.each(func(t *Transform) { out = packet.AppendInt(out, int64(t.Parts), 2) })
	}
	b.each(func(t *Transform) { out = append(out, byte(len(t.Groups))) })
	b.each(func(t *Transform) { out = append(out, t.Groups...) })
	return asset.One(append(out, b.Bones...)), nil
}

// Fields implements [asset.Value].
func (b *Base) Fields() []asset.Field {
	fields := []asset.Field{{Key: "transforms", Value: strconv.Itoa(len(b.Transforms))}}
	for i, t := range b.Transforms {
		kind, known := transformTypes[t.Type]
		if !known {
			kind = strconv.Itoa(int(t.Type))
		}
		text := fmt.Sprintf("{type: %s, groups: %s", kind, strings.ReplaceAll(fmt.Sprintf("%d", t.Groups), " ", ", "))
		if b.Stored.Shadows {
			text += fmt.Sprintf(", shadow: %t, parts: 0x%04x", t.Shadow == 1, t.Parts)
		}
		fields = append(fields, asset.Field{Key: fmt.Sprintf("transforms[%d]", i), Value: text + "}"})
	}
	if bones := packet.NewReader(b.Bones); len(b.Bones) >= 2 {
		fields = append(fields, asset.Field{Key: "bones", Value: strconv.FormatInt(bones.Uint(2), 10)})
	}
	return fields
}
