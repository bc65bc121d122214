package site

import (
	"bytes"
	"compress/gzip"
	"crypto/ed25519"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"cachetool/internal/dev/testfile"
	"cachetool/internal/js5"
	"cachetool/internal/store"
)

var (
	testKey    = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	testPublic = testKey.Public().(ed25519.PublicKey)
)

func sample() *Manifest {
	blob := Blob{Content: ContentOf([]byte("hello"))}
	file := func(path string) File { return File{Path: path, Size: 5, SHA256: blob.SHA256, Pieces: []Blob{blob}} }
	return &Manifest{
		Published: time.Unix(1e9, 0).UTC(), Files: []File{file("a/é.txt")}, EmptyFolders: []string{"saves"},
		Caches: []Cache{{
			Folder: "c", Files: []File{file("c/" + store.DataName)}, Volumes: []Volume{NewVolume(2, []uint32{0, 1, 7})},
			Bundles: []Bundle{{1, blob}, {2, blob}}, Patches: []Patch{{Blob: blob}, {}},
		}},
	}
}

// signed signs any text, as a faulty publisher might.
func signed(t testing.TB, text []byte) []byte {
	out := bytes.NewBufferString(header)
	zipper, _ := gzip.NewWriterLevel(out, gzip.NoCompression)
	_, _ = zipper.Write(text)
	testfile.Check(t, zipper.Close())
	return append(out.Bytes(), ed25519.Sign(testKey, out.Bytes())...)
}

func TestEveryByteOfAManifestIsSigned(t *testing.T) {
	signed, err := sample().Sign(testKey)
	testfile.Check(t, err)
	opened, err := Verify(signed, testPublic)
	testfile.Check(t, err)
	if diff := cmp.Diff(sample(), opened); diff != "" {
		t.Error(diff)
	}
	for i := range signed {
		changed := bytes.Clone(signed)
		changed[i] ^= 1
		for _, bad := range [][]byte{changed, signed[:i]} {
			if _, err := Verify(bad, testPublic); err == nil {
				t.Fatalf("a change at byte %d passes", i)
			}
		}
	}
}

func TestSignedNonsenseIsRefused(t *testing.T) {
	spoilers := map[string]func(*Manifest){
		"size":        func(m *Manifest) { m.Files[0].Size++ },
		"empty piece": func(m *Manifest) { m.Caches[0].Files[0].Pieces = append(m.Caches[0].Files[0].Pieces, Blob{}) },
		"huge piece": func(m *Manifest) {
			m.Caches[0].Files[0].Size, m.Caches[0].Files[0].Pieces[0].Size = MaxBlob+1, MaxBlob+1
		},
		"codec":        func(m *Manifest) { m.Files[0].Pieces[0].Codec = "zip" },
		"huge bundle":  func(m *Manifest) { m.Caches[0].Bundles[0].Size = MaxBlob + 1 },
		"long bundle":  func(m *Manifest) { m.Caches[0].Bundles[0].Count++ },
		"short bundle": func(m *Manifest) { m.Caches[0].Bundles[1].Count-- },
		"ids":          func(m *Manifest) { m.Caches[0].Volumes[0].Runs[1][0] = js5.MaxID },
		"many ids":     func(m *Manifest) { m.Caches[0].Volumes[0].Runs[1][1], m.Caches[0].Bundles[1].Count = 1<<30, 1<<30+1 },
		"cache folder": func(m *Manifest) { m.Caches[0].Folder = ".." },
		"loose idx":    func(m *Manifest) { m.Files[0].Path = "c/main_file_cache.idx3" },
		"cache twice": func(m *Manifest) {
			m.Caches = append(m.Caches, sample().Caches[0])
			m.Caches[1].Files[0].Path = "c/main_file_cache.idx3"
		},
		"folder": func(m *Manifest) { m.EmptyFolders[0] = "../saves" },
	}
	for _, path := range []string{"", ".", "../x", "a/../../x", "/x", "C:/x", "C:x", `..\x`, "a//b", ".cachetool/installed", ".CacheTool", "saves/x", "c"} {
		spoilers["path "+path] = func(m *Manifest) { m.Files[0].Path = path }
	}
	for name, spoil := range spoilers {
		m := sample()
		spoil(m)
		text, err := json.Marshal(m)
		testfile.Check(t, err)
		if _, err := Verify(signed(t, text), testPublic); err == nil || !strings.HasPrefix(err.Error(), "bad manifest") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestNamesMustExistEverywhere(t *testing.T) {
	testfile.Check(t, CheckPaths([]string{"a/b", "a/c", "console.log", "com10", "compat", "日本語/ü .txt", ".hidden", "x/.cachetool"}, []string{"a/d"}))
	for paths, want := range map[string]string{
		"a?": "Windows", "a:b": "Windows", "a\tb": "Windows", "a./b": "dot", "a ": "space", "\xff": "UTF-8", strings.Repeat("a", 256): "longer",
		"aux.txt": "device", "x/Con": "device", "LPT¹.a.b": "device", "nul .txt": "device", "x/.cachetool-swap/y": "while it writes",
		"a,A": "case", "Sounds/a,sounds/b": "case", "é,e\u0301": "Unicode form", "σ,ς": "case", "a,a": "twice", "a,a/b": "twice", "a/b,a": "twice",
	} {
		if err := CheckPaths(strings.Split(paths, ","), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", paths, err, want)
		}
	}
}

func TestKeysAsPeopleSaveThem(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key")
	text := string(EncodePublicKey(testPublic))
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"), utf16, strings.TrimSpace(text)} {
		testfile.Check(t, os.WriteFile(path, []byte(saved), 0o600))
		if key, err := ReadPublicKey(path); err != nil || !key.Equal(testPublic) {
			t.Errorf("%q: %v", saved, err)
		}
		if _, err := ReadPrivateKey(path); err == nil {
			t.Error("a public key passes as private")
		}
	}
}

func FuzzManifest(f *testing.F) {
	seed, _ := json.Marshal(sample())
	f.Add(seed)
	f.Fuzz(func(t *testing.T, text []byte) {
		m, err := ParseTrusted(signed(t, text))
		if err != nil {
			return
		}
		for _, file := range m.AllFiles() {
			if !filepath.IsLocal(file.Path) {
				t.Errorf("%q leaves the folder", file.Path)
			}
		}
		for _, cache := range m.Caches {
			if len(cache.Members()) != len(cache.Bundles) {
				t.Error("a bundle has no members")
			}
		}
		signed, err := m.Sign(testKey)
		testfile.Check(t, err)
		again, err := ParseTrusted(signed)
		testfile.Check(t, err)
		if diff := cmp.Diff(m, again, cmpopts.EquateEmpty()); diff != "" {
			t.Error(diff)
		}
	})
}

func FuzzRecords(f *testing.F) {
	f.Add(Record{js5.Address{Volume: 7, File: 70000}, []byte("model")}.Append(Record{}.Append(nil)))
	f.Fuzz(func(t *testing.T, data []byte) {
		records, err := ParseRecords(data)
		var again []byte
		for _, record := range records {
			again = record.Append(again)
		}
		if err == nil && !bytes.Equal(again, data) {
			t.Errorf("%x came back as %x", data, again)
		}
	})
}
