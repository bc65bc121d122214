package store

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cachetool/internal/dev/must"

	"github.com/klauspost/compress/gzip"
)

func zipOf(prefix string, files map[string][]byte) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		must.Get(must.Get(w.Create(prefix + name)).Write(files[name]))
	}
	must.Do(w.Close())
	return out.Bytes()
}

func tarOf(prefix string, files map[string][]byte) []byte {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		must.Do(w.WriteHeader(&tar.Header{Name: prefix + name, Size: int64(len(files[name]))}))
		must.Get(w.Write(files[name]))
	}
	must.Do(w.Close())
	return out.Bytes()
}

func gzipOf(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	must.Get(w.Write(data))
	must.Do(w.Close())
	return out.Bytes()
}

func tarGzipOf(prefix string, files map[string][]byte) []byte { return gzipOf(tarOf(prefix, files)) }

var archivers = []func(string, map[string][]byte) []byte{zipOf, tarOf, tarGzipOf}

func TestEveryLayoutReadsFromEveryArchive(t *testing.T) {
	eachLayout(t, func(t *testing.T, layout Layout) {
		files, dir, scratch := contents(written(t, layout, sample(1))), t.TempDir(), t.TempDir()
		t.Setenv("TMPDIR", scratch)
		files["readme.txt"] = []byte("hello")
		for _, archiver := range archivers {
			for _, prefix := range []string{"cache/", "", "./cache/", `cache\`} {
				path := put(dir, "download (1)", archiver(prefix, files))
				expectCache(t, path, sample(1))
				expectEqual(t, open(t, path).Traits(), Traits{Layout: layout, Dir: dir, KeyDirs: []string{dir}})
			}
		}
		expectEqual(t, names(dir), []string{"download (1)"})
		expectEqual(t, names(scratch), nil)
	})
}

func TestAFolderThatHoldsADownload(t *testing.T) {
	dir := t.TempDir()
	put(dir, "disk.zip", zipOf("cache/", contents(written(t, Disk, sample(1)))))
	expectCache(t, dir, sample(1))
	write(t, filepath.Join(dir, "cache"), Disk, sample(2))
	_, err := Open(dir)
	expectError(t, err, "cache, disk.zip")
}

func TestBadArchives(t *testing.T) {
	refuse := func(archive []byte, words string) {
		t.Helper()
		path := put(t.TempDir(), "archive", archive)
		if bytes := allocated(func() {
			_, err := Open(path)
			expectError(t, err, words)
			expectError(t, err, path)
		}); bytes > 20<<20 {
			t.Errorf("allocated %d bytes", bytes)
		}
	}
	for _, archiver := range archivers {
		for _, name := range []string{"../x", "cache/../../x", `..\x`, "/x"} {
			refuse(archiver("", map[string][]byte{DataName: nil, name: {1}}), "points outside the archive")
		}
		refuse(archiver("cache/", map[string][]byte{legacyName: nil}), "pre-JS5")
		refuse(archiver("keys/", map[string][]byte{"12850.txt": nil}), "no cache here")
		whole := archiver("cache/", map[string][]byte{DataName: noise(1, 5000)})
		refuse(whole[:len(whole)/2], "download it again")
	}
	flipped := tarGzipOf("cache/", map[string][]byte{DataName: noise(1, 5000)})
	flipped[len(flipped)-6]++
	refuse(flipped, "checksum")

	var claim bytes.Buffer
	must.Do(tar.NewWriter(&claim).WriteHeader(&tar.Header{Name: DataName, Size: 2 << 30}))
	refuse(gzipOf(claim.Bytes()), "expands to over")
	refuse(slices.Concat(tarGzipOf("", map[string][]byte{DataName: nil}), bytes.Repeat(gzipOf(make([]byte, 1<<20)), 2000)), "expands to over")

	var bomb bytes.Buffer
	w := zip.NewWriter(&bomb)
	must.Get(w.CreateRaw(&zip.FileHeader{Name: DataName, Method: zip.Deflate, UncompressedSize64: 1 << 63}))
	must.Do(w.Close())
	refuse(bomb.Bytes(), "expands to over")
}

func TestArchivesDoNotStayInMemory(t *testing.T) {
	files := map[string][]byte{DataName: []byte(strings.Repeat("x", 30<<20))}
	for _, archiver := range archivers {
		path := put(t.TempDir(), "archive", archiver("cache/", files))
		if bytes := allocated(func() { open(t, path) }); bytes > 3<<20 {
			t.Errorf("allocated %d bytes", bytes)
		}
	}
}
