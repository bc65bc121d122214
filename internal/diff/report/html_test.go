package report

import (
	"bytes"
	"context"
	"encoding/json"
	"html"
	"image"
	"image/png"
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

	"cachetool/internal/diff"
)

// driver uses the report in a frame, as a reader would, and writes down what it saw.
const driver = `<!doctype html><meta charset="utf-8"><pre></pre><iframe src="/report" width="1000" height="600"></iframe><script>
onload = async () => {
  const page = frames[0].document, all = selector => [...page.querySelectorAll(selector)], seen = {};
  const status = () => page.getElementById("status").textContent;
  const search = text => {
    page.getElementById("search").value = text;
    page.getElementById("search").dispatchEvent(new Event("input"));
    return status();
  };
  seen.first = status();
  seen.small = all("*").length < 5000;
  page.getElementById("more").click();
  seen.more = status();
  seen.last = search("ÉPÉE no49999.") + ": " + all("article .name")[0].textContent;
  seen.none = search("no such thing");
  search("");
  all("#verdicts .added")[0].click();
  seen.added = status();
  all("#verdicts .added")[0].click();
  search("everyone");
  seen.hostile = all("article .name, article th, article del, article ins").map(node => node.textContent);
  seen.strays = all("img, script").length - 2;
  search("");
  all("nav button").at(-1).click();
  await Promise.all(all("img").map(image => new Promise(done => image.addEventListener("load", done))));
  const [before, after] = all("img").map(image => image.getBoundingClientRect());
  seen.sideBySide = before.top === after.top && before.right < after.left && after.width === 2 * before.width;
  seen.pwned = "pwned" in window;
  document.querySelector("pre").textContent = JSON.stringify(seen);
};
</script>`

func TestHTMLInABrowser(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("needs chromium on the PATH, and a few seconds")
	}
	picture := func(width int) []byte {
		var file bytes.Buffer
		if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 4))); err != nil {
			t.Fatal(err)
		}
		return file.Bytes()
	}
	r := manyChanges(50000, 3)
	r.Old = hostile
	r.Changes = append(r.Changes, hostileChange(), &diff.Change{Volume: 10, Verdict: diff.Modified, Kind: "binary", OldPicture: picture(4), NewPicture: picture(8)})
	pages := map[string]string{"/": driver, "/report": render(t, "html", r)}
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
		"--disable-sync", "--user-data-dir=" + t.TempDir(), "--virtual-time-budget=10000", "--dump-dom",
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
		"first": "Showing 100 of 50,002", "small": true, "more": "Showing 200 of 50,002", "last": "Showing 1 of 1: Épée no49999.",
		"none": "Nothing matches.", "added": "Showing 100 of 25,000", "hostile": slices.Repeat([]any{printable(hostile)}, 4),
		"strays": 0.0, "sideBySide": true, "pwned": false,
	}
	if d := cmp.Diff(want, got); d != "" {
		t.Error(d)
	}
}
