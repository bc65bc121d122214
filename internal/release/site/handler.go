package site

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Is reports whether dir is a published site.
func Is(dir string) bool {
	file, err := openRegular(dir, ManifestName)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it was only read
	start := make([]byte, len(magic))
	_, err = io.ReadFull(file, start)
	return err == nil && string(start) == magic
}

// Handler serves the manifest and the objects in dir, and nothing else. A new release shows at once.
func Handler(dir string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store") // a CDN must not remember that an object was missing
		name := strings.TrimPrefix(r.URL.Path, "/")
		object, inObjects := strings.CutPrefix(name, ObjectsFolder+"/")
		switch {
		case r.Method != http.MethodGet && r.Method != http.MethodHead:
			w.Header().Set("Allow", "GET, HEAD")
			http.Error(w, "only GET and HEAD are allowed", http.StatusMethodNotAllowed)
		case name == ManifestName:
			serveManifest(w, r, dir)
		case inObjects && IsObjectName(object):
			serveObject(w, r, dir, object)
		default:
			http.NotFound(w, r)
		}
	})
}

// serveManifest lets go of the file before it sends, since Windows cannot replace a file that is open.
func serveManifest(w http.ResponseWriter, r *http.Request, dir string) {
	file, err := openRegular(dir, ManifestName)
	if err != nil {
		serveError(w, r, err)
		return
	}
	signed, err := io.ReadAll(io.LimitReader(file, MaxManifest))
	_ = file.Close() // it was only read
	if err != nil {
		serveError(w, r, err)
		return
	}
	serveContent(w, r, bytes.NewReader(signed), Sum(signed).String(), "no-cache")
}

func serveObject(w http.ResponseWriter, r *http.Request, dir, name string) {
	file, err := openRegular(dir, filepath.Join(ObjectsFolder, name))
	if err != nil {
		serveError(w, r, err)
		return
	}
	defer func() { _ = file.Close() }() // it was only read
	serveContent(w, r, file, name, "public, max-age=31536000, immutable")
}

// serveContent gives no time, as two releases may share a second.
func serveContent(w http.ResponseWriter, r *http.Request, content io.ReadSeeker, tag, caching string) {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Cache-Control", caching)
	w.Header().Set("ETag", `"`+tag+`"`)
	http.ServeContent(w, r, "", time.Time{}, content)
}

func serveError(w http.ResponseWriter, r *http.Request, err error) {
	if os.IsNotExist(err) {
		http.NotFound(w, r)
		return
	}
	http.Error(w, "the file cannot be read", http.StatusInternalServerError)
}

// openRegular treats links, folders and pipes as missing.
func openRegular(dir, name string) (*os.File, error) {
	if info, err := os.Lstat(filepath.Join(dir, name)); err == nil && !info.Mode().IsRegular() {
		return nil, os.ErrNotExist
	}
	return os.OpenInRoot(dir, name)
}
