package store

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"

	"cachetool/internal/base/fault"
)

// An archive may expand to this many bytes, and this many more for each of its own.
// Containers are compressed already, so real caches stay below a ratio of 2.
const (
	expansionAllowance = 64 << 20
	expansionRatio     = 32
)

func checkExpansion(expanded, packed int64) error {
	if expanded < 0 || expanded > expansionAllowance+expansionRatio*packed {
		return fault.New("the archive expands to over %d times its size, which no real cache does", expansionRatio).
			WithHint("if you trust it, extract it and give the folder")
	}
	return nil
}

// readArchive opens the cache in a zip or tar file. Neither can be read at random, so it goes through a spool.
func readArchive(p root, name string) (Reader, error) {
	archive, err := openMember(p, name)
	if err != nil {
		return nil, err
	}
	defer archive.close()
	extract := extractorFor(archive)
	if extract == nil {
		return nil, noCache(p.path(name), "this file is not a cache")
	}
	s, err := newSpool(p.path(name))
	if err != nil {
		return nil, err
	}
	r, err := s.openCache(archive, extract)
	if err != nil {
		_ = s.close()
		return nil, err
	}
	return spooled{r, s}, nil
}

type extractor func(archive *openFile, into *spool) error

func extractorFor(archive *openFile) extractor {
	head := make([]byte, 262)
	_, _ = archive.ReadAt(head, 0) // a short file matches nothing
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")), bytes.HasPrefix(head, []byte("PK\x05\x06")):
		return extractZip
	case bytes.HasPrefix(head, []byte("\x1F\x8B")):
		return extractTarGzip
	case bytes.HasSuffix(head, []byte("ustar")):
		return func(archive *openFile, into *spool) error {
			return extractTar(bufio.NewReaderSize(archive, bufferSize), archive.Size(), into)
		}
	}
	return nil
}

func (s *spool) openCache(archive *openFile, extract extractor) (Reader, error) {
	err := extract(archive, s)
	if err == nil {
		err = s.writer.Flush()
	}
	if err != nil {
		_, isFault := errors.AsType[*fault.Fault](err)
		if _, isSystem := errors.AsType[*fs.PathError](err); !isFault && !isSystem {
			err = fault.New("the archive is damaged or incomplete: %v", err).WithHint("download it again")
		}
		return nil, fault.In(s.archive, err)
	}
	found, err := locate(spoolFolder{s, "."})
	if err != nil {
		return nil, err
	}
	members, err := found.members()
	if err != nil {
		return nil, err
	}
	return found.read(members)
}

type spooled struct {
	Reader
	spool *spool
}

func (r spooled) Close() error { return errors.Join(r.Reader.Close(), r.spool.close()) }

func extractZip(archive *openFile, into *spool) error {
	z, err := zip.NewReader(archive, archive.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // the spool names the entry
		return err
	}
	z.RegisterDecompressor(zip.Deflate, func(r io.Reader) io.ReadCloser { return flate.NewReader(r) })
	// The zip reader holds each entry to its declared size, so a bomb shows before any work is done.
	var total int64
	for _, f := range z.File {
		total += int64(min(f.UncompressedSize64, math.MaxInt64))
		if err := checkExpansion(total, archive.Size()); err != nil {
			return err
		}
	}
	for _, f := range z.File {
		if err := into.add(f.Name, f.Mode(), f.Open); err != nil {
			return err
		}
	}
	return nil
}

func extractTarGzip(archive *openFile, into *spool) error {
	inflated, err := gzip.NewReader(bufio.NewReaderSize(archive, 64<<10))
	if err != nil {
		return err
	}
	stream := bufio.NewReaderSize(&expansionGuard{Reader: inflated, archive: archive}, bufferSize)
	if err := extractTar(stream, archive.Size(), into); err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, stream) // the checksum comes last
	return err
}

// An expansionGuard stops a stream as soon as it has outgrown the part of the archive that it came from.
type expansionGuard struct {
	io.Reader
	archive  io.Seeker
	expanded int64
}

func (g *expansionGuard) Read(p []byte) (int, error) {
	consumed, _ := g.archive.Seek(0, io.SeekCurrent)
	if err := checkExpansion(g.expanded, consumed); err != nil {
		return 0, err
	}
	n, err := g.Reader.Read(p)
	g.expanded += int64(n)
	return n, err
}

func extractTar(stream io.Reader, packed int64, into *spool) error {
	entries := tar.NewReader(stream)
	var total int64 // a sparse entry is larger than its part of the stream
	for {
		header, err := entries.Next()
		if err == io.EOF {
			return nil
		} else if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return err
		}
		total += header.Size
		if err := checkExpansion(total, packed); err != nil {
			return err
		}
		mode := header.FileInfo().Mode()
		if header.Typeflag == tar.TypeLink {
			mode |= fs.ModeSymlink
		}
		if err := into.add(header.Name, mode, func() (io.ReadCloser, error) { return io.NopCloser(entries), nil }); err != nil {
			return err
		}
	}
}
