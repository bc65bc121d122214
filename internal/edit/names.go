package edit

import (
	"fmt"
	"slices"

	"cachetool/hashing"
	"cachetool/internal/check"
	"cachetool/internal/js5"
	"cachetool/layout"
)

// In a named volume, a file that has no name in the sidecar takes its label as its name. So a label there must not be
// that of another file, or its name.

// labelNames reports whether the asset's label can be the name of its file. A map square has a name of its own.
func (s *slot) labelNames() bool {
	return s.ownsFile && s.name == "" && s.volume.Flags.Has(js5.HasNames)
}

// freeLabel returns a label that the user did not choose, with the asset's id after it if it is taken.
func (t *Tree) freeLabel(key Key, label string) string {
	s, hash := t.slot(key), hashing.Name(label)
	if !s.labelNames() || label == s.label() {
		return label
	}
	taken := slices.ContainsFunc(s.volume.Files, func(f layout.File) bool {
		return f.ID != s.fileID && (f.Line.Name.Hash == hash || f.Label() == label)
	})
	for other, staged := range t.labels {
		taken = taken || other.Kind == key.Kind && other != key && staged == label
	}
	if !taken || label == "" {
		return label
	}
	return layout.Label(fmt.Sprintf("%.36s_%d", label, key.ID))
}

// relabel stops a new label from changing the name that a file has.
func (s *slot) relabel(label string) {
	if s.labelNames() && label != s.label() {
		if s.volume.renamed = true; s.file != nil {
			s.volume.editLine(s.fileID)
		}
	}
}

// verifyNames refuses the new names and labels of a volume if they would add a fault, which an index does not show.
func (t *Tree) verifyNames(v *volume) error {
	after, err := t.openStaged()
	if err != nil {
		return err
	}
	staged, err := after.OpenVolume(v.ID)
	if err != nil {
		return err
	}
	defer func() { _ = staged.Close() }()
	added := check.Added(v.Coded, after.Known.Unknown(staged.Coded))
	for _, f := range added {
		f.WithHint("give it another label, or change that of the other file")
	}
	return t.refuse(added)
}
