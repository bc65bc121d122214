package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"time"
)

// An entry is a file in an archive. It takes no time, owner or mode from the machine.
type entry struct {
	path string
	mode fs.FileMode
	data []byte
}

const plain, executable = 0o644, 0o755

var fixedTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func tarGzip(folder string, entries []entry) ([]byte, error) {
	var archive bytes.Buffer
	compressor := gzip.NewWriter(&archive)
	w := tar.NewWriter(compressor)
	for _, e := range entries {
		header := &tar.Header{Name: folder + "/" + e.path, Mode: int64(e.mode), Size: int64(len(e.data)), ModTime: fixedTime}
		if err := w.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := w.Write(e.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(w.Close(), compressor.Close())
	return archive.Bytes(), err
}

func zipped(folder string, entries []entry) ([]byte, error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, e := range entries {
		header := &zip.FileHeader{Name: folder + "/" + e.path, Method: zip.Deflate, Modified: fixedTime}
		header.SetMode(e.mode)
		file, err := w.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(e.data); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return archive.Bytes(), err
}
