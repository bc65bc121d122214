package inspect

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/asset/locations"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/index"
	"cachetool/internal/source"
)

// References are what an asset uses, in stored order, and what uses it, by kind and id.
type References struct {
	Mention
	Uses     []Reference `json:"uses"`
	UsedBy   []Reference `json:"used_by"`
	Warnings fault.List  `json:"-"`
}

// A Reference gives the asset at its other end. Field and Line are those of the asset that holds it.
type Reference struct {
	Mention
	Field string `json:"field"`
	// Line is the first on which it stands, in a tree.
	Line int `json:"line,omitempty"`
	// Child is the frame or component of the asset that is used.
	Child *uint32 `json:"child,omitempty"`
	// Unsure is set for a number that may only look like a reference, such as a constant in a script.
	Unsure bool `json:"unsure,omitempty"`
	// Placements are set where a map square uses a loc.
	Placements []Placement `json:"placements,omitempty"`
}

// A Placement is where a loc stands, in the coordinates of the world.
type Placement struct {
	X        uint32 `json:"x"`
	Z        uint32 `json:"z"`
	Level    uint8  `json:"level"`
	Shape    uint8  `json:"shape"`
	Rotation uint8  `json:"rotation"`
}

// Refs returns the references of an asset. One that does not exist is an error, unless something uses it.
func Refs(ctx context.Context, s *source.Source, name string) (*References, error) {
	x, warnings, err := indexOf(s, unrelated(s, name))
	if err != nil {
		return nil, err
	}
	kinds, id, err := resolve(s, x, name)
	if err != nil {
		return nil, err
	}
	r := &References{Mention: mentionID(x, kinds[0], id), Uses: []Reference{}, UsedBy: []Reference{}, Warnings: warnings}
	var users []index.Use
	for _, kind := range kinds {
		users = append(users, distinct(slices.Values(x.UsedBy(kind, id)))...)
		a := x.Asset(kind, id)
		if a == nil {
			continue
		} else if !a.IsRead() {
			r.Warnings = append(r.Warnings, read(s, a)...)
		}
		uses := distinct(a.Uses)
		if isLocations(a) { // whose lines can be in any order
			slices.SortFunc(uses, func(a, b index.Use) int { return cmp.Compare(a.ID, b.ID) })
		}
		for _, use := range uses {
			if sheet := x.Sheet(use.Kind); sheet != nil {
				use.Kind, use.ID, use.Child, use.HasChild = sheet.Kind(), sheet.ID, use.ID, true
			} else if strings.HasPrefix(use.Kind, asset.FrameOf) {
				continue
			}
			if target := mentionID(x, use.Kind, use.ID); !use.Unsure || !target.Missing {
				r.Uses = append(r.Uses, reference(target, use))
			}
		}
	}
	for _, use := range users {
		r.UsedBy = append(r.UsedBy, reference(mention(use.From), use))
	}
	r.Warnings = append(r.Warnings, unread(x, kinds[0])...)
	return r, parallel.ForEach(ctx, len(users), func(i int) (err error) {
		if isLocations(users[i].From) {
			r.UsedBy[i].Placements, err = placements(s, users[i].From, id)
		}
		return err
	})
}

// unrelated picks the assets that are not the one that is named, and cannot use it.
func unrelated(s *source.Source, name string) index.Skip {
	word, rest, _ := strings.Cut(name, "/")
	kind, digits := source.KindNames(word)[0], strings.SplitN(rest, "-", 2)[0]
	if s.Kind(kind) == nil {
		return nil
	}
	own, _ := strconv.ParseUint(digits, 10, 32)
	return func(codec *asset.Codec, id uint32) bool {
		targeter, ok := codec.Kind.(asset.Targeter)
		return ok && !slices.Contains(targeter.Targets(), kind) && (codec.Name != kind || id != uint32(own))
	}
}

// read fills in an asset that the index has only listed, or warns that it cannot.
func read(s *source.Source, a *index.Asset) fault.List {
	value, err := s.Load(a.Kind(), a.ID)
	if err != nil {
		return fault.List{fault.New("what %s uses is not known: %v", a, err)}
	} else if value != nil {
		var records index.Recorder
		records.Add(a.Child, value)
		a.File.Fill(records.AppendTo(nil))
	}
	return nil
}

func isLocations(a *index.Asset) bool {
	return a.Codec.Family == locations.Family || a.Codec.Family == locations.UnderwaterFamily
}

// unread warns that a loc may also stand on squares that could not be read, as most cannot without their keys.
func unread(x *index.Index, kind string) fault.List {
	count := 0
	for _, a := range x.Kind("locations").Assets {
		if !a.IsRead() {
			count++
		}
	}
	if kind != "loc" || count == 0 {
		return nil
	}
	return fault.List{fault.New("the locations of %d of the squares are locked, absent or unreadable", count).WithHint("--keys opens those that are locked")}
}

// resolve looks in the index first, which spares a tree a second listing. The source knows the other forms, and words the errors.
func resolve(s *source.Source, x *index.Index, name string) (kinds []string, id uint32, err error) {
	kind, word, _ := strings.Cut(name, "/")
	if n, err := strconv.ParseUint(word, 10, 32); err != nil {
		if labelled := x.Kind(kind).Labelled(word); len(labelled) == 1 {
			return []string{kind}, labelled[0].ID, nil
		}
	} else if x.Asset(kind, uint32(n)) != nil || x.UsedBy(kind, uint32(n)) != nil {
		return []string{kind}, uint32(n), nil
	}
	assets, err := s.Resolve(name)
	if err != nil {
		return nil, 0, err
	}
	for _, a := range assets {
		kinds = append(kinds, a.Kind)
	}
	return kinds, assets[0].ID, nil
}

// distinct keeps the first of the uses that differ only in their lines and labels.
func distinct(uses iter.Seq[index.Use]) (kept []index.Use) {
	seen := map[index.Use]bool{}
	for use := range uses {
		key := use
		if key.Line, key.Label = 0, ""; !seen[key] {
			kept, seen[key] = append(kept, use), true
		}
	}
	return kept
}

func reference(other Mention, use index.Use) Reference {
	r := Reference{Mention: other, Field: use.Field, Line: use.Line, Unsure: use.Unsure}
	if use.HasChild {
		r.Child = &use.Child
	}
	if isLocations(use.From) {
		r.Field = "objects"
	}
	return r
}

func placements(s *source.Source, square *index.Asset, loc uint32) (found []Placement, err error) {
	value, err := s.Load(square.Kind(), square.ID)
	if objects, ok := value.(*locations.Square); ok {
		for _, o := range objects.Objects {
			if o.ID == loc {
				x, z := source.WorldTile(square.ID, o.X, o.Z)
				found = append(found, Placement{x, z, o.Level, o.Shape, o.Rotation})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Placement) int {
		return cmp.Or(cmp.Compare(a.Level, b.Level), cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z))
	})
	return found, err
}
