package report

import (
	"context"
	_ "embed"
	"encoding/json"
	"html"
	"image"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/asset"
	"cachetool/internal/base/prose"
	"cachetool/internal/diff"
)

// driver uses the report in a frame, as a reader would, and writes down what it saw.
//
//go:embed testdata/driver.html
var driver string

// browserChanges are 50,000 plain changes, and one for each thing that the driver tries.
func browserChanges() *comparison {
	picture := func(width, height int) []byte { return asset.PNG(image.NewGray(image.Rect(0, 0, width, height))) }
	r := manyChanges(50000, 3)
	r.Old = hostile
	r.Changes[0].Metadata = []diff.Field{{Key: "crc", Old: "-10941510", New: "1"}}
	r.Changes[1].Fields = append(make([]diff.Field, 30), diff.Field{Key: "note_link", New: "94151"})
	large := &diff.Picture{Old: picture(1500, 900), New: picture(1500, 900), Mask: picture(1500, 900), Pixels: 1, Marks: []image.Rectangle{image.Rect(1400, 800, 1401, 801)}}
	r.Changes = append(r.Changes, hostileChange(),
		&diff.Change{Volume: 10, Verdict: diff.Modified, Kind: "binary", Picture: &diff.Picture{Old: picture(4, 4), New: picture(8, 4)}},
		&diff.Change{Volume: 11, Verdict: diff.Modified, Kind: "sprite", Picture: large},
		&diff.Change{Volume: 12, Verdict: diff.Modified, Kind: "model", Unread: "locked"},
		&diff.Change{Volume: 13, Verdict: diff.Modified, Kind: "obj", ID: new(uint32(94151)), Name: "Whip", Fields: []diff.Field{
			{Key: "members", New: "true"}, {Key: "stackable", Old: "true"}, {Key: "color", Old: "1", New: "2", NewNote: "rgb(1, 2, 3)"},
		}, Users: &diff.Users{Count: 1, List: []diff.User{{Name: "Wielder", Picture: &diff.Picture{Old: picture(8, 4), New: picture(4, 4)}}}}},
	)
	return r
}

func TestHTMLInABrowser(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("needs chromium on the PATH, and a few seconds")
	}
	pages := map[string]string{"/": driver, "/report": render(t, "html", browserChanges())}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if pages[request.URL.Path] == "" && request.URL.Path != "/favicon.ico" {
			t.Errorf("the page fetched %s", request.URL)
		}
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, pages[request.URL.Path])
	}))
	defer server.Close()

	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--user-data-dir=" + t.TempDir(), "--virtual-time-budget=60000", "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses to start as root without it
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	dom, err := exec.CommandContext(ctx, browser, append(args, server.URL)...).Output()
	found := regexp.MustCompile(`<pre>(.+)</pre>`).FindSubmatch(dom)
	if err != nil || found == nil {
		t.Fatalf("%v\n%s", err, dom)
	}
	var got map[string]any
	if err := json.Unmarshal([]byte(html.UnescapeString(string(found[1]))), &got); err != nil {
		t.Fatal(err)
	}
	want := map[string]any{
		"first": "Showing 100 of 50,005", "small": true, "more": "Showing 200 of 50,005", "last": "Showing 1 of 1: Épée no49999.",
		"none": "Nothing matches.", "added": "Showing 100 of 25,000", "hostile": slices.Repeat([]any{prose.Printable(hostile)}, 4),
		"strays": 0.0, "sideBySide": true, "pwned": false, "tabs": 4.0, "noteOnTop": true, "unread": "model 0",
		"ranked": "obj 94151 Whip|obj 10/1 Épée no1.", "marked": "94151|94151", "signs": "+|−|~", "swatch": "rgb(1, 2, 3)", "user": "8|4",
		"address": "#q=no7&change=added", "reloaded": "no7, Showing 100 of 556", "cleared": "Showing 100 of 50,005",
		"link": "#at=4/10/40000", "linked": "obj 10/40000 Épée no40000.", "earlier": "obj 10/39900 Épée no39900.",
		"unshrunk": 1500.0, "zoomed": 3000.0, "markInSight": true, "phoneKinds": 9.0, "phoneKind": "Showing 1 of 1", "phoneFits": true,
	}
	if d := cmp.Diff(want, got); d != "" {
		t.Error(d)
	}
}
