package keyring

import (
	"errors"
	"math/rand/v2"
	"sync"
	"testing"

	"cachetool/internal/js5"
	"cachetool/xtea"
)

const scenery = "a tree, a rock and a tree"

func locked(compression js5.Compression, key xtea.Key) js5.Container {
	return js5.Encode([]byte(scenery), js5.Jagex(compression)).Encrypt(key)
}

func randomRing(n int) *Ring {
	var ring Ring
	random := rand.New(rand.NewPCG(1, 2))
	for i := range n {
		ring.Add(xtea.Key{random.Uint32(), random.Uint32(), random.Uint32(), random.Uint32()}, squareHash(uint16(i)))
	}
	return &ring
}

func wantOpens(t *testing.T, ring *Ring, c js5.Container, nameHash int32, want xtea.Key) {
	t.Helper()
	if content, key, err := ring.Unlock(c, nameHash); err != nil || key != want || string(content) != scenery {
		t.Errorf("%s: got %q with %v, %v; want key %v", c.Compression(), content, key, err, want)
	}
}

func TestUnlockFindsTheKeyWhateverTheGuess(t *testing.T) {
	ring := randomRing(500)
	var group sync.WaitGroup
	for _, compression := range []js5.Compression{js5.Bzip2, js5.Gzip, js5.LZMA} {
		for _, nameHash := range []int32{squareHash(300), squareHash(7), js5.NoName} {
			key := ring.keys[300].key
			group.Go(func() { wantOpens(t, ring, locked(compression, key), nameHash, key) })
		}
	}
	group.Wait()
}

func TestPlainContainersNeedNoKey(t *testing.T) {
	for compression := js5.None; compression <= js5.LZMA; compression++ {
		wantOpens(t, &Ring{}, locked(compression, xtea.Key{}), 0, xtea.Key{})
		wantOpens(t, randomRing(3), locked(compression, xtea.Key{}), squareHash(1), xtea.Key{})
	}
}

func TestLockedIsToldFromDamaged(t *testing.T) {
	ring := randomRing(10)
	for _, compression := range []js5.Compression{js5.Bzip2, js5.Gzip, js5.LZMA} {
		if _, _, err := ring.Unlock(locked(compression, sampleKey), 0); !errors.Is(err, js5.ErrLocked) {
			t.Errorf("%s under an unknown key: %v", compression, err)
		}
		damaged := locked(compression, xtea.Key{})
		damaged[7]++ // claims 256 bytes more
		if _, _, err := ring.Unlock(damaged, 0); err == nil || errors.Is(err, js5.ErrLocked) {
			t.Errorf("damaged %s: %v", compression, err)
		}
	}
}

func TestEncryptedLZMAThatLooksPlainIsOpened(t *testing.T) {
	plain := locked(js5.LZMA, xtea.Key{})
	key := xtea.Key{1}
	for !plain.Encrypt(key).Fits(xtea.Cipher{}) {
		key[0]++
	}
	var ring Ring
	ring.Add(key, 0)
	wantOpens(t, &ring, plain.Encrypt(key), 1, key)
}

func TestZeroAndRepeatedKeysAreNotCounted(t *testing.T) {
	var ring Ring
	for i, key := range []xtea.Key{{}, {1}, {1}, {2}} {
		ring.Add(key, int32(i))
	}
	if ring.Len() != 2 {
		t.Errorf("Len = %d", ring.Len())
	}
}

func BenchmarkTwentyThousandWrongKeys(b *testing.B) {
	ring, c := randomRing(20_000), locked(js5.Gzip, sampleKey)
	b.ReportAllocs()
	for b.Loop() {
		_, _, _ = ring.Unlock(c, 0)
	}
}
