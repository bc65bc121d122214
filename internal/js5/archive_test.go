package js5_test

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cachetool/internal/js5"
)

func sameChildren(a, b [][]byte) bool { return slices.EqualFunc(a, b, bytes.Equal) }

func childrenOf(texts ...string) (children [][]byte) {
	for _, text := range texts {
		children = append(children, []byte(text))
	}
	return children
}

var archiveVectors = []struct {
	hex      string
	children [][]byte
	regular  bool
}{
	{"6162636465 00000002 FFFFFFFE 00000003 01", childrenOf("ab", "", "cde"), true},
	{"6163646265 00000001 FFFFFFFF 00000002 00000001 FFFFFFFF 00000001 02", childrenOf("ab", "", "cde"), false},
	{"6162FF 00000001 00000000 01", childrenOf("a", "b"), false}, // the pieces stop short of the footer
	{"00", childrenOf("", ""), true},
	{"00000000 00000000 01", childrenOf("", ""), true},
	{"616201 78 63 6465 00000003 FFFFFFFE 00000001 FFFFFFFF 00000002 FFFFFFFE 03", childrenOf("ab\x01cde", "x"), true},
	{"616203", childrenOf("ab\x03"), true},
	{"", childrenOf(""), true},
}

func TestArchiveVectors(t *testing.T) {
	for _, v := range archiveVectors {
		content := unhex(v.hex)
		if got, err := js5.Split(content, len(v.children)); err != nil || !sameChildren(got, v.children) {
			t.Errorf("%s: got %q, %v", v.hex, got, err)
		}
		if !bytes.Equal(content, unhex(v.hex)) {
			t.Errorf("%s: Split changed its input", v.hex)
		}
		if got := js5.Join(v.children, js5.StripingOf(content)); bytes.Equal(got, content) != v.regular {
			t.Errorf("%s: joined as %X", v.hex, got)
		}
	}
}

func TestDamagedArchives(t *testing.T) {
	for hex, want := range map[string]string{
		"":                        "empty",
		"00000000 01":             "cannot hold",
		"61 00000001 FFFFFFFE 01": "a piece of -1 bytes",
		"61 00000001 00000000 01": "a piece of 1 bytes where 0 are left",
		"61 7FFFFFFF 7FFFFFFF 01": "a piece of 2147483647 bytes",
	} {
		_, err := js5.Split(unhex(hex), 2)
		wantError(t, hex, err, want)
	}
}

func TestArchivesComeBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		children := rapid.SliceOfN(rapid.SliceOf(rapid.Byte()), 1, 20).Draw(t, "children")
		content := js5.Join(children, js5.Striping(rapid.IntRange(0, 2).Draw(t, "striping")))
		got, err := js5.Split(content, len(children))
		for _, child := range got {
			_ = append(child, "must not reach the next child"...)
		}
		if err != nil || !sameChildren(got, children) || !bytes.Equal(js5.Join(got, js5.StripingOf(content)), content) {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}

func FuzzArchive(f *testing.F) {
	for _, v := range archiveVectors {
		f.Add(unhex(v.hex), uint8(len(v.children)))
	}
	f.Fuzz(func(t *testing.T, content []byte, count uint8) {
		children, err := js5.Split(content, int(count))
		if err != nil {
			return
		}
		joined := js5.Join(children, js5.StripingOf(content))
		if again, err := js5.Split(joined, int(count)); err != nil || !sameChildren(again, children) {
			t.Fatalf("%q came back as %q, %v", children, again, err)
		}
		if count > 1 && content[len(content)-1] == 1 && len(joined) == len(content) && !bytes.Equal(joined, content) {
			t.Fatalf("one stripe came back as %X", joined)
		}
	})
}
