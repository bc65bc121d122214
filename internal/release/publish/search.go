package publish

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"io"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"

	"cachetool/layout"
)

const (
	// Files are searched in windows, which overlap by more than it takes to tell a key.
	windowSize    = 1 << 20
	windowOverlap = 8 << 10

	// A search goes this many archives deep, as for a library in a jar in a zip.
	maxDepth = 3
	// It expands a file to this many bytes, and this many more for each of its own.
	expansionAllowance = 64 << 20
	expansionRatio     = 32
	// An archive inside another is held in memory, up to this size.
	maxInnerArchive = 64 << 20
)

var programMagics = []string{"\x7fELF", "MZ", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}

// A keySearch looks for private keys in one file, and in what that holds if it is a zip or gzip file.
type keySearch struct {
	seed []byte // of the signing key
	room int64  // the bytes that are left to read

	isProgram, isArchive  bool
	hasKey, hasSigningKey bool
	hasKeyField           bool // as a JSON file of XTEA keys does
	// secretMember is a file in the archive whose name is that of a secret, or "".
	secretMember string
}

func (s *keySearch) searchFile(ctx context.Context, file *io.SectionReader, tee io.Writer) error {
	start, err := s.searchBytes(ctx, io.TeeReader(file, tee))
	s.isProgram = slices.ContainsFunc(programMagics, func(magic string) bool { return strings.HasPrefix(start, magic) })
	// A launcher is often a jar behind a program or a shell script.
	if s.isArchive = isArchive(start); s.isArchive || s.isProgram || strings.HasPrefix(start, "#!") {
		s.searchArchive(ctx, file, 1)
	}
	return cmp.Or(err, ctx.Err()) // a search that was cut short clears nothing
}

func isArchive(start string) bool {
	return start == "PK\x03\x04" || strings.HasPrefix(start, "\x1f\x8b")
}

// searchArchive passes over what it cannot expand, which no player could either.
func (s *keySearch) searchArchive(ctx context.Context, archive *io.SectionReader, depth int) {
	if z, _ := zip.NewReader(archive, archive.Size()); z != nil {
		for _, member := range z.File {
			if name := strings.ToLower(path.Base(member.Name)); name == layout.SidecarName || isEnvName(name) || xteaKeyNames.MatchString(name) {
				s.secretMember = member.Name
			}
			s.searchMember(ctx, member.Open, depth)
		}
		return
	}
	s.searchMember(ctx, func() (io.ReadCloser, error) { return gzip.NewReader(io.NewSectionReader(archive, 0, archive.Size())) }, depth)
}

func (s *keySearch) searchMember(ctx context.Context, open func() (io.ReadCloser, error), depth int) {
	with := func(use func(io.Reader)) {
		if member, err := open(); err == nil {
			use(member)
			_ = member.Close() // it was only read
		}
	}
	var start string
	with(func(member io.Reader) { start, _ = s.searchBytes(ctx, member) })
	if isArchive(start) && depth < maxDepth {
		var inner []byte
		with(func(member io.Reader) { inner, _ = io.ReadAll(io.LimitReader(member, maxInnerArchive)) })
		s.searchArchive(ctx, io.NewSectionReader(bytes.NewReader(inner), 0, int64(len(inner))), depth+1)
	}
}

var windows = sync.Pool{New: func() any { return new([windowSize + windowOverlap]byte) }}

// searchBytes searches a stream as it is, and returns its first four bytes.
func (s *keySearch) searchBytes(ctx context.Context, stream io.Reader) (start string, _ error) {
	buffer := windows.Get().(*[windowSize + windowOverlap]byte)
	defer windows.Put(buffer)
	for held := 0; s.room > 0 && ctx.Err() == nil; held = copy(buffer[:], buffer[windowSize:]) {
		n, err := io.ReadFull(stream, buffer[held:])
		window := buffer[:held+n]
		if s.room -= int64(n); held == 0 {
			start = string(window[:min(n, 4)])
		}
		s.searchWindow(window)
		if strings.Contains(start, "\x00") { // without its zeros, UTF-16 or UTF-32 of either byte order is ASCII
			s.searchWindow(slices.DeleteFunc(slices.Clone(window), func(b byte) bool { return b == 0 }))
		}
		if err == io.EOF || err == io.ErrUnexpectedEOF {
			break
		} else if err != nil {
			return start, err
		}
	}
	return start, nil
}

func (s *keySearch) searchWindow(window []byte) {
	anyKey, signingKey := findPrivateKeys(window, s.seed)
	s.hasKey, s.hasSigningKey = s.hasKey || anyKey, s.hasSigningKey || signingKey
	s.hasKeyField = s.hasKeyField || bytes.Contains(window, []byte(`"key`))
}
