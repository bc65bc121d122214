package diff

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"

	"cachetool/internal/js5"
	"cachetool/internal/source"
)

// differences collects the fields whose values differ.
type differences []Field

func (d *differences) text(key, old, new string) {
	if old != new {
		*d = append(*d, Field{Key: key, Old: old, New: new})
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

func (d *differences) name(key string, old, new source.Identity) {
	if old.Hash != new.Hash {
		d.text(key, cmp.Or(old.Name, fmt.Sprint("hash ", old.Hash)), cmp.Or(new.Name, fmt.Sprint("hash ", new.Hash)))
	}
}

// storage never gives a key's value.
func (d *differences) storage(old, new *source.Storage) {
	stated := old.Stated && new.Stated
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

// listedSums returns what the table says of a file or, if there is none, would say.
func listedSums(f *source.StoredFile) js5.Sums {
	if f.Entry == nil {
		return f.Sums(0)
	}
	return f.Entry.Sums
}

// compareSums compares the sums that tables with these flags have.
func compareSums(old, new js5.Sums, flags js5.Flags) (d differences) {
	d.number("crc", old.CRC, new.CRC)
	if flags.Has(js5.HasLengths) {
		d.number("length", old.Length, new.Length)
		d.number("content_length", old.ContentLength, new.ContentLength)
	}
	if flags.Has(js5.HasContentCRCs) {
		d.number("content_crc", old.ContentCRC, new.ContentCRC)
	}
	if d == nil && flags.Has(js5.HasDigests) && old.Digest != new.Digest {
		d.text("digest", "a digest", "another digest")
	}
	return d
}

// compareStored says how two files of the same content differ in their sums or stored bytes. It is nil only if they do not.
func compareStored(old, new *source.StoredFile, flags js5.Flags) differences {
	d := compareSums(listedSums(old), listedSums(new), flags)
	if d.flag("stored", old.IsStored(), new.IsStored()); !old.IsStored() || !new.IsStored() {
		return d
	}
	if d == nil {
		d.number("stored_crc", js5.CRC(old.Container), js5.CRC(new.Container))
	}
	if d == nil && !bytes.Equal(old.Container, new.Container) {
		d.text("container", "some bytes", "other bytes")
	}
	if len(old.Trailer) != len(new.Trailer) {
		d.number("trailer", int32(len(old.Trailer)), int32(len(new.Trailer)))
	} else if !bytes.Equal(old.Trailer, new.Trailer) {
		d = append(d, Field{Key: "trailer_bytes", Old: fmt.Sprintf("% .16x", old.Trailer), New: fmt.Sprintf("% .16x", new.Trailer)})
	}
	return d
}
