// Package fetch mirrors a server's cache over JS5. Start at [Run].
package fetch

import (
	"cmp"
	"context"
	"errors"
	"time"

	"cachetool/internal/base/progress"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/net/wire"
	"cachetool/internal/store"
)

// Defaults for [Options].
const (
	DefaultTimeout  = 30 * time.Second
	DefaultRetryFor = 2 * time.Minute
)

// maxVersions bounds how often one run starts over because the server's cache has changed.
const maxVersions = 10

// Options say which server to ask, and how.
type Options struct {
	Server    string // host:port
	Handshake wire.Handshake
	Overrides wire.Overrides
	// Timeout is how long the server may be silent. Zero stands for the default.
	Timeout time.Duration
	// RetryFor is how long to keep reconnecting while nothing new arrives.
	RetryFor time.Duration
	Progress progress.Func
}

func (o *Options) dialect() wire.Dialect { return o.Handshake.Dialect(o.Overrides) }

// profile is the client that will read the mirror. RS2 stands for RS3 too, as they want the same trailers.
func (o *Options) profile() game.Profile {
	if o.Handshake.OldSchool() {
		return game.Profile{Game: game.OSRS, Build: int(o.Handshake.Build)}
	}
	return game.Profile{Game: game.RS2, Build: int(o.Handshake.Build)}
}

// maxWindow is the most requests that a client of the build has in flight, and so what its servers allow.
func (o *Options) maxWindow() int {
	if o.Handshake.OldSchool() {
		return 200
	}
	return 20
}

// Run makes the cache in the folder out equal to the server's, as far as the server allows.
// Files that could not be had are in the result, and are no error. After an error out is as it was,
// and the next run goes on from what this one downloaded.
func Run(ctx context.Context, out string, options Options) (_ *Result, err error) {
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	if err := store.CheckOut(out); err != nil {
		return nil, err
	}
	if err := finishSwap(ctx, out); err != nil {
		return nil, err
	}
	d := newDownloader(&options)
	defer d.disconnect()
	if err := d.connect(ctx); err != nil {
		return nil, err
	}
	t, err := openTarget(ctx, out)
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, t.close(err == nil)) }()

	result := &Result{}
	for versions := 1; ; versions++ {
		result.Missing = []Gap{}
		m := &mirror{downloader: d, target: t, contents: map[js5.Address]location{}, result: result}
		switch err := m.gather(ctx); {
		case err == nil:
			d.disconnect()
			return result, t.replace(ctx, m.contents, result, &options)
		case !errors.Is(err, errNewVersion):
			return nil, err
		case versions == maxVersions:
			return nil, d.explain(err)
		}
	}
}
