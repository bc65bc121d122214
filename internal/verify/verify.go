// Package verify checks a cache against its own tables, or that a tree would pack, and either for what would break the client.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/base/safefile"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/store"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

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
	Absent   []Finding `json:"absent"`
	Unlisted []Finding `json:"unlisted"`
	// ContentWarnings are the coded faults of a cache, or of a tree of format 1.
	ContentWarnings fault.List `json:"warnings,omitempty"`
	// Known counts the faults that known-faults.txt listed, and Accepted are those that were added to it.
	Known    int        `json:"known_faults,omitempty"`
	Accepted fault.List `json:"accepted,omitempty"`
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

func (f Finding) String() string {
	return fmt.Sprintf("volume %d, file %d: %s: %s", f.Volume, f.File, f.Kind, f.Cause)
}

// Run verifies a source. The error is for one that could not be examined.
func Run(ctx context.Context, name string, options source.Options) (*Report, error) {
	return run(ctx, name, options, false)
}

// Accept verifies a tree, and adds its coded faults to its known-faults.txt.
func Accept(ctx context.Context, name string, options source.Options) (*Report, error) {
	return run(ctx, name, options, true)
}

func run(ctx context.Context, name string, options source.Options, accept bool) (*Report, error) {
	report := &Report{Faults: []Finding{}, Locked: []Finding{}, Absent: []Finding{}, Unlisted: []Finding{}}
	options.Admit = store.Disk.Check
	s, err := source.Open(ctx, name, options)
	if err == nil {
		defer s.Close()
		err = (&checker{source: s, report: report, accept: accept, client: sync.OnceValue(s.NewestProfile)}).run()
	}
	if faults, ok := errors.AsType[source.TreeFaults](err); ok {
		report.PathFaults = fault.Split(faults.Unwrap())
	} else if err != nil {
		return nil, err
	}
	for _, findings := range [][]Finding{report.Faults, report.Locked, report.Absent, report.Unlisted} {
		slices.SortFunc(findings, func(a, b Finding) int { return cmp.Or(cmp.Compare(a.Volume, b.Volume), cmp.Compare(a.File, b.File)) })
	}
	report.OK = len(report.Faults)+len(report.PathFaults) == 0
	return report, nil
}

type checker struct {
	source *source.Source
	mu     sync.Mutex
	report *Report
	accept bool
	// unsure counts the trailers that a game client would reject, in a source that may not be for one.
	unsure atomic.Int64
	client func() game.Profile
}

func (c *checker) run() error {
	if err := canAccept(c.source); c.accept && err != nil {
		return err
	}
	packed, err := c.source.Packed(nil)
	if err != nil {
		return err
	}
	stored := packed.Store()
	for _, volume := range stored.Volumes() {
		c.report.Files += len(stored.Files(volume))
	}
	volumes, err := packed.Volumes(packed.VolumeIDs())
	if err != nil {
		return err
	} else if c.source.Tree == nil {
		c.report.PathFaults = c.source.Warnings()
		return cmp.Or(c.checkCache(volumes), c.checkContent())
	} else if err := c.checkContent(); err != nil {
		return err
	}
	for _, v := range volumes {
		present := stored.Files(v.ID)
		for _, id := range v.Files {
			if _, found := slices.BinarySearch(present, id); !found {
				c.report.Absent = append(c.report.Absent, Finding{Volume: v.ID, File: id})
			}
		}
	}
	if c.source.KnownProfile().Game == game.Unknown {
		return nil
	}
	err = packed.EachFile("verifying", volumes, func(_ *source.Volume, f *source.StoredFile) {
		if f.State > source.Unreadable && !c.acceptsTrailer(f) {
			c.unsure.Add(1)
		}
	})
	c.warnOfTrailers("correct trailer in volume.yaml, or unpack the cache again with --repair")
	return err
}

// checkContent finds the coded faults. Only in a tree of format 2 do they count.
func (c *checker) checkContent() error {
	faults, err := c.source.Faults()
	if err != nil {
		return err
	}
	tree := c.source.Tree
	if tree != nil {
		c.report.Warnings = slices.DeleteFunc(c.source.Warnings(), func(f *fault.Fault) bool { return f.Code != "" })
	}
	if tree == nil || tree.Format < 2 {
		c.report.ContentWarnings = faults
		return nil
	}
	unknown := tree.Known.Unknown(faults)
	if c.report.Known = len(faults) - len(unknown); !c.accept || len(unknown) == 0 {
		if errs, _ := tree.Classify(unknown); errs != nil {
			c.report.Files = 0
			c.report.PathFaults = errs
		}
		return nil
	}
	c.report.Accepted = unknown
	return safefile.WriteFile(tree.PathOf(layout.KnownFaultsName), tree.Known.With(unknown), 0o666)
}

// canAccept refuses a source that has no known-faults.txt to write.
func canAccept(s *source.Source) error {
	if s.Tree == nil {
		return fault.At(s.Name, 0, "is a cache, and only a tree can accept faults").WithHint("unpack it, which accepts those that it has")
	} else if _, onDisk := s.Tree.Folder.(*folder.Disk); !onDisk {
		return fault.At(s.Name, 0, "is in git, where %s cannot be written", layout.KnownFaultsName).WithHint("check it out, and give its folder")
	} else if s.Tree.Format < 2 {
		return fault.At(s.Name, 0, "has format 1, in which faults are only warnings").WithHint("run cachetool upgrade, which accepts those that it has")
	}
	return nil
}

func (c *checker) checkCache(volumes []*source.Volume) error {
	for _, v := range volumes {
		if v.TableFile.State != source.Absent {
			c.check(&v.TableFile, 0)
		}
	}
	master, err := c.source.Master()
	if err != nil {
		return err
	} else if master.IsDamaged() {
		c.check(&master.StoredFile, 0)
	} else if master.Stale != nil {
		c.note(&c.report.Faults, &master.StoredFile, source.Stale, master.Stale.Error())
	}
	err = c.source.EachDecoded(volumes, func(v *source.Volume, f *source.StoredFile) { c.check(f, v.Flags()) })
	c.warnOfTrailers("mend them with cachetool unpack --repair, and pack that tree")
	return err
}

func (c *checker) warnOfTrailers(remedy string) {
	if n := c.unsure.Load(); n > 0 {
		c.report.Warnings = append(c.report.Warnings, fault.At(c.source.Name, 0, "a game client would reject the trailer of %s", prose.Count(n, "file")).
			WithHint("if the cache is for one, %s", remedy))
	}
}

func (c *checker) note(list *[]Finding, f *source.StoredFile, kind, cause string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	*list = append(*list, Finding{f.Address.Volume, f.Address.File, kind, cause})
}

func (c *checker) check(f *source.StoredFile, flags js5.Flags) {
	if f.State == source.Absent {
		c.note(&c.report.Absent, f, "", "")
		return
	} else if f.IsDamaged() {
		c.note(&c.report.Faults, f, f.State.String(), f.Cause.Error())
		return
	}
	if f.IsUnlisted() {
		c.note(&c.report.Unlisted, f, "", "")
	}
	wrong := f.Differences(flags)
	if wrong == nil {
		wrong = c.checkTrailer(f)
	}
	if wrong != nil {
		c.note(&c.report.Faults, f, source.Stale, strings.Join(wrong, "; "))
	} else if f.State == source.Locked {
		c.note(&c.report.Locked, f, "", "")
	}
}

// acceptsTrailer detects the build only for a trailer on which builds disagree.
func (c *checker) acceptsTrailer(f *source.StoredFile) bool {
	if f.Entry == nil {
		return true
	}
	client := c.source.KnownProfile()
	if client.Game == game.OSRS && len(f.Trailer) > client.TrailerWidth(f.Entry.Revision) {
		client = c.client()
	}
	return client.AcceptsTrailer(f.Trailer, f.Entry.Revision)
}

// checkTrailer is for the disk layout, which is the only one that clients read.
func (c *checker) checkTrailer(f *source.StoredFile) []string {
	client := c.source.KnownProfile()
	if c.source.Store().Traits().Layout != store.Disk || c.acceptsTrailer(f) {
		return nil
	} else if client.Game == game.Unknown {
		c.unsure.Add(1)
		return nil
	}
	return []string{fmt.Sprintf("its trailer has %d bytes, but the client needs %d, and would download it again", len(f.Trailer), client.TrailerWidth(f.Entry.Revision))}
}
