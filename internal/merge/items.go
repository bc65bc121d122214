package merge

import (
	"cmp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// An item is a part of a file that merges by itself: a key, an object, a tile.
type item struct {
	// key identifies it, and sorts it among what the other side added in the same place.
	key string
	// value is what it means, however it is spelt. It is never "".
	value string
	// groups name the things that it is a part of, as cost~2 is of cost. Only one side may change each.
	groups []string

	// Its text is the comment lines above it, its code, and a comment beside that. Only above has a last line end.
	above, code, comment string
	// implied is set if it has no line, and stands for a default.
	implied bool
	// node is the value of a YAML key.
	node *yaml.Node
}

func (i item) exists() bool { return i.value != "" }

func (i item) text() string {
	if !i.exists() {
		return ""
	}
	return i.code + i.comment + "\n"
}

// A list is one version of a file. head and foot are the comments before and after its items.
type list struct {
	head, foot string
	items      []item
	index      map[string]int
}

// add takes the comments since the last item from foot. It reports false if the key is taken.
func (l *list) add(i item) bool {
	if _, taken := l.index[i.key]; taken {
		return false
	}
	if i.above, l.foot = l.foot, ""; l.index == nil {
		l.index, l.head, i.above = map[string]int{}, i.above, ""
	}
	l.index[i.key], l.items = len(l.items), append(l.items, i)
	return true
}

func (l *list) get(key string) item {
	if at, ok := l.index[key]; ok {
		return l.items[at]
	}
	return item{}
}

// A form says how to merge one sort of file. All but read are optional.
type form struct {
	// read returns nil for text that is not of this form.
	read func(text string) *list
	// ordered is set if the order of items has a meaning.
	ordered bool
	// prepare sees all three versions first, and may add groups.
	prepare func(lists [3]*list)
	// imply returns what a list means by leaving out an item that a side has, and needless reports whether the result means just that.
	imply    func(l *list, other item) item
	needless func(i item) bool
	// within merges the code of an item that both sides changed.
	within func(v [3]item) (pieces, bool)
	// keep, unless nil, makes ours win every conflict, and also for the keys that it accepts, even by lacking them.
	keep func(key string) bool
}

// merge reports false if a version cannot be read.
func (f form) merge(t texts) (pieces, bool) {
	lists := each(t, f.read)
	if slices.Contains(lists[:], nil) {
		return nil, false
	}
	for _, l := range lists {
		if len(l.items) == 0 {
			l.head, l.foot = l.foot, ""
		}
	}
	if f.prepare != nil {
		f.prepare(lists)
	}
	keys, agreed := mergeOrder(lists)
	if !agreed && f.ordered && f.keep == nil {
		return conflict(t), true
	}
	groups := each(lists, (*list).groups)
	contested := contestedGroups(groups)
	var out pieces
	var wanted []item
	out.add(mergeComments(each(lists, func(l *list) string { return l.head })))
	for _, key := range keys {
		v := each(lists, func(l *list) item {
			if i := l.get(key); i.exists() || f.imply == nil {
				return i
			}
			if other := lists[ours].get(key); other.exists() {
				return f.imply(l, other)
			}
			return f.imply(l, lists[theirs].get(key))
		})
		out.add(mergeComments(each(v, func(i item) string { return i.above })))
		merged, text := f.mergeItem(v, slices.ContainsFunc(slices.Concat(v[ours].groups, v[theirs].groups), func(name string) bool { return contested[name] }))
		if (v[ours].implied || v[theirs].implied) && merged.comment == "" && text.clean() && f.needless(merged) {
			continue
		}
		if out = append(out, text...); len(text) > 0 {
			wanted = append(wanted, merged)
		}
	}
	out.add(mergeComments(each(lists, func(l *list) string { return l.foot })))
	if out.clean() && !f.readsAs(out.String(), wanted, groups) {
		return conflict(t), true
	}
	return out, true
}

// mergeItem returns the merged item and its text, without the comments above.
func (f form) mergeItem(v [3]item, contested bool) (merged item, text pieces) {
	values := each(v, func(i item) string { return i.value })
	value, agreed := pick(values)
	code, sameCode := pick(each(v, func(i item) string { return i.code }))
	comment, sameComment := pick(each(v, func(i item) string { return i.comment }))
	if !sameComment {
		comment = v[ours].comment + v[theirs].comment
	}
	winner, loser := v[ours], v[theirs]
	if value != winner.value {
		winner, loser = loser, winner
	}
	merged = item{key: cmp.Or(v[ours].key, v[theirs].key), value: value, code: code, comment: comment}
	switch {
	case f.keep != nil && f.keep(merged.key), contested && values[ours] != values[theirs]:
	case agreed && value == "" && (loser.text() == v[base].text() || !strings.Contains(loser.text(), "#")):
		return merged, nil
	case !v[ours].exists() && v[base].exists(), !v[theirs].exists() && v[base].exists():
	case agreed && sameCode && (f.keep == nil || !v[base].exists() || values[theirs] == values[base]): // or keep must see the keys within
		text.add(merged.text())
		return merged, text
	default:
		if f.within != nil {
			if text, ok := f.within(v); ok {
				return f.joined(merged, agreed, text)
			}
		}
		if merged.code = winner.code; agreed && (loser.code == v[base].code || !strings.Contains(loser.code, "#")) {
			text.add(merged.text())
			return merged, text
		}
	}
	if f.keep != nil {
		text.add(v[ours].text())
		return v[ours], text
	}
	return merged, pieces{{v[ours].text(), v[theirs].text()}}
}

// joined completes an item whose code was merged within. agreed is set if its value is known already.
func (f form) joined(merged item, agreed bool, code pieces) (item, pieces) {
	if !code.clean() {
		if last := &code[len(code)-1]; merged.comment != "" {
			*last = piece{strings.TrimSuffix(last.ours, "\n") + merged.comment + "\n", strings.TrimSuffix(last.theirs, "\n") + merged.comment + "\n"}
		}
		return merged, code
	}
	var text pieces
	merged.code = strings.TrimSuffix(code.String(), "\n")
	if !agreed || f.keep != nil {
		merged.value = cmp.Or(f.valueOf(merged), anyValue)
	}
	text.add(merged.code + merged.comment + "\n")
	return merged, text
}

// anyValue stands for that of a block, which was checked as it was merged, and may be large.
const anyValue = "any"

func (f form) valueOf(i item) string {
	if !strings.Contains(i.code, "\n") {
		if l := f.read(i.code + "\n"); l != nil {
			return l.get(i.key).value
		}
	}
	return ""
}

// readsAs is the last guard: lines that were right on each side may mean something else together.
func (f form) readsAs(text string, wanted []item, groups [3]map[string][]item) bool {
	l := f.read(text)
	if l == nil || !slices.EqualFunc(l.items, wanted, func(a, b item) bool { return a.value == b.value || a.key == b.key && b.value == anyValue }) {
		return false
	}
	if !f.ordered || f.keep != nil {
		return true
	}
	for name, members := range l.groups() {
		if len(members) == 1 {
			continue
		}
		if want, _ := pick(describeGroup(groups, name)); describe(members) != want {
			return false
		}
	}
	return true
}

func (l *list) groups() map[string][]item {
	groups := map[string][]item{}
	for _, i := range l.items {
		for _, name := range i.groups {
			groups[name] = append(groups[name], i)
		}
	}
	return groups
}

func describe(members []item) string {
	var out strings.Builder
	for _, i := range members {
		out.WriteString(i.key + "\x00" + i.value + "\x00")
	}
	return out.String()
}

func describeGroup(groups [3]map[string][]item, name string) texts {
	return each(groups, func(g map[string][]item) string { return describe(g[name]) })
}

// contestedGroups returns the groups of several items that each side has changed in its own way.
func contestedGroups(groups [3]map[string][]item) map[string]bool {
	contested := map[string]bool{}
	for _, side := range groups[ours:] {
		for name, members := range side {
			isOther := func(i item) bool { return i.key != members[0].key }
			if slices.ContainsFunc(groups[:], func(g map[string][]item) bool { return slices.ContainsFunc(g[name], isOther) }) {
				_, agreed := pick(describeGroup(groups, name))
				contested[name] = !agreed
			}
		}
	}
	return contested
}

// mergeOrder returns the keys of both sides. Those that all versions have are in the order of the side that moved them.
// Each other key follows the same one of those as on its side. The result is the same if the sides are swapped,
// unless both moved keys, and then agreed is false.
func mergeOrder(lists [3]*list) (keys []string, agreed bool) {
	var common [3][]string
	followers := [3]map[string][]string{{}, {}, {}}
	for side, l := range lists {
		last := ""
		for _, i := range l.items {
			if slices.ContainsFunc(lists[:], func(other *list) bool { return !other.get(i.key).exists() }) {
				followers[side][last] = append(followers[side][last], i.key)
			} else {
				common[side], last = append(common[side], i.key), i.key
			}
		}
	}
	order := common[ours]
	if slices.Equal(order, common[base]) {
		order = common[theirs]
	}
	seen := map[string]bool{"": true}
	add := func(key string) {
		if !seen[key] {
			keys, seen[key] = append(keys, key), true
		}
	}
	for _, key := range slices.Concat([]string{""}, order) {
		add(key)
		for a, b := followers[ours][key], followers[theirs][key]; len(a)+len(b) > 0; a = a[1:] {
			if len(a) == 0 || len(b) > 0 && b[0] < a[0] {
				a, b = b, a
			}
			add(a[0])
		}
	}
	return keys, slices.Equal(common[theirs], order) || slices.Equal(common[theirs], common[base])
}
