package build

import (
	"bytes"
	"slices"
	"strconv"

	"cachetool/internal/js5"
	"cachetool/internal/tree/buildcache"
	"cachetool/layout"
)

func newKey(kind string, s *layout.Settings) *buildcache.Hasher {
	return buildcache.NewKey(kind).Numbers(s.Key[:]...).Text(s.Original).Text(strconv.FormatBool(s.MayTag())).
		Numbers(uint32(s.Compression), uint32(s.Level), uint32(s.OS), uint32(s.ExtraFlags))
}

func containerKey(content []byte, s *layout.Settings) buildcache.Key {
	relevant := layout.Settings{Encoding: s.Encoding, Key: s.Key, Untagged: !s.Tags(content)}
	if s.Compression != js5.Gzip {
		relevant.Encoding = js5.Jagex(s.Compression)
	}
	return newKey("container", &relevant).Bytes(content).Key()
}

// encode returns the container of content, and whether it had to be compressed.
func encode(buildCache *buildcache.Cache, key buildcache.Key, content []byte, s *layout.Settings) (container []byte, fresh bool) {
	if container, ok := buildCache.Get(key); ok {
		return container, false
	}
	plain := js5.Encode(content, s.Encoding)
	if s.Tags(content) {
		plain = plain.Tag(content)
	}
	return plain.Encrypt(s.Key), true
}

// Reproduces reports whether pack would turn content into container under these settings.
// The build cache learns the container if so, which spares the next pack the work.
func Reproduces(buildCache *buildcache.Cache, content []byte, s *layout.Settings, container []byte) bool {
	key := containerKey(content, s)
	made, fresh := encode(buildCache, key, content, s)
	same := bytes.Equal(made, container)
	if same && fresh {
		buildCache.Put(key, made)
	}
	return same
}

// openExact returns the content of an .exact, unless it shows other settings than these.
func openExact(stored []byte, s *layout.Settings) ([]byte, bool) {
	container, _, err := js5.Cut(stored)
	if err != nil {
		return nil, false
	}
	found := container.Decrypt(s.Key).Encoding()
	found.Level = s.Level // nothing in a container shows it
	if found.Compression != s.Compression || s.Compression == js5.Gzip && found != s.Encoding {
		return nil, false
	}
	content, err := container.Decode(s.Key)
	return content, err == nil
}

// exactHolds returns the content of an .exact, if that is these children.
func exactHolds(stored []byte, s *layout.Settings, children [][]byte) ([]byte, bool) {
	content, ok := openExact(stored, s)
	if !ok {
		return nil, false
	}
	found, err := js5.Split(content, len(children))
	return content, err == nil && slices.EqualFunc(found, children, bytes.Equal)
}
