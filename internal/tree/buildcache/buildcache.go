// Package buildcache remembers the results of slow, pure work, under a hash of all that decides them.
//
// It is disposable: nothing here returns an error, and damage, a full disk or a read-only folder only
// cause misses. The folder holds a few immutable segments. A run spools what it adds in a private file
// and saves that as one more segment, so runs need no lock and readers never see a change.
//
// A value is found only by the program that stored it, or an identical copy, so no change to the code needs a new key.
package buildcache

import (
	"crypto/sha256"
	"hash"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"cachetool/internal/base/varint"
)

// Off, in place of a folder, keeps nothing beyond the run.
const Off = "off"

// A Key is a hash of everything that decides a value.
type Key [16]byte

// A Hasher builds a key from fields, such that no two lists of fields give the same bytes.
type Hasher struct {
	digest  hash.Hash
	pending varint.Writer // small fields, which are cheaper to hash together
}

var hashers = sync.Pool{New: func() any { return &Hasher{digest: sha256.New()} }}

// NewKey starts a key for a kind of value. [Hasher.Key] ends it.
func NewKey(kind string) *Hasher {
	h := hashers.Get().(*Hasher)
	h.digest.Reset()
	h.pending = h.pending[:0]
	return h.Text(kind)
}

// Numbers adds numbers.
func (h *Hasher) Numbers(numbers ...uint32) *Hasher {
	h.pending.Numbers(uint32(len(numbers)))
	h.pending.Numbers(numbers...)
	return h
}

// Text adds a short string.
func (h *Hasher) Text(text string) *Hasher {
	h.pending.Text(text)
	return h
}

// Bytes adds data of any size.
func (h *Hasher) Bytes(data []byte) *Hasher {
	const worthBuffering = 4096
	h.pending.Numbers(uint32(len(data)))
	if len(h.pending)+len(data) < worthBuffering {
		h.pending = append(h.pending, data...)
		return h
	}
	h.digest.Write(h.pending)
	h.digest.Write(data)
	h.pending = h.pending[:0]
	return h
}

// Key returns the key. The hasher must not be used again.
func (h *Hasher) Key() Key {
	defer hashers.Put(h)
	h.digest.Write(h.pending)
	h.pending = h.digest.Sum(h.pending[:0])
	return Key(h.pending)
}

// A Cache is safe for concurrent use.
type Cache struct {
	dir   string // "" if nothing is kept
	spool spool

	loading  sync.Once // on first use, as many commands never ask for a value
	segments []*segment
	program  Key
}

// Open opens the cache in dir. That may be "off", or "" for a folder under the user's cache folder.
func Open(dir string) *Cache {
	if strings.EqualFold(dir, Off) {
		return &Cache{}
	}
	if dir == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return &Cache{}
		}
		dir = filepath.Join(user, "cachetool")
	}
	return &Cache{dir: dir, spool: spool{dir: dir}}
}

// own returns the key under which this program keeps a value.
func (c *Cache) own(key Key) Key {
	c.loading.Do(c.load)
	for i := range key {
		key[i] ^= c.program[i]
	}
	return key
}

// Preload starts to read the cache's index, for a caller that has other work to do before it asks for a value.
func (c *Cache) Preload() { go c.loading.Do(c.load) }

func (c *Cache) load() {
	if c.Persistent() {
		c.segments = openSegments(c.dir)
		c.program = c.identify(running())
	}
}

// Persistent reports whether values outlive the run.
func (c *Cache) Persistent() bool { return c.dir != "" }

// Get returns the value for key, if there is an intact one.
func (c *Cache) Get(key Key) ([]byte, bool) { return c.get(c.own(key)) }

func (c *Cache) get(key Key) ([]byte, bool) {
	for _, s := range c.segments {
		if value, ok := s.get(key); ok {
			return value, true
		}
	}
	return c.spool.get(key)
}

// Touch marks a value as worth keeping without reading it, and reports whether it seems to be there.
func (c *Cache) Touch(key Key) bool {
	key = c.own(key)
	for _, s := range c.segments {
		if _, ok := s.find(key); ok {
			return true
		}
	}
	return c.spool.has(key)
}

// Put stores a copy of value.
func (c *Cache) Put(key Key, value []byte) { c.spool.put(c.own(key), value) }

// Close saves what was added.
func (c *Cache) Close() {
	c.loading.Do(func() {}) // waits for Preload, or calls it off
	var merged []*segment
	if c.dir != "" && len(c.spool.extents) > 0 {
		merged = c.save()
	}
	c.spool.close()
	for _, s := range c.segments {
		_ = s.file.Close()
	}
	for _, s := range merged {
		_ = os.Remove(s.file.Name())
	}
}
