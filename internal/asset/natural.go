package asset

import (
	"bytes"
	"slices"
)

var signatures = []struct{ prefix, ext string }{
	{"\xff\xd8\xff", ".jpg"},
	{"\x89PNG\r\n\x1a\n", ".png"},
	{"GIF87a", ".gif"},
	{"GIF89a", ".gif"},
	{"OggS\x00", ".ogg"},
	{"MThd\x00\x00\x00\x06", ".mid"},
}

// NaturalExtension returns the extension of a child that already is a well-known kind of file, or "".
// Where [Codecs.Encoder] claims that extension, the child must not be given it: pack would encode it.
func NaturalExtension(data []byte) string {
	for _, s := range signatures {
		if bytes.HasPrefix(data, []byte(s.prefix)) {
			return s.ext
		}
	}
	return ""
}

// IsNatural reports whether a file with this extension is the child's bytes, where no codec claims it.
func IsNatural(ext string) bool {
	return slices.Contains([]string{".jpg", ".jpeg", ".png", ".gif", ".ogg", ".mid", ".midi"}, ext)
}
