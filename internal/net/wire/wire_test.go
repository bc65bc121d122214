package wire

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"cachetool/internal/dev/corpus"
	"cachetool/internal/js5"
)

func unhex(t testing.TB, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func framed(t testing.TB, f Framing, r Response) []byte {
	t.Helper()
	var out bytes.Buffer
	w := bufio.NewWriter(&out)
	if err := errors.Join(f.WriteResponse(w, r), w.Flush()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func plain(length int) js5.Container {
	return js5.Encode(bytes.Repeat([]byte{'x'}, length-js5.HeaderSize), js5.Jagex(js5.None))
}

func TestHandshakes(t *testing.T) {
	seed := strings.Repeat("00", 16)
	for _, test := range []struct {
		build   uint32
		bytes   string
		dialect Dialect
	}{
		{1, "0f 00000001", Dialect{Narrow, js5.MasterVersioned, 0}},
		{222, "0f 000000de", Dialect{Narrow, js5.MasterVersioned, 0}},
		{223, "0f 000000df" + seed, Dialect{Narrow, js5.MasterVersioned, 0}},
		{435, "0f 000001b3", Dialect{Narrow, js5.MasterOriginal, 0}},
		{456, "0f 000001c8", Dialect{Narrow, js5.MasterVersioned, 0}},
		{550, "0f 00000226", Dialect{Narrow, js5.MasterVersioned, 0}},
		{605, "0f 0000025d", Dialect{Narrow, js5.MasterDigests, 0}},
		{621, "0f 0000026d", Dialect{Narrow, js5.MasterDigests, 26}},
		{667, "0f 0000029b", Dialect{Narrow, js5.MasterDigests, 27}},
		{718, "0f 09 000002ce 00000001 00", Dialect{Narrow, js5.MasterDigests, 27}},
		{742, "0f 09 000002e6 00000001 00", Dialect{Wide, js5.MasterDigests, 26}},
		{818, "0f 09 00000332 00000001 00", Dialect{Wide, js5.MasterLengths, 26}},
		{876, "0f 0a 0000036c 00000001 00 00", Dialect{Blocks, js5.MasterLengths, 26}},
		{910, "0f 0a 0000038e 00000001 00 00", Dialect{Blocks, js5.MasterLengths, 27}},
	} {
		want := unhex(t, test.bytes)
		h, err := NewHandshake(test.build, 1, "")
		if got := h.Append(nil); err != nil || !bytes.Equal(got, want) {
			t.Errorf("build %d sends %x (%v), want %x", test.build, got, err, want)
		}
		r := bytes.NewReader(append(want, "next"...))
		if read, err := ReadHandshake(iotest.OneByteReader(r)); err != nil || read != h || r.Len() != len("next") {
			t.Errorf("build %d reads as %+v (%v), leaving %d bytes", test.build, read, err, r.Len())
		}
		if got := h.Dialect(Overrides{}); got != test.dialect {
			t.Errorf("build %d speaks %+v, want %+v", test.build, got, test.dialect)
		}
	}
}

func TestOverrides(t *testing.T) {
	got := Handshake{Build: 667}.Dialect(Overrides{new(Wide), new(js5.MasterOriginal), new(0)})
	if want := (Dialect{Wide, js5.MasterOriginal, 0}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestBadHandshakes(t *testing.T) {
	for text, want := range map[string]string{
		"0e 00000001":                "service 14",
		"0f 03 000000":               "no known form",
		"0f 09 000002e6 00000001 41": "no known form",
		"0f 000000df 00":             "EOF",
	} {
		if _, err := ReadHandshake(bytes.NewReader(unhex(t, text))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	for _, token := range []string{"a\x00b", strings.Repeat("a", 247)} {
		if _, err := NewHandshake(742, 1, token); err == nil {
			t.Errorf("token %q was accepted", token)
		}
	}
}

func TestRequestBytes(t *testing.T) {
	for f, want := range map[Framing]string{
		Narrow: "06000003 03000000 045a0000 01070102",
		Blocks: "060000040000 030000000000 045a00000000 010700000102",
		Wide:   "060000030000 030000000000 045a00000000 010700000102",
	} {
		var got []byte
		for _, r := range append(Handshake{Build: 550}.Greeting(f), RekeyRequest(0x5A), Request{Urgent, js5.Address{Volume: 7, File: 258}}) {
			got = f.AppendRequest(got, r)
		}
		if !bytes.Equal(got, unhex(t, want)) {
			t.Errorf("%s: got %x, want %s", f, got, want)
		}
	}
}

func TestResponsesOfOpenRS2(t *testing.T) {
	for _, length := range []int{509, 510, 1020, 1021, 1531, 1532} {
		for _, kind := range []string{"urgent", "prefetch"} {
			container := corpus.Read(t, "openrs2", "js5-responses", fmt.Sprintf("%d.dat", length))
			want := corpus.Read(t, "openrs2", "js5-responses", fmt.Sprintf("%d-%s.dat", length, kind))
			response := Response{js5.Address{Volume: 2, File: 3}, kind == "prefetch", container}
			if !bytes.Equal(framed(t, Narrow, response), want) {
				t.Errorf("%d-%s is framed differently", length, kind)
			}
			read, err := Narrow.NewResponseReader(bufio.NewReader(bytes.NewReader(want))).Next(nil)
			if err != nil || read.Address != response.Address || read.PrefetchBit != response.PrefetchBit || !bytes.Equal(read.Container, container) {
				t.Errorf("%d-%s is read differently (%v)", length, kind, err)
			}
		}
	}
	invalid := corpus.Read(t, "openrs2", "js5-responses", "invalid-block-trailer.dat")
	if _, err := Narrow.NewResponseReader(bufio.NewReader(bytes.NewReader(invalid))).Next(nil); !errors.Is(err, ErrAbandoned) {
		t.Errorf("a wrong marker gives %v", err)
	}
}

func TestEveryLengthHasItsMarkers(t *testing.T) {
	for f, addressSize := range map[Framing]int{Narrow: 3, Wide: 5} {
		for length := js5.HeaderSize; length < 1600; length++ {
			out := framed(t, f, Response{Container: plain(length)})
			markers := (addressSize + length - 2) / 511
			if len(out) != addressSize+length+markers {
				t.Fatalf("%s: %d bytes take %d", f, length, len(out))
			}
			for at := 512; at < len(out); at += 512 {
				if out[at] != 0xFF {
					t.Fatalf("%s: %d bytes have no marker at %d", f, length, at)
				}
			}
			read, err := f.NewResponseReader(bufio.NewReader(bytes.NewReader(out))).Next(nil)
			if err != nil || !bytes.Equal(read.Container, plain(length)) {
				t.Fatalf("%s: %d bytes do not come back (%v)", f, length, err)
			}
		}
	}
}

func TestBlocks(t *testing.T) {
	address, header := js5.Address{Volume: 7, File: 258}, unhex(t, "07 80000102")
	for length, blocks := range map[int]int{5: 1, 102_395: 1, 102_396: 2, 204_790: 2, 204_791: 3} {
		response := Response{address, true, plain(length)}
		out := framed(t, Blocks, response)
		if len(out) != length+5*blocks {
			t.Fatalf("%d bytes take %d", length, len(out))
		}
		for block := range slices.Chunk(out, 102_400) {
			if !bytes.HasPrefix(block, header) {
				t.Errorf("a block of %d bytes starts with %x", length, block[:5])
			}
		}
		if read, err := Blocks.NewResponseReader(bufio.NewReader(bytes.NewReader(out))).Next(nil); err != nil || !reflect.DeepEqual(read, response) {
			t.Errorf("%d bytes do not come back (%v)", length, err)
		}
	}
}

func TestBlocksOfTwoFilesMayAlternate(t *testing.T) {
	slow, urgent := Response{js5.Address{File: 1}, true, plain(150_000)}, Response{js5.Address{File: 2}, false, plain(110_000)}
	a, b := framed(t, Blocks, slow), framed(t, Blocks, urgent)
	r := Blocks.NewResponseReader(bufio.NewReader(bytes.NewReader(slices.Concat(a[:102_400], b, a[102_400:]))))
	buffer := make([]byte, 200_000)
	for _, want := range []Response{urgent, slow} {
		got, err := r.Next(buffer)
		if buffer = got.Container; err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s does not come back (%v)", want.Address, err)
		}
	}
}

func TestResponseAfterAnAbandonedOne(t *testing.T) {
	next := js5.Address{Volume: 7, File: 9}
	stream := append(framed(t, Narrow, Response{Container: plain(900)})[:512], framed(t, Narrow, Response{Address: next, Container: plain(6)})...)
	r := bufio.NewReader(bytes.NewReader(stream))
	if _, err := Narrow.NewResponseReader(r).Next(nil); !errors.Is(err, ErrAbandoned) {
		t.Fatal(err)
	}
	if read, err := Narrow.NewResponseReader(r).Next(nil); err != nil || read.Address != next {
		t.Fatalf("got %v, %v", read.Address, err)
	}
}

func TestClaimedLengthCostsNothing(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Narrow.NewResponseReader(bufio.NewReader(bytes.NewReader(unhex(t, "020003 00 07ffffff 00")))).Next(nil)
	runtime.ReadMemStats(&after)
	if spent := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, io.ErrUnexpectedEOF) || spent > 1<<20 {
		t.Errorf("got %v after allocating %d bytes", err, spent)
	}
}

func FuzzHandshake(f *testing.F) {
	f.Add(Handshake{Build: 1}.Append(nil))
	f.Add(Handshake{Build: 230, Seed: [16]byte{1}}.Append(nil))
	f.Add(Handshake{Build: 742, Long: true, Minor: 1, Token: "token"}.Append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		r := bytes.NewReader(data)
		if h, err := ReadHandshake(r); err == nil && !bytes.Equal(h.Append(nil), data[:len(data)-r.Len()]) {
			t.Fatalf("%+v encodes as %x", h, h.Append(nil))
		}
	})
}

func FuzzRequestAndResponse(f *testing.F) {
	f.Add(uint8(Narrow), Narrow.AppendRequest(nil, RekeyRequest(9)))
	f.Add(uint8(Wide), framed(f, Wide, Response{js5.Address{Volume: 1, File: 70000}, true, plain(1100)}))
	f.Fuzz(func(t *testing.T, choice uint8, data []byte) {
		framing := Framing(choice % 3)
		if len(data) >= framing.RequestSize() {
			if r, err := framing.ParseRequest(data); err == nil && !bytes.HasPrefix(data, framing.AppendRequest(nil, r)) {
				t.Fatalf("%+v encodes differently", r)
			}
		}
		if r, err := framing.NewResponseReader(bufio.NewReader(bytes.NewReader(data))).Next(nil); err == nil && len(data) < blockRoom && !bytes.HasPrefix(data, framed(t, framing, r)) {
			t.Fatalf("the response for %s encodes differently", r.Address)
		}
	})
}
