package packet

import "testing"

func TestEverySignedSmartIsReadAlike(t *testing.T) {
	for n := range 1 << 16 {
		data := []byte{byte(n >> 8), byte(n), 0}
		r, skipping := NewReader(data), NewReader(data)
		want := r.SignedSmart()
		skipping.SkipSmarts(1)
		if got, size := SignedSmartAt(data, 0); int64(got) != want || size != r.Offset() || size != skipping.Offset() {
			t.Fatalf("%x is %d in %d bytes, and %d are skipped; want %d in %d", data, got, size, skipping.Offset(), want, r.Offset())
		}
	}
}
