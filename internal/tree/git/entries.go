package git

import (
	"encoding/hex"
	"errors"
	"strings"

	"cachetool/internal/tree/folder"
)

// scanTree visits entries of the form "<mode> <name>\0<id>".
func scanTree(data string, idSize int, visit func(mode, name, id string)) error {
	for data != "" {
		label, rest, _ := strings.Cut(data, "\x00")
		mode, name, ok := strings.Cut(label, " ")
		if !ok || len(rest) < idSize {
			return errors.New("the repository has a damaged tree; run git fsck")
		}
		visit(mode, name, rest[:idSize])
		data = rest[idSize:]
	}
	return nil
}

func parseTree(data string, idSize int) ([]folder.Entry, error) {
	count := 0
	if err := scanTree(data, idSize, func(_, _, _ string) { count++ }); err != nil {
		return nil, err
	}
	entries := make([]folder.Entry, 0, count)
	err := scanTree(data, idSize, func(mode, name, id string) { entries = append(entries, newEntry(mode, name, id)) })
	return entries, err
}

func newEntry(mode, name, id string) folder.Entry {
	entry := folder.Entry{Name: name, Kind: folder.Special, Hash: hex.EncodeToString([]byte(id))}
	switch mode = strings.TrimLeft(mode, "0"); {
	case mode == "40000":
		entry.Kind = folder.Subfolder
	case strings.HasPrefix(mode, "100"):
		entry.Kind = folder.File
	case mode == "120000":
		entry.Kind = folder.Link
	}
	return entry
}
