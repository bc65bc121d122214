package js5_test

import (
	"bytes"
	"crypto/rand"
	"crypto/rsa"
	"math/big"
	"slices"
	"strings"
	"testing"

	"cachetool/hashing"
	"cachetool/internal/js5"
)

// The second entry is a volume with no table.
var masterEntries = []js5.MasterEntry{{CRC: 1, Revision: 2, Capacity: 3, TotalLength: 4, Digest: js5.DigestFrom([64]byte{5})}, {}}

func signatureBlock(body []byte) []byte {
	digest := hashing.Whirlpool(body)
	return append([]byte{0x0A}, digest[:]...)
}

func TestMasterFormats(t *testing.T) {
	zeros := func(n int) string { return strings.Repeat("00", n) }
	for format, want := range map[js5.MasterFormat]struct {
		hex   string
		first js5.MasterEntry
	}{
		js5.MasterOriginal:  {"00000001" + zeros(4), js5.MasterEntry{CRC: 1}},
		js5.MasterVersioned: {"00000001 00000002" + zeros(8), js5.MasterEntry{CRC: 1, Revision: 2}},
		js5.MasterDigests:   {"02 00000001 00000002 05" + zeros(63+72), js5.MasterEntry{CRC: 1, Revision: 2, Digest: js5.DigestFrom([64]byte{5})}},
		js5.MasterLengths:   {"02 00000001 00000002 00000003 00000004 05" + zeros(63+80), masterEntries[0]},
	} {
		body := unhex(want.hex)
		if format.Signed() {
			body = append(body, signatureBlock(body)...)
		}
		master := js5.EncodeMaster(format, masterEntries, nil)
		if !bytes.Equal(master, js5.Encode(body, js5.Jagex(js5.None))) {
			t.Errorf("%s: got %X", format, master)
		}
		if got, err := js5.ParseMaster(format, master); err != nil || !slices.Equal(got, []js5.MasterEntry{want.first, {}}) {
			t.Errorf("%s: parsed as %v, %v", format, got, err)
		}
		_, err := js5.ParseMaster(format, js5.Encode(body[:len(body)-2], js5.Jagex(js5.None)))
		wantError(t, "cut short", err, "not a master index of the "+format.String())

		for _, stored := range [][]byte{master, js5.AppendTrailer(slices.Clone(master), 0, 2), js5.Encode(body, js5.Jagex(js5.Gzip))} {
			if got, ok := js5.MasterFormatOf(stored, masterEntries); !ok || got != format {
				t.Errorf("%s: taken for %s, %v", format, got, ok)
			}
		}
		for what, stored := range map[string][]byte{
			"stale": js5.EncodeMaster(format, masterEntries[:1], nil), "cut short": master[:len(master)-2], "empty": nil,
		} {
			if got, ok := js5.MasterFormatOf(stored, masterEntries); ok {
				t.Errorf("%s, %s: taken for %s", format, what, got)
			}
		}
	}
}

// The test does what a client does. Over many signatures, some need Java's leading zero and some do not.
func TestClientsAcceptTheSignature(t *testing.T) {
	signer, err := rsa.GenerateKey(rand.Reader, 1024)
	if err != nil {
		t.Fatal(err)
	}
	lengths := map[int]bool{}
	for crc := int32(0); crc < 20 || len(lengths) < 2 && crc < 2000; crc++ {
		entries := []js5.MasterEntry{{CRC: crc}}
		master := js5.EncodeMaster(js5.MasterDigests, entries, signer)
		body, signature := master[js5.HeaderSize:][:1+72], master[js5.HeaderSize+1+72:]
		lengths[len(signature)] = true
		if signature[0] >= 0x80 || signature[0] == 0 && signature[1] < 0x80 {
			t.Fatalf("%X is not a positive number as Java writes it", signature)
		}
		block := new(big.Int).Exp(new(big.Int).SetBytes(signature), big.NewInt(int64(signer.E)), signer.N)
		if !bytes.Equal(block.Bytes(), signatureBlock(body)) {
			t.Fatalf("the signature opens as %X", block)
		}
		if format, ok := js5.MasterFormatOf(master, entries); !ok || format != js5.MasterDigests {
			t.Fatalf("taken for %s, %v", format, ok)
		}
	}
}

func FuzzMaster(f *testing.F) {
	for format := js5.MasterOriginal; format <= js5.MasterLengths; format++ {
		f.Add(uint8(format), []byte(js5.EncodeMaster(format, masterEntries, nil)[js5.HeaderSize:]))
	}
	f.Fuzz(func(t *testing.T, n uint8, body []byte) {
		format, master := js5.MasterFormat(n%4), js5.Encode(body, js5.Jagex(js5.None))
		entries, err := js5.ParseMaster(format, master)
		if err != nil {
			return
		}
		again := js5.EncodeMaster(format, entries, nil)[js5.HeaderSize:]
		if format.Signed() { // the signature is not kept
			again = again[:len(again)-65]
			body = body[:len(again)]
		}
		if _, known := js5.MasterFormatOf(master, entries); !known || !bytes.Equal(again, body) {
			t.Fatalf("came back as %X, known: %v", again, known)
		}
	})
}
