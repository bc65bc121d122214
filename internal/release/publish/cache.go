package publish

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"slices"

	"cachetool/internal/base/progress"
	"cachetool/internal/base/safefile"
	"cachetool/internal/release/site"
	"cachetool/internal/store"
)

// unreadableCache is why some files with a cache's names cannot be published by their containers.
type unreadableCache struct{ error }

// fingerprint tells whether the cache is as it was last time, in whatever order its blocks lie.
func (s sourceCache) fingerprint(ctx context.Context, report progress.Func) (site.Digest, error) {
	pieces := make([][]site.Piece, len(s.files))
	for i, file := range s.files {
		for offset := int64(0); offset < file.size; offset += maxPiece {
			pieces[i] = append(pieces[i], site.Piece{Path: file.onDisk, Offset: offset, Size: min(maxPiece, file.size-offset)})
		}
	}
	found, err := site.Scan(ctx, pieces, report)
	hash := sha256.New()
	for i, file := range s.files {
		_, _ = fmt.Fprintln(hash, path.Base(file.path), found[i]) // a hash takes every write
	}
	return site.Digest(hash.Sum(nil)), err
}

func (p *publisher) publishCache(ctx context.Context, source sourceCache) (_ *site.Cache, err error) {
	previous := p.previous.Cache(source.folder)
	cache := &site.Cache{Folder: source.folder}
	if cache.Source, err = source.fingerprint(ctx, p.Progress); err != nil {
		return nil, err
	}
	if previous != nil && previous.Source == cache.Source && !slices.ContainsFunc(previous.Blobs(), p.objects.lacks) {
		return previous, nil
	}

	// Rebuilding the cache as players will tells what their files must hash to, and holds it still meanwhile.
	scratch, err := p.objects.txn.ScratchFolder()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, safefile.RemoveAll(scratch)) }()
	if cache.Files, err = p.rebuild(ctx, source, scratch); err != nil {
		return nil, err
	}
	canonical, err := store.Open(scratch)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, canonical.Close()) }()

	cache.Dat2m = canonical.Traits().Dat2m
	for _, volume := range canonical.Volumes() {
		cache.Volumes = append(cache.Volumes, site.NewVolume(volume, canonical.Files(volume)))
	}
	if err := p.writeBundles(ctx, cache, canonical); err != nil {
		return nil, err
	}
	if previous != nil {
		cache.Patches, err = p.writePatches(ctx, previous, cache, canonical)
	}
	return cache, err
}

// rebuild writes a cache in canonical order, and describes the files.
func (p *publisher) rebuild(ctx context.Context, source sourceCache, dir string) ([]site.File, error) {
	reader, err := store.Open(source.dir)
	if err != nil {
		return nil, unreadableCache{err}
	}
	written, err := store.Write(ctx, dir, store.Disk, reader, p.Progress)
	switch err = errors.Join(err, reader.Close()); {
	case err != nil:
		return nil, err
	case reader.Traits().Layout != store.Disk:
		return nil, unreadableCache{errors.New("the folder holds a cache in another layout too")}
	case written.Files == 0 && slices.ContainsFunc(source.files, func(f sourceFile) bool { return f.size > 0 }):
		return nil, unreadableCache{errors.New("no idx file lists anything")}
	case len(written.Skipped) > 0:
		return nil, unreadableCache{written.Skipped[0]}
	}
	rebuilt, err := readFolder(ctx, dir)
	if err != nil {
		return nil, err
	}
	sources := slices.DeleteFunc(rebuilt.files, func(f sourceFile) bool { return !site.IsCacheFile(f.path) })
	for i := range sources {
		sources[i].path, sources[i].executable = path.Join(source.folder, sources[i].path), false
	}
	return p.describeFiles(ctx, sources, nil)
}
