package asset

import (
	"fmt"
	"path"
	"regexp"
	"strconv"
)

// A Place is where a child is in a cache.
type Place struct {
	Volume      uint8
	File, Child uint32
	Children    int    // how many the file has
	Name        string // the file's name, or "" if unknown
}

// A Binding is one of a table's places: the children that its codec reads, and the ids that the game gives them.
type Binding struct {
	Volume uint8
	// File and Child narrow the binding, unless they are [Any].
	File, Child int64
	// Name is a pattern for the names of map squares, or "".
	Name string
	// ChildBits, unless 0, is how many low bits of an id are its child. The rest are its file.
	ChildBits uint8

	line int
}

// Any stands for every file or child.
const Any = -1

func meets(a, b int64) bool { return a == b || a == Any || b == Any }

// covers ignores names, as users can change them.
func (b *Binding) covers(p Place) bool {
	return b.Volume == p.Volume && meets(b.File, int64(p.File)) && meets(b.Child, int64(p.Child))
}

// Holds reports whether the child at p is one of the binding's assets.
func (b *Binding) Holds(p Place) bool {
	if !b.covers(p) || b.Name == "" {
		return b.covers(p)
	}
	// A name says what a file is, which tells nothing about one child of several.
	matched, _ := path.Match(b.Name, p.Name)
	return matched && p.Children <= 1
}

var squareName = regexp.MustCompile(`^(.*?)(\d{1,3})_(\d{1,3})$`)

// CutSquare splits a name that ends in a map square, x_z, into what comes before that and the square's id, x*256 + z.
func CutSquare(name string) (prefix string, id uint32, ok bool) {
	parts := squareName.FindStringSubmatch(name)
	if parts == nil {
		return "", 0, false
	}
	x, _ := strconv.Atoi(parts[2])
	z, _ := strconv.Atoi(parts[3])
	return parts[1], uint32(x<<8 | z), z < 256
}

// SquareName returns the id of a map square as x_z.
func SquareName(id uint32) string { return fmt.Sprintf("%d_%d", id>>8, id&0xff) }

// ID returns the game's id for the asset at p, which the binding must hold.
func (b *Binding) ID(p Place) uint32 {
	switch {
	case b.ChildBits > 0:
		return p.File<<b.ChildBits | p.Child
	case b.File != Any:
		return p.Child
	case b.Name != "":
		if _, square, ok := CutSquare(p.Name); ok {
			return square
		}
	}
	return p.File
}

// Locate is the inverse of [Binding.ID], for a binding that has no Name.
func (b *Binding) Locate(id uint32) (file, child uint32) {
	switch {
	case b.ChildBits > 0:
		return id >> b.ChildBits, id & (1<<b.ChildBits - 1)
	case b.File != Any:
		return uint32(b.File), id
	}
	return id, uint32(max(b.Child, 0))
}
