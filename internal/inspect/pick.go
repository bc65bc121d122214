package inspect

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"cachetool/hashing"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/layout"
)

// An Identity is all that a volume, file or child can be called.
type Identity struct {
	ID uint32 `json:"id"`
	// Name is the text of NameHash, where that is known.
	Name     string `json:"name,omitempty"`
	NameHash *int32 `json:"name_hash,omitempty"`
	// Label is the one in the tree, or else the one that unpack would give.
	Label string `json:"label,omitempty"`

	// usual is the label that unpack would give, which works even where the user has changed it.
	usual string
}

// choices are the volumes of a source, the files of a volume or the children of a file.
type choices struct {
	noun, owner string
	// lister is what follows "cachetool ls" to list them.
	lister string
	all    []Identity
}

// cutPath separates the volume from the rest, which may be empty.
func cutPath(p string) (volume, rest string) {
	volume, rest, _ = strings.Cut(strings.Trim(path.Clean("/"+filepath.ToSlash(p)), "/"), "/")
	return volume, rest
}

// pickFile takes FILE or FILE/CHILD, and returns the word for the child. A file's own name may hold slashes.
func (c choices) pickFile(rest string) (file Identity, child string, err error) {
	parent, child := path.Split(rest)
	if parent == "" {
		file, err = c.pick(rest)
		return file, "", err
	}
	file, err = c.pick(strings.TrimSuffix(parent, "/"))
	if err != nil && len(c.filter(isNamed(rest))) > 0 {
		file, err = c.pick(rest)
		child = ""
	}
	return file, child, err
}

// element matches a path element of a tree, in which only the id counts.
var element = regexp.MustCompile(`^(\d+)(-[^/]*|\.\w+)?$`)

func isNamed(word string) func(Identity) bool {
	hash, hashWithCase := hashing.Name(word), hashing.NameWithCase(word)
	return func(i Identity) bool {
		return i.NameHash != nil && (*i.NameHash == hash || *i.NameHash == hashWithCase)
	}
}

// matches returns what word stands for, in the first sense that it has. A bare number is always an id.
func (c choices) matches(word string) []Identity {
	label := layout.Label(word)
	senses := []func(Identity) bool{
		isNamed(word),
		func(i Identity) bool { return i.Label != "" && strings.EqualFold(i.Label, word) },
		func(i Identity) bool { return i.usual != "" && i.usual == label },
	}
	if parts := element.FindStringSubmatch(word); parts != nil {
		id, err := strconv.ParseUint(parts[1], 10, 32)
		hasID := func(i Identity) bool { return err == nil && i.ID == uint32(id) }
		if parts[2] == "" {
			// A table can list one child id twice. As in clients, the later wins.
			found := c.filter(hasID)
			return found[max(0, len(found)-1):]
		}
		senses = slices.Insert(senses, 1, hasID)
	}
	for _, sense := range senses {
		if found := c.filter(sense); len(found) > 0 {
			return found
		}
	}
	return nil
}

func (c choices) filter(wanted func(Identity) bool) (found []Identity) {
	for _, i := range c.all {
		if wanted(i) {
			found = append(found, i)
		}
	}
	return found
}

func (c choices) pick(word string) (Identity, error) {
	found := c.matches(word)
	if len(found) == 1 {
		return found[0], nil
	}
	if len(found) > 1 {
		return Identity{}, fault.New("%q names %s of %s: %s", word, prose.Count(len(found), c.noun), c.owner, someIDs(found)).WithHint("give the id instead")
	}
	missing := fault.New("%s has no %s %q", c.owner, c.noun, word).WithHint("cachetool ls %s shows what it has", c.lister)
	if near := c.nearest(word); near != "" {
		missing.WithHint("did you mean %s? %s", near, missing.Hint)
	}
	return Identity{}, missing
}

func someIDs(found []Identity) string {
	const few = 8
	var words []string
	for _, i := range found[:min(len(found), few)] {
		words = append(words, strconv.Itoa(int(i.ID)))
	}
	if len(found) > few {
		words = append(words, "...")
	}
	return strings.Join(words, ", ")
}

// nearest returns the name or label that word may be a slip for, or "".
func (c choices) nearest(word string) (near string) {
	least := min(len(word)/2, 3)
	for _, i := range c.all {
		known := cmp.Or(i.Name, i.Label)
		if known == "" || element.MatchString(word) {
			continue
		}
		if distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(known)); distance <= least {
			near, least = known, distance-1
		}
	}
	return near
}
