package diff

import (
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/check"
)

// screen notes whether the changes to a file may add a fault. Most edits are seen not to, from the edited assets alone.
func (p *pair) screen(changes []*Change) {
	if p.new.Relabelled(p.old) {
		p.mayAddFaults.Store(true)
	}
	if len(changes)+len(p.reworded) == 0 || p.mayAddFaults.Load() {
		return
	}
	children := slices.Clone(p.reworded)
	for _, c := range changes {
		switch {
		case c.Verdict == Metadata || p.new == nil:
		case c.Child != nil:
			children = append(children, *c.Child)
		default:
			children = append(children, p.new.Children[:min(len(p.new.Children), 1)]...)
		}
	}
	if slices.Sort(children); !p.new.Harmless(p.old, slices.Compact(children)) {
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
		before, err = j.old.FaultsAmong(after)
	}
	if err != nil {
		j.warnings.Add(fault.New("the faults of the two sources were not compared: %s", fault.Split(err)[0].Summary()))
		return nil
	}
	return check.Added(before, after)
}
