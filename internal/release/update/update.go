// Package update brings a player's folder to the release that a site holds.
//
// A run surveys the folder, stages every file that must change, and only then commits them together.
// It hashes every file and trusts no record of them, so any damage is found and repaired.
package update

import (
	"context"
	"crypto/ed25519"
	"errors"
	"os"
	"time"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/progress"
	"cachetool/internal/base/safefile"
	"cachetool/internal/release/site"
)

// Options say what to install, and where.
type Options struct {
	URL, Dir string
	Key      ed25519.PublicKey
	// Check reports what would change, and writes nothing.
	Check    bool
	Progress progress.Func
}

// An Action is what happens to a path.
type Action string

// The actions.
const (
	Add    Action = "add"
	Change Action = "change"
	Remove Action = "remove"
)

// A Difference is a path at which the folder is not as the release says. That of a folder ends in a slash.
type Difference struct {
	Path   string `json:"path"`
	Action Action `json:"action"`
}

// A Result says what a run did, or would do.
type Result struct {
	Published   time.Time    `json:"published"`
	Differences []Difference `json:"differences"`
	Requests    int64        `json:"requests"`
	Downloaded  int64        `json:"downloaded_bytes"`
	Warnings    fault.List   `json:"warnings,omitempty"`
}

// An updater is one run.
type updater struct {
	Options
	client    *client
	release   release
	installed release // empty if there is none
	txn       *safefile.Txn
	warnings  fault.List
}

// Run updates the folder.
func Run(ctx context.Context, options Options) (_ *Result, err error) {
	u := &updater{Options: options}
	if u.client, err = newClient(options.URL); err != nil {
		return nil, err
	}
	defer u.client.close()
	if info, err := os.Stat(u.Dir); err == nil && !info.IsDir() {
		return nil, fault.At(u.Dir, 0, "not a folder").WithHint("DIR is where the game is installed")
	}
	folder := newInspector(u.Dir)
	for _, own := range []string{downloadsFolder, scratchFolder, asideFolder} {
		if _, err := folder.enter(own); err != nil {
			return nil, err
		}
	}
	if !u.Check {
		if u.txn, err = safefile.Begin(ctx, u.Dir); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, u.txn.Close()) }()
	}
	// Only now, so that a swap which was cut short is finished even with the server down.
	if u.release, err = u.fetchRelease(ctx); err != nil {
		return nil, err
	}
	if err := u.readInstalled(); err != nil {
		return nil, err
	}
	plan, err := u.survey(ctx)
	if err == nil && !u.Check {
		err = u.apply(ctx, plan)
	}
	if err != nil {
		return nil, err
	}
	return &Result{u.release.Published, plan.differences, u.client.requests.Load(), u.client.received.Load(), u.warnings}, nil
}

func (u *updater) fetchRelease(ctx context.Context) (release, error) {
	signed, err := u.client.manifest(ctx)
	if err != nil {
		return release{}, err
	}
	manifest, err := site.Verify(signed, u.Key)
	if errors.Is(err, site.ErrSignature) {
		err = fault.New("%v", err).WithHint("either the manifest was changed after it was signed, or the public key is not this game's")
	}
	return release{manifest, signed}, fault.In(u.client.address(site.ManifestName).Redacted(), err)
}

func (u *updater) apply(ctx context.Context, plan *plan) error {
	if err := u.stage(ctx, plan); err != nil {
		return err
	}
	if err := u.commit(ctx, plan); err != nil {
		return err
	}
	return errors.Join(safefile.RemoveAll(u.onDisk(downloadsFolder)), safefile.RemoveAll(u.onDisk(scratchFolder)))
}
