package source

import (
	"cmp"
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

// choices are the volumes of a source, the files of a volume, the children of a file or the assets of a kind.
type choices struct {
	noun, owner string
	// lister is what follows "cachetool ls" to list them.
	lister string
	list   func(decode depth) ([]Identity, error)
	all    []Identity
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

// pick decodes no more than it must to be sure of what word stands for.
func (c choices) pick(word string) (_ Identity, err error) {
	depths := []depth{all}
	if element.MatchString(word) {
		depths = []depth{none, all}
	} else if strings.EqualFold(word, layout.Label(word)) {
		depths = []depth{unlabelled, all}
	}
	var found []Identity
	for i := 0; i < len(depths) && len(found) == 0; i++ {
		if c.all, err = c.list(depths[i]); err != nil {
			return Identity{}, err
		}
		found = c.matches(word)
	}
	if len(found) == 1 {
		return found[0], nil
	}
	if len(found) > 1 {
		return Identity{}, fault.New("%q names %s of %s: %s", word, prose.Count(len(found), c.noun), c.owner, someIDs(found)).WithHint("give the id instead")
	}
	return Identity{}, c.missing(word)
}

func (c choices) missing(word string) *fault.Fault {
	f := fault.New("%s has no %s %q", c.owner, c.noun, word).WithHint("cachetool ls %s shows what it has", c.lister)
	if near := c.nearest(word); near != "" {
		f.WithHint("did you mean %s? %s", near, f.Hint)
	}
	return f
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
