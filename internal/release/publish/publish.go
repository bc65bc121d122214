// Package publish turns a game's folder into a site of static files, from which package update installs it.
package publish

import (
	"context"
	"crypto/ed25519"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/progress"
	"cachetool/internal/base/safefile"
	"cachetool/internal/release/site"
)

// Options say what to publish, and where.
type Options struct {
	Dir, Site string
	// Key is the path of the private key, which is created if it is missing.
	Key string
	// Include names the paths in Dir that are published although they look like secrets.
	Include  []string
	Progress progress.Func
}

// A Result says what a run did.
type Result struct {
	Published time.Time `json:"published"`
	// Changed is false if the site already held this release.
	Changed    bool       `json:"changed"`
	Files      int        `json:"files"`
	Bytes      int64      `json:"bytes"`
	NewObjects int        `json:"new_objects"`
	NewBytes   int64      `json:"new_bytes"`
	Pruned     int        `json:"pruned_objects"`
	CreatedKey bool       `json:"created_key"`
	Warnings   fault.List `json:"warnings,omitempty"`
}

// A publisher is one run.
type publisher struct {
	Options
	key      ed25519.PrivateKey
	previous *site.Manifest // empty for a new site
	objects  *objects
	result   Result
}

// Run publishes a release: the objects first, then the manifest, and only then the pruning.
func Run(ctx context.Context, options Options) (_ *Result, err error) {
	if err := validatePaths(options); err != nil {
		return nil, err
	}
	game, err := readFolder(ctx, options.Dir)
	if err != nil {
		return nil, err
	}
	if err := options.refuseSecretNames(game.files); err != nil {
		return nil, err
	}
	p := &publisher{Options: options, result: Result{Warnings: game.warnings}}
	if p.key, err = p.loadKey(); err != nil {
		return nil, err
	}
	txn, err := safefile.Begin(ctx, options.Site)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, txn.Close()) }()

	if p.previous, err = readManifest(p.manifestPath(), p.key); err != nil {
		return nil, err
	}
	if p.objects, err = openObjects(ctx, txn, options.Site, p.previous); err != nil {
		return nil, err
	}
	release, err := p.describe(ctx, game)
	if err != nil {
		return nil, err
	}
	// The manifest is no part of the transaction, which would take it away for a moment.
	if _, err := txn.Commit(ctx); err != nil {
		return nil, err
	}
	if !sameContent(release, p.previous) {
		if err := p.commit(release); err != nil {
			return nil, err
		}
	}
	for _, file := range release.AllFiles() {
		p.result.Files++
		p.result.Bytes += file.Size
	}
	p.result.Published, p.result.NewObjects, p.result.NewBytes = release.Published, len(p.objects.written), p.objects.writtenBytes
	return &p.result, nil
}

func (p *publisher) manifestPath() string { return filepath.Join(p.Site, site.ManifestName) }

// describe writes the objects that are new. The manifest still has the previous release's time.
func (p *publisher) describe(ctx context.Context, game *gameFolder) (release *site.Manifest, err error) {
	release = &site.Manifest{Published: p.previous.Published, EmptyFolders: game.emptyFolders}
	ordinary, caches := game.separateCaches()
	for _, source := range caches {
		cache, err := p.publishCache(ctx, source)
		if unreadable, ok := errors.AsType[unreadableCache](err); ok {
			p.result.Warnings = append(p.result.Warnings,
				fault.At(source.dir, 0, "published as ordinary files, so updates will be large: %v", unreadable.error).
					WithHint("cachetool verify lists what is wrong with this cache"))
			ordinary = append(ordinary, source.files...)
			continue
		} else if err != nil {
			return nil, err
		}
		release.Caches = append(release.Caches, *cache)
	}
	release.Files, err = p.publishFiles(ctx, ordinary)
	return release, err
}

// sameContent compares the files without reflection, which is slow on thousands of digests.
func sameContent(a, b *site.Manifest) bool {
	sameFile := func(a, b site.File) bool {
		return a.Path == b.Path && a.Executable == b.Executable && slices.Equal(a.Pieces, b.Pieces)
	}
	return slices.EqualFunc(a.Files, b.Files, sameFile) && slices.Equal(a.EmptyFolders, b.EmptyFolders) && reflect.DeepEqual(a.Caches, b.Caches)
}

func (p *publisher) commit(release *site.Manifest) (err error) {
	release.Published = time.Now().UTC().Truncate(time.Millisecond)
	if !release.Published.After(p.previous.Published) { // this clock is behind that of the last publisher
		release.Published = p.previous.Published.Add(time.Millisecond)
	}
	signed, err := release.Sign(p.key)
	if err != nil {
		return err
	}
	if err := safefile.WriteFile(p.manifestPath(), signed, 0o666); err != nil {
		return err
	}
	p.result.Changed = true
	p.result.Pruned, err = p.objects.prune(release, p.previous)
	return err
}

func readManifest(path string, key ed25519.PrivateKey) (*site.Manifest, error) {
	signed, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &site.Manifest{}, nil
	} else if err != nil {
		return nil, err
	}
	manifest, err := site.Verify(signed, key.Public().(ed25519.PublicKey))
	if errors.Is(err, site.ErrSignature) {
		return nil, fault.At(path, 0, "signed with another key, or damaged").WithHint(changeKeyHint)
	}
	return manifest, fault.In(path, err)
}

// validatePaths keeps the game, the site and the key apart.
func validatePaths(o Options) error {
	if info, err := os.Stat(o.Dir); err != nil || !info.IsDir() {
		return fault.At(o.Dir, 0, "not a folder").WithHint("DIR is the game as players should get it")
	}
	for _, folder := range []string{o.Dir, o.Site} {
		if safefile.Within(o.Key, folder) {
			return fault.At(o.Key, 0, "the private key is inside %s, where players could get it", folder).WithHint("keep it in another folder")
		}
	}
	if safefile.Within(o.Site, o.Dir) || safefile.Within(o.Dir, o.Site) {
		return fault.New("%s and %s overlap", o.Dir, o.Site).WithHint("keep the site beside the game's folder")
	}
	return nil
}
