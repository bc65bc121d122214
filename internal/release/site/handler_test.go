package site

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cachetool/internal/dev/testfile"
)

func TestHandlerServesOnlyTheSite(t *testing.T) {
	dir := t.TempDir()
	if Is(dir) {
		t.Error("an empty folder is a site")
	}
	object, absent := "objects/"+Sum([]byte("body")).String(), "objects/"+Sum(nil).String()
	testfile.Check(t, os.Mkdir(filepath.Join(dir, ObjectsFolder), 0o777))
	for name, content := range map[string]string{ManifestName: header, object: "body", "notes.txt": "private", "objects/notes.txt": "private"} {
		testfile.Check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	if !Is(dir) {
		t.Error("the site is not recognised")
	}
	_ = os.Symlink("notes.txt", filepath.Join(dir, absent)) // where links cannot be made, it is simply absent
	for _, c := range []struct {
		request       string
		status        int
		caching, body string
	}{
		{"GET /manifest", 200, "no-cache", header},
		{"GET /" + object, 200, "public, max-age=31536000, immutable", "body"},
		{"GET /" + absent, 404, "no-store", ""},
		{"GET /", 404, "no-store", ""},
		{"GET /notes.txt", 404, "no-store", ""},
		{"GET /objects/", 404, "no-store", ""},
		{"GET /objects/notes.txt", 404, "no-store", ""},
		{"GET /objects/../notes.txt", 404, "no-store", ""},
		{"PUT /manifest", 405, "no-store", ""},
	} {
		method, target, _ := strings.Cut(c.request, " ")
		w := httptest.NewRecorder()
		Handler(dir).ServeHTTP(w, httptest.NewRequest(method, target, nil))
		if w.Code != c.status || w.Header().Get("Cache-Control") != c.caching || w.Code == http.StatusOK && w.Body.String() != c.body {
			t.Errorf("%s: %d %v %q", c.request, w.Code, w.Header(), w.Body)
		}
	}
}
