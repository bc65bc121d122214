//go:build linux || darwin || freebsd || netbsd

package safefile

import "golang.org/x/sys/unix"

// SetAttribute attaches a few kilobytes to a folder without adding a file to it.
// Not every file system can, and most ways of copying a folder drop them.
func SetAttribute(dir, name string, value []byte) error {
	return unix.Setxattr(dir, "user."+name, value, 0)
}

// Attribute returns what [SetAttribute] attached.
func Attribute(dir, name string) ([]byte, error) {
	value := make([]byte, 64<<10)
	n, err := unix.Getxattr(dir, "user."+name, value)
	if err != nil {
		return nil, err
	}
	return value[:n], nil
}
