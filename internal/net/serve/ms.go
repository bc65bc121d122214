package serve

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"cachetool/internal/js5"
	"cachetool/internal/net/wire"
)

// An msQuery is the query of /ms?m=0&a=VOLUME&g=FILE&c=CRC&v=REVISION&k=BUILD.
type msQuery struct {
	address       js5.Address
	crc, revision *int32
	build         uint32
}

func parseQuery(values url.Values) (q msQuery, err error) {
	number := func(name string, least, most int64) int64 {
		n, parseErr := strconv.ParseInt(values.Get(name), 10, 64)
		if err == nil && (parseErr != nil || n < least || n > most) {
			err = fmt.Errorf("%s must be a number from %d to %d", name, least, most)
		}
		return n
	}
	word := func(name string) *int32 { // signed, as clients write it, or not
		if values.Get(name) == "" {
			return nil
		}
		return new(int32(number(name, math.MinInt32, math.MaxUint32)))
	}
	q.address = js5.Address{Volume: uint8(number("a", 0, js5.TableVolume)), File: uint32(number("g", 0, js5.MaxID))}
	q.crc, q.revision = word("c"), word("v")
	if values.Get("k") != "" {
		q.build = uint32(number("k", 0, wire.MaxBuild))
	}
	return q, err
}

func (q msQuery) matches(e *entry) bool {
	return e != nil && (q.crc == nil || *q.crc == e.crc) && (q.revision == nil || *q.revision == e.revision)
}

// serveContainer answers /ms. A URL that has a CRC names bytes that never change, so it may be cached for good.
// Any other must be asked about each time.
func (s *Server) serveContainer(w http.ResponseWriter, r *http.Request) {
	q, err := parseQuery(r.URL.Query())
	if err != nil {
		refuse(w, http.StatusBadRequest, err.Error())
		return
	}
	if q.address == js5.MasterAddress || q.crc == nil {
		version := s.cache.fresh(r.Context())
		defer s.cache.release(version)
		if q.address == js5.MasterAddress || q.matches(version.find(q.address)) {
			sendContainer(w, r, version.container(q.address, s.masterFormat(q, version)), "no-cache")
			return
		}
	} else {
		// The client may be at an older version on its JS5 connection.
		for version := range s.cache.newestFirst() {
			if q.matches(version.find(q.address)) {
				sendContainer(w, r, version.container(q.address, 0), "public, max-age=31536000, immutable")
				return
			}
		}
	}
	s.Log.Warn("missing file requested", "client", r.RemoteAddr, "file", q.address.String())
	refuse(w, http.StatusNotFound, "no such file")
}

func (s *Server) masterFormat(q msQuery, version *version) js5.MasterFormat {
	build := cmp.Or(s.Build, q.build)
	if build == 0 && s.Overrides.Master == nil {
		return version.storedFormat
	}
	return wire.Handshake{Build: build}.Dialect(s.Overrides).Master
}

func sendContainer(w http.ResponseWriter, r *http.Request, container js5.Container, caching string) {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Cache-Control", caching)
	w.Header().Set("ETag", fmt.Sprintf(`"%08x-%x"`, uint32(js5.CRC(container)), len(container)))
	// For several ranges, ServeContent reads from a goroutine that may outlive it, and so the version's memory.
	if strings.Contains(r.Header.Get("Range"), ",") {
		r.Header.Del("Range")
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(container))
}
