// Package diff finds what differs between two sources.
//
// Start at [Run]. It compares content first, and stored bytes where that leaves a doubt. Package report words the result.
package diff

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/source"
)

// Options adjust a diff.
type Options struct {
	source.Options
	// Content leaves out metadata and stored bytes. Without it, sources that pack to different bytes always have a change.
	Content bool
	// Pictures, unless 0, gives changes their pictures. It is how many of each kind are drawn; large ones count as several.
	Pictures int
	// Download works out what players must fetch, which builds the changed volumes of a tree.
	Download bool
}

// A job is one run of the comparison.
type job struct {
	Options
	describer
	ctx      context.Context
	old, new *source.Source
	// sameSort is set if both are caches, or trees of one format.
	sameSort bool
	// fewFiles is set if too few differ to keep the cores busy.
	fewFiles    bool
	illustrator *illustrator // nil without pictures
	out         func(*Change)
	// changed holds the volumes that have a change, or whose tables have.
	changed map[uint8]bool
	// touched holds the ascending ids of each volume's files that differ in any way.
	touched map[uint8][]uint32
	// tables are the changes to tables, which come last.
	tables []*Change

	warnings                  fault.Collector
	takenOnTrust, sameEntries atomic.Int64
	mayAddFaults              atomic.Bool
}

// Run compares two sources: caches, trees, or trees in git. It keeps no changes, but passes them to emit
// in order of volume, file and child. The tables come last, as volume 255.
func Run(ctx context.Context, oldName, newName string, options Options, emit func(*Change)) (*Result, error) {
	sources, err := source.OpenAll(ctx, options.Options, newName, oldName) // so that the new codecs come first
	if err != nil {
		return nil, err
	}
	old, new := sources[1], sources[0]
	defer old.Close()
	defer new.Close()
	j := &job{
		Options: options, describer: newDescriber(old, new, options.Pictures > 0), ctx: ctx, old: old, new: new, sameSort: old.SameSort(new),
		out: emit, changed: map[uint8]bool{}, touched: map[uint8][]uint32{},
	}
	if options.Pictures > 0 {
		j.illustrator = newIllustrator(j)
	}
	old.WantDifferences(new)
	new.WantDifferences(old)
	err = j.compare()
	if err = cmp.Or(old.CheckUnchanged(), new.CheckUnchanged(), err); err != nil {
		return nil, err
	}
	result := &Result{TakenOnTrust: int(j.takenOnTrust.Load()), SameEntry: int(j.sameEntries.Load())}
	if j.illustrator != nil {
		result.Undrawn = j.illustrator.undrawn
	}
	j.describer, j.illustrator = describer{}, nil // the checks can use their memory
	if options.Download {
		if result.Download, err = j.download(); err != nil {
			return nil, err
		}
	}
	result.Warnings = slices.Concat(old.Warnings(), new.Warnings()) // before the checks build a tree, and add all of its own
	result.Faults = j.addedFaults()
	result.Warnings = append(result.Warnings, j.warnings.List()...)
	return result, ctx.Err()
}

func (j *job) sides() [2]*source.Source { return [...]*source.Source{j.old, j.new} }

func (j *job) emit(changes ...*Change) {
	if j.illustrator != nil {
		j.illustrator.illustrate(changes)
	}
	for _, c := range changes {
		if c.Kind == tableKind {
			j.screenTable(c)
		} else if files := j.touched[c.Volume]; len(files) == 0 || files[len(files)-1] != c.File {
			j.touched[c.Volume] = append(files, c.File)
		}
		if j.Content {
			if c.Metadata = nil; c.Verdict == Metadata || c.Kind == tableKind && c.Unread == "" {
				continue
			}
		}
		volume := c.Volume
		if volume == js5.TableVolume {
			volume = uint8(min(c.File, js5.TableVolume))
		}
		j.changed[volume] = true
		j.out(c)
	}
}
