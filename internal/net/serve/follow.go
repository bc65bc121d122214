package serve

import (
	"context"
	"crypto/rsa"
	"log/slog"
	"slices"
	"sync"
	"time"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/store"
)

// A Source is a cache that may change.
type Source interface {
	// Stamp differs from its last value if the cache has changed, and sometimes if it has not.
	Stamp(context.Context) (string, error)
	// Open returns the cache as it is now. The server closes it as soon as it has a copy.
	Open(context.Context) (store.Reader, error)
}

const (
	// restFactor keeps the checks that no client asked for to a tenth of the time.
	restFactor = 9
	// maxLoadWait is how long a new client waits for a change to load. Clients give up after 30 seconds.
	maxLoadWait = 15 * time.Second
	// maxFaultsLogged is how many faults of one version get a line each.
	maxFaultsLogged = 12
)

// A follower keeps the current version up to date with a source.
type follower struct {
	versions
	cache  Source
	signer *rsa.PrivateKey
	log    *slog.Logger

	wanted  chan struct{} // holds a token while a client waits for a check
	checkMu sync.Mutex
	checked chan struct{} // closed by the next check to start, when it ends

	watcher source.Watcher // only for the goroutine that runs checks
}

func follow(ctx context.Context, cache Source, signer *rsa.PrivateKey, log *slog.Logger) (*follower, error) {
	f := &follower{cache: cache, signer: signer, log: log, wanted: make(chan struct{}, 1), checked: make(chan struct{})}
	f.watcher = source.Watcher{Stamp: cache.Stamp, Update: f.update, Report: f.report}
	var err error
	if f.watcher.Last, err = cache.Stamp(ctx); err != nil {
		return nil, err
	}
	first, err := f.load(ctx)
	if err != nil {
		return nil, err
	}
	f.announce(first)
	return f, nil
}

// fresh acquires the current version once the source has been checked, so that an edit saved before the call is in it.
func (f *follower) fresh(ctx context.Context) *version {
	f.checkMu.Lock()
	checked := f.checked
	select {
	case f.wanted <- struct{}{}:
	default:
	}
	f.checkMu.Unlock()
	select {
	case <-checked:
	case <-ctx.Done():
	case <-time.After(maxLoadWait):
		f.log.Warn("the source is still loading, so a client gets the version before")
	}
	return f.acquire()
}

// run checks the source until ctx ends: now and then, and whenever a client waits.
func (f *follower) run(ctx context.Context) {
	for pause := source.LeastPause; ; {
		asked := false
		select {
		case <-ctx.Done():
			return
		case <-f.wanted:
			asked = true
		case <-time.After(pause):
		}
		f.checkMu.Lock()
		checked := f.checked
		f.checked = make(chan struct{})
		f.checkMu.Unlock()

		start := time.Now()
		stamping := f.watcher.Check(ctx)
		crowded := asked && len(f.wanted) > 0
		close(checked)
		pause = max(source.LeastPause, restFactor*time.Since(start))
		if crowded { // a stream of clients leaves half of the time for answering them
			select {
			case <-ctx.Done():
			case <-time.After(stamping):
			}
		}
	}
}

func (f *follower) update(ctx context.Context) error {
	next, err := f.load(ctx)
	if err != nil {
		return err
	}
	switch err := f.validate(ctx, next); {
	case err != nil:
		next.close()
		return err
	case !next.equal(f.current.snapshot):
		f.warnOfUnnoticedEdits(next)
		f.announce(next)
	default:
		next.close()
		if f.watcher.Failing() {
			f.log.Info("the source loads again, unchanged", "version", f.current.number)
		}
	}
	return nil
}

func (f *follower) load(ctx context.Context) (*snapshot, error) {
	cache, err := f.cache.Open(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { _ = cache.Close() }() // it was only read
	return takeSnapshot(ctx, cache, f.signer)
}

// validate refuses what a cache looks like while it is overwritten in place. Gaps are accepted once the source
// is at rest, since partial caches are common. New damage never replaces a version that works.
func (f *follower) validate(ctx context.Context, next *snapshot) error {
	current := f.current.snapshot
	damaged := added(current.damaged, next.damaged)
	lostTable := slices.ContainsFunc(current.volumes[js5.TableVolume], func(table entry) bool {
		return next.find(js5.TableAddress(uint8(table.id))) == nil
	})
	if len(damaged) == 0 && !lostTable && len(added(current.absent, next.absent)) == 0 {
		return nil
	}
	// A tree that packs is whole, and its stamp keeps changing for as long as any of its files is new.
	if !next.fromTree {
		if stamp, err := f.cache.Stamp(ctx); err != nil || stamp != f.watcher.Last {
			return source.ErrUnsettled
		}
	}
	if len(damaged) > 0 {
		return fault.New("new damage in %s, the first of them %s", prose.Count(len(damaged), "file"), damaged[0]).
			WithHint("cachetool verify says more; restart the server to serve it as it is")
	}
	return nil
}

func added(before, after []js5.Address) []js5.Address {
	known := make(map[js5.Address]bool, len(before))
	for _, address := range before {
		known[address] = true
	}
	return slices.DeleteFunc(slices.Clone(after), func(address js5.Address) bool { return known[address] })
}

func (f *follower) warnOfUnnoticedEdits(next *snapshot) {
	edited := next.unnoticedEdits(f.current.snapshot)
	for _, address := range edited[:min(len(edited), maxFaultsLogged)] {
		f.log.Warn("a file changed but its CRC and revision did not, so clients that have it will not fetch it again",
			"file", address.String(), "count", len(edited), "hint", "raise its revision, or run cachetool upgrade on a format 1 tree")
	}
}

func (f *follower) announce(s *snapshot) {
	number := f.publish(s)
	f.log.Info("loaded", "version", number, "tables", len(s.volumes[js5.TableVolume]), "files", s.files(), "bytes", len(s.data))
	if len(s.absent) > 0 {
		f.log.Warn("listed files are missing", "count", len(s.absent), "first", s.absent[0].String())
	}
	if len(s.damaged) > 0 {
		f.log.Warn("files are damaged", "count", len(s.damaged), "first", s.damaged[0].String())
	}
}

func (f *follower) report(ctx context.Context, err error) {
	faults := fault.Split(err)
	LogFaults(ctx, f.log, slog.LevelError, faults)
	f.log.Warn("the source does not load, so the last good version stays up", "faults", len(faults), "version", f.current.number)
}

// LogFaults logs the first few faults of a source, a line each.
func LogFaults(ctx context.Context, log *slog.Logger, level slog.Level, faults fault.List) {
	for _, one := range faults[:min(len(faults), maxFaultsLogged)] {
		log.Log(ctx, level, "in the source", "problem", one.Summary(), "hint", one.Hint)
	}
}
