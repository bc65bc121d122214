package anim

import (
	"bytes"
	"strings"
	"testing"

	"cachetool/internal/asset"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"
)

var (
	keyframeSets   = assettest.Codec(KeyframesFamily, "")
	keyframesBytes = "01 0007 0000 0000 00 0001  01 43 02 0002 00000000" + strings.Repeat("00", 2*22)
)

func TestKeyframes(t *testing.T) {
	data := assettest.Hex(keyframesBytes)
	value := must.Get(keyframeSets.Decode(asset.One(data)))
	if got := value.Fields()[2].Value; !strings.HasPrefix(got, "{type: 1, target: 3, component: 2, keyframes: 2,") {
		t.Errorf("got %s", got)
	}
	for _, ref := range value.Refs() {
		ref.ID += 0x100
	}
	if got := must.Get(value.Encode())[0].Data; !bytes.Equal(got, assettest.Hex("01 0107"+keyframesBytes[7:])) {
		t.Errorf("renumbered, it is %x", got)
	}
	for _, ref := range value.Refs() {
		ref.ID = 1 << 16
	}
	if _, err := value.Encode(); err == nil {
		t.Error("a base that does not fit is taken")
	}
	if _, err := keyframeSets.Decode(asset.One(data[:len(data)-1])); err == nil {
		t.Error("it decodes when cut short")
	}
}

func FuzzKeyframes(f *testing.F) {
	f.Add(assettest.Hex(keyframesBytes))
	f.Fuzz(func(t *testing.T, data []byte) {
		assettest.CheckBytes(t, keyframeSets, asset.One(data))
		if _, err := keyframeSets.Decode(asset.One(data)); err == nil && !comesBack(keyframeSets, asset.One(data)) {
			t.Fatal("the bytes changed")
		}
	})
}
