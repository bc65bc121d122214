package unpack

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/layout"
)

// Merged is what [Options.Base] did, or would do. Paths have slashes, and start at the top of the tree.
type Merged struct {
	Written   []string   `json:"written"`
	Removed   []string   `json:"removed"`
	Conflicts []Conflict `json:"conflicts"`
}

// A Conflict is a change in the source that does not fit with one in the tree.
type Conflict struct {
	// Path is VOLUME/FILE/CHILD or VOLUME/FILE if the tree has none.
	Path    string `json:"path"`
	Problem string `json:"problem"`
	// Markers is set if the file now has conflict markers. Otherwise the tree's side was kept.
	Markers bool `json:"markers"`
}

// A threeWay brings into a tree what differs between a base and the source. It reads only those files of the tree.
type threeWay struct {
	*unpacker
	base *source.Source

	mu        sync.Mutex
	edits     map[*volume][]edit
	lines     map[*volume]map[uint32]*layout.Line // those that change; nil for a file that goes
	conflicts []Conflict
}

func (o *Options) checkBase() error {
	switch {
	case o.Base == "" && o.DryRun:
		return fault.New("--dry-run needs --base").WithHint("cachetool diff TREE SOURCE shows what a plain unpack would change")
	case o.Base != "" && (o.Decode || o.Repair || o.Whole != nil):
		return fault.New("--base changes only what differs, so it takes no --decode, --whole or --repair").WithHint("leave them out: the tree remembers its options")
	}
	return nil
}

func (u *unpacker) runThreeWay(ctx context.Context) error {
	if u.old == nil || u.old.Unfinished {
		return fault.At(u.path, 0, "is not a whole tree, so there is nothing to merge with").WithHint("name the tree that the base was packed from, or leave out --base")
	}
	base, err := u.open(ctx, u.Base, nil)
	if err != nil {
		return err
	}
	defer base.Close()
	m := &threeWay{unpacker: u, base: base, edits: map[*volume][]edit{}, lines: map[*volume]map[uint32]*layout.Line{}, conflicts: []Conflict{}}
	u.config.Decode = u.config.Decode && u.old.Codecs != nil
	if err := u.prepare(ctx); err != nil {
		return err
	}
	if err := m.planVolumes(ctx); err != nil {
		return err
	}
	trial, staged := &trial{atRisk: map[string]action{}}, &stage{top: u.path, files: map[string][]byte{}}
	for v, edits := range m.edits {
		if err := cmp.Or(trial.edit(v.output, edits, nil), staged.edit(v.output, edits, nil)); err != nil {
			return err
		}
	}
	if !u.Force {
		if err := u.checkSaved(ctx, trial.atRisk); err != nil {
			return err
		}
	}
	slices.SortFunc(m.conflicts, func(a, b Conflict) int { return cmp.Compare(a.Path, b.Path) })
	written, removed := staged.paths()
	u.result = Result{Written: len(written), Removed: len(removed), Merged: &Merged{written, removed, m.conflicts}, Binary: map[string]int{}, KnownFaults: []KnownFault{}}
	if u.DryRun || len(staged.files) == 0 {
		return nil
	}
	return u.commit(ctx, staged)
}

func (m *threeWay) planVolumes(ctx context.Context) error {
	for old := range m.eachOldVolume {
		m.base.Learn(old)
	}
	bases, err := m.base.Volumes(m.base.VolumeIDs())
	if err != nil {
		return err
	}
	for _, base := range bases {
		if v := m.volume(base.ID); base.Table != nil && (v == nil || v.Table == nil) {
			m.warnings.Add(fault.New("volume %d was left as it is: the source has no table for it that can be read", base.ID))
		}
	}
	for _, v := range m.volumes {
		base, err := m.base.Volume(v.ID)
		if err != nil {
			return err
		} else if v.Table == nil {
			continue
		} else if base.Table == nil && base.TableFile.State != source.Absent {
			return fault.At(m.Base, 0, "the table of volume %d cannot be read, so what was edited is not known", v.ID).WithHint("pack the base again, or give its revision, as in HEAD~2:cachesrc")
		} else if v.old != nil && v.old.SidecarErr != nil {
			return v.old.SidecarErr
		} else if v.old != nil && v.old.NoTable {
			m.warnings.Add(fault.At(v.old.Path, 0, "was left as it is: it has no table"))
			continue
		}
		ids := slices.Compact(slices.Sorted(slices.Values(slices.Concat(v.Files, base.Files))))
		m.lines[v] = map[uint32]*layout.Line{}
		meter := progress.Start(m.Progress, "comparing", int64(len(ids)))
		err = parallel.ForEach(ctx, len(ids), func(i int) error {
			defer meter.Add(1)
			return m.planFile(v, base, ids[i])
		})
		if err = cmp.Or(err, m.planSidecar(v, base)); err != nil {
			return err
		}
	}
	return nil
}

// planSidecar changes only the lines that it must.
func (m *threeWay) planSidecar(v *volume, base *source.Volume) error {
	if len(m.lines[v]) == 0 && len(m.edits[v]) == 0 {
		return nil
	}
	old := v.treeSidecar()
	from, plan := &layout.Volume{Sidecar: *old}, planYAML
	if from.WideIDs = old.WideIDs || v.sidecar.WideIDs; base.Table == nil || v.Table.Protocol > base.Table.Protocol {
		from.Protocol = max(old.Protocol, v.Table.Protocol)
	}
	if v.old != nil && from.WideIDs == old.WideIDs && from.Protocol == old.Protocol {
		from, plan = v.old, planFixed
	}
	text, err := from.EditSidecar(m.lines[v])
	if err != nil {
		return err
	}
	edits, err := plan(v.listing(), layout.SidecarName, text)
	m.edits[v] = append(m.edits[v], edits...)
	return err
}

// treeSidecar returns the tree's sidecar, or else the one for a new volume.
func (v *volume) treeSidecar() *layout.Sidecar {
	if v.old != nil {
		return &v.old.Sidecar
	}
	return &v.sidecar
}

// named reports whether names mean something in all three versions of a volume.
func (v *volume) named(base *source.Volume) bool {
	return v.Flags().Has(js5.HasNames) && (base.Table == nil || base.Flags().Has(js5.HasNames)) && (v.old == nil || v.old.Flags.Has(js5.HasNames))
}
