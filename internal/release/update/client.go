package update

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/release/site"
)

const (
	connections = 6 // what browsers allow themselves, and so what servers expect
	// A server that is down should not hold up the game's start, but a download is worth more patience.
	manifestTries = 3
	objectTries   = 7
	damagedTries  = 2
)

// Tests shorten these.
var (
	firstPause = 200 * time.Millisecond
	// maxSilence is how long a server may send nothing. A slow line is never cut off.
	maxSilence = 20 * time.Second
)

var (
	errSilent  = errors.New("the server stopped answering")
	errDamaged = errors.New("the object does not match the signed manifest")
)

// A client fetches the files of a site with plain GETs.
type client struct {
	base               *url.URL
	http               http.Client
	requests, received atomic.Int64
}

func newClient(address string) (*client, error) {
	base, err := url.Parse(address)
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Host == "" {
		return nil, fault.New("URL must start with http:// or https:// and a host").WithHint("give the address at which the site's folder is served")
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost, transport.DisableCompression = connections, true
	return &client{base: base, http: http.Client{Transport: transport}}, nil
}

func (c *client) close() { c.http.CloseIdleConnections() }

func (c *client) address(elements ...string) *url.URL { return c.base.JoinPath(elements...) }

func (c *client) manifest(ctx context.Context) ([]byte, error) {
	address := c.address(site.ManifestName)
	signed, err := retry(ctx, manifestTries, func() ([]byte, error) { return c.get(ctx, address, site.MaxManifest, true) })
	if len(signed) > site.MaxManifest {
		err = fmt.Errorf("it is larger than %s", prose.Size(site.MaxManifest))
	}
	if err != nil {
		return nil, fault.New("cannot get %s: %v", address.Redacted(), err).
			WithHint("the game is unchanged; check the address and the connection, or try later")
	}
	return signed, nil
}

func (c *client) object(ctx context.Context, want site.Content) ([]byte, error) {
	address := c.address(site.ObjectsFolder, want.SHA256.String())
	damaged := 0
	object, err := retry(ctx, objectTries, func() ([]byte, error) {
		object, err := c.get(ctx, address, want.Size, damaged > 0)
		if err != nil || site.ContentOf(object) == want {
			return object, err
		}
		if damaged++; damaged == damagedTries {
			return nil, backoff.Permanent(errDamaged)
		}
		return nil, errDamaged
	})
	if err != nil {
		return nil, fault.New("cannot get %s: %v", address.Redacted(), err).
			WithHint("the game is unchanged; update again to resume, and tell the publisher if this lasts")
	}
	return object, nil
}

func retry(ctx context.Context, tries uint, attempt func() ([]byte, error)) ([]byte, error) {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.Multiplier = firstPause, 2
	return backoff.Retry(ctx, attempt, backoff.WithBackOff(pauses), backoff.WithMaxTries(tries), backoff.WithMaxElapsedTime(0))
}

// get reads at most one byte more than limit. With fresh, caches on the way must ask the origin.
func (c *client) get(ctx context.Context, address *url.URL, limit int64, fresh bool) (_ []byte, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(maxSilence, func() { cancel(errSilent) })
	defer silence.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, backoff.Permanent(err)
	}
	request.Header.Set("User-Agent", "cachetool")
	if fresh {
		request.Header.Set("Cache-Control", "no-cache")
	}
	c.requests.Add(1)
	response, err := c.http.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return nil, failure.Err // the caller names the address
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	if status := response.StatusCode; status != http.StatusOK {
		err := fmt.Errorf("the server answers %d %s", status, http.StatusText(status))
		if status < 500 && status != http.StatusRequestTimeout && status != http.StatusTooManyRequests {
			err = backoff.Permanent(err)
		}
		return nil, err
	}
	body := bytes.NewBuffer(make([]byte, 0, min(max(response.ContentLength, 0), limit)+bytes.MinRead))
	_, err = body.ReadFrom(watchedReader{io.LimitReader(response.Body, limit+1), func(n int) {
		silence.Reset(maxSilence)
		c.received.Add(int64(n))
	}})
	return body.Bytes(), err
}

type watchedReader struct {
	io.Reader
	saw func(n int)
}

func (w watchedReader) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	w.saw(n)
	return n, err
}
