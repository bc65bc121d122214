package build

import (
	"bytes"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/index"
	"cachetool/internal/js5"
	"cachetool/internal/tree/buildcache"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
	"cachetool/xtea"
)

// words is a kind whose editable form has a line for each child: its id, and a word.
// A word that is a number refers to an obj, and the word "bad" is a coded fault.
type words struct{ parsed *atomic.Int64 }

type wordsValue []asset.Child

func (words) Decode(children []asset.Child) (asset.Value, error) { return wordsValue(children), nil }

func (k words) Parse(parts []asset.Part) (asset.Value, error) {
	k.parsed.Add(1)
	var v wordsValue
	for line := range bytes.Lines(parts[0].Data) {
		var child asset.Child
		if _, err := fmt.Sscan(string(line), &child.ID, &child.Data); err != nil {
			return nil, err
		}
		v = append(v, child)
	}
	return v, nil
}

func (v wordsValue) Encode() ([]asset.Child, error) { return slices.Clone(v), nil }
func (wordsValue) Format() []asset.Part             { return nil }
func (v wordsValue) Name() string                   { return string(v[0].Data) }
func (wordsValue) Fields() []asset.Field            { return nil }

func (v wordsValue) Refs() iter.Seq2[string, *asset.Ref] {
	return func(yield func(string, *asset.Ref) bool) {
		for i, child := range v {
			id, err := strconv.Atoi(string(child.Data))
			if err == nil && !yield("word", &asset.Ref{Kind: "obj", ID: uint32(id), Label: "thing", Line: i + 1, Unsure: true}) {
				return
			}
		}
	}
}

func (v wordsValue) Check() fault.List {
	if v.Name() != "bad" {
		return nil
	}
	return fault.List{fault.At(".words", 1, "a bad word").WithCode("bad-word", "word", "bad")}
}

// A wordsTree has assets that span a file in volume 3, and that are one child in volume 2.
type wordsTree struct {
	*testing.T
	dir, cacheDir string
	parsed        atomic.Int64
}

func newWordsTree(t *testing.T, format int) *wordsTree {
	w := &wordsTree{T: t, dir: t.TempDir(), cacheDir: t.TempDir()}
	w.write("cache.yaml", fmt.Sprintln("format:", format))
	w.write("2/volume.yaml", "protocol: 6")
	w.write("3/volume.yaml", "protocol: 6")
	return w
}

func (w *wordsTree) write(name, text string) { testfile.Write(w, filepath.Join(w.dir, name), text) }

// with opens the tree and its build cache, and returns how many assets were parsed while they were used.
func (w *wordsTree) with(use func(*layout.Tree, *buildcache.Cache)) int64 {
	tree := must.Get(layout.Open(must.Get(folder.OpenDisk(w.dir)), w.dir))
	defer func() { _ = tree.Close() }()
	kind := func(*yamldoc.Reader, asset.Table) asset.Kind { return words{&w.parsed} }
	tree.Codecs = must.Get(asset.Load(map[string][]byte{
		"word.yaml": []byte("{format: 2, kind: one, places: [{volume: 2, file: 0}]}"),
		"page.yaml": []byte("{format: 2, kind: all, places: [{volume: 3}]}"),
	}, &asset.Family{Name: "one", Extensions: []string{".words"}, New: kind}, &asset.Family{Name: "all", Extensions: []string{".words"}, SpansFile: true, New: kind}))
	tree.AllCodecs = tree.Codecs
	cache := buildcache.Open(w.cacheDir)
	defer cache.Close()
	use(tree, cache)
	return w.parsed.Swap(0)
}

func (w *wordsTree) withFile(volume uint8, id uint32, use func(*File)) int64 {
	return w.with(func(tree *layout.Tree, cache *buildcache.Cache) {
		v := must.Get(tree.OpenVolume(volume))
		defer func() { _ = v.Close() }()
		f := must.Get(Open(cache, v, v.File(id)))
		defer func() { _ = f.Close() }()
		use(f)
	})
}

func (w *wordsTree) equal(got, want any) {
	w.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		w.Error(diff)
	}
}

func TestAnAssetThatSpansItsFileGivesTheChildren(t *testing.T) {
	w := newWordsTree(t, 2)
	w.write("3/12-bank.words", "0 a\n5 77\n")
	w.write("3/13/0.dat", "a")
	w.write("3/13/5.dat", "77")
	w.withFile(3, 12, func(f *File) {
		w.equal(must.Get(f.ChildIDs()), []uint32{0, 5})
		w.equal(must.Get(f.Children([]uint32{5})), [][]byte{[]byte("77")})
		value, codec, err := f.Value(5)
		testfile.Check(t, err)
		w.equal(codec.Name+" "+value.Name(), "page a")
	})
	w.equal(len(must.Get(os.ReadDir(w.cacheDir))), 0) // nothing was compressed

	var want Stored
	w.withFile(3, 13, func(f *File) { want = must.Get(f.Stored()) })
	want.Entry.ID = 12
	for _, parses := range []int64{1, 0} {
		w.equal(w.withFile(3, 12, func(f *File) {
			w.equal(must.Get(f.Stored()), want)
			a := &listed(f)[0]
			use := slices.Collect(a.Uses)[0]
			w.equal([]any{a.String(), a.Name(), use.Field, use.Ref}, []any{"page/12", "a", "word", asset.Ref{Kind: "obj", ID: 77, Label: "thing", Line: 2, Unsure: true}})
		}), parses)
	}
	w.withFile(3, 12, func(f *File) {
		must.Get(f.Stored())
		w.equal(len(must.Get(f.Children(nil))), 2)
	})
}

func listed(f *File) []index.Asset {
	var file index.File
	f.list(&file, &must.Get(f.build()).analysis)
	return file.Assets
}

func TestAnEditParsesOnlyItsBatch(t *testing.T) {
	t.Parallel()
	w := newWordsTree(t, 2)
	const count = 5 * batchSize
	for id := range count {
		w.write(fmt.Sprintf("2/0/%d.words", id), fmt.Sprintln(0, id))
	}
	build := func(word string) int64 {
		return w.withFile(2, 0, func(f *File) {
			children := must.Get(js5.Split(must.Get(js5.Container(must.Get(f.Container())).Decode(xtea.Key{})), count))
			summaries := listed(f)
			w.equal([]string{string(children[100]), summaries[100].Name(), string(children[300]), summaries[300].Name()}, []string{word, word, "300", "300"})
			w.equal(slices.Collect(summaries[300].Uses)[0].ID, uint32(300))
		})
	}
	w.equal(build("100"), int64(count))
	time.Sleep(2100 * time.Millisecond) // until the stamps are trusted
	w.equal(build("100"), int64(0))
	w.write("2/0/100.words", "0 999\n")
	w.equal(build("999"), int64(batchSize))
}

func TestAValuesFaultsOutlastTheBuildCacheAndARename(t *testing.T) {
	w := newWordsTree(t, 2)
	w.write("2/0/0.words", "0 good\n")
	w.write("2/0/100.words", "0 bad\n")
	w.write("3/12.words", "0 bad\n")
	build := func() (faults fault.List) {
		w.with(func(tree *layout.Tree, cache *buildcache.Cache) {
			built, err := Tree(t.Context(), tree, cache, Options{})
			if faults = fault.Split(err); err == nil {
				w.equal(len(built.Warnings()), 0)
				_ = built.Close()
			}
		})
		return faults
	}
	w.equal(len(build()), 2)
	renamed := filepath.Join(w.dir, "2/0/100-x.words")
	testfile.Check(t, os.Rename(filepath.Join(w.dir, "2/0/100.words"), renamed))
	w.equal(build()[0].Summary(), renamed+":1: a bad word")

	w.with(func(tree *layout.Tree, cache *buildcache.Cache) {
		text := string(tree.Known.With(must.Get(Tree(t.Context(), tree, cache, Options{AcceptFaults: true})).Faults()))
		w.equal(text, "bad-word page/12 word bad\nbad-word word/100 word bad\n")
		w.write(layout.KnownFaultsName, text)
	})
	w.equal(len(build()), 0)
}
