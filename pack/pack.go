// Package pack builds a cache from a tree, or converts one from another layout. Start at [Run].
//
// The bytes depend on the source alone: not on the clock, the system, the number of cores or the build cache.
package pack

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/safefile"
	"cachetool/internal/source"
	"cachetool/internal/store"
)

// Formats are the layouts that [Run] writes.
var Formats = []string{string(store.Disk), string(store.Flat), string(store.Flatcache), string(store.JS5)}

// Options adjust [Run]. The zero value is what the command does with no flags.
type Options struct {
	// Format is one of [Formats], or "" for the first.
	Format string
	// BuildCache is a folder, "off", or "" for $CACHETOOL_BUILD_CACHE or else one under the user's cache folder.
	BuildCache string
	// Progress, unless nil, is told how far each stage has come. Calls never overlap.
	Progress func(stage string, done, total int64)
}

// A Result describes the cache that was written.
type Result struct {
	// Files counts the stored files, tables included, and Bytes their sizes.
	Files int   `json:"files"`
	Bytes int64 `json:"bytes"`
	// Compressed counts the files that the build cache did not have.
	Compressed int `json:"compressed"`
	// Changed is false if out already held exactly this cache.
	Changed bool `json:"changed"`
	// Digest identifies the whole cache, in whichever layout: "sha256:" and 64 hex digits.
	Digest string `json:"digest"`
	// Warnings name what was left out.
	Warnings []error `json:"-"`
}

// Run packs src, which is a tree, REV:PATH or a cache, into the folder out.
// It replaces the cache there all at once or not at all, and leaves other files alone.
// If src has faults, the error lists all of them.
func Run(ctx context.Context, src, out string, options Options) (Result, error) {
	format := store.Layout(cmp.Or(options.Format, Formats[0]))
	if !slices.Contains(Formats, string(format)) {
		return Result{}, fault.New("unknown format %q", format).WithHint("choose one of %v", Formats)
	}
	if safefile.Within(out, src) || safefile.Within(src, out) {
		return Result{}, fault.At(out, 0, "overlaps the source, %s", src).WithHint("pack into a folder beside it")
	}
	if err := store.CheckOut(out); err != nil {
		return Result{}, err
	}
	from, err := source.OpenPacked(ctx, src, source.Options{BuildCache: options.BuildCache, Progress: options.Progress, Admit: format.Check})
	if err != nil {
		return Result{}, err
	}
	written, err := write(ctx, out, format, from, options.Progress)
	if err = errors.Join(err, from.Close()); err != nil {
		return Result{}, err
	}
	result := Result{Files: written.Files, Bytes: written.Bytes, Changed: written.Changed, Digest: "sha256:" + hex.EncodeToString(written.Digest[:])}
	if from.Built != nil {
		result.Compressed = from.Built.Compressed()
	}
	for _, warning := range from.Warnings() {
		result.Warnings = append(result.Warnings, warning)
	}
	for _, damage := range written.Skipped {
		result.Warnings = append(result.Warnings, fault.New("%v", damage).WithHint("it was left out"))
	}
	return result, nil
}
