package shape

import (
	"hash/crc32"
	"testing"
)

// Trees hold colours that go through HSL, so its every result is a promise.
func TestHSLIsFrozen(t *testing.T) {
	sum, row := crc32.NewIEEE(), make([]byte, 0, 512)
	for rg := range 1 << 16 {
		row = row[:0]
		for b := range 256 {
			hsl := HSL(uint8(rg>>8), uint8(rg), uint8(b))
			row = append(row, byte(hsl>>8), byte(hsl))
		}
		sum.Write(row)
	}
	if got := sum.Sum32(); got != 0x5df50e2d {
		t.Errorf("the checksum of all colours is %#x", got)
	}
}

func TestTheRGBOfAGameColorGivesItsHueBackAndTheRestWithinAStep(t *testing.T) {
	for hsl := range 1 << 16 {
		// Toward black, white and grey, many game colours look the same.
		if light := hsl & 127; light < 40 || light > 88 || hsl>>7&7 == 0 {
			continue
		}
		r, g, b := RGB(uint16(hsl))
		if got := int(HSL(r, g, b)); got>>10 != hsl>>10 || max(got&127-hsl&127, hsl&127-got&127, got>>7-hsl>>7, hsl>>7-got>>7) > 1 {
			t.Fatalf("%d is rgb(%d, %d, %d), which gives %d", hsl, r, g, b, got)
		}
	}
}
