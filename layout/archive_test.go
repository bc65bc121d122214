package layout

import (
	"math/rand/v2"
	"testing"

	"cachetool/internal/js5"
)

func TestArchivesAreToldFromOtherBytes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	random := func(size int) []byte {
		data := make([]byte, size)
		for i := range data {
			data[i] = byte(r.IntN(4))
		}
		return data
	}
	for range 2000 {
		children := [][]byte{random(1 + r.IntN(200))}
		for range 1 + r.IntN(9) {
			children = append(children, random(r.IntN(20)))
		}
		r.Shuffle(len(children), func(i, j int) { children[i], children[j] = children[j], children[i] })
		for _, striping := range []js5.Striping{js5.OneStripe, js5.FrameStripes} {
			if archive := js5.Join(children, striping); !LooksLikeArchive(archive) {
				t.Fatalf("missed %x", archive)
			}
		}
		if other := random(r.IntN(300)); LooksLikeArchive(other) {
			t.Fatalf("took %x for an archive", other)
		}
	}
}
