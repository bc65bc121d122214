package edit

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/layout"
)

var (
	// element matches what follows the kind where the id is given: a path element, with or without its extension.
	element       = regexp.MustCompile(`^(\d+)(?:-(.*?))?(\.[A-Za-z]\w*)?$`)
	squareElement = regexp.MustCompile(`^(\d{1,3})_(\d{1,3})$`)
)

// find returns the asset that a user names. Of several with one id, it is the one with the label or the extension.
func (t *Tree) find(name string) (*slot, error) {
	kind, word, _ := strings.Cut(name, "/")
	parts := element.FindStringSubmatch(word)
	id, given := parseID(word)
	if kind = strings.ToLower(kind); !given || t.Kind(kind) == nil {
		assets, err := t.Resolve(name)
		if err != nil {
			return nil, err
		}
		return t.single(Key{assets[0].Kind, assets[0].ID})
	}
	s, err := t.slot(Key{kind, id})
	if err != nil {
		return nil, err
	} else if !s.exists() {
		return nil, t.noSuch(name)
	}
	var paths []string
	twins := s.twins()
	for _, twin := range twins {
		paths = append(paths, twin.element())
	}
	twins = slices.DeleteFunc(twins, func(twin *slot) bool {
		// Unlike a command that reads, this minds a wrong label: it may be that of an asset that has moved already.
		return parts[2] != "" && !strings.EqualFold(parts[2], twin.label()) && (len(paths) > 1 || twin.label() != "") ||
			len(paths) > 1 && parts[3] != "" && !strings.EqualFold(word, twin.element())
	})
	if len(twins) != 1 {
		return nil, fault.New("%s does not name one asset: %s is %s", name, s.Key, strings.Join(paths, " and ")).
			WithHint("give one in full, as in %s/%s", kind, paths[len(paths)-1])
	}
	return twins[0], nil
}

// element returns the name of the asset's main path.
func (s *slot) element() string {
	if len(s.entries) == 0 {
		return layout.Stem(s.ID, "")
	}
	return s.entries[s.main()].Name
}

// parseID reads the id that starts a path element.
func parseID(word string) (uint32, bool) {
	parts := element.FindStringSubmatch(word)
	if parts == nil {
		return 0, false
	}
	id, err := strconv.ParseUint(parts[1], 10, 31)
	return uint32(id), err == nil
}

// parseTarget reads ID, ID-LABEL or either after KIND/, for an asset of this kind. A map square is X_Z.
func parseTarget(kind, name string) (id uint32, label string, err error) {
	word := name
	if given, rest, found := strings.Cut(name, "/"); found && strings.EqualFold(given, kind) {
		word = rest
	}
	if xz := squareElement.FindStringSubmatch(word); kind == mapKind {
		if xz != nil {
			x, _ := strconv.Atoi(xz[1])
			if z, _ := strconv.Atoi(xz[2]); x < 256 && z < 256 {
				return uint32(x<<8 | z), "", nil
			}
		}
		return 0, "", fault.New("%q is not a map square", name).WithHint("give two numbers below 256, as in map/60_60")
	}
	id, ok := parseID(word)
	if !ok {
		return 0, "", fault.New("%q is not an id for a %s", name, kind).WithHint("give a number, as in 12 or %s/12", kind)
	}
	label = element.FindStringSubmatch(word)[2]
	return id, label, checkLabel(label)
}

func checkLabel(label string) error {
	if label != layout.Label(label) {
		return fault.New("%q cannot be a label", label).WithHint("use up to 48 of a to z, 0 to 9 and _, as in %s", cmp.Or(layout.Label(label), "lava_whip"))
	}
	return nil
}
