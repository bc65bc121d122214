package store

import (
	"math"

	"cachetool/internal/js5"
)

// A TrailerWidth says how many bytes of a revision a client wants after a file's container.
//
// The js5 layout holds no trailers, and a .flatcache leaves many out, yet a client discards a file without one.
// So reading those layouts adds them. This package knows no games, so it adds the narrowest that holds the whole
// revision. Package source shortens that for the games whose clients read only 16 bits.
type TrailerWidth func(revision int32) int

func wholeRevision(revision int32) int {
	if uint32(revision) > math.MaxUint16 {
		return 4
	}
	return 2
}

// addTo gives stored bytes a trailer, if they are a container and no more.
func (width TrailerWidth) addTo(stored []byte, revision int32) []byte {
	if !lacksTrailer(stored) {
		return stored
	}
	return js5.AppendTrailer(stored, revision, width(revision))
}

func lacksTrailer(stored []byte) bool {
	length, err := js5.ContainerLength(stored)
	return err == nil && length == len(stored)
}

// OmitsTrailers reports whether reading the layout makes up the trailers.
func (l Layout) OmitsTrailers() bool { return l == Flatcache || l == JS5 }
