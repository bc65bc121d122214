package anim

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"cachetool/internal/asset"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"
)

var (
	anims, versionedAnims = assettest.Codec(Family, ""), assettest.Codec(Family, "versioned: true")
	bases, maskedBases    = assettest.Codec(BaseFamily, ""), assettest.Codec(BaseFamily, "shadows: true\nmasks: true")
)

const (
	frameBytes = "0007 03 00 05 02 41 bf00 3e"
	baseBytes  = "02 00 02 01 02 05 05 06"
)

func TestAnim(t *testing.T) {
	value := must.Get(anims.Decode([]asset.Child{{ID: 4, Data: assettest.Hex(frameBytes)}}))
	if got, want := fmt.Sprint(value.Fields()[1].Value), "{base: 7, x1: 1, z1: -256, y2: -2}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, ref := range value.Refs() {
		ref.ID = 0x102
	}
	value.(*Anim).Stored = versionedAnims.Kind.(*FrameFormat)
	if got := must.Get(value.Encode())[0]; got.ID != 4 || !bytes.Equal(got.Data, assettest.Hex("01 0102"+frameBytes[4:])) {
		t.Errorf("renumbered and converted, it is %x", got.Data)
	}
	for _, damaged := range []string{"", frameBytes + "00", frameBytes[:len(frameBytes)-2]} {
		if _, err := anims.Decode(asset.One(assettest.Hex(damaged))); err == nil {
			t.Errorf("%q decodes", damaged)
		}
	}
}

func TestBase(t *testing.T) {
	value := must.Get(bases.Decode(asset.One(assettest.Hex(baseBytes))))
	if got, want := value.Fields()[2].Value, "{type: rotate, groups: [5, 6]}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	value.(*Base).Stored = maskedBases.Kind.(*BaseFormat)
	if got := must.Get(value.Encode())[0].Data; !bytes.Equal(got, assettest.Hex("02 00 02 00 00 ffff ffff 01 02 05 05 06")) {
		t.Errorf("converted, it is %x", got)
	}
}

func comesBack(codec *asset.Codec, children []asset.Child) bool {
	value, err := codec.Decode(children)
	return err == nil && slices.EqualFunc(must.Get(value.Encode()), children, func(a, b asset.Child) bool { return bytes.Equal(a.Data, b.Data) })
}

func TestRealAnims(t *testing.T) {
	for cache, codecs := range map[string][]*asset.Codec{"osrs-1": {anims, bases}, "rs2-530": {anims, maskedBases}} {
		for volume, codec := range codecs {
			read := 0
			for place, children := range assettest.Files(t, cache, uint8(volume)) {
				if read++; !comesBack(codec, children) {
					t.Errorf("%s: %d/%d does not come back", cache, volume, place.File)
				}
			}
			if read < 1000 {
				t.Errorf("%s: volume %d has %d files", cache, volume, read)
			}
		}
	}
}

func FuzzAnim(f *testing.F) {
	f.Add(assettest.Hex(frameBytes))
	f.Add(assettest.Hex(baseBytes))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, codec := range []*asset.Codec{anims, versionedAnims, bases, maskedBases} {
			assettest.CheckBytes(t, codec, asset.One(data))
			if _, err := codec.Decode(asset.One(data)); err == nil && !comesBack(codec, asset.One(data)) {
				t.Fatal("the bytes changed")
			}
		}
	})
}
