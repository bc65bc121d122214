package deflate

import (
	"bytes"
	"compress/flate"
	"encoding/hex"
	"io"
	"strings"
	"sync"
	"testing"
)

// The streams are those of zlib 1.2.13.
func TestKnownStreams(t *testing.T) {
	for _, c := range []struct{ name, data, stream string }{
		{"empty", "", "0300"},
		{"one byte", "a", "4b0400"},
		{"run", strings.Repeat("a", 1000), "4b4c1c05a360140c770000"},
		{"lazy match", "-abc bcde abcde", "d34d4c4a56484a4e495548049100"},
		{"stored", "\xc8\xc9\xca\xcb\xcc\xcd\xce\xcf\xd0\xd1\xd2\xd3\xd4\xd5\xd6\xd7\xd8\xd9\xda\xdb\xdc\xdd\xde\xdf\xe0\xe1\xe2\xe3\xe4\xe5", "011e00e1ffc8c9cacbcccdcecfd0d1d2d3d4d5d6d7d8d9dadbdcdddedfe0e1e2e3e4e5"},
		{"dynamic", "abbabaabbaababbabaababbaabbabaabcacbcabcbacabcacbacabcbabcacbcab", "3589c10900300c8466d5db7f87365cf21014510407d65bf5908f913468dd78"},
	} {
		if got := hex.EncodeToString(Append(nil, []byte(c.data), DefaultLevel)); got != c.stream {
			t.Errorf("%s: got %s, want %s", c.name, got, c.stream)
		}
	}
}

func TestAppendTouchesOnlyWhatItAdds(t *testing.T) {
	buffer := []byte("head............")
	Append(buffer[:4], nil, DefaultLevel)
	if want := "head\x03\x00.........."; string(buffer) != want {
		t.Errorf("got %q, want %q", buffer, want)
	}
}

func TestLevelOutOfRangePanics(t *testing.T) {
	for _, level := range []int{MinLevel - 1, MaxLevel + 1} {
		func() {
			defer func() {
				if message, _ := recover().(string); !strings.Contains(message, "outside 4 to 9") {
					t.Errorf("level %d: got panic %q", level, message)
				}
			}()
			Append(nil, nil, level)
		}()
	}
}

// Inputs that share their content tempt an encoder to match what it saw before.
func TestStreamsAreIndependent(t *testing.T) {
	text := seeded(3).words(80000)
	var group sync.WaitGroup
	for seed := range uint64(4) {
		group.Go(func() {
			g := seeded(seed)
			for range 100 {
				data := text[g.IntN(3):][:g.upTo(70000)]
				want := new(encoder).encode(nil, data, efforts[DefaultLevel])
				if !bytes.Equal(Append(nil, data, DefaultLevel), want) {
					t.Errorf("%d bytes: a used encoder and a new one disagree", len(data))
				}
			}
		})
	}
	group.Wait()
}

func FuzzInflatesBack(f *testing.F) {
	for seed := range uint8(12) {
		g := seeded(uint64(seed))
		f.Add(g.anything(g.upTo(2000)), seed, seed*seed)
	}
	f.Fuzz(func(t *testing.T, piece []byte, level, repeats uint8) {
		data := bytes.Repeat(piece, 1+int(repeats))
		stream := bytes.NewReader(Append(nil, data, MinLevel+int(level)%(MaxLevel-MinLevel+1)))
		got, err := io.ReadAll(flate.NewReader(stream))
		if err != nil || !bytes.Equal(got, data) || stream.Len() != 0 {
			t.Fatalf("%d bytes came back as %d, with %d left over: %v", len(data), len(got), stream.Len(), err)
		}
	})
}

func BenchmarkAppend(b *testing.B) {
	g := seeded(4)
	for _, in := range []input{
		{"small", g.words(2000)},
		{"words", g.words(1 << 20)},
		{"medley", g.medley(1 << 20)},
		{"noise", g.noise(1<<20, 256)},
		{"zeros", make([]byte, 1<<20)},
	} {
		b.Run(in.name, func(b *testing.B) {
			b.SetBytes(int64(len(in.data)))
			var stream []byte
			for b.Loop() {
				stream = Append(stream[:0], in.data, DefaultLevel)
			}
		})
	}
}
