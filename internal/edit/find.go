package edit

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/source"
	"cachetool/layout"
)

// element matches what follows the kind where the id is given: a path element, with or without its extension.
var element = regexp.MustCompile(`^(\d+)(?:-(.*?))?(\.[A-Za-z]\w*)?$`)

// parseElement reads the id, the label and the extension in a path element.
func parseElement(word string) (id uint32, label, ext string, ok bool) {
	parts := element.FindStringSubmatch(word)
	if parts == nil {
		return 0, "", "", false
	}
	n, err := strconv.ParseUint(parts[1], 10, 31)
	return uint32(n), parts[2], parts[3], err == nil
}

// find returns the asset that a user names. Of several with one id, it is the one with the label or the extension.
func (t *Tree) find(name string) (*slot, error) {
	kind, word, _ := strings.Cut(name, "/")
	id, label, ext, given := parseElement(word)
	if kind = strings.ToLower(kind); !given || t.Kind(kind) == nil {
		assets, err := t.Resolve(name)
		if err != nil {
			return nil, err
		}
		return t.single(Key{assets[0].Kind, assets[0].ID}), nil
	}
	s := t.slot(Key{kind, id})
	if !s.exists() {
		return nil, t.noSuch(name)
	}
	var paths []string
	twins := s.twins()
	for _, twin := range twins {
		paths = append(paths, twin.element())
	}
	twins = slices.DeleteFunc(twins, func(twin *slot) bool {
		// Unlike a command that reads, this minds a wrong label: it may be that of an asset that has moved already.
		return label != "" && !strings.EqualFold(label, twin.label()) && (len(paths) > 1 || twin.label() != "") ||
			len(paths) > 1 && ext != "" && !strings.EqualFold(word, twin.element())
	})
	if len(twins) != 1 {
		return nil, fault.New("%s does not name one asset: %s is %s", name, s.Key, strings.Join(paths, " and ")).
			WithHint("give one in full, as in %s/%s", kind, paths[len(paths)-1])
	}
	return twins[0], nil
}

func (t *Tree) noSuch(name string) *fault.Fault {
	return fault.New("%s has no %s", t.Name, name).WithHint("cachetool ls %s shows what it has", t.Name)
}

// cutKind returns name without KIND/ at its start.
func cutKind(kind, name string) string {
	if given, rest, found := strings.Cut(name, "/"); found && strings.EqualFold(given, kind) {
		return rest
	}
	return name
}

// parseTarget reads ID, ID-LABEL or either after KIND/, for an asset of this kind.
func parseTarget(kind, name string) (id uint32, label string, err error) {
	id, label, _, ok := parseElement(cutKind(kind, name))
	if !ok {
		return 0, "", fault.New("%q is not an id of kind %s", name, kind).WithHint("give a number, as in 12 or %s/12", kind)
	}
	return id, label, checkLabel(label)
}

// parseSquare reads X_Z or map/X_Z.
func parseSquare(name string) (uint32, error) {
	id, ok := source.ParseSquare(cutKind(mapKind, name))
	if !ok || id > math.MaxUint16 {
		return 0, fault.New("%q is not a map square", name).WithHint("give two numbers below 256, as in map/60_60")
	}
	return id, nil
}

func checkLabel(label string) error {
	if label != layout.Label(label) {
		return fault.New("%q cannot be a label", label).WithHint("use up to 48 of a to z, 0 to 9 and _, as in %s", cmp.Or(layout.Label(label), "lava_whip"))
	}
	return nil
}
