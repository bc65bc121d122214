package inspect

import (
	"fmt"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/view"
)

// A State is the worst that is true of a file or table.
type State string

// The states.
const (
	OK       State = "ok"
	Unlisted State = "unlisted"
	Stale    State = "stale"
	Locked   State = "locked"
	Damaged  State = "damaged"
	Absent   State = "absent"
)

// stateOf gives a cause for Damaged and Stale.
func stateOf(f *view.File, flags js5.Flags) (state State, cause string) {
	switch {
	case f.State == view.Absent:
		return Absent, ""
	case f.IsDamaged():
		return Damaged, f.Cause.Error()
	case f.State == view.Locked:
		return Locked, ""
	case f.IsUnlisted():
		return Unlisted, ""
	}
	if wrong := f.Differences(flags); wrong != nil {
		return Stale, strings.Join(wrong, "; ")
	}
	return OK, ""
}

// whyClosed explains a file that is not opened.
func whyClosed(f *view.File) *fault.Fault {
	what := "file " + f.Address.String()
	if f.Address.Volume == js5.TableVolume && f.Address.File < js5.TableVolume {
		what = fmt.Sprint("the table of volume ", f.Address.File)
	}
	switch f.State {
	case view.Absent:
		return fault.New("%s is absent: its table lists it, but it is not stored", what).WithHint("a client stores only what it has needed; use a complete cache")
	case view.Locked:
		return fault.New("%s is locked: no known key opens it", what).WithHint("pass its XTEA key with --keys")
	}
	return fault.New("%s is damaged: %v", what, f.Cause).WithHint("cachetool verify lists all the damage")
}
