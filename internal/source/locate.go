package source

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
)

// A Target is what a path on the command line names.
type Target struct {
	// Kinds are set if it is a KIND, or a KIND and one of its assets. Assets are then what the latter stands for.
	Kinds  []string
	Assets []*Asset
	// Square is set if the KIND was map.
	Square bool
	// Volume is set unless it is a KIND alone. File and Child are set as far as it goes, for the first of Assets.
	Volume *Volume
	File   *File
	Child  *uint32
}

// Locate finds VOLUME[/FILE[/CHILD]] or KIND[/ASSET[/CHILD]]. The caller must close the target's File.
func (s *Source) Locate(name string) (t Target, err error) {
	first, rest, _ := strings.Cut(strings.Trim(path.Clean("/"+filepath.ToSlash(name)), "/"), "/")
	volume, err := s.volumeChoices().pick(first)
	// RS2 labels a volume with its kind. Only the form with a file and a child means the volume then.
	if err != nil && !element.MatchString(first) || err == nil && !strings.Contains(rest, "/") && s.isSplitKind(first) {
		t.Kinds, t.Square = s.kindsOf(first), strings.EqualFold(first, "map")
	}
	child := ""
	switch {
	case t.Kinds != nil && rest == "":
		return t, nil
	case t.Kinds != nil:
		child, err = s.locateAsset(&t, first, rest)
	case err == nil:
		child, err = s.locateFile(&t, uint8(volume.ID), rest)
	default:
		if inside, ok := s.pathInTree(name); ok {
			return s.Locate(inside)
		} else if kind := s.KindMeant(first); kind != "" {
			err = fault.New("%s has no volume or kind %q", s.Name, first).WithHint("did you mean %s?", path.Join(kind, rest))
		}
	}
	if err == nil && child != "" {
		var found Identity
		found, err = choices{noun: "child", owner: "file " + t.File.Address.String(), lister: s.Name + " " + t.File.Address.String(), list: t.File.identities}.pick(child)
		if t.Child = &found.ID; err != nil {
			t.File.Close()
		}
	}
	return t, err
}

// pathInTree shortens a path that leads through the tree's folder, as find prints it and a shell completes it.
func (s *Source) pathInTree(name string) (inside string, ok bool) {
	inside, err := filepath.Rel(s.Name, name)
	return inside, s.Tree != nil && err == nil && filepath.IsLocal(inside) && len(inside) < len(name) && inside != "."
}

// kindSynonyms are what players and other tools call kinds.
var kindSynonyms = map[string]string{
	"item": "obj", "object": "loc", "scenery": "loc", "animation": "seq", "sequence": "seq", "gfx": "spotanim",
	"graphic": "spotanim", "widget": "interface", "sound": "synth", "music": "song", "region": "map",
}

// KindMeant returns the kind of which word is a plural or a synonym, or "".
func (s *Source) KindMeant(word string) string {
	word = strings.TrimSuffix(strings.ToLower(word), "s")
	if word = cmp.Or(kindSynonyms[word], word); s.kindsOf(word) == nil {
		return ""
	}
	return word
}

// Resolve returns what KIND/ID, KIND/LABEL or KIND/ID-LABEL stands for, or any other path to an asset.
// That is one asset, or those of a map square.
func (s *Source) Resolve(name string) ([]*Asset, error) {
	noAsset := fault.New("%q names no asset", name).WithHint("give KIND/ID or KIND/LABEL, as in obj/4151")
	if filepath.Base(name) == name {
		return nil, noAsset
	}
	t, err := s.Locate(name)
	if err != nil {
		return nil, err
	}
	defer t.File.Close()
	if t.Assets == nil && t.File != nil {
		child := *cmp.Or(t.Child, new(uint32))
		if codec, id := s.Codec(t.File.Place(child)); codec != nil {
			if a, err := s.Asset(codec.Name, id); err != nil || a != nil && (a.WholeFile || t.Child != nil) {
				return []*Asset{a}, err
			}
		}
	}
	if t.Assets == nil {
		return nil, noAsset
	}
	return t.Assets, nil
}

func (s *Source) volumeChoices() choices {
	return choices{noun: "volume", owner: s.Name, lister: s.Name, list: func(depth) (all []Identity, _ error) {
		for _, id := range slices.Compact(append(s.VolumeIDs(), js5.TableVolume)) {
			all = append(all, s.Identify(id))
		}
		return all, nil
	}}
}

// isSplitKind reports whether word is a kind whose ids are split over file and child. It detects no build.
func (s *Source) isSplitKind(word string) bool {
	if element.MatchString(word) {
		return false
	}
	word = strings.ToLower(word)
	codec := s.KnownProfile().Codecs().Named(word)
	if s.Tree != nil && !s.misplaced(s.Tree.Codecs.Named(word)) {
		codec = cmp.Or(s.Tree.Codecs.Named(word), codec)
	}
	return codec != nil && slices.ContainsFunc(codec.Bindings, func(b asset.Binding) bool { return b.ChildBits > 0 })
}

// kindsOf returns the kinds that word stands for, or nil.
func (s *Source) kindsOf(word string) (kinds []string) {
	for _, name := range KindNames(word) {
		if s.Kind(name) != nil {
			kinds = append(kinds, name)
		}
	}
	return kinds
}

// locateAsset returns the word for a child, if one follows the asset.
func (s *Source) locateAsset(t *Target, kindWord, rest string) (child string, err error) {
	word, child, _ := strings.Cut(rest, "/")
	if id, ok := ParseSquare(word); ok && IsSquare(t.Kinds[0]) {
		if t.Assets, err = s.withID(t.Kinds, id); t.Assets == nil {
			return "", cmp.Or[error](err, s.assetChoices(kindWord, t.Kinds).missing(asset.SquareName(id)))
		}
	} else if id, err := strconv.ParseUint(word, 10, 32); err == nil { // which needs no listing
		t.Assets, _ = s.withID(t.Kinds, uint32(id))
	}
	if t.Assets == nil {
		found, err := s.assetChoices(kindWord, t.Kinds).pick(word)
		if err == nil {
			t.Assets, err = s.withID(t.Kinds, found.ID)
		}
		if err != nil {
			return "", err
		}
	}
	a := t.Assets[0]
	if t.Volume = a.volume; !a.WholeFile {
		if t.Child = new(a.Place.Child); child != "" {
			return "", fault.New("%s/%d has no children", a.Kind, a.ID).WithHint("leave out /%s", child)
		}
	}
	return child, t.openFile(a.Place.File)
}

func (s *Source) withID(kinds []string, id uint32) (assets []*Asset, _ error) {
	for _, kind := range kinds {
		if a, err := s.Asset(kind, id); err != nil {
			return nil, err
		} else if a != nil {
			assets = append(assets, a)
		}
	}
	return assets, nil
}

func (s *Source) assetChoices(word string, kinds []string) choices {
	return choices{noun: word, owner: s.Name, lister: s.Name + " " + word, list: func(decode depth) (all []Identity, _ error) {
		for _, kind := range kinds {
			assets, err := s.listAssets(kind, decode, asset.Any)
			if err != nil {
				return nil, err
			}
			for _, a := range assets {
				all = append(all, a.Identity)
			}
		}
		return all, nil
	}}
}

// locateFile takes "", FILE or FILE/CHILD, and returns the word for the child. A file's own name may hold slashes.
func (s *Source) locateFile(t *Target, volume uint8, rest string) (child string, err error) {
	if volume == js5.TableVolume {
		t.Volume, err = s.Tables()
	} else {
		t.Volume, err = s.Volume(volume)
	}
	if err != nil {
		return "", err
	}
	v := t.Volume
	if v.Table == nil && v.TableFile.State != Absent { // which is why its files have no names or children
		s.warnings.Add(v.TableFile.WhyClosed())
	}
	if rest == "" {
		return "", nil
	}
	files := choices{noun: "file", owner: fmt.Sprint("volume ", v.ID), lister: fmt.Sprint(s.Name, " ", v.ID), all: make([]Identity, len(v.Files))}
	for i, id := range v.Files {
		files.all[i] = v.Identify(id)
	}
	files.list = func(depth) ([]Identity, error) { return files.all, nil }
	word, child := rest, ""
	if i := strings.LastIndex(rest, "/"); i >= 0 && (len(files.matches(rest[:i])) == 1 || len(files.filter(isNamed(rest))) == 0) {
		word, child = rest[:i], rest[i+1:]
	}
	file, err := files.pick(word)
	if err != nil {
		return "", err
	}
	return child, t.openFile(file.ID)
}

func (t *Target) openFile(id uint32) (err error) {
	if t.File, err = t.Volume.Open(id); err == nil && t.File == nil {
		err = fault.New("volume %d has no file \"%d\"", t.Volume.ID, id).WithHint("its folder is empty")
	}
	return err
}
