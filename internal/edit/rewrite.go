package edit

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"cachetool/internal/asset"
	"cachetool/internal/base/lines"
	"cachetool/internal/base/yamldoc"
)

// A change is a reference as it was, and as it is to be.
type change struct {
	field    string
	from, to asset.Ref
}

// rewrite lets edit change the references of an asset, and returns how many it did.
// In an editable form, it changes as little of the text as it can.
func (c *content) rewrite(codec *asset.Codec, edit func(field string, ref *asset.Ref)) int {
	var before []asset.Part
	if c.parts != nil {
		before = c.Format()
	}
	changes, count := map[int][]change{}, 0
	for field, ref := range c.Refs() {
		from := *ref
		if edit(field, ref); *ref != from {
			changes[from.Line] = append(changes[from.Line], change{field, from, *ref})
			count++
		}
	}
	if count == 0 || c.parts == nil {
		return count
	}
	after := c.Format()
	main := slices.IndexFunc(c.parts, func(p asset.Part) bool { return len(after) > 0 && p.Ext == after[0].Ext })
	if main < 0 || before == nil || !utf8.Valid(after[0].Data) {
		c.parts = after
		return count
	}
	old := c.parts[main].Data
	if !bytes.HasPrefix(old, []byte("\ufeff")) {
		old = lines.UTF8(old)
	}
	// A number on the line of a reference may be something else, so each way is proved by reading it back.
	for _, usual := range []map[string]string{nil, changedLines(before[0].Data, after[0].Data)} {
		c.parts[main].Data = patch(string(old), changes, usual)
		if again, err := codec.Parse(c.parts); err == nil && bytes.Equal(again.Format()[0].Data, after[0].Data) {
			return count
		}
	}
	if c.parts[main].Data = codec.KeepComments(after[0].Ext, old, after[0].Data); bytes.Contains(old, []byte("\r\n")) {
		c.parts[main].Data = bytes.ReplaceAll(c.parts[main].Data, []byte("\n"), []byte("\r\n"))
	}
	return count
}

// changedLines returns what becomes of each line, as unpack would write it, that does not stay.
func changedLines(before, after []byte) map[string]string {
	changed, fresh := map[string]string{}, slices.Collect(lines.Hash.All(after))
	for line := range lines.Hash.All(before) {
		if line.Number <= len(fresh) && fresh[line.Number-1].Text != line.Text {
			changed[line.Text] = fresh[line.Number-1].Text
		}
	}
	return changed
}

// patch replaces the lines that usual has, and on the others the references that have changed.
func patch(text string, changes map[int][]change, usual map[string]string) []byte {
	rows := strings.SplitAfter(text, "\n")
	for line := range lines.Hash.All([]byte(text)) {
		if line.Number > len(rows) {
			break
		}
		fresh, found := usual[line.Text]
		if !found {
			fresh = replaceRefs(line.Text, changes[line.Number])
		}
		if fresh != line.Text {
			rows[line.Number-1] = strings.Replace(rows[line.Number-1], line.Text, fresh, 1)
		}
	}
	return []byte(strings.Join(rows, ""))
}

// word matches a word, with the key that it is the value of.
var word = regexp.MustCompile(`(?:([A-Za-z][\w~]*): +"?)?([\w-]+)`)

// replaceRefs changes the first words that could be these references. One that follows a key must follow its own.
func replaceRefs(text string, changes []change) string {
	if len(changes) == 0 {
		return text
	}
	return word.ReplaceAllStringFunc(text, func(found string) string {
		parts := word.FindStringSubmatch(found)
		key, written := parts[1], parts[2]
		number, label, _ := strings.Cut(written, "-")
		id, ok := yamldoc.ParseInt(number)
		i := slices.IndexFunc(changes, func(c change) bool {
			return id == int64(c.from.ID) && label == c.from.Label && (key == "" || c.field[strings.LastIndex(c.field, ".")+1:] == strings.ToLower(key))
		})
		if !ok || i < 0 {
			return found
		}
		found, changes = strings.TrimSuffix(found, written)+changes[i].to.String(), slices.Delete(slices.Clone(changes), i, i+1)
		return found
	})
}
