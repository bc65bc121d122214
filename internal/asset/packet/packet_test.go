package packet

import (
	"math/rand/v2"
	"testing"
)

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

func TestSkippingSmartsIsReadingThem(t *testing.T) {
	data := make([]byte, 60)
	for seed := range 200 {
		_, _ = rand.NewChaCha8([32]byte{byte(seed)}).Read(data)
		r := NewReader(data)
		for n := range len(data) + 2 {
			skipping := NewReader(data)
			if skipping.SkipSmarts(n); skipping.Offset() != r.Offset() || skipping.Failed() != r.Failed() {
				t.Fatalf("%d smarts of %x end at %d with %v, want %d with %v", n, data, skipping.Offset(), skipping.Err(), r.Offset(), r.Err())
			}
			r.Smart(1)
		}
	}
}
