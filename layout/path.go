package layout

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/tree/folder"
)

// The extensions that no codec claims.
const (
	// RawExt is the bytes of a child, or of an archive that is kept whole.
	RawExt = ".dat"
	// LockedExt is a container that could not be opened, as stored.
	LockedExt = ".locked"
	// ExactExt is a container that no setting reproduces, used while it holds the tree's content.
	ExactExt = ".exact"
)

// Stem returns a path element without its extension: the id, and the label if there is one.
func Stem(id uint32, label string) string {
	if label == "" {
		return strconv.Itoa(int(id))
	}
	return strconv.Itoa(int(id)) + "-" + label
}

// Label turns a name into a label that is safe on every file system.
func Label(name string) string {
	const longest = 48 // keeps paths well inside Windows' 260 characters
	label := make([]byte, 0, longest)
	for _, b := range []byte(strings.ToLower(name)) {
		switch {
		case len(label) == longest || b == '\'':
		case 'a' <= b && b <= 'z' || '0' <= b && b <= '9':
			label = append(label, b)
		case len(label) > 0 && label[len(label)-1] != '_':
			label = append(label, '_')
		}
	}
	return strings.TrimSuffix(string(label), "_")
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// Extension returns an entry's extension in lower case. Folders have none.
func Extension(e folder.Entry) string {
	if e.Kind == folder.Subfolder {
		return ""
	}
	return extension(e.Name)
}

// cutID splits an entry's name into its digits, and whatever lies between them and the extension.
func cutID(e folder.Entry) (digits, rest string) {
	stem := e.Name
	if e.Kind != folder.Subfolder {
		stem = strings.TrimSuffix(stem, path.Ext(stem))
	}
	for len(digits) < len(stem) && startsWithDigit(stem[len(digits):]) {
		digits = stem[:len(digits)+1]
	}
	return digits, stem[len(digits):]
}

// idOf returns the id that an entry's name starts with, which must fit.
func idOf(e folder.Entry) uint32 {
	digits, _ := cutID(e)
	id, _ := strconv.ParseUint(digits, 10, 31)
	return uint32(id)
}

func startsWithDigit(name string) bool { return name != "" && '0' <= name[0] && name[0] <= '9' }

// isIgnored recognises what editors, file managers, git and people leave about.
func isIgnored(name string) bool {
	switch extension(name) {
	case ".bak", ".orig", ".rej", ".swp", ".tmp", ".md":
		return true
	case ".identifier": // what Windows adds to a download, as other systems show it
		return strings.HasSuffix(name, ":Zone.Identifier")
	}
	if startsWithDigit(name) {
		return strings.HasSuffix(name, "~")
	}
	return strings.ContainsAny(name[:1], ".#~") || strings.HasSuffix(name, "~") ||
		slices.Contains([]string{"thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "readme", "readme.txt"}, strings.ToLower(name))
}

// isWorkingFile recognises what a paint program saves, beside the picture that it exports.
func isWorkingFile(ext string) bool {
	return ext == ".xcf" || ext == ".psd" || ext == ".aseprite" || ext == ".ase" || ext == ".kra"
}

// looksLikeAsset picks out the entries of a volume that must be assets, however they are named.
func looksLikeAsset(_ *Listing, e folder.Entry) bool {
	ext := Extension(e)
	if isWorkingFile(ext) {
		return false
	}
	return startsWithDigit(e.Name) || e.Kind == folder.Subfolder || asset.IsNatural(ext) ||
		slices.Contains([]string{RawExt, LockedExt, ExactExt, ".yaml", ".yml"}, ext)
}
