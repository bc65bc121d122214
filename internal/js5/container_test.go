package js5_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cachetool/internal/js5"
	"cachetool/xtea"
)

var containerVectors = []struct {
	compression js5.Compression
	key         xtea.Key
	hex         string
	crc         uint32
}{
	{js5.None, xtea.Key{}, "00 00000009 6361636865746F6F6C", 0x5A9D8DF6},
	{js5.Gzip, xtea.Key{}, "02 0000001D 00000009 1F8B0800000000000000 4B4E4CCE482DC9CFCF0100 55CB3A91 09000000", 0xDEC0BD47},
	{js5.Gzip, xtea.Key{1, 2, 3, 4}, "02 0000001D 401B3BB27F7D8BBC 1888A2AAC60BAAF8 398017B8B4959130 53D2185B3AF94DDF 00", 0xCC9F3E6F},
	{js5.Bzip2, xtea.Key{}, "01 00000028 00000009 314159265359BFE3BA8200000081802A44840020002189842180 53A3A36F177245385090BFE3BA82", 0xC7C5FBFA},
}

func decode(stored []byte, key xtea.Key) ([]byte, error) {
	container, _, err := js5.Cut(stored)
	if err != nil {
		return nil, err
	}
	return container.Decode(key)
}

func wantContent(t *testing.T, what string, stored []byte, key xtea.Key, want string) {
	t.Helper()
	if got, err := decode(stored, key); err != nil || string(got) != want {
		t.Errorf("%s: got %.40q, %v; want %.40q", what, got, err, want)
	}
}

// wrap returns a container around any payload and claim.
func wrap(compression js5.Compression, claim uint32, payload []byte) []byte {
	header := binary.BigEndian.AppendUint32([]byte{byte(compression)}, uint32(len(payload)))
	return append(binary.BigEndian.AppendUint32(header, claim), payload...)
}

func payloadOf(compression js5.Compression, content []byte) []byte {
	return js5.Encode(content, js5.Jagex(compression))[9:]
}

func TestContainerVectors(t *testing.T) {
	for _, v := range containerVectors {
		got := js5.Encode([]byte("cachetool"), js5.Jagex(v.compression)).Encrypt(v.key)
		if !bytes.Equal(got, unhex(v.hex)) || js5.CRC(got) != signed(v.crc) {
			t.Errorf("got %X with CRC %X, want %s", got, js5.CRC(got), v.hex)
		}
		wantContent(t, v.hex, unhex(v.hex), v.key, "cachetool")
	}
	if _, err := decode(unhex(containerVectors[2].hex), xtea.Key{1, 2, 3, 5}); !errors.Is(err, js5.ErrLocked) {
		t.Errorf("with a wrong key: %v", err)
	}
}

func TestTrailers(t *testing.T) {
	for trailer, want := range map[string]bool{
		"": true, "5678": true, "12345678": true, "5679": false, "78": false, "345678": false, "00005678": false, "000012345678": false,
	} {
		if got := js5.TrailerAgrees(unhex(trailer), 0x12345678); got != want {
			t.Errorf("TrailerAgrees(%s) = %v", trailer, got)
		}
	}
}

func TestGzipAsOtherProgramsWriteIt(t *testing.T) {
	payload := payloadOf(js5.Gzip, []byte("cachetool"))
	deflated, footer := payload[10:len(payload)-8], payload[len(payload)-8:]
	for what, variant := range map[string][]byte{
		"a wrong footer":         slices.Concat(payload[:10], deflated, make([]byte, 8)),
		"no footer":              slices.Concat(payload[:10], deflated),
		"a time and another OS":  slices.Concat(unhex("1F8B0800 12345678 02 FF"), deflated, footer),
		"a file name":            slices.Concat(unhex("1F8B0808 00000000 00 03"), []byte("a.dat\x00"), deflated, footer),
		"flags without a reason": slices.Concat(unhex("1F8B081C 00000000 00 03"), deflated, footer),
	} {
		wantContent(t, what, wrap(js5.Gzip, 9, variant), xtea.Key{}, "cachetool")
	}
}

func TestWrongLengthsAreDamage(t *testing.T) {
	content := sampleContent(5000)
	for compression := js5.Bzip2; compression <= js5.LZMA; compression++ {
		payload := payloadOf(compression, content)
		cases := map[string][]byte{
			"cut short":     wrap(compression, 5000, payload[:len(payload)/2]),
			"claims larger": wrap(compression, 6000, payload),
		}
		if compression != js5.LZMA { // whose streams do not mark their end
			cases["claims smaller"] = wrap(compression, 4999, payload)
		}
		for what, stored := range cases {
			_, err := decode(stored, xtea.Key{})
			wantError(t, what, err, fmt.Sprintf("bad %s data", compression))
			wantContent(t, "after one that "+what, wrap(compression, 5000, payload), xtea.Key{}, string(content))
		}
	}
}

// sampleContent mixes noise, runs and repeats from near and far.
func sampleContent(size int) []byte {
	random := rand.New(rand.NewPCG(uint64(size), 0))
	var content []byte
	for len(content) < size {
		switch n := 1 + random.IntN(300); random.IntN(3) {
		case 0:
			content = append(content, bytes.Repeat([]byte{byte(n)}, n)...)
		case 1:
			from := random.IntN(len(content) + 1)
			content = append(content, content[from:min(from+n, len(content))]...)
		default:
			for range n {
				content = append(content, byte(random.Uint32()))
			}
		}
	}
	return content[:size]
}

// A tree must pack to the same bytes in every release, so a library upgrade that changes these cannot be taken.
func TestLZMABytesArePinned(t *testing.T) {
	if got := js5.Encode([]byte("cachetool"), js5.Jagex(js5.LZMA)); !bytes.Equal(got, unhex("03 00000013 00000009 5D00004000 00319848998AB78529A2F6DB0000")) {
		t.Errorf("got %X", got)
	}
	for size, want := range map[int]uint32{0: 0x16B04A51, 1: 0xAC6DC2A4, 4096: 0x3F439663, 100_000: 0xF9CBD154, 5 << 20: 0x61F9B8C8} {
		if size > 1<<20 && testing.Short() {
			continue
		}
		content := sampleContent(size)
		container := js5.Encode(content, js5.Jagex(js5.LZMA))
		if got := js5.CRC(container); got != signed(want) {
			t.Errorf("%d bytes give CRC %08X", size, uint32(got))
		}
		wantContent(t, fmt.Sprint(size, " bytes"), container, xtea.Key{}, string(content))
	}
}

func TestLibLZMAReadsOurs(t *testing.T) {
	if exec.Command("python3", "-c", "import lzma").Run() != nil {
		t.Skip("needs Python with lzma")
	}
	const script = "import lzma, sys; sys.stdout.buffer.write(lzma.decompress(sys.stdin.buffer.read(), lzma.FORMAT_ALONE))"
	for _, size := range []int{0, 1, 100_000} {
		content := sampleContent(size)
		payload := payloadOf(js5.LZMA, content)
		python := exec.Command("python3", "-c", script)
		python.Stdin = bytes.NewReader(slices.Concat(payload[:5], binary.LittleEndian.AppendUint64(nil, uint64(size)), payload[5:]))
		if got, err := python.Output(); err != nil || !bytes.Equal(got, content) {
			t.Errorf("%d bytes came back as %d, %v", size, len(got), err)
		}
	}
}

func TestContainersComeBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		content := rapid.OneOf(rapid.SliceOf(rapid.Byte()), rapid.Map(rapid.IntRange(0, 70_000), sampleContent)).Draw(t, "content")
		encoding := js5.Jagex(js5.Compression(rapid.IntRange(0, 3).Draw(t, "compression")))
		if encoding.Compression == js5.Gzip {
			encoding.OS, encoding.ExtraFlags = rapid.Byte().Draw(t, "OS"), rapid.Byte().Draw(t, "flags")
		}
		key := rapid.OneOf(rapid.Just(xtea.Key{}), rapid.Make[xtea.Key]()).Draw(t, "key")
		width, revision := 2*rapid.IntRange(0, 2).Draw(t, "width"), rapid.Int32().Draw(t, "revision")

		plain := js5.Encode(content, encoding)
		if plain.Encoding() != encoding || plain.ContentLength() != len(content) {
			t.Fatalf("it shows %v and %d bytes", plain.Encoding(), plain.ContentLength())
		}
		container, trailer, err := js5.Cut(js5.AppendTrailer(plain.Encrypt(key), revision, width))
		if err != nil || len(trailer) != width || !js5.TrailerAgrees(trailer, revision) || !container.Fits(key.Cipher()) {
			t.Fatalf("trailer %X, %v", trailer, err)
		}
		if got, err := container.Decode(key); err != nil || !bytes.Equal(got, content) {
			t.Fatalf("got %X, %v", got, err)
		}
	})
}

func TestFitsDoesNotAllocate(t *testing.T) {
	cipher := xtea.Key{1}.Cipher()
	for compression := js5.None; compression <= js5.LZMA; compression++ {
		container := js5.Encode([]byte("cachetool"), js5.Jagex(compression)).Encrypt(xtea.Key{1})
		if n := testing.AllocsPerRun(10, func() { container.Fits(cipher) }); n > 0 {
			t.Errorf("%s: %v allocations", compression, n)
		}
	}
}

func FuzzContainer(f *testing.F) {
	for compression := js5.None; compression <= js5.LZMA; compression++ {
		for _, size := range []int{0, 9, 700} {
			f.Add([]byte(js5.Encode(sampleContent(size), js5.Jagex(compression))), uint32(0))
		}
		f.Add([]byte(js5.Encode([]byte("cachetool"), js5.Jagex(compression)).Encrypt(xtea.Key{1})), uint32(1))
	}
	f.Fuzz(func(t *testing.T, stored []byte, word uint32) {
		container, trailer, err := js5.Cut(stored)
		if err != nil {
			return
		}
		key := xtea.Key{word}
		plain := container.Decrypt(key)
		if !bytes.Equal(slices.Concat(plain.Encrypt(key), trailer), stored) {
			t.Fatal("the stored bytes changed")
		}
		content, err := container.Decode(key)
		if err != nil || len(content) > 1<<18 {
			return
		}
		if !container.Fits(key.Cipher()) || len(content) != plain.ContentLength() {
			t.Fatal("it decodes, against its own header")
		}
		// Another encoder's bytes are not ours, so only the content has to come back.
		wantContent(t, "encoded again", js5.Encode(content, plain.Encoding()), xtea.Key{}, string(content))
	})
}
