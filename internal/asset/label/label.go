// Package label finds names for the assets of a cache, where one is certain. Start at [Set].
package label

import (
	"strings"
	"sync"

	"cachetool/internal/asset"
)

// A Set learns about assets, in any order, and then names them. The zero value is ready, and is safe for concurrent use.
type Set struct {
	mu    sync.RWMutex
	kinds map[string]map[uint32]*entry
}

type entry struct {
	name string
	rank rank
	// after is the asset that this one is named after, with prefix in front. shared is set if there are several.
	after          *entry
	prefix         *string
	shared, exists bool
}

// A rank says where a name came from. The highest wins.
type rank uint8

const (
	none rank = iota
	own
	fromCache
	fixed
)

// namedAfterUser are the kinds that take the name of the one asset that refers to them.
var namedAfterUser = map[string]bool{"model": true, "seq": true}

// variants are the items that stand for another. Each has the fields <stem>_template and <stem>_link.
var variants = [...]struct{ stem, prefix string }{{"note", "cert_"}, {"placeholder", "placeholder_"}, {"bought", "bought_"}, {"lent", "lent_"}}

// Prefix returns what starts the name of an item that has the field <stem>_template.
func Prefix(stem string) string {
	for _, v := range variants {
		if v.stem == stem {
			return v.prefix
		}
	}
	return ""
}

func (s *Set) entry(kind string, id uint32) *entry {
	if s.kinds == nil {
		s.kinds = map[string]map[uint32]*entry{}
	}
	if s.kinds[kind] == nil {
		s.kinds[kind] = map[uint32]*entry{}
	}
	e := s.kinds[kind][id]
	if e == nil {
		e = &entry{}
		s.kinds[kind][id] = e
	}
	return e
}

func (e *entry) offer(name string, r rank) {
	if r > e.rank && (name != "" || r == fixed) {
		e.name, e.rank = name, r
	}
}

// Add records that an asset exists. Its value, unless nil, gives its own name and what it refers to.
func (s *Set) Add(kind string, id uint32, value asset.Value) {
	if value == nil {
		s.name(kind, id, "", own)
		return
	}
	var refs []asset.Ref // to those that may be named after it
	links, templates := [len(variants)]*uint32{}, [len(variants)]bool{}
	for field, ref := range value.Refs() {
		if namedAfterUser[ref.Kind] && !ref.Unsure {
			refs = append(refs, *ref)
		}
		for i := 0; i < len(variants) && ref.Kind == kind; i++ {
			if suffix, ok := strings.CutPrefix(field, variants[i].stem); ok && suffix == asset.LinkSuffix {
				links[i] = new(ref.ID)
			} else if ok && suffix == asset.TemplateSuffix {
				templates[i] = true
			}
		}
	}
	s.mu.Lock() // only now, as reading the value is most of the work
	defer s.mu.Unlock()
	e := s.entry(kind, id)
	e.exists = true
	e.offer(value.Name(), own)
	for _, ref := range refs {
		target := s.entry(ref.Kind, ref.ID)
		target.after, target.shared = e, target.shared || target.after != nil && target.after != e
	}
	for i := range variants {
		if links[i] != nil && templates[i] {
			e.after, e.prefix = s.entry(kind, *links[i]), &variants[i].prefix
			break
		}
	}
}

// Fix gives an asset a name that nothing overrides, such as the label that it already has. It may be "".
func (s *Set) Fix(kind string, id uint32, name string) { s.name(kind, id, name, fixed) }

func (s *Set) name(kind string, id uint32, name string, r rank) {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.entry(kind, id)
	e.exists = true
	e.offer(name, r)
}

// Name returns an asset's fixed name, or else the cache's name for it, its own, or one that is derived. It may be "".
func (s *Set) Name(kind string, id uint32) string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	e := s.kinds[kind][id]
	if e == nil || !e.exists {
		return ""
	}
	prefix := ""
	for range 3 { // a model, its note and the note's item. Any more is a cycle
		if e.rank != none || e.after == nil || e.shared {
			break
		}
		if e.prefix != nil {
			prefix += *e.prefix
		}
		e = e.after
	}
	if e.name == "" {
		return ""
	}
	return prefix + e.name
}
