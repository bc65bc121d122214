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
	"cachetool/internal/base/parallel"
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
	illustrator *illustrator // nil without pictures
	ctx         context.Context
	old, new    *source.Source
	out         func(*Change)
	// changed holds the volumes that have a change, or whose tables have.
	changed map[uint8]bool
	// touched holds the ascending ids of each volume's files that differ in any way.
	touched map[uint8][]uint32

	warnings                fault.Collector
	takenOnTrust, sameEntry atomic.Int64
	mayAddFaults            atomic.Bool
}

// Run compares two sources: caches, trees, or trees in git. It keeps no changes, but passes them to emit
// in order of volume, file and child. The tables come last, as volume 255.
func Run(ctx context.Context, oldName, newName string, options Options, emit func(*Change)) (*Result, error) {
	sources, err := source.OpenAll(ctx, options.Options, newName, oldName) // so that the new codecs come first
	if err != nil {
		return nil, err
	}
	j := &job{Options: options, describer: newDescriber(sources[1], sources[0], options.Pictures > 0), ctx: ctx, new: sources[0], old: sources[1], out: emit, changed: map[uint8]bool{}}
	j.touched = map[uint8][]uint32{}
	defer j.old.Close()
	defer j.new.Close()
	if options.Pictures > 0 {
		j.illustrator = newIllustrator(j)
	}
	j.old.WantDifferences(j.new)
	j.new.WantDifferences(j.old)
	err = j.compare()
	if err = cmp.Or(j.old.CheckUnchanged(), j.new.CheckUnchanged(), err); err != nil {
		return nil, err
	}
	result := &Result{TakenOnTrust: int(j.takenOnTrust.Load()), SameEntry: int(j.sameEntry.Load())}
	if j.illustrator != nil {
		result.Undrawn = j.illustrator.undrawn
	}
	if options.Download {
		if result.Download, err = j.download(); err != nil {
			return nil, err
		}
	}
	result.Warnings = slices.Concat(j.old.Warnings(), j.new.Warnings()) // before the checks build a tree, and add all of its own
	result.Faults = j.addedFaults()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result.Warnings = append(result.Warnings, fault.Split(j.warnings.Err())...)
	return result, nil
}

func (j *job) emit(changes ...*Change) {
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

// volumes opens these volumes on both sides. Trees go first, as a cache may need their keys to read its tables.
func (j *job) volumes(old, new *source.Source, ids []uint8) (volumes [2][]*source.Volume, _ error) {
	var faults fault.Collector
	for _, trees := range []bool{true, false} {
		faults.Add(parallel.ForEach(j.ctx, 2, func(i int) (err error) {
			if s := [...]*source.Source{old, new}[i]; (s.Tree != nil) == trees {
				volumes[i], err = s.Volumes(ids)
				faults.Add(err)
			}
			return nil
		}))
	}
	return volumes, faults.Err()
}

// union merges two ascending lists.
func union[T cmp.Ordered](a, b []T) []T {
	all := slices.Clone(a)
	if !slices.Equal(a, b) {
		all = append(all, b...)
		slices.Sort(all)
	}
	return slices.Compact(all)
}
