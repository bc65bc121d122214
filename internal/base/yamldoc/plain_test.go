package yamldoc

import (
	"fmt"
	"testing"

	"cachetool/internal/dev/must"

	"gopkg.in/yaml.v3"
)

// outline is all that the codecs can see of a node.
func outline(n *yaml.Node) string {
	if n == nil {
		return "nothing"
	}
	if n.Kind == yaml.ScalarNode {
		return fmt.Sprintf("%d:%q/%d", n.Line, n.Value, n.Style)
	}
	items := make([]string, len(n.Content))
	for i, item := range n.Content {
		items[i] = outline(item)
	}
	return fmt.Sprint(n.Line, ":", n.Kind, items)
}

func TestPlainParserTakesWhatUnpackWrites(t *testing.T) {
	document := "a: -1\nb:\n  - {c: [], d: [1, \"x: y\"]}\n  - {}\ne~2:\n  -5: It's (a) b\n  6: 0x00ff00\nf:\n  - g: 1-a\n    h:\n      - - 1\n        - i:\n            j: 2\n  - k\n"
	root, ok := new(plainParser).parse([]byte(document))
	if want := outline(must.Get(Parse([]byte(document)))); !ok || outline(root) != want {
		t.Errorf("got %s, %v\nwant %s", outline(root), ok, want)
	}
}

func FuzzPlainParser(f *testing.F) {
	f.Add("name: Mop\ncost~2: -1\nop1: \"\"\nmale_model: {model: 258, offset: 3}\nrecolors:\n  - {from: 4, to: 5}\nparams:\n  9: [1, 0x2]\n")
	f.Add("a:\n  - b: 1\n    c:\n      - - 1\n        - d:\n            e: 2\n  - f\ng: 3\n")
	for _, nearly := range []string{"a:\n", "a: b\n  c\n", "a: - b\n", "a: b #c\n", "a: [b, ]\n", "a:\n  - b\n  c: d\n", "a: ---\n", "a: b", "\n", "\n\na: b\n", "  1: {a: b}\n  2: {}\n", "  a: b\nc: d\n", " a: b\n  c: d\n", "a: \"\\n\"\n"} {
		f.Add(nearly)
	}
	var parser plainParser
	f.Fuzz(func(t *testing.T, document string) {
		root, ok := parser.parse([]byte(document))
		if !ok {
			return
		}
		want, err := Parse([]byte(document))
		if err != nil || outline(root) != outline(want) {
			t.Fatalf("got %s\nthe library gives %s, %v", outline(root), outline(want), err)
		}
	})
}
