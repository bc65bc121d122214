package diff

import (
	"context"
	"strconv"

	"cachetool/internal/asset"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/store"
	"cachetool/internal/view"
	"cachetool/layout"
)

// A side is one of the two sources, a tree or a cache.
//
// At each level a side may prove cheaply that something is the same on the other. Failing to proves nothing.
type side interface {
	volumeIDs() []uint8
	sameVolume(other side, id uint8) bool
	// load opens those of these volumes that exist, and adds the keys and names that they know to the job's.
	load(ctx context.Context, ids []uint8) ([]*volume, error)
	// game is known once the volumes are loaded.
	game() game.Game
	// codecs are the side's own, if it has any.
	codecs() *asset.Codecs
	// packed returns the stored form of at least these volumes. The side closes it.
	packed(ctx context.Context, volumes []uint8) (store.Reader, error)
	close()
}

// A volume is empty on a side that does not have it.
type volume struct {
	// table is nil unless there is one that can be read. sealedTable holds the bytes of any other.
	table       *table
	sealedTable []byte
	files       []uint32
	// file returns nil for an id that is not among files.
	file func(id uint32) (file, error)
}

// A table is what holds for a volume as a whole.
type table struct {
	protocol uint8
	revision int32
	flags    js5.Flags
	storage
}

type file interface {
	same(other file) bool
	// open returns nil if there turns out to be nothing.
	open() (*openFile, error)
}

// An openFile is what the table says of a file, and a way to its bytes.
type openFile struct {
	state  view.State
	listed bool
	flags  js5.Flags
	// name and childName have no hash that counts, unless the flags have names.
	name      layout.Name
	childName func(id uint32) layout.Name
	label     string
	revision  int32
	children  []uint32
	// storage is known if the state is Opened.
	storage
	// striped is set if a sidecar says how the children are joined.
	striped bool
	// comparable is set if the container costs nothing to get, and irregular if storage does not decide it.
	comparable, irregular bool
	body
}

// storage is how content becomes a container.
type storage struct {
	layout.Settings
	// stated is set in a tree. A cache does not show its gzip level, and its trailers depend on its layout.
	stated bool
}

type body interface {
	// suspects narrows children that both files have down to those that may differ. Both must be Opened.
	suspects(other body, ids []uint32) ([]uint32, error)
	// read returns children of a file that is Opened.
	read(ids []uint32) ([][]byte, error)
	// childLabel returns the label in a child's path.
	childLabel(id uint32) string
	// stored returns the container, or nil if there is none, and the sums that the table gives it.
	stored() (js5.Container, js5.Sums, error)
	close()
}

// differences collects the fields whose values differ.
type differences []Field

func (d *differences) text(key, old, new string) {
	if old != new {
		*d = append(*d, Field{key, old, new})
	}
}

func (d *differences) number(key string, old, new int32) {
	if old != new {
		d.text(key, strconv.Itoa(int(old)), strconv.Itoa(int(new)))
	}
}

func (d *differences) flag(key string, old, new bool) {
	d.text(key, strconv.FormatBool(old), strconv.FormatBool(new))
}

// storage never gives a key's value.
func (d *differences) storage(old, new *storage) {
	stated := old.stated && new.stated
	d.text("compression", old.Compression.String(), new.Compression.String())
	if old.Compression == js5.Gzip && new.Compression == js5.Gzip {
		d.number("gzip_os", int32(old.OS), int32(new.OS))
		d.number("gzip_xfl", int32(old.ExtraFlags), int32(new.ExtraFlags))
		if stated {
			d.number("gzip_level", int32(old.Level), int32(new.Level))
		}
	}
	if stated {
		d.number("trailer", int32(old.Trailer), int32(new.Trailer))
	}
	switch {
	case old.Key == new.Key:
	case old.Key.IsZero():
		d.text("key", "none", "a key")
	case new.Key.IsZero():
		d.text("key", "a key", "none")
	default:
		d.text("key", "a key", "another key")
	}
}
