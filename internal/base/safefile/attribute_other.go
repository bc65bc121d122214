//go:build !(linux || darwin || freebsd || netbsd || windows)

package safefile

import "errors"

// SetAttribute fails: this system cannot attach data to a folder.
func SetAttribute(string, string, []byte) error { return errors.ErrUnsupported }

// Attribute fails likewise.
func Attribute(string, string) ([]byte, error) { return nil, errors.ErrUnsupported }
