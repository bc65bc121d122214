package unpack_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/store"
	"cachetool/internal/verify"
	"cachetool/pack"
	"cachetool/unpack"
)

func expect[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func expectText(t testing.TB, got any, wants ...string) {
	t.Helper()
	text := fmt.Sprint(got)
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in: %s", want, text)
		}
	}
}

func write(t testing.TB, path string, data []byte) {
	t.Helper()
	testfile.Write(t, path, string(data))
}

// A bench is one test's tree, with a build cache of its own.
type bench struct {
	*testing.T
	tree, buildCache string
}

func newBench(t *testing.T) *bench {
	return &bench{t, filepath.Join(t.TempDir(), "tree"), t.TempDir()}
}

// save writes a cache in the disk layout, with its key file, and returns the folder.
func (b *bench) save(c *cacheSpec) string {
	b.Helper()
	dir := b.TempDir()
	must.Get(store.Write(b.Context(), dir, store.Disk, withTraits{c.build(), c.dat2m}, nil))
	write(b, filepath.Join(dir, "keys.json"), []byte(keyFile))
	return dir
}

func (b *bench) unpack(cache string, options unpack.Options) unpack.Result {
	b.Helper()
	options.BuildCache = b.buildCache
	return must.Get(unpack.Run(b.Context(), cache, b.tree, options))
}

// pack does without the build cache, so that nothing which unpack left there can stand in for the tree.
func (b *bench) pack() string {
	b.Helper()
	out := b.TempDir()
	must.Get(pack.Run(b.Context(), b.tree, out, pack.Options{BuildCache: "off"}))
	write(b, filepath.Join(out, "keys.json"), []byte(keyFile))
	return out
}

func (b *bench) verify(cache string) *verify.Report {
	b.Helper()
	return must.Get(verify.Run(b.Context(), cache, source.Options{BuildCache: b.buildCache}))
}

// load returns every file of a cache that can be read.
func (b *bench) load(cache string) store.Memory {
	b.Helper()
	r := must.Get(store.Open(cache))
	defer func() { testfile.Check(b, r.Close()) }()
	files := store.Memory{}
	for _, volume := range r.Volumes() {
		for _, id := range r.Files(volume) {
			address := js5.Address{Volume: volume, File: id}
			if stored, err := r.Read(address); !store.IsMissing(err) {
				files[address] = must.Get(stored, err)
			}
		}
	}
	return files
}

// differing lists the addresses at which two caches differ.
func differing(a, b store.Memory) (addresses []js5.Address) {
	all := maps.Clone(a)
	maps.Copy(all, b)
	for _, address := range slices.SortedFunc(maps.Keys(all), js5.Address.Compare) {
		x, inA := a[address]
		y, inB := b[address]
		if inA != inB || !bytes.Equal(x, y) {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

func (b *bench) expectPacksTo(cache string) {
	b.Helper()
	expect(b, "files that did not come back", differing(b.load(cache), b.load(b.pack())), nil)
}

// expectSettled checks that unpacking again, without Force, finds nothing to do.
func (b *bench) expectSettled(cache string, options unpack.Options, first unpack.Result) {
	first.ChangedAssets, first.RemovedAssets = 0, 0
	b.Helper()
	before := b.paths()
	options.Force = false
	again := b.unpack(cache, options)
	expect(b, "the tree after unpacking again", b.paths(), before)
	for _, r := range []*unpack.Result{&first, &again} { // whether a list is of use depends on the options and the old tree
		r.Warnings = slices.DeleteFunc(slices.Clone(r.Warnings), func(w error) bool { return strings.Contains(w.Error(), "no name in this list") })
	}
	expect(b, "warnings of unpacking again", fmt.Sprint(again.Warnings), fmt.Sprint(first.Warnings))
	first.Written, first.Removed, first.Warnings, again.Warnings = 0, 0, nil, nil
	first.New, first.Builds, first.KnownFaults = false, nil, again.KnownFaults[:0]
	expect(b, "the result of unpacking again", again, first)
}

// paths returns the content of every file in the tree.
func (b *bench) paths() map[string]string {
	b.Helper()
	return testfile.ReadAll(b, b.tree)
}

func (b *bench) path(name string) string { return filepath.Join(b.tree, name) }

// names lists a folder of the tree.
func (b *bench) names(dir string) (names []string) {
	b.Helper()
	for _, e := range must.Get(os.ReadDir(b.path(dir))) {
		names = append(names, e.Name())
	}
	return names
}

// interrupt cancels an unpack once it has begun to write, and reports whether that left anything undone.
func (b *bench) interrupt(cache string, options unpack.Options) bool {
	b.Helper()
	ctx, cancel := context.WithCancel(b.Context())
	defer cancel()
	options.BuildCache, options.Progress = b.buildCache, func(stage string, done, _ int64) {
		if stage == "unpacking" && done > 0 {
			cancel()
		}
	}
	_, err := unpack.Run(ctx, cache, b.tree, options)
	if !errors.Is(err, context.Canceled) {
		testfile.Check(b, err)
	}
	return err != nil
}
