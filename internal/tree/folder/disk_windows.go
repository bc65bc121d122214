package folder

import (
	"errors"
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"
)

func (d *Disk) open(name string) (*os.File, error) { return os.Open(filepath.Join(d.path, name)) }

func (d *Disk) create(name string, data []byte) error {
	file, err := os.OpenFile(filepath.Join(d.path, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

// stat asks the file itself: the times in a directory listing can lag, and os.Stat leaves out the changed time.
func (d *Disk) stat(name string) (metadata, error) {
	file, err := d.open(name)
	if err != nil {
		return metadata{}, err
	}
	defer func() { _ = file.Close() }()
	var identity windows.ByHandleFileInformation
	var basic struct { // FILE_BASIC_INFO
		created, accessed, modified, changed windows.Filetime
		attributes                           uint64
	}
	handle := windows.Handle(file.Fd())
	err = errors.Join(
		windows.GetFileInformationByHandle(handle, &identity),
		windows.GetFileInformationByHandleEx(handle, windows.FileBasicInfo, (*byte)(unsafe.Pointer(&basic)), uint32(unsafe.Sizeof(basic))))
	m := metadata{
		device:   uint64(identity.VolumeSerialNumber),
		inode:    uint64(identity.FileIndexHigh)<<32 | uint64(identity.FileIndexLow),
		size:     int64(identity.FileSizeHigh)<<32 | int64(identity.FileSizeLow),
		modified: basic.modified.Nanoseconds(),
	}
	if basic.changed != (windows.Filetime{}) { // FAT keeps none
		m.changed = basic.changed.Nanoseconds()
	}
	return m, err
}
