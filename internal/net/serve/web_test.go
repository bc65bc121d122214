package serve_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"testing"

	"cachetool/internal/dev/must"
	"cachetool/internal/dev/servetest"
	"cachetool/internal/js5"
	"cachetool/internal/net/serve"
	"cachetool/internal/store"
)

const forGood = "public, max-age=31536000, immutable"

func path(cache store.Memory, address js5.Address) string {
	return fmt.Sprintf("/ms?m=0&a=%d&g=%d&c=%d&v=%d", address.Volume, address.File, js5.CRC(bare(cache[address])), servetest.Revision)
}

func TestHTTP(t *testing.T) {
	cache := heavy(t)
	address, file := start(t, cache, serve.Options{}), bare(cache[at(1, 0)])
	for _, test := range []struct {
		path    string
		status  int
		caching string
		body    []byte
	}{
		{path(cache, at(1, 0)), 200, forGood, file},
		{path(cache, js5.TableAddress(2)) + "&k=900", 200, forGood, cache[js5.TableAddress(2)]},
		{fmt.Sprintf("/ms?a=1&g=0&c=%d", uint32(js5.CRC(file))), 200, forGood, file},
		{"/ms?a=1&g=0", 200, "no-cache", file},
		{"/ms?m=0&a=255&g=255&c=0&v=0", 200, "no-cache", master(cache, js5.MasterVersioned)},
		{"/ms?m=0&a=255&g=255&cb=1700000000000&k=900", 200, "no-cache", master(cache, js5.MasterLengths)},
		{"/ms?a=1&g=0&c=1", 404, "no-store", []byte("no such file\n")},
		{"/ms?a=1&g=0&v=1", 404, "no-store", []byte("no such file\n")},
		{"/ms?a=1&g=1", 404, "no-store", []byte("no such file\n")},
		{"/ms?a=257&g=0", 400, "no-store", []byte("a must be a number from 0 to 255\n")},
		{"/ms?a=1&g=<b>", 400, "no-store", []byte("g must be a number from 0 to 2147483647\n")},
		{"/healthz", 200, "no-store", []byte("ok\n")},
		{"/", 404, "", []byte("404 page not found\n")},
		{"/keys.json", 404, "", []byte("404 page not found\n")},
		{"/debug/pprof/", 404, "", []byte("404 page not found\n")},
	} {
		response, body := httpGet(address, test.path)
		if caching := response.Header.Get("Cache-Control"); response.StatusCode != test.status || caching != test.caching || !bytes.Equal(body, test.body) {
			t.Errorf("%s: %s, %q, %.60q", test.path, response.Status, caching, body)
		}
	}

	whole, _ := httpGet(address, "/ms?a=1&g=0")
	if response, _ := httpGet(address, "/ms?a=1&g=0", "If-None-Match", whole.Header.Get("ETag")); response.StatusCode != 304 {
		t.Errorf("revalidation gets %s", response.Status)
	}
	for ranges, want := range map[string][]byte{"bytes=5-9": file[5:10], "bytes=0-1,5-9": file} {
		if _, body := httpGet(address, "/ms?a=1&g=0", "Range", ranges); !bytes.Equal(body, want) {
			t.Errorf("%s gets %d bytes", ranges, len(body))
		}
	}
}

func TestHTTPReachesEveryVersionInUse(t *testing.T) {
	before, after := twoVersions(t)
	source := servetest.NewSource(before)
	address := servetest.Start(t, source, serve.Options{})
	connect(t, address, 1)
	source.Set(after, nil)
	if _, body := httpGet(address, "/ms?a=255&g=255"); !bytes.Equal(body, master(after, js5.MasterVersioned)) {
		t.Error("the master index is stale")
	}
	for _, cache := range []store.Memory{before, after} {
		if _, body := httpGet(address, path(cache, at(2, 1))); !bytes.Equal(body, bare(cache[at(2, 1)])) {
			t.Errorf("got %q", body)
		}
	}
}

func TestSite(t *testing.T) {
	var log logs
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { must.Get(io.WriteString(w, r.URL.Path)) })
	address, _ := servetest.Run(t, serve.NewSite(echo, serve.Options{Log: log.logger()}))
	for path, want := range map[string]string{"/a/b": "/a/b", "/healthz": "ok\n"} {
		if _, body := httpGet(address, path); string(body) != want {
			t.Errorf("%s gets %q", path, body)
		}
	}
	log.await(t, "url=/a/b status=200")
	c := dial(t, address)
	must.Get(c.Write([]byte{15, 0, 0, 0, 1}))
	if got := c.rest(); len(got) > 0 {
		t.Errorf("a site answers JS5 with %x", got)
	}
}
