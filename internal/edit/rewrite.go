package edit

import (
	"bytes"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"cachetool/internal/asset"
	"cachetool/internal/asset/locations"
	"cachetool/internal/base/lines"
	"cachetool/internal/base/yamldoc"
	"cachetool/internal/source"
)

// A change is a reference as it was, and as it is to be.
type change struct {
	field    string
	from, to asset.Ref
}

// eachRef is [source.Source.Refs], but for every object of a square: after a merge, two with one id may mean two locs.
func (c *content) eachRef(in *source.Source) iter.Seq2[string, *asset.Ref] {
	square, ok := c.Value.(*locations.Square)
	if !ok {
		return in.Refs(c.Value)
	}
	return func(yield func(string, *asset.Ref) bool) {
		for i, more := 0, true; more && i < len(square.Objects); i++ {
			ref := asset.Ref{Kind: "loc", ID: square.Objects[i].ID, Line: square.Line(i)}
			more = yield("id", &ref)
			square.Objects[i].ID = ref.ID
		}
	}
}

// rewrite lets edit change the references of an asset.
// In an editable form, it changes as little of the text as it can.
func (c *content) rewrite(in *source.Source, codec *asset.Codec, edit func(field string, ref *asset.Ref)) {
	var before []asset.Part
	if c.parts != nil {
		before = c.Format()
	}
	changes := map[int][]change{}
	for field, ref := range c.eachRef(in) {
		from := *ref
		if edit(field, ref); *ref != from {
			changes[from.Line] = append(changes[from.Line], change{field, from, *ref})
		}
	}
	if len(changes) == 0 || c.parts == nil {
		return
	}
	after := c.Format()
	main := slices.IndexFunc(c.parts, func(p asset.Part) bool { return len(after) > 0 && p.Ext == after[0].Ext })
	if main < 0 || before == nil || !utf8.Valid(after[0].Data) {
		c.parts = after
		return
	}
	old := c.parts[main].Data
	if !bytes.HasPrefix(old, []byte("\ufeff")) {
		old = lines.UTF8(old)
	}
	// A number on the line of a reference may be something else, so each way is proved by reading it back.
	for _, usual := range []map[string]string{nil, changedLines(before[0].Data, after[0].Data)} {
		c.parts[main].Data = patch(string(old), changes, usual)
		if again, err := codec.Parse(c.parts); err == nil && bytes.Equal(again.Format()[0].Data, after[0].Data) {
			return
		}
	}
	if c.parts[main].Data = codec.KeepComments(after[0].Ext, old, after[0].Data); bytes.Contains(old, []byte("\r\n")) {
		c.parts[main].Data = bytes.ReplaceAll(c.parts[main].Data, []byte("\n"), []byte("\r\n"))
	}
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
		if !found && changes[line.Number] == nil {
			continue
		} else if !found {
			fresh = replaceRefs(line.Text, changes[line.Number])
		}
		rows[line.Number-1] = strings.Replace(rows[line.Number-1], line.Text, fresh, 1)
	}
	return []byte(strings.Join(rows, ""))
}

// word matches a word, and the colon that makes it a key.
var word = regexp.MustCompile(`([\w~-]+)("?: +)?`)

// replaceRefs changes the first words that could be these references. A key, or the word after one, must end their field.
func replaceRefs(text string, changes []change) string {
	var out strings.Builder
	var key string
	done, keyEnd := 0, 0
	for _, at := range word.FindAllStringSubmatchIndex(text, -1) {
		number, label, _ := strings.Cut(text[at[2]:at[3]], "-")
		if at[4] >= 0 {
			key, keyEnd = strings.ToLower(number), at[1]
		} else if strings.Trim(text[keyEnd:at[0]], `"'`) != "" {
			key = ""
		}
		id, ok := yamldoc.ParseInt(number)
		i := slices.IndexFunc(changes, func(c change) bool {
			return id == int64(c.from.ID) && label == c.from.Label && (key == "" || strings.HasSuffix("."+c.field, "."+key))
		})
		if ok && i >= 0 {
			out.WriteString(text[done:at[2]] + changes[i].to.String())
			done, changes = at[3], slices.Delete(slices.Clone(changes), i, i+1)
		}
	}
	return out.String() + text[done:]
}
