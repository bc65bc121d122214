package store

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
)

var (
	errChanged = errors.New("changed meanwhile")
	// errUnsupported marks a cache of a kind that is recognised, but not read.
	errUnsupported = errors.New("not a JS5 cache")
)

// A taggedFault reads as its fault, and is also one of the errors above.
type taggedFault struct {
	*fault.Fault
	kind error
}

func faultIs(kind error, f *fault.Fault) error { return taggedFault{f, kind} }

func (e taggedFault) Unwrap() []error { return []error{e.Fault, e.kind} }

func noCache(path, problem string) error {
	return fault.At(path, 0, "%s", problem).
		WithHint("give the folder that holds main_file_cache.dat2, a flat, .flatcache or .js5 cache, or a .zip or .tar.gz of one")
}

// A match is where a cache was found.
type match struct {
	root     root
	format   *format // nil if the one name is an archive
	topNames []string
}

// members returns the names of all that belongs to the cache.
func (m *match) members() ([]string, error) {
	if m.format == nil || m.format.listAll == nil {
		return m.topNames, nil
	}
	return m.format.listAll(m.root, m.topNames)
}

// locate finds the cache in a root or, failing that, in exactly one of its folders.
func locate(p root) (*match, error) {
	top, err := p.list(".")
	if err != nil {
		return nil, err
	}
	if isTree(top) {
		return nil, fault.At(p.path("."), 0, "this is a tree, not a packed cache").WithHint("pack it first")
	}
	if found, err := identify(p, top); found != nil || err != nil {
		return found, err
	} else if err := refusePartOfTree(p, top); err != nil {
		return nil, err
	}
	var matches []*match
	var names []string
	var unsupported error
	for _, e := range top {
		found, err := identifyEntry(p, e)
		if found != nil {
			matches, names = append(matches, found), append(names, prose.Printable(e.name))
		} else if errors.Is(err, errUnsupported) {
			unsupported = err
		}
	}
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		slices.Sort(names)
		return nil, fault.At(p.path("."), 0, "there are %s here: %s", prose.Count(len(names), "cache"), strings.Join(names[:min(len(names), 10)], ", ")).
			WithHint("give the path of one")
	case unsupported != nil:
		return nil, unsupported
	}
	for _, e := range top {
		if folderHas(p, e, configName) {
			return nil, fault.At(p.path("."), 0, "there is no cache here, but there is a tree below").WithHint("give its path, %s", p.path(e.name))
		}
	}
	return nil, noCache(p.path("."), "there is no cache here")
}

// refusePartOfTree keeps a tree's numbered folders of .dat files from passing for a flat cache.
func refusePartOfTree(p root, top []entry) error {
	if hasEntry(top, sidecarName) {
		return fault.At(p.path("."), 0, "this is one volume of a tree").WithHint("give the folder above, which holds %s", configName)
	} else if slices.ContainsFunc(top, func(e entry) bool { return folderHas(p, e, sidecarName) }) {
		return fault.At(p.path("."), 0, "this is a tree that has lost its %s", configName).WithHint("restore that file, or write the line \"format: 1\" in it")
	}
	return nil
}

func folderHas(p root, folder entry, name string) bool {
	if !folder.isFolder {
		return false
	}
	entries, _ := p.list(folder.name)
	return hasEntry(entries, name)
}

func identifyEntry(p root, e entry) (*match, error) {
	if !e.isFolder {
		if _, onDisk := p.(*directory); onDisk && (e.name == "disk.zip" || e.name == "flat-file.tar.gz") {
			return &match{root: p, topNames: []string{e.name}}, nil
		}
		return nil, nil
	}
	if e.name == OwnFolder {
		return nil, nil
	}
	inner, err := p.below(e.name)
	if err != nil {
		return nil, err
	}
	top, err := inner.list(".")
	if err != nil || isTree(top) {
		return nil, err
	}
	return identify(inner, top)
}

// identify returns the cache that is directly in a root, or nil.
func identify(p root, top []entry) (*match, error) {
	if hasEntry(top, sidecarName) {
		return nil, nil
	}
	for _, f := range formats {
		topNames, isCache, err := f.listTop(p, top)
		if err != nil {
			return nil, err
		} else if isCache {
			return &match{p, f, topNames}, nil
		}
	}
	for _, e := range top {
		if err := refuseUnsupported(p.path(e.name)); err != nil && !hasEntry(top, tablesIndexName) {
			return nil, err
		}
	}
	if index := slices.IndexFunc(top, func(e entry) bool { return isIndexName(e.name) }); index >= 0 {
		return nil, fault.At(p.path("."), 0, "there are index files here, but no %s", DataName).
			WithHint("copy it from where %s came from", top[index].name)
	}
	return nil, nil
}

// Some JS5 clients leave a file of the pre-JS5 name behind. Only a JS5 cache has an index of tables.
const (
	legacyName      = "main_file_cache.dat"
	tablesIndexName = indexPrefix + tablesFolder
)

func refuseUnsupported(path string) error {
	const hint = "cachetool reads the JS5 caches of RuneScape 2 from about build 414, and of Old School"
	switch name := strings.ToLower(filepath.Base(path)); {
	case name == legacyName:
		return faultIs(errUnsupported, fault.At(path, 0, "this is a pre-JS5 cache (the 317 era), which is not supported").WithHint(hint))
	case strings.HasSuffix(name, ".jcache"):
		return faultIs(errUnsupported, fault.At(path, 0, "this is an NXT client's .jcache database, which is not supported").
			WithHint("its files are recompressed, so use a disk or flat copy of that build"))
	}
	return nil
}

// The names by which a tree is known.
const (
	configName     = "cache.yaml"
	sidecarName    = "volume.yaml"
	unfinishedName = "UNPACK-UNFINISHED"
)

func isTree(top []entry) bool { return hasEntry(top, configName) || hasEntry(top, unfinishedName) }

func hasEntry(entries []entry, name string) bool {
	return slices.ContainsFunc(entries, func(e entry) bool { return strings.EqualFold(e.name, name) })
}
