package safefile

import (
	"os"
	"path/filepath"
)

// SetAttribute attaches a few kilobytes to a folder, as an alternate data stream. Only NTFS and ReFS have them.
func SetAttribute(dir, name string, value []byte) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	return os.WriteFile(dir+":"+name, value, 0o666)
}

// Attribute returns what [SetAttribute] attached.
func Attribute(dir, name string) ([]byte, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(dir + ":" + name)
}
