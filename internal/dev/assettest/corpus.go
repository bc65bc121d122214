package assettest

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"
	"testing"

	"github.com/ulikunitz/xz"

	"cachetool/internal/asset"
	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
	"cachetool/internal/js5"
	"cachetool/internal/keyring"
	"cachetool/internal/names"
	"cachetool/internal/store"
)

// Files yields the place and the children of each file that opens, in a volume of a cache of the corpus.
func Files(t testing.TB, cache string, volume uint8) iter.Seq2[asset.Place, []asset.Child] {
	t.Helper()
	if testing.Short() {
		t.Skip("reads a real cache")
	}
	dir := corpus.Path(t, cache)
	return func(yield func(asset.Place, []asset.Child) bool) {
		stored := must.Get(store.Open(dir))
		defer func() { must.Do(stored.Close()) }()
		var keys keyring.Ring
		var book names.Book
		must.Do(keys.LoadBeside(dir))
		for _, entry := range must.Get(js5.DecodeTable(must.Get(stored.Read(js5.TableAddress(volume))))).Entries {
			data, err := stored.Read(js5.Address{Volume: volume, File: entry.ID})
			if store.IsMissing(err) {
				continue
			}
			container, _, _ := js5.Cut(must.Get(data, err))
			content, _, err := keys.Unlock(container, entry.NameHash)
			if errors.Is(err, js5.ErrLocked) {
				continue
			}
			var children []asset.Child
			for i, data := range must.Get(js5.Split(must.Get(content, err), len(entry.Children))) {
				children = append(children, asset.Child{ID: entry.Children[i], Data: data})
			}
			name, _ := book.Lookup(volume, entry.NameHash)
			if !yield(asset.Place{Volume: volume, File: entry.ID, Children: len(children), Name: name}, children) {
				return
			}
		}
	}
}

// Loose yields the path and the bytes of each file in a folder of a .tar.xz among the corpus's loose files.
func Loose(t testing.TB, archive, folder string) iter.Seq2[string, []byte] {
	t.Helper()
	if testing.Short() {
		t.Skip("reads real assets")
	}
	packed := corpus.Read(t, "loose", archive)
	return func(yield func(string, []byte) bool) {
		files := tar.NewReader(must.Get(xz.NewReader(bytes.NewReader(packed))))
		for {
			header, err := files.Next()
			if errors.Is(err, io.EOF) {
				return
			}
			must.Do(err)
			wanted := header.Typeflag == tar.TypeReg && strings.Contains("/"+header.Name, "/"+folder+"/")
			if wanted && !yield(header.Name, must.Get(io.ReadAll(files))) {
				return
			}
		}
	}
}
