package safefile_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"cachetool/internal/base/safefile"
	"cachetool/internal/dev/cachetest"
	"cachetool/internal/dev/must"
	"cachetool/internal/js5"
	"cachetool/internal/store"
)

// These tests crash the real user of transactions: a cache being replaced.

// version has a volume that all versions share, one that each changes, and one of its own.
func version(n uint8) store.Memory {
	files, plain := map[js5.Address]*cachetest.File{}, cachetest.Encoder(js5.Jagex(js5.None))
	for volume, fill := range map[uint8]uint8{0: 0, 1: n, 10 + n: n} {
		files[js5.Address{Volume: volume, File: 3}] = &cachetest.File{Data: [][]byte{bytes.Repeat([]byte{fill}, 400*int(fill))}, Encode: plain}
	}
	return cachetest.Build(cachetest.Volumes(cachetest.Volume{Table: js5.Table{Protocol: 5}, Encode: plain}, files)...)
}

func write(dir string, layout store.Layout, n uint8) error {
	_, err := store.Write(context.Background(), dir, layout, version(n), nil)
	return err
}

// holds reports whether Open reads exactly version n.
func holds(dir string, n uint8) bool {
	r := must.Get(store.Open(dir))
	defer func() { must.Do(r.Close()) }()
	got := store.Memory{}
	for _, volume := range r.Volumes() {
		for _, file := range r.Files(volume) {
			address := js5.Address{Volume: volume, File: file}
			got[address] = must.Get(r.Read(address))
		}
	}
	return maps.EqualFunc(got, version(n), bytes.Equal) && bytes.Equal(r.Volumes(), version(n).Volumes())
}

// A replacement puts version 2 over version 1.
type replacement struct {
	layout   store.Layout
	old, new files
}

func eachReplacement(t *testing.T, test func(t *testing.T, r replacement)) {
	safefile.WithoutSyncs(t)
	for _, pair := range [][2]store.Layout{
		{store.Disk, store.Disk}, {store.Flat, store.Flat}, {store.Flatcache, store.Flatcache}, {store.Disk, store.Flat}, {store.Flat, store.JS5},
	} {
		t.Run(fmt.Sprint(pair[1], " over ", pair[0]), func(t *testing.T) {
			before, after := files{"keys.json": "mine"}.save(t), files{"keys.json": "mine"}.save(t)
			must.Do(errors.Join(write(before, pair[0], 1), write(after, pair[1], 2)))
			test(t, replacement{pair[1], filesIn(before), filesIn(after)})
		})
	}
}

// inspect checks a folder after a crash, and that the next run mends it. It returns whether the new version won.
func (r replacement) inspect(t *testing.T, dir string) bool {
	t.Helper()
	left := filesIn(dir)
	isNew := holds(dir, 2)
	if !isNew && !holds(dir, 1) {
		t.Fatal("Open reads neither version")
	}
	expectFiles(t, dir, left)

	maps.DeleteFunc(left, func(name, _ string) bool { return strings.HasPrefix(name, ".cachetool-") })
	partOf := func(whole files) bool {
		for name, content := range left {
			if other, ok := whole[name]; !strings.HasSuffix(name, "/") && (!ok || other != content) {
				return false
			}
		}
		return true
	}
	_, hasData := left["main_file_cache.dat2"]
	if !partOf(r.old) && !partOf(r.new) || hasData && r.layout == store.Disk && !maps.Equal(left, r.old) && !maps.Equal(left, r.new) {
		t.Fatalf("other programs see a mix: %q", left)
	}
	must.Do(write(dir, r.layout, 2))
	expectFiles(t, dir, r.new)
	return isNew
}

func TestWriteErrorsAtEveryStep(t *testing.T) {
	eachReplacement(t, func(t *testing.T, r replacement) {
		// An error that lasts also stops all cleaning up, as a kill would.
		for _, lasting := range []bool{false, true} {
			for first, reached := 1, true; reached; first++ {
				dir := r.old.save(t)
				reached = false
				restore := safefile.AtEachChange(t, func(step int) error {
					if step == first || lasting && step > first {
						reached = true
						return errFull
					}
					return nil
				})
				err := write(dir, r.layout, 2)
				restore()
				if err != nil && !errors.Is(err, errFull) {
					t.Fatalf("step %d: %v", first, err)
				}
				committed := err == nil || strings.Contains(err.Error(), "run the command again")
				if !committed && !lasting {
					expectFiles(t, dir, r.old)
				}
				if isNew := r.inspect(t, dir); isNew != committed {
					t.Fatalf("step %d: the new version is there: %v, after error %v", first, isNew, err)
				}
			}
		}
	})
}

const victimVariable = "SAFEFILE_VICTIM"

func TestKillsAtSeededSteps(t *testing.T) {
	if orders := strings.SplitN(os.Getenv(victimVariable), " ", 3); len(orders) == 3 {
		safefile.AtEachChange(t, func(step int) error {
			if fmt.Sprint(step) == orders[0] {
				must.Do(must.Get(os.FindProcess(os.Getpid())).Kill())
				select {}
			}
			return nil
		})
		must.Do(write(orders[2], store.Layout(orders[1]), 2))
		return
	}
	random, outcomes := rand.New(rand.NewPCG(1, 2)), map[bool]int{}
	eachReplacement(t, func(t *testing.T, r replacement) {
		for range 8 {
			dir := r.old.save(t)
			for range 2 { // the second kill may strike the recovery
				victim := exec.Command(os.Args[0], "-test.run=^TestKillsAtSeededSteps$")
				victim.Env = append(os.Environ(), fmt.Sprintf("%s=%d %s %s", victimVariable, 1+random.IntN(30), r.layout, dir))
				if output, err := victim.CombinedOutput(); err != nil && len(output) > 0 {
					t.Fatalf("%v: %s", err, output)
				}
			}
			outcomes[r.inspect(t, dir)]++
		}
	})
	if len(outcomes) != 2 {
		t.Errorf("the kills all fell on one side of the commit: %v", outcomes)
	}
}
