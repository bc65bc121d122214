package diff

import (
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/check"
)

// screen notes whether the changes to a file may add a fault. Most edits are seen not to, from the edited assets alone.
func (p *pair) screen(whole *Change) {
	if p.mayAddFaults.Load() {
		return
	}
	edited := slices.Clone(p.new.Reworded(p.old, p.suspects))
	if whole != nil && whole.Verdict != Metadata && len(childrenOf(p.new)) > 0 {
		edited = append(edited, p.new.Children[0])
	}
	for _, c := range p.children {
		if c.verdict != Metadata {
			edited = append(edited, c.id)
		}
	}
	slices.Sort(edited)
	if changed := whole != nil || len(p.children)+len(edited) > 0; p.new.Relabelled(p.old) || changed && !p.new.Harmless(p.old, slices.Compact(edited), p.Download) {
		p.mayAddFaults.Store(true)
	}
}

func (j *job) screenTable(c *Change) {
	if c.Verdict != Metadata || slices.ContainsFunc(c.Metadata, func(f Field) bool { return f.Key != "revision" }) {
		j.mayAddFaults.Store(true)
	}
}

// addedFaults returns the coded faults that only the new source has, whether or not it lists them as known.
func (j *job) addedFaults() fault.List {
	if !j.mayAddFaults.Load() && j.new.SameChecks(j.old) || j.new.Checked() != j.old.Checked() {
		return nil
	}
	var before fault.List
	after, err := j.new.Faults()
	if err == nil && len(after) > 0 {
		j.new.Forget() // the old side needs as much memory again
		before, err = j.old.FaultsAmong(after)
	}
	if err != nil {
		j.warnings.Add(fault.New("the faults of the two sources were not compared: %s", fault.Split(err)[0].Summary()))
		return nil
	}
	return check.Added(before, after)
}
