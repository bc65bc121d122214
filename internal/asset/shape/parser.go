package shape

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/lines"
	"cachetool/internal/base/prose"
	"cachetool/internal/base/yamldoc"
)

// A Parser turns the nodes of one YAML document into values.
type Parser struct {
	yamldoc.Reader
	scope
	limited  bool
	misreads fault.List
	used     []bool // for each pair of the records that are being parsed
	// These spare a key without its suffix, and a value that is left out, a node on the heap.
	key, blank yamldoc.Node
}

var parsers asset.Pool[Parser]

// maxDocument bounds the memory for YAML nodes. Documents of format 1 have no limit of their own.
const maxDocument = 4 << 20

// Parse calls use with the document in text, which is for a table of this format. Its values go in the arena.
// misreads are coded faults, for values that are stored but are surely not what their writer meant.
// All faults have a line and no path.
func Parse(a *Arena, text []byte, format int, use func(p *Parser, root *yamldoc.Node)) (misreads fault.List, err error) {
	if format > 1 && len(text) > maxDocument {
		return nil, fault.New("the file is larger than %d MiB", maxDocument>>20).WithHint("keep an asset of this size as a .dat file")
	}
	p := parsers.Get()
	defer parsers.Put(p)
	text = lines.UTF8(text)
	p.Reader, p.scope = yamldoc.Reader{Source: text}, scope{Arena: a, watched: p.watched[:0]}
	p.limited, p.misreads = format > 1, nil
	err = yamldoc.ParseWith(text, func(root *yamldoc.Node) {
		if format > 1 && root != nil && (bytes.Contains(text, []byte(rgbOpen)) || bytes.Contains(text, []byte("RGB("))) {
			joinColors(root)
		}
		use(p, root)
	})
	return p.misreads, cmp.Or(err, p.Err())
}

// Value parses y into n, as a t. what names it in faults. After a fault the value must not be used.
func (p *Parser) Value(n *Node, t *Type, y *yamldoc.Node, what string) {
	if n.typ, n.line = t, 0; y != nil {
		n.line = int32(y.Line)
	}
	t.parse(p, n, y, what)
}

// item parses another item of n.
func (p *Parser) item(n *Node, t *Type, y *yamldoc.Node, what string) {
	p.Value(p.add(n, t), t, y, what)
}

// ValueAt is [Parser.Value] for one of the values of a document. The fields of its misreads start with path.
func (p *Parser) ValueAt(path string, n *Node, t *Type, y *yamldoc.Node, what string) {
	earlier := len(p.misreads)
	p.Value(n, t, y, what)
	for _, f := range p.misreads[earlier:] {
		f.Field = path + "." + f.Field
	}
}

// spend reports whether there is room for so many more values. Defaults can make many from little text.
func (p *Parser) spend(y *yamldoc.Node, values int) bool {
	if p.limited && p.spent <= maxParsed && p.spent+values > maxParsed {
		p.Fail(y, "the file has more than %d values", maxParsed).WithHint("split the asset, or keep it as a .dat file")
	}
	p.spent += values
	return !p.limited || p.spent <= maxParsed
}

// maxParsed is larger than maxValues, as one document may hold many children.
const maxParsed = 4 * maxValues

// synonyms lists what other tools call our keys.
var synonyms = map[string][]string{
	"description":    {"examine", "examine_text", "desc"},
	"cost":           {"value", "price"},
	"model":          {"inventory_model", "inv_model", "model_id", "mesh"},
	"models":         {"model", "model_ids", "object_models"},
	"members":        {"member", "is_members", "members_only"},
	"grand_exchange": {"tradeable", "is_tradeable", "stockmarket"},
	"note_link":      {"noted_id", "certlink", "cert_link", "note"},
	"note_template":  {"noted_template", "certtemplate", "cert_template"},
	"recolors":       {"recol", "colors", "color_find", "color_replace", "recolor_to_find"},
	"retextures":     {"retex", "textures", "texture_find", "texture_replace"},
	"op1":            {"actions", "options", "ops", "action1", "option1"},
	"inventory_op1":  {"iop1", "interface_options", "inventory_actions"},
	"male_model":     {"manwear", "male_model0"},
	"female_model":   {"womanwear", "female_model0"},
	"wear_slot":      {"wearpos", "equip_slot", "slot"},
	"idle_anim":      {"readyanim", "stand_anim", "standing_animation"},
	"combat_level":   {"vislevel", "level", "combat"},
}

// unknown records that key is not among known.
func (p *Parser) unknown(key *yamldoc.Node, known []string) {
	f := p.Unknown(key, known)
	if p.Full() {
		return
	}
	if ours := synonymAmong(slices.Values(known), key); ours != "" {
		f.WithHint("did you mean %s?", ours)
	}
}

// synonymAmong returns the one of our keys that other tools call key, or "".
func synonymAmong(keys iter.Seq[string], key *yamldoc.Node) string {
	written := strings.ReplaceAll(bareKey(key), "_", "")
	for ours := range keys {
		if slices.ContainsFunc(synonyms[ours], func(theirs string) bool { return strings.ReplaceAll(theirs, "_", "") == written }) {
			return ours
		}
	}
	return ""
}

func (p *Parser) notNumber(t *Type, y *yamldoc.Node, what, wanted string) {
	if t.ref != "" && y != nil && y.Value != "" && unicode.IsLetter(rune(y.Value[0])) {
		_ = p.Add(asset.BareLabel(y.Line, what, t.ref, y.Value))
		return
	}
	p.Mismatch(y, what, wanted)
}

func (p *Parser) misread(y *yamldoc.Node, code, what, format string, args ...any) *fault.Fault {
	f := fault.At("", y.Line, format, args...).WithCode(code, what, y.Value)
	p.misreads = append(p.misreads, f)
	return f
}

// checkText notes a text that was pasted from a word processor, or that a # has cut short. A real comment has a space after its #.
func (p *Parser) checkText(y *yamldoc.Node, what string) {
	if y.Style == 0 && prose.HasLookAlike(y.Value) {
		p.misread(y, "text-characters", what, "%s is stored as %+.60q, with its smart quote or no-break space", what, y.Value).
			WithHint("type it again with plain quotes and spaces, or put the text in plain quotes to keep it as it is")
	}
	if comment := p.Comment(y); len(comment) > 1 && comment[1] != ' ' && comment[1] != '\t' && comment[1] != '#' {
		p.misread(y, "text-cut-by-comment", what, "%s is stored as %.60q, because # starts a comment", what, y.Value).
			WithHint("put the text in quotes, as in %.80q, or put a space after the # of a comment", strings.TrimSpace(y.Value+" "+comment))
	}
}

// checkColor notes hex digits that lack their 0x, and an RGB colour that happens to fit in a game colour.
func (p *Parser) checkColor(t *Type, y *yamldoc.Node, what string, stored int64) {
	if t.notation == hslColor && len(y.Value) == len("0x0000ff") && strings.HasPrefix(y.Value, "0x") {
		p.misread(y, "color-not-rgb", what, "%s is read as the game colour %d, which is %s", what, stored, RGBText(uint16(stored))).
			WithHint("write rgb(0, %d, %d), or %d to keep it", stored>>8, stored&0xff, stored)
	}
	if len(y.Value) != 6 || strings.Trim(y.Value, "0123456789") != "" {
		return
	}
	f := p.misread(y, "color-without-0x", what, "%s is read as the decimal number %d", what, stored)
	if f.WithHint("write 0x%s if it is hex, or 0x%06x to keep it", y.Value, stored); t.notation == hslColor {
		f.WithHint("write rgb(RED, GREEN, BLUE), or %d to keep it", stored)
	}
}

// checkLabel notes a label on a number that stands for a word, and so for no asset.
func (p *Parser) checkLabel(n *Node, y *yamldoc.Node, what string) {
	if word := n.Text(); word != "" {
		p.misread(y, "wrong-label", what, "%s is %.60s, but here that number means %s", what, y.Value, word).
			WithHint("give the %s another id with cachetool mv, or write %s", n.typ.ref, word)
	}
}

// checkTagged notes a value that is stored as text only because it does not quite look like a number.
func (p *Parser) checkTagged(y *yamldoc.Node, what string) {
	if y.Kind != yamldoc.Scalar || y.Style != 0 {
		return
	}
	digits := strings.TrimLeftFunc(y.Value, func(r rune) bool { return r == '−' || unicode.In(r, unicode.Dash, unicode.White_Space) })
	_, isNumber := yamldoc.ParseInt(digits)
	hint := "write the number with an ordinary - and no space"
	if !isNumber {
		if !slices.Contains([]string{"true", "false", "yes", "no", "on", "off", "null", "~"}, strings.ToLower(y.Value)) {
			return
		}
		hint = "write 1 for true or 0 for false"
	}
	p.misread(y, "number-stored-as-text", what, "%s is stored as the text %q", what, y.Value).WithHint("%s, or put the text in quotes", hint)
}
