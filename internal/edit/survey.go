package edit

import (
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
	// dangling are the references that lead nowhere, or nil until they are needed.
	dangling map[Key]bool
}

// survey fails a tree in which a reference could be missed.
func (t *Tree) survey() *survey {
	if x := t.partialSurvey(); x.broken != nil {
		t.fail(append(fault.List{fault.At(t.Name, 0, "was not changed, as these faults may hide references").WithHint("mend them first")}, x.broken...))
	}
	return t.surveyed
}

func (t *Tree) partialSurvey() *survey {
	if t.surveyed != nil {
		return t.surveyed
	}
	found, err := t.Index(nil)
	if found == nil {
		t.fail(err)
		found = index.New(nil, nil)
	}
	t.surveyed = &survey{Index: found}
	for _, f := range fault.Split(err) {
		kind, number, _ := strings.Cut(f.Asset, "/")
		if id, err := strconv.ParseUint(number, 10, 32); err == nil && f.Code == "" && f.Field == layout.SharedID {
			t.surveyed.twins = append(t.surveyed.twins, t.slot(Key{kind, uint32(id)}).twins()...)
		} else if twins := t.squareTwins(f.Path); twins != nil {
			t.surveyed.twins = append(t.surveyed.twins, twins...)
		} else {
			t.surveyed.broken = append(t.surveyed.broken, f)
		}
	}
	return t.surveyed
}

// isWanted reports whether some asset refers to an id that does not exist.
func (x *survey) isWanted(key Key) bool {
	if x.dangling == nil {
		x.dangling = map[Key]bool{}
		for a := range x.All {
			for use := range a.Uses {
				if !use.Unsure && x.Asset(use.Kind, use.ID) == nil {
					x.dangling[Key{use.Kind, use.ID}] = true
				}
			}
		}
	}
	return x.dangling[key]
}

// usersOf returns the assets that may refer to one that is moving, and notes those that it is blind to or adopts.
func (m *mover) usersOf(moving Key) []*slot {
	x := m.survey()
	users, shared := slices.Clone(x.twins), map[Key]bool{}
	for _, s := range x.twins {
		if shared[s.Key] = true; s.Kind == "param" && moving.Kind != "param" {
			m.fail(fault.At(s.path(), 0, "is one of several that are %s, so it is not known what the values of params refer to", s.Key).WithHint("move that one first"))
		}
	}
	var unread []*index.Asset
	userKinds := map[string]bool{"locations": moving.Kind == "loc"} // every one of those may be locked
	for a := range x.All {
		key := Key{a.Kind(), a.ID}
		listed := shared[key]
		if !a.IsRead() && !listed {
			unread = append(unread, a)
		}
		for use := range a.Uses {
			if use.Kind != moving.Kind {
				continue
			} else if userKinds[a.Kind()] = true; use.ID == moving.ID && !listed {
				users, listed = append(users, m.slot(key)), true
			} else if use.ID == m.id && !use.Unsure {
				m.result.Adopted = append(m.result.Adopted, Place{m.nameOf(key), use.Field, a.Path(), use.Line})
			}
		}
	}
	for _, a := range unread {
		if userKinds[a.Kind()] {
			m.result.Unread = append(m.result.Unread, Place{Asset: m.nameOf(Key{a.Kind(), a.ID}), Path: a.Path()})
		}
	}
	return users
}
