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
	found  sync.Map // by render.Key
}

// name returns the asset's own name, or else its label, or "". An asset that cannot be read is no fault of the diff.
func (n *namer) name(kind string, id uint32) (name string) {
	if name, found := n.found.Load(render.Key{Kind: kind, ID: id}); found {
		return name.(string)
	}
	if a, _ := n.source.Asset(kind, id); a != nil {
		if name = cmp.Or(a.Name, a.Label); !a.WholeFile {
			if value, err := a.Peek(); err == nil {
				name = cmp.Or(value.Name(), name)
				asset.Release(value)
			}
		}
	}
	n.found.Store(render.Key{Kind: kind, ID: id}, name)
	return name
}

// maxNames is how many are given for one value.
const maxNames = 50

// nameRefs adds the names of the assets that the fields refer to, to their notes.
func (d *describer) nameRefs(fields []Field, old, new asset.Value) {
	// Most assets refer to none.
	byKey := sync.OnceValue(func() map[string]*Field {
		byKey := make(map[string]*Field, len(fields))
		for i := range fields {
			byKey[fields[i].Key] = &fields[i]
		}
		return byKey
	})
	for side, value := range [...]asset.Value{old, new} {
		if value == nil || len(fields) == 0 {
			continue
		}
		var f *Field
		names := 0
		for path, ref := range d.names[side].source.Refs(value) {
			for path != "" && byKey()[path] == nil { // the field models holds models[2]
				path = path[:max(strings.LastIndexAny(path, ".["), 0)]
			}
			if next := byKey()[path]; next != f {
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
			} else if id := decimal(ref.ID); id != text || names > 1 {
				name = ref.Kind + " " + id + " " + name
			}
			if *note != "" {
				*note += ", "
			}
			*note += name
		}
	}
}
