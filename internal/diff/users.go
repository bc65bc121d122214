package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/render"
	"cachetool/internal/source"
)

// Users are the assets whose looks depend on a changed one, directly or through others.
type Users struct {
	Count int
	// List has the first of them.
	List []User
}

// A User is one of [Users]. It has no Picture if it was not drawn.
type User struct {
	render.Key
	Name    string
	Picture *Picture
}

// Subject returns what people call the asset, without its name: "obj 4151", "map 50_50".
func (u *User) Subject() string { return strings.Replace(source.AssetName(u.Kind, u.ID), "/", " ", 1) }

// These are for one change.
const maxUsers, maxUsersDrawn = 100, 8

// shownBy gives the kinds whose looks depend on each kind that they refer to.
var shownBy = map[string][]string{
	"sprite":   {"texture", "font", "interface"},
	"font":     {"interface"},
	"texture":  {"model", "overlay", "underlay", "obj", "npc", "loc", "spotanim", "idk"},
	"model":    {"obj", "npc", "loc", "spotanim", "idk", "interface"},
	"overlay":  {"terrain"},
	"underlay": {"terrain"},
}

// userOrder puts first what players would know.
var userOrder = []string{"obj", "npc", "loc", "terrain", "interface", "spotanim", "idk", "font", "texture", "model", "overlay", "underlay"}

// readApart are the kinds of users that are slow to read, and that only a change to a texture or a floor needs.
var readApart = []string{"model", "terrain"}

// usersIn returns the users of each asset among one of readApart, or with "" among the other kinds. They are those of the new side.
func (l *illustrator) usersIn(group string) map[render.Key][]*User {
	if l.users[group] != nil {
		return l.users[group]
	}
	kinds := slices.DeleteFunc(slices.Clone(userOrder), func(kind string) bool { return groupOf(kind) != group })
	x, err := l.new.Index(func(codec *asset.Codec, _ uint32) bool { return !slices.Contains(kinds, codec.Name) })
	if err != nil {
		l.warnings.Add(fault.At(l.new.Name, 0, "not every asset could be read, so the report may miss some that use the changed ones").
			WithHint("cachetool verify lists the faults"))
	}
	users := map[render.Key][]*User{}
	for i := 0; x != nil && i < len(kinds); i++ {
		for _, a := range x.Kind(kinds[i]).Assets {
			user := &User{Key: render.Key{Kind: a.Kind(), ID: a.ID}}
			if a.Kind() != "terrain" {
				user.Name = strings.Clone(cmp.Or(a.Name(), a.Label)) // so that the index can be freed
			}
			for use := range a.Uses {
				if key := (render.Key{Kind: use.Kind, ID: use.ID}); !use.Unsure && slices.Contains(shownBy[use.Kind], a.Kind()) {
					users[key] = append(users[key], user)
				}
			}
		}
	}
	l.users[group] = users
	return users
}

func groupOf(kind string) string {
	if slices.Contains(readApart, kind) {
		return kind
	}
	return ""
}

// usersOf returns nil if there are none. What uses an added asset has changed too, and shows it.
func (l *illustrator) usersOf(c *Change) *Users {
	if c.Verdict == Added || shownBy[c.Asset.Kind] == nil || c.Asset.Kind == "sprite" && c.Picture != nil && c.Picture.Same {
		return nil
	}
	all := map[render.Key]User{}
	var visit func(key render.Key)
	visit = func(key render.Key) {
		for _, kind := range shownBy[key.Kind] {
			for _, user := range l.usersIn(groupOf(kind))[key] {
				if _, seen := all[user.Key]; user.Kind == kind && !seen {
					all[user.Key] = *user
					visit(user.Key)
				}
			}
		}
	}
	if visit(c.Asset); len(all) == 0 {
		return nil
	}
	list := slices.SortedFunc(maps.Values(all), func(a, b User) int {
		return cmp.Or(cmp.Compare(slices.Index(userOrder, a.Kind), slices.Index(userOrder, b.Kind)), cmp.Compare(a.ID, b.ID))
	})
	return &Users{Count: len(all), List: list[:min(len(list), maxUsers)]}
}
