package source

import (
	"context"
	"encoding/binary"
	"sync"

	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/store"
)

// TrailerWidth returns the rule of the client that a cache is for, as told from its tables.
// It reads them only once it meets a revision on which the games disagree.
func TrailerWidth(ctx context.Context, cache store.Reader) store.TrailerWidth {
	profile := sync.OnceValue(func() game.Profile { return game.Profile{Game: Of(ctx, cache, Options{}).Game()} })
	return func(revision int32) int {
		if width := (game.Profile{}).TrailerWidth(revision); width == 2 {
			return width
		}
		return profile().TrailerWidth(revision)
	}
}

// openCache is [store.Open], with the trailers that the cache's client needs where the layout holds none.
func openCache(ctx context.Context, path string) (store.Reader, error) {
	cache, err := store.Open(path)
	if err != nil || !cache.Traits().Layout.OmitsTrailers() {
		return cache, err
	}
	return clientTrailers{cache, TrailerWidth(ctx, cache), cache.Traits().ImpliedTrailer}, nil
}

type clientTrailers struct {
	store.Reader
	width   store.TrailerWidth
	implied func(js5.Address) bool // nil if all are
}

func (c clientTrailers) Read(address js5.Address) ([]byte, error) {
	stored, err := c.Reader.Read(address)
	if container, trailer, _ := js5.Cut(stored); len(trailer) == 4 {
		revision := int32(binary.BigEndian.Uint32(trailer))
		if (game.Profile{}).TrailerWidth(revision) != c.width(revision) && (c.implied == nil || c.implied(address)) {
			return js5.AppendTrailer(container, revision, c.width(revision)), nil
		}
	}
	return stored, err
}
