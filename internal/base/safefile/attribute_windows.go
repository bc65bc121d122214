package safefile

import (
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// SetAttribute attaches a few kilobytes to a folder, as an alternate data stream. Only NTFS and ReFS have them.
func SetAttribute(dir, name string, value []byte) error {
	path, err := streamPath(dir, name)
	if err != nil {
		return err
	}
	return os.WriteFile(path, value, 0o666)
}

// Attribute returns what [SetAttribute] attached.
func Attribute(dir, name string) ([]byte, error) {
	path, err := streamPath(dir, name)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// streamPath asks the volume first, as one without streams may take the path for that of a file beside the folder.
func streamPath(dir, name string) (string, error) {
	f, err := os.Open(dir)
	if err != nil {
		return "", err
	}
	defer f.Close() //nolint:errcheck // read only
	var flags uint32
	if err := windows.GetVolumeInformationByHandle(windows.Handle(f.Fd()), nil, 0, nil, nil, &flags, nil, 0); err != nil {
		return "", err
	} else if flags&windows.FILE_NAMED_STREAMS == 0 {
		return "", errors.ErrUnsupported
	}
	dir, err = filepath.Abs(dir)
	return dir + ":" + name, err
}
