package diff

import (
	"cmp"
	"strings"
	"sync"

	"cachetool/internal/asset"
	"cachetool/internal/render"
	"cachetool/internal/source"
)

// A namer finds the names of a source's assets. It reads only those that it is asked for.
type namer struct {
	source *source.Source
	mutex  sync.RWMutex
	found  map[render.Key]string
}

// name returns the asset's own name, or else its label, or "". An asset that cannot be read is no fault of the diff.
func (n *namer) name(kind string, id uint32) string {
	key := render.Key{Kind: kind, ID: id}
	n.mutex.RLock()
	name, found := n.found[key]
	n.mutex.RUnlock()
	if found {
		return name
	}
	if a, _ := n.source.Asset(kind, id); a != nil {
		if name = cmp.Or(a.Name, a.Label); !a.WholeFile {
			if value, err := a.Peek(); err == nil {
				name = cmp.Or(value.Name(), name)
			}
		}
	}
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.found == nil {
		n.found = map[render.Key]string{}
	}
	n.found[key] = name
	return name
}

// maxNames is how many are given for one value.
const maxNames = 50

// nameRefs adds the names of the assets that the fields refer to, to their notes.
func (d *describer) nameRefs(fields []Field, old, new asset.Value) {
	for side, value := range [...]asset.Value{old, new} {
		if value == nil || len(fields) == 0 {
			continue
		}
		var f *Field
		find, names := fieldFinder(fields), 0
		for path, ref := range value.Refs() {
			if next := find(path); next != f {
				f, names = next, 0
			}
			if f == nil || ref.Unsure || names > maxNames {
				continue
			}
			name := d.names[side].name(ref.Kind, ref.ID)
			if name == "" {
				continue
			}
			note, text := [...]*string{&f.OldNote, &f.NewNote}[side], [...]string{f.Old, f.New}[side]
			if names++; names > maxNames {
				name = "…"
			} else if id := decimal(ref.ID); id != text {
				name = ref.Kind + " " + id + " " + name
			}
			if *note != "" {
				*note += ", "
			}
			*note += name
		}
	}
}

// fieldFinder returns a function that gives the field which holds a path, such as models for models[2], or nil.
func fieldFinder(fields []Field) func(path string) *Field {
	const few = 32
	var byKey map[string]*Field
	if len(fields) > few {
		byKey = make(map[string]*Field, len(fields))
		for i := range fields {
			byKey[fields[i].Key] = &fields[i]
		}
	}
	return func(path string) *Field {
		for ; path != ""; path = path[:max(strings.LastIndexAny(path, ".["), 0)] {
			if f := byKey[path]; f != nil {
				return f
			}
			for i := 0; byKey == nil && i < len(fields); i++ {
				if fields[i].Key == path {
					return &fields[i]
				}
			}
		}
		return nil
	}
}
