package edit

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/index"
	"cachetool/layout"
)

// A survey is who refers to what. The index leaves out assets that share an id, so those are read one by one.
type survey struct {
	*index.Index
	twins []*slot
	// broken are the other faults that hide references, such as those of a file that does not parse.
	broken fault.List
}

// survey refuses a tree in which a reference could be missed.
func (t *Tree) survey() (*survey, error) {
	x, err := t.partialSurvey()
	if err == nil && x.broken != nil {
		return nil, x.broken
	}
	return x, err
}

func (t *Tree) partialSurvey() (*survey, error) {
	if t.surveyed != nil {
		return t.surveyed, nil
	}
	x, err := t.Index()
	if x == nil {
		return nil, err
	}
	found := &survey{Index: x}
	for _, f := range fault.Split(err) {
		kind, number, _ := strings.Cut(f.Asset, "/")
		id, notID := strconv.ParseUint(number, 10, 32)
		if f.Code != "" || f.Field != layout.SharedID || notID != nil {
			found.broken = append(found.broken, f)
			continue
		}
		s, err := t.slot(Key{kind, uint32(id)})
		if err != nil {
			return nil, err
		}
		found.twins = append(found.twins, s.twins()...)
	}
	t.surveyed = found
	return found, nil
}

// referredIDs returns the ids of a kind that some asset refers to, and that do not exist.
func (t *Tree) referredIDs(kind string) (map[uint32]bool, error) {
	if t.referred != nil {
		return t.referred[kind], nil
	}
	x, err := t.survey()
	if err != nil {
		return nil, err
	}
	t.referred = map[string]map[uint32]bool{}
	for _, name := range x.Kinds() {
		t.referred[name] = map[uint32]bool{}
	}
	for a := range x.All {
		for use := range a.Uses {
			if !use.Unsure && x.Asset(use.Kind, use.ID) == nil && t.referred[use.Kind] != nil {
				t.referred[use.Kind][use.ID] = true
			}
		}
	}
	return t.referred[kind], nil
}

// usersOf returns the assets that may refer to one that is moving to id, and notes those that it is blind to or adopts.
func (t *Tree) usersOf(moving Key, id uint32, result *Moved) ([]*slot, error) {
	x, err := t.survey()
	if err != nil {
		return nil, err
	}
	var keys []Key
	var unread []*index.Asset
	userKinds, shared := map[string]bool{}, map[Key]bool{}
	for _, s := range x.twins {
		shared[s.Key] = true
	}
	for a := range x.All {
		key, usesKind := Key{a.Kind, a.ID}, false
		if !a.Read && !shared[key] {
			unread = append(unread, a)
		}
		for use := range a.Uses {
			if use.Kind != moving.Kind {
				continue
			} else if usesKind = true; use.ID == moving.ID && !shared[key] {
				keys = append(keys, key)
			} else if use.ID == id && !use.Unsure {
				result.Adopted = append(result.Adopted, Place{a.String(), use.Field, a.Path(), use.Line})
			}
		}
		if usesKind {
			userKinds[a.Kind] = true
		}
	}
	for _, a := range unread {
		if userKinds[a.Kind] || a.Kind == "locations" && moving.Kind == "loc" { // every one of those may be locked
			result.Unread = append(result.Unread, Place{Asset: a.String(), Path: a.Path()})
		}
	}
	users := slices.Clone(x.twins)
	for _, key := range slices.Compact(keys) {
		s, err := t.slot(key)
		if err != nil {
			return nil, err
		}
		users = append(users, s)
	}
	return users, nil
}

// carryKnown lists the known faults of one asset for another that has its content. keep leaves them listed for both.
func (t *Tree) carryKnown(from, to *slot, keep bool) {
	names := map[string]string{from.String(): to.String()}
	if from.ownsFile {
		names[fmt.Sprintf("%d/%d", from.volume.ID, from.fileID)] = fmt.Sprintf("%d/%d", to.volume.ID, to.fileID)
	}
	for _, old := range slices.Sorted(maps.Keys(names)) {
		if t.Tree.Known.Carry(old, names[old], keep) {
			t.write(layout.KnownFaultsName, t.Tree.Known.With(nil))
		}
	}
}
