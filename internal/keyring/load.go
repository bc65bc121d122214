package keyring

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/js5"
)

// Limits, set above the archive of every known key.
const (
	maxFileSize   = 32 << 20
	maxSquareSize = 4 << 10 // of one <square>.txt
)

var usualNames = []string{"keys.json", "xteas.json"}

// Load adds the keys in a key file, a folder of JSON or <square>.txt files, or a zip of <square>.txt files.
// The good keys of a faulty file are still added.
func (r *Ring) Load(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return r.loadFolder(path)
	}
	data, err := readLimited(func() (io.ReadCloser, error) { return os.Open(path) }, maxFileSize)
	switch {
	case err != nil:
	case len(bytes.TrimSpace(data)) == 0:
		err = fault.New("this key file is empty").WithHint("download it again, or delete it")
	case bytes.HasPrefix(data, []byte("PK\x03\x04")), bytes.HasPrefix(data, []byte("PK\x05\x06")):
		err = r.loadZip(path, data)
	default:
		err = r.addFile(filepath.Base(path), data)
	}
	return fault.In(path, err)
}

// LoadBeside adds the keys in dir's keys.json and xteas.json, where it has them.
func (r *Ring) LoadBeside(dir string) error {
	var faults fault.Collector
	for _, name := range usualNames {
		file := filepath.Join(dir, name)
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			faults.Add(r.Load(file))
		}
	}
	return faults.Err()
}

func (r *Ring) loadFolder(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fault.In(dir, unreadable(err))
	}
	var faults fault.Collector
	found := false
	for _, entry := range entries {
		file := filepath.Join(dir, entry.Name())
		switch {
		case entry.IsDir() || strings.HasPrefix(entry.Name(), "."): // such as the ._ files of macOS
		case strings.EqualFold(filepath.Ext(file), ".json"):
			found = true
			faults.Add(r.Load(file))
		case isSquareFile(entry.Name()):
			found = true
			faults.Add(fault.In(file, r.loadSquare(entry.Name(), func() (io.ReadCloser, error) { return os.Open(file) })))
		}
	}
	if !found {
		return fault.At(dir, 0, "this folder has no key files").WithHint("give a key file, or the folder that holds JSON key files, or files such as 12850.txt")
	}
	return faults.Err()
}

func (r *Ring) loadZip(zipPath string, data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is extracted
		return fault.New("cannot read this zip file: %v", err).WithHint("download it again")
	}
	var faults fault.Collector
	found := len(archive.File) == 0 // as for a build whose maps need no keys
	for _, file := range archive.File {
		if name := path.Base(strings.ReplaceAll(file.Name, `\`, "/")); isSquareFile(name) {
			found = true
			faults.Add(fault.In(filepath.Join(zipPath, name), r.loadSquare(name, file.Open)))
		}
	}
	if !found {
		return fault.New("this zip file has no key files such as 12850.txt").WithHint("unzip it, and give the key file itself")
	}
	return faults.Err()
}

func isSquareFile(name string) bool { return nameHashOfFile(name) != js5.NoName }

// nameHashOfFile returns the guess that a file named <square>.txt or <square>.json makes.
func nameHashOfFile(name string) int32 {
	square, extension, _ := strings.Cut(strings.ToLower(name), ".")
	if extension != "txt" && extension != "json" {
		return js5.NoName
	}
	return nameHashOfSquare(square)
}

func (r *Ring) loadSquare(name string, open func() (io.ReadCloser, error)) error {
	data, err := readLimited(open, maxSquareSize)
	if err != nil {
		return err
	}
	return r.addFile(name, data)
}

func (r *Ring) addFile(name string, data []byte) error {
	listings, err := parse(data, nameHashOfFile(name))
	for _, l := range listings {
		r.Add(l.key, l.nameHash)
	}
	return err
}

func readLimited(open func() (io.ReadCloser, error), limit int64) ([]byte, error) {
	file, err := open()
	if err != nil {
		return nil, unreadable(err)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err != nil {
		return nil, unreadable(err)
	}
	if int64(len(data)) > limit {
		return nil, fault.New("too large for a key file: the limit is %s bytes", prose.Number(limit)).WithHint("check the path")
	}
	return data, nil
}

func unreadable(err error) error {
	return fault.New("cannot read keys: %v", fault.WithoutPath(err)).WithHint("check the path")
}
