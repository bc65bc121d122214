// Package verify checks a cache against its own tables, or that a tree would pack.
package verify

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/store"
	"cachetool/internal/view"
)

// Options adjust [Run].
type Options struct {
	Keys       []string
	BuildCache string
	Progress   progress.Func
}

// A Report is all that was found. Only Faults and PathFaults make a source unsound.
type Report struct {
	OK bool `json:"ok"`
	// Files counts the stored files, tables included.
	Files  int       `json:"files"`
	Faults []Finding `json:"faults"`
	// PathFaults are why a tree would not pack, or what is wrong with the files that hold a cache.
	PathFaults fault.List `json:"path_faults,omitempty"`
	// Locked files agree with their tables, but no key opens them.
	Locked []Finding `json:"locked"`
	// Absent files are listed and not stored, as in any cache that a client has downloaded.
	Absent   []Finding  `json:"absent"`
	Unlisted []Finding  `json:"unlisted"`
	Warnings fault.List `json:"-"`
}

// A Finding is about one file.
type Finding struct {
	Volume uint8  `json:"volume"`
	File   uint32 `json:"file"`
	// Kind is "damaged" if the file cannot be read, or "stale" if it can and its table says otherwise.
	Kind  string `json:"kind,omitempty"`
	Cause string `json:"cause,omitempty"`
}

// Run verifies a source. The error is for one that could not be examined.
func Run(ctx context.Context, name string, options Options) (*Report, error) {
	report := &Report{Faults: []Finding{}, Locked: []Finding{}, Absent: []Finding{}, Unlisted: []Finding{}}
	src, err := source.OpenPacked(ctx, name, source.Options{BuildCache: options.BuildCache, Progress: options.Progress, Admit: store.Disk.Check})
	if faults, ok := errors.AsType[source.TreeFaults](err); ok {
		report.PathFaults = fault.Split(faults.Unwrap())
		return report, nil
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = src.Close() }()
	for _, volume := range src.Volumes() {
		report.Files += len(src.Files(volume))
	}
	if src.Tree != nil {
		report.Warnings = src.Warnings()
	} else {
		report.PathFaults = src.Warnings()
		cache, err := src.View(options.Keys, nil)
		if err == nil {
			err = (&checker{cache: cache, report: report}).run(ctx, options.Progress)
		}
		if err != nil {
			return nil, err
		}
	}
	report.OK = len(report.Faults)+len(report.PathFaults) == 0
	return report, nil
}

type checker struct {
	cache  *view.Cache
	mu     sync.Mutex
	report *Report
}

func (c *checker) run(ctx context.Context, report progress.Func) error {
	volumes, err := c.cache.Volumes(ctx)
	if err != nil {
		return err
	}
	jobs := view.Jobs(volumes)
	for _, v := range volumes {
		if v.TableFile.State != view.Absent {
			c.check(&v.TableFile, 0)
		}
	}
	master, err := c.cache.Master()
	if err != nil {
		return err
	} else if master.IsDamaged() {
		c.check(&master.File, 0)
	} else if master.Stale != nil {
		c.note(&c.report.Faults, &master.File, "stale", master.Stale.Error())
	}
	meter := progress.Start(report, "verifying", int64(len(jobs)))
	err = parallel.ForEach(ctx, len(jobs), func(i int) error {
		defer meter.Add(1)
		v := volumes[jobs[i].Volume]
		f, err := c.cache.Read(v, v.Files[jobs[i].File])
		if err == nil {
			c.cache.Open(&f)
			c.check(&f, v.Flags())
		}
		return err
	})
	for _, findings := range [][]Finding{c.report.Faults, c.report.Locked, c.report.Absent, c.report.Unlisted} {
		slices.SortFunc(findings, func(a, b Finding) int { return cmp.Or(cmp.Compare(a.Volume, b.Volume), cmp.Compare(a.File, b.File)) })
	}
	return err
}

func (c *checker) note(list *[]Finding, f *view.File, kind, cause string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	*list = append(*list, Finding{f.Address.Volume, f.Address.File, kind, cause})
}

func (c *checker) check(f *view.File, flags js5.Flags) {
	switch f.State {
	case view.Absent:
		c.note(&c.report.Absent, f, "", "")
		return
	case view.Unreadable, view.Undecodable:
		c.note(&c.report.Faults, f, "damaged", f.Cause.Error())
		return
	}
	if f.IsUnlisted() {
		c.note(&c.report.Unlisted, f, "", "")
	}
	if wrong := f.Differences(flags); wrong != nil {
		c.note(&c.report.Faults, f, "stale", strings.Join(wrong, "; "))
	} else if f.State == view.Locked {
		c.note(&c.report.Locked, f, "", "")
	}
}
