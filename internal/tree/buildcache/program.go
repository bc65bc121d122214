package buildcache

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"

	"cachetool/internal/tree/folder"
)

// A program is an executable file, as it was when it was first looked at.
type program struct {
	// stamp stands for the file's metadata, if that can be trusted.
	stamp   Key
	stamped bool
	// hash reads the whole file.
	hash func() Key
}

var running = sync.OnceValue(func() program {
	path, _ := os.Executable()
	info, _ := debug.ReadBuildInfo()
	return programAt(path, fmt.Sprint(info))
})

// programAt takes what the running code says of its build too, in case an upgrade has replaced its file since it started.
func programAt(path, build string) program {
	p := program{hash: sync.OnceValue(func() Key {
		digest := sha256.New()
		file, err := os.Open(path)
		if err == nil {
			_, err = io.Copy(digest, file)
			_ = file.Close()
		}
		if err != nil { // a program that cannot be told from others shares nothing with them
			return NewKey(rand.Text()).Key()
		}
		return NewKey("program").Text(build).Bytes(digest.Sum(nil)).Key()
	})}
	if dir, err := folder.OpenDisk(filepath.Dir(path)); err == nil {
		stamp, trusted := dir.AppendStamp(nil, filepath.Base(path))
		p.stamp, p.stamped = NewKey("program stamp").Text(build).Bytes(stamp).Key(), trusted
		_ = dir.Close()
	}
	return p
}

// identify returns the hash of a program. It keeps that under the file's stamp, so that most runs do not read the file.
func (c *Cache) identify(p program) Key {
	if !p.stamped {
		return p.hash()
	}
	if known, ok := c.get(p.stamp); ok && len(known) == len(Key{}) {
		return Key(known)
	}
	hash := p.hash()
	c.spool.put(p.stamp, hash[:])
	return hash
}
