//go:build unix

package folder

import (
	"errors"
	"io"

	"golang.org/x/sys/unix"
)

// A descriptor is a bare file. An os.File costs more system calls to set up than a small file does to read.
type descriptor int

// retry repeats a call that the runtime's signals interrupted, as they can on network file systems.
func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}

func (d *Disk) openAt(name string, flags int) (descriptor, error) {
	fd, err := retry(func() (int, error) { return unix.Openat(d.fd, name, flags|unix.O_CLOEXEC, 0o666) })
	return descriptor(fd), err
}

func (d *Disk) open(name string) (descriptor, error) {
	return d.openAt(name, unix.O_RDONLY|unix.O_NONBLOCK) // a pipe must not hang the job
}

func (f descriptor) Read(buffer []byte) (int, error) {
	n, err := retry(func() (int, error) { return unix.Read(int(f), buffer) })
	if n == 0 && err == nil {
		return 0, io.EOF
	}
	return max(n, 0), err
}

func (f descriptor) Close() error { return unix.Close(int(f)) }

func (d *Disk) create(name string, data []byte) error {
	file, err := d.openAt(name, unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL)
	if err != nil {
		return err
	}
	for len(data) > 0 {
		n, err := retry(func() (int, error) { return unix.Write(int(file), data) })
		if err != nil {
			_ = file.Close()
			return err
		}
		data = data[n:]
	}
	return file.Close()
}

func (d *Disk) stat(name string) (metadata, error) {
	var s unix.Stat_t
	_, err := retry(func() (int, error) { return 0, unix.Fstatat(d.fd, name, &s, 0) })
	//nolint:unconvert // the widths differ between systems
	return metadata{uint64(s.Dev), uint64(s.Ino), s.Size, s.Mtim.Nano(), s.Ctim.Nano()}, err
}
