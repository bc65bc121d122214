package source

import (
	"fmt"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
)

// String returns what users call the state.
func (s State) String() string {
	return [...]string{Absent: "absent", Unreadable: "damaged", Closed: OK, Undecodable: "damaged", Locked: "locked", Opened: OK}[s]
}

// What users call a file that can be read.
const (
	OK       = "ok"
	Unlisted = "unlisted"
	Stale    = "stale"
)

// Condition returns the word for the worst that is true of a file, with a cause if it is damaged or stale.
func (f *StoredFile) Condition(flags js5.Flags) (word, cause string) {
	switch {
	case f.IsDamaged():
		return f.State.String(), f.Cause.Error()
	case f.State == Absent || f.State == Locked:
		return f.State.String(), ""
	case f.IsUnlisted():
		return Unlisted, ""
	}
	if wrong := f.Differences(flags); wrong != nil {
		return Stale, strings.Join(wrong, "; ")
	}
	return OK, ""
}

// WhyClosed explains a file that is not Opened.
func (f *StoredFile) WhyClosed() *fault.Fault {
	what := "file " + f.Address.String()
	if f.Address.Volume == js5.TableVolume && f.Address.File < js5.TableVolume {
		what = fmt.Sprint("the table of volume ", f.Address.File)
	}
	switch f.State {
	case Absent:
		return fault.New("%s is absent: its table lists it, but it is not stored", what).WithHint("a client stores only what it has needed; use a complete cache")
	case Locked:
		return fault.New("%s is locked: no known key opens it", what).WithHint("pass its XTEA key with --keys")
	}
	return fault.New("%s is damaged: %v", what, f.Cause).WithHint("cachetool verify lists all the damage")
}
