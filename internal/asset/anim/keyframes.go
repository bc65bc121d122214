package anim

import (
	"fmt"
	"hash/crc32"
	"iter"
	"math"
	"slices"
	"strconv"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
)

// KeyframesFamily reads tables of kind keyframes: the animations of Old School that move a base's bones along curves.
var KeyframesFamily = &asset.Family{Name: "keyframes", New: func(*yamldoc.Reader, asset.Table) asset.Kind { return keyframesKind{} }}

type keyframesKind struct{ asset.Binary }

const (
	maxKeyframesBytes = 64 << 20
	// keyframeSize is that of a frame number, a value and two tangents.
	keyframeSize = 2 + 5*4
)

type keyframes struct {
	asset.Bare
	version byte
	base    uint32
	body    []byte
	curves  []curve
}

// A curve gives one component of one bone or transform its value over time.
type curve struct {
	kind, target, component int64
	keyframes               []byte
}

// Decode implements [asset.Kind].
func (keyframesKind) Decode(children []asset.Child) (asset.Value, error) {
	if len(children[0].Data) > maxKeyframesBytes {
		return nil, fmt.Errorf("it is over the limit of %d MiB", maxKeyframesBytes>>20)
	}
	r := packet.NewReader(children[0].Data)
	k := &keyframes{version: byte(r.Uint(1)), base: uint32(r.Uint(2)), body: r.Rest()}
	r.Bytes(5) // two numbers that clients skip, and a pose
	for count := r.Uint(2); count > 0 && !r.Failed(); count-- {
		c := curve{kind: r.Uint(1), target: r.SignedSmart(), component: r.Uint(1)}
		size := int(r.Uint(2)) * keyframeSize
		r.Bytes(4) // how it runs between and beyond its keyframes
		c.keyframes = r.Bytes(size)
		k.curves = append(k.curves, c)
	}
	if r.Failed() {
		return nil, r.Err()
	}
	return k, nil
}

// Encode implements [asset.Value].
func (k *keyframes) Encode() ([]asset.Child, error) {
	if k.base > math.MaxUint16 {
		return nil, fault.New("keyframes cannot refer to base %d", k.base).WithHint("use an id up to %d", math.MaxUint16)
	}
	return asset.One(slices.Concat(packet.AppendInt([]byte{k.version}, int64(k.base), 2), k.body)), nil
}

// Fields implements [asset.Value].
func (k *keyframes) Fields() []asset.Field {
	fields := []asset.Field{{Key: "base", Value: fmt.Sprint(k.base)}, {Key: "curves", Value: strconv.Itoa(len(k.curves))}}
	for i, c := range k.curves {
		fields = append(fields, asset.Field{
			Key: fmt.Sprintf("curves[%d]", i),
			Value: fmt.Sprintf("{type: %d, target: %d, component: %d, keyframes: %d, checksum: 0x%08x}",
				c.kind, c.target, c.component, len(c.keyframes)/keyframeSize, crc32.ChecksumIEEE(c.keyframes)),
		})
	}
	return fields
}

// Refs implements [asset.Value].
func (k *keyframes) Refs() iter.Seq2[string, *asset.Ref] {
	return func(yield func(string, *asset.Ref) bool) {
		ref := asset.Ref{Kind: "base", ID: k.base}
		yield("base", &ref)
		k.base = ref.ID
	}
}
