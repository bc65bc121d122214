package render

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"cachetool/internal/asset"
	"cachetool/internal/asset/iface"
	"cachetool/internal/asset/locations"
	"cachetool/internal/asset/model"
	"cachetool/internal/asset/shape"
	"cachetool/internal/asset/sprite"
	"cachetool/internal/asset/terrain"
	"cachetool/internal/base/fault"
)

// maxCached is roughly in bytes, for each of the cache's two generations.
const maxCached = 8 << 20

// A cache keeps what was loaded lately. When the recent generation is full it becomes the old one.
type cache struct {
	mutex       sync.Mutex
	recent, old map[Key]func() loaded
	size        int64
}

func (c *cache) get(key Key, source Source) loaded {
	c.mutex.Lock()
	get, isRecent := c.recent[key]
	if !isRecent {
		if c.recent == nil || c.size > maxCached {
			c.recent, c.old, c.size = map[Key]func() loaded{}, c.recent, 0
		}
		if get = c.old[key]; get == nil {
			get = sync.OnceValue(func() loaded { return read(source, key) })
		}
		c.recent[key] = get
	}
	c.mutex.Unlock()
	l := get()
	if !isRecent {
		c.mutex.Lock()
		c.size += l.size
		c.mutex.Unlock()
	}
	return l
}

func read(source Source, key Key) loaded {
	value, err := source.Load(key.Kind, key.ID)
	if f, ok := errors.AsType[*fault.Fault](err); ok && f.Path == "" && !strings.Contains(f.Problem, key.String()) {
		// The fault of an absent or locked file names only the file.
		named := *f
		named.Problem = fmt.Sprintf("%v: %s", key, f.Problem)
		err = &named
	}
	if err != nil {
		return loaded{err: err, size: nodeSize}
	} else if value == nil {
		return loaded{err: fmt.Errorf("%v %w", key, ErrMissing), size: nodeSize}
	}
	return loaded{value: value, size: sizeOf(value)}
}

const nodeSize = 80

// sizeOf estimates the bytes that a value takes.
func sizeOf(value asset.Value) int64 {
	size := int64(1024)
	switch v := value.(type) {
	case *model.Stored:
		size += 24*int64(len(v.Model().Vertices)) + 32*int64(len(v.Model().Faces))
	case sprite.Sprite:
		for _, f := range v.Frames {
			size += nodeSize + int64(len(f.Indexes)+len(f.Alphas))
		}
	case *shape.Document:
		size += sizeOfNode(&v.Root)
	case *iface.Interface:
		for i := range v.Components {
			size += sizeOfNode(&v.Components[i].Node)
		}
	case *terrain.Square:
		size += 10 * terrain.Size * terrain.Size * int64(len(v.Levels))
	case *locations.Square:
		size += 12 * int64(len(v.Objects))
	}
	return size
}

func sizeOfNode(n *shape.Node) int64 {
	size, items := nodeSize+int64(len(n.Text())), n.Items()
	for i := range items {
		size += sizeOfNode(&items[i])
	}
	return size
}
