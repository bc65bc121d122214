package unpack

import (
	"bytes"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
	"cachetool/layout"
)

func (u *unpacker) planTop() ([]edit, error) {
	masterExact, err := u.describeMaster()
	if err != nil {
		return nil, err
	}
	var old *layout.Listing
	if u.old != nil {
		old = &u.old.Listing
	}
	edits, err := planFixed(old, layout.MasterExactName, masterExact)
	if err != nil {
		return nil, err
	}
	gitFiles, err := u.planGitFiles()
	if err != nil {
		return nil, err
	}
	edits = append(edits, gitFiles...)
	if old != nil && old.Has(layout.ConfigName) && bytes.Equal(u.oldConfig.Render(), u.config.Render()) {
		return edits, nil
	}
	config, err := planYAML(old, layout.ConfigName, u.config.Render())
	return append(edits, config...), err
}

// describeMaster sets the config for a stored master index, and returns its bytes if they cannot be computed.
func (u *unpacker) describeMaster() (exact []byte, err error) {
	master, err := u.from.Master()
	if err != nil {
		return nil, err
	}
	if master.IsDamaged() {
		u.warnings.Add(fault.New("the master index, file %s, is damaged: %v", master.Address, master.Cause).WithHint("a server computes its own"))
		u.result.Damaged++
	}
	u.config.Master, u.config.MasterFormat, u.config.MasterExactFor = master.IsStored(), master.Format, ""
	if !master.IsStored() || bytes.Equal(master.Computed, master.Stored) || u.Repair && !master.Current {
		return nil, nil
	}
	u.config.MasterExactFor = layout.Fingerprint(master.Computed, 0)
	return append([]byte{}, master.Stored...), nil
}

// planFixed makes a file with a fixed name hold data, or removes it if data is nil. old may be nil.
func planFixed(old *layout.Listing, name string, data []byte) ([]edit, error) {
	had := old != nil && old.Has(name)
	switch {
	case data == nil && had:
		return []edit{{action: remove, name: name}}, nil
	case data == nil:
		return nil, nil
	case !had:
		return []edit{{create, "", name, data}}, nil
	}
	if previous, err := old.ReadFile(name); err != nil || bytes.Equal(previous, data) {
		return nil, err
	}
	return []edit{{overwrite, "", name, data}}, nil
}

// planYAML is planFixed for text whose comments are the user's.
func planYAML(old *layout.Listing, name string, text []byte) ([]edit, error) {
	if old != nil && old.Has(name) {
		previous, err := old.ReadFile(name)
		if err != nil {
			return nil, err
		}
		return planFixed(old, name, yamldoc.KeepComments(previous, text))
	}
	return createWhole("", name, text), nil
}
