package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"cachetool/internal/dev/must"
)

// A subject is a cache to run every command on. What a job needs besides is made when first asked for,
// or taken from the job that has made it already, since a tree can be millions of files.
type subject struct {
	*bench
	name, cache string
	form        form

	tree, site                  string
	buildCache                  string // warm for tree
	settleTree                  func()
	signingKey                  string
	edited, packed, withoutKeys func() string
}

func (b *bench) subject(name, cache string) *subject {
	s := &subject{bench: b, name: name, cache: cache, buildCache: b.fresh(), signingKey: b.fresh(), settleTree: sync.OnceFunc(settle)}
	s.edited, s.packed = sync.OnceValue(s.packEdited), sync.OnceValue(s.packUnchanged)
	s.withoutKeys = sync.OnceValue(func() string { // which publish would refuse
		out := b.fresh()
		b.cachetool("pack", cache, out).run()
		return out
	})
	return s
}

// A large cache has ids that only the wide framing can ask for.
var dialect = []string{"--build", "230", "--framing", "wide"}

// rows holds each command to limit, unless that is 0, and pack and unpack to the memory that any cache may take.
func (s *subject) rows(limit time.Duration) []row {
	const megabytes = 700
	var rows []row
	add := func(name string, megabytes int64, prepare func() func() sample) {
		rows = append(rows, row{job: &job{name: s.name + " " + name, prepare: prepare}, time: limit, megabytes: megabytes})
	}
	simple := func(name string, args ...string) {
		add(name, 0, func() func() sample { return s.cachetool(args...).run })
	}

	add("unpack", megabytes, func() func() sample { return s.unpack })
	add("pack", megabytes, func() func() sample { return s.cachetool("pack", s.settledTree(), s.fresh()).run })
	if limit == 0 { // shows how the file system itself scales
		add("tar of the tree", 0, func() func() sample {
			return s.command("sh", "-c", "tar cf - . | cat >/dev/null").in(s.settledTree()).run
		})
	}
	add("pack, nothing changed", megabytes, func() func() sample {
		out := s.packed()
		return s.cachetool("pack", s.tree, out).using(s.buildCache).saying("up to date").run
	})
	add("unpack over its tree", megabytes, func() func() sample {
		s.packed()
		return s.cachetool("unpack", s.cache, s.tree).using(s.buildCache).saying("up to date").run
	})
	simple("verify", "verify", s.cache)
	simple("info", "info", s.cache)
	simple("ls", "ls", s.cache)
	add("ls a volume", 0, func() func() sample { return s.cachetool("ls", s.cache, s.firstAsset().ids[0]).run })
	add("cat", 0, func() func() sample { return s.cachetool("cat", s.cache, strings.Join(s.firstAsset().ids, "/")).run })
	add("diff one child", 0, func() func() sample { return s.cachetool("diff", s.cache, s.edited()).run })
	add("diff with its tree", 0, func() func() sample {
		s.packed()
		return s.cachetool("diff", s.cache, s.tree, "--exit-code").using(s.buildCache).run
	})
	add("serve start-up", 0, func() func() sample {
		return func() sample {
			_, stop := s.serve(append(dialect, s.cache)...)
			return stop()
		}
	})
	if s.name != clientCache { // which lacks most of the files that it lists
		add("fetch", 0, func() func() sample { return s.fetch })
	}
	add("publish", 0, func() func() sample { return s.publish })
	add("update", 0, func() func() sample {
		if s.site == "" {
			s.publish()
		}
		return s.update
	})
	add("package pack", megabytes, func() func() sample { return s.task("pack", s.settledTree(), s.fresh()).runSelfTimed })
	add("package unpack", megabytes, func() func() sample { return s.task("unpack", s.cache, s.fresh()).runSelfTimed })
	return rows
}

func (s *subject) unpack() sample {
	tree := s.fresh()
	unpack := s.cachetool(append([]string{"unpack", s.cache, tree}, s.form.flags...)...)
	if s.tree != "" {
		return unpack.run()
	}
	took := unpack.using(s.buildCache).run()
	s.tree = tree
	return took
}

func (s *subject) settledTree() string {
	if s.tree == "" {
		s.unpack()
	}
	s.settleTree()
	return s.tree
}

// packUnchanged leaves the build cache as a day's work does.
func (s *subject) packUnchanged() string {
	s.edited() // first, since it touches the tree
	settle()
	out := s.fresh()
	s.cachetool("pack", s.tree, out).using(s.buildCache).run()
	settle()
	return out
}

func (s *subject) packEdited() string {
	path := s.firstAsset().path
	size := must.Get(os.Stat(path)).Size()
	must.Do(os.Truncate(path, size+1)) // without reading it, which would count into every later peak
	defer func() { must.Do(os.Truncate(path, size)) }()
	s.cachetool("verify", s.tree, "--accept").using(s.buildCache).run() // the asset may no longer decode
	out := s.fresh()
	s.cachetool("pack", s.tree, out).using(s.buildCache).run()
	return out
}

type asset struct {
	path string
	ids  []string
}

var leadingID = regexp.MustCompile(`/(\d+)`)

func (s *subject) firstAsset() (first asset) {
	tree := s.settledTree()
	must.Do(filepath.WalkDir(tree, func(path string, _ fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(path) == ".dat" {
			first.path = path
			return fs.SkipAll
		}
		return err
	}))
	if first.path == "" {
		failf("no .dat file in %s", tree)
	}
	for _, match := range leadingID.FindAllStringSubmatch(filepath.ToSlash(first.path[len(tree):]), -1) {
		first.ids = append(first.ids, match[1])
	}
	return first
}

func (s *subject) fetch() sample {
	address, stop := s.serve(append(dialect, s.cache)...)
	defer stop()
	return s.cachetool(slices.Concat([]string{"fetch", address, s.fresh()}, dialect)...).saying("Fetched").run()
}

func (s *subject) publish() sample {
	site := s.fresh()
	took := s.cachetool("publish", s.withoutKeys(), site, "--key", s.signingKey).saying("Published").run()
	s.site = site
	return took
}

func (s *subject) update() sample {
	address, stop := s.serve(s.site)
	defer stop()
	return s.cachetool("update", "http://"+address, s.fresh(), "--public-key", s.signingKey+".pub").saying("Updated").run()
}
