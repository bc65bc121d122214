package asset

import (
	"embed"
	"maps"
	"path"
	"slices"
	"sync"

	"cachetool/internal/base/fault"
)

//go:embed tables/*.yaml
var tableFiles embed.FS

// BuiltinTables returns the text of each table that cachetool comes with, by file name.
func BuiltinTables() map[string][]byte {
	tables := map[string][]byte{}
	for _, entry := range must(tableFiles.ReadDir("tables")) {
		tables[entry.Name()] = must(tableFiles.ReadFile("tables/" + entry.Name()))
	}
	return tables
}

// must is for what was embedded at build time.
func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

var builtin = sync.OnceValue(func() *Codecs { return must(Load(BuiltinTables())) })

// Builtin returns the codecs of [BuiltinTables].
func Builtin() *Codecs { return builtin() }

// Codecs is a set of codecs, and where each applies. Nil is the empty set.
type Codecs struct {
	byVolume [256][]binding
}

// A binding is one of a table's places.
type binding struct {
	codec Codec
	exts  []string

	table string
	line  int

	volume      uint8
	file, child id
	name        string // a pattern, or "" for any
}

type id int64

const anyID id = -1

func (a id) meets(b id) bool { return a == b || a == anyID || b == anyID }

func (b *binding) covers(p Place) bool {
	return b.file.meets(id(p.File)) && b.child.meets(id(p.Child))
}

// rivals reports whether a file in a tree could belong to either. Names do not count, as users can change them.
func (b *binding) rivals(other binding) bool {
	return b.table != other.table && b.file.meets(other.file) && b.child.meets(other.child) &&
		slices.ContainsFunc(b.exts, func(ext string) bool { return slices.Contains(other.exts, ext) })
}

// Load reads tables, given by file name. The error is a [fault.List] with those names for paths.
func Load(tables map[string][]byte) (*Codecs, error) {
	var codecs Codecs
	var faults fault.Collector
	for _, file := range slices.Sorted(maps.Keys(tables)) {
		bindings, err := readTable(file, tables[file])
		if err != nil {
			faults.Add(err)
			continue
		}
		for _, b := range bindings {
			earlier := codecs.byVolume[b.volume]
			if i := slices.IndexFunc(earlier, b.rivals); i >= 0 {
				faults.Add(fault.At(file, b.line, "%s applies to this place too", earlier[i].table).
					WithHint("give the two tables different volumes, files or children, or delete one"))
			}
			codecs.byVolume[b.volume] = append(earlier, b)
		}
	}
	if err := faults.Err(); err != nil {
		return nil, err
	}
	return &codecs, nil
}

// Decoder returns the codec that is worth trying on the child at p, or nil.
func (c *Codecs) Decoder(p Place) Codec {
	return c.find(p, func(b *binding) bool {
		if b.name == "" {
			return true
		}
		// A name says what a file is, which tells nothing about one child of several.
		matched, _ := path.Match(b.name, p.Name)
		return matched && p.Children <= 1
	})
}

// Encoder returns the codec that reads files with this extension at p, or nil. It ignores p.Name and p.Children.
func (c *Codecs) Encoder(p Place, ext string) Codec {
	return c.find(p, func(b *binding) bool { return slices.Contains(b.exts, ext) })
}

func (c *Codecs) find(p Place, suits func(*binding) bool) Codec {
	if c == nil {
		return nil
	}
	for i := range c.byVolume[p.Volume] {
		if b := &c.byVolume[p.Volume][i]; b.covers(p) && suits(b) {
			return b.codec
		}
	}
	return nil
}
