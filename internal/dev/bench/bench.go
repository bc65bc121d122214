package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"cachetool/internal/dev/must"
)

// A bench is one run's settings and folders.
type bench struct {
	ctx           context.Context
	program, self string
	runs          int
	size          float64
	jobs, skip    *regexp.Regexp

	corpus  string
	work    string // holds the fixtures
	scratch string // holds the rest
	paths   int    // given out so far

	failures int
}

var errNoCorpus = errors.New("needs the real caches (set CACHETOOL_CORPUS)")

func (b *bench) note(name string, err error) {
	switch {
	case errors.Is(err, errNoCorpus):
		fmt.Println("skipped:", err)
	case err != nil:
		b.failures++
		fmt.Fprintf(os.Stderr, "FAILED %s: %v\n", name, err)
	}
}

func (b *bench) realCache(name string) string {
	path := filepath.Join(b.corpus, name)
	if !exists(path) {
		panic(errNoCorpus)
	}
	return path
}

// fresh returns a path at which there is nothing yet.
func (b *bench) fresh() string {
	b.paths++
	return filepath.Join(b.scratch, strconv.Itoa(b.paths))
}

// fixture returns a path that create has filled, in this run or an earlier one.
func (b *bench) fixture(name string, create func(path string)) string {
	path := filepath.Join(b.work, name)
	if done := path + ".done"; !exists(done) {
		fmt.Fprintln(os.Stderr, "preparing", name)
		must.Do(os.RemoveAll(path))
		create(path)
		must.Do(os.WriteFile(done, nil, 0o666))
	}
	return path
}

// settle waits until the build cache trusts the times of files written just now.
func settle() { time.Sleep(2500 * time.Millisecond) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// edit changes a file until the function that it returns is called.
func edit(path string, change func([]byte) []byte) (undo func()) {
	old := must.Get(os.ReadFile(path))
	must.Do(os.WriteFile(path, change(old[:len(old):len(old)]), 0o666))
	return func() { must.Do(os.WriteFile(path, old, 0o666)) }
}
