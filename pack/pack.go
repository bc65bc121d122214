// Package pack builds a cache from a tree, or converts one from another layout. Start at [Run].
//
// The bytes depend on the source alone: not on the clock, the system, the number of cores or the build cache.
package pack

import (
	"cmp"
	"context"
	"encoding/hex"
	"os"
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
	// Force allows out to lose files that a damaged, partial or empty source lacks.
	Force bool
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
	// Absent counts the files that the tables list and out does not hold.
	Absent int `json:"absent"`
	// Kept counts the files that a source cache lists but could not give, and that out already had.
	Kept int `json:"kept"`
	// Backup is the folder to which a cache in out was set aside, if it was not the work of Run.
	Backup string `json:"backup,omitempty"`
	// Changed is false if out already held exactly this cache.
	Changed bool `json:"changed"`
	// Digest identifies the whole cache, in whichever layout: "sha256:" and 64 hex digits.
	Digest string `json:"digest"`
	// Warnings name what was left out, and edits that clients will not notice.
	Warnings []error `json:"-"`
}

// Run packs src, which is a tree, REV:PATH or a cache, into the folder out.
// It replaces the cache there all at once or not at all, and leaves other files alone.
// A cache that it did not write is set aside first. If src has faults, the error lists all of them.
func Run(ctx context.Context, src, out string, options Options) (Result, error) {
	format, err := options.layout(src, out)
	if err != nil {
		return Result{}, err
	}
	from, err := source.OpenPacked(ctx, src, source.Options{BuildCache: options.BuildCache, Progress: options.Progress, Admit: format.Check})
	if err != nil {
		return Result{}, err
	}
	defer from.Close()
	written, err := write(ctx, out, format, from, options)
	if err != nil {
		return Result{}, err
	}
	result := Result{
		Files: written.Files, Bytes: written.Bytes, Absent: written.Absent, Kept: written.Kept, Backup: written.Backup,
		Changed: written.Changed, Digest: "sha256:" + hex.EncodeToString(written.Digest[:]),
	}
	if from.Built != nil {
		result.Compressed, result.Absent = from.Built.Compressed(), from.Built.Absent()
	}
	for _, warning := range slices.Concat(from.Warnings(), written.Warnings) {
		result.Warnings = append(result.Warnings, warning)
	}
	for _, damage := range written.Skipped {
		result.Warnings = append(result.Warnings, fault.New("%v", damage).WithHint("it was left out"))
	}
	for _, address := range written.Unnoticed {
		result.Warnings = append(result.Warnings, fault.New("file %s has changed, but its CRC and revision have not, so clients will keep the old one", address).
			WithHint("raise its revision in volume.yaml, or run cachetool upgrade on a format 1 tree"))
	}
	return result, nil
}

// layout returns the one to write, having checked that out can take it.
func (o Options) layout(src, out string) (store.Layout, error) {
	format := store.Layout(cmp.Or(o.Format, Formats[0]))
	if !slices.Contains(Formats, string(format)) {
		return "", fault.New("unknown format %q", format).WithHint("choose one of %v", Formats)
	}
	// A source that is no path, such as HEAD:cachesrc, overlaps nothing.
	if _, err := os.Lstat(src); err == nil && (safefile.Within(out, src) || safefile.Within(src, out)) {
		return "", fault.At(out, 0, "overlaps the source, %s", src).WithHint("pack into a folder beside it")
	}
	return format, store.CheckOut(out)
}
