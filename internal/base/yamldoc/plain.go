package yamldoc

import (
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"cachetool/internal/base/fault"
)

// ParseWith is [Parse] for the many small documents of a tree. The nodes last only until use returns.
func ParseWith(text []byte, use func(root *Node)) error { return ParseAfter(0, text, use) }

// ParseAfter is [ParseWith] for a part of a text, which has so many lines before it.
func ParseAfter(lines int, text []byte, use func(root *Node)) error {
	parser := plainParsers.Get().(*plainParser)
	defer plainParsers.Put(parser)
	root, plain := parser.parse(text)
	if !plain {
		var err error
		if root, err = Parse(text); err != nil {
			for _, f := range fault.Split(err) {
				f.Line += lines
			}
			return err
		}
	}
	if root != nil && lines > 0 {
		moveDown(root, lines)
	}
	use(root)
	return nil
}

// A plainParser reads only the YAML that unpack writes, and the library reads the rest.
// It exists for speed: with the library alone, packing a decoded tree takes nearly twice as long.
// The nodes are the library's in kind, value, line and quoting, and last until the next parse.
type plainParser struct {
	text     string
	at       int
	line     int
	failed   bool
	nodes    []yaml.Node
	contents []*yaml.Node // backs every Content
	open     []*yaml.Node // the items so far of the collections being read
}

var plainParsers = sync.Pool{New: func() any { return new(plainParser) }}

const (
	maxPlainDepth = 8
	maxPlainKey   = 100 // YAML limits keys to 1024 characters
)

func (p *plainParser) parse(source []byte) (*yaml.Node, bool) {
	*p = plainParser{text: string(source), line: 1, nodes: p.nodes[:0], contents: p.contents[:0], open: p.open[:0]}
	if len(source) == 0 {
		return nil, true
	}
	for p.skip('\n') {
		p.line++
	}
	indent := len(p.rest()) - len(strings.TrimLeft(p.rest(), " "))
	p.at += indent
	p.block(indent)
	if p.failed || p.rest() != "" {
		return nil, false
	}
	return p.open[0], true
}

// block reads a list or a mapping whose first line has begun, and whose other lines are indented by so many spaces.
func (p *plainParser) block(indent int) {
	if indent > len(spaces)-2 {
		p.fail()
		return
	}
	n, start := p.item(yaml.MappingNode), len(p.open)
	if strings.HasPrefix(p.rest(), "- ") {
		n.Kind = yaml.SequenceNode
	}
	for more := true; more; more = p.indented(indent) {
		if n.Kind == yaml.SequenceNode {
			p.expect('-')
			if p.expect(' '); p.startsBlock() {
				p.block(indent + 2)
			} else {
				p.lastOnLine()
			}
		} else if p.key(); p.skip('\n') {
			p.line++
			if !p.indented(indent + 2) {
				p.fail()
			}
			p.block(indent + 2)
		} else {
			p.expect(' ')
			p.lastOnLine()
		}
	}
	n.Content = p.close(start)
}

const spaces = "                                "

func (p *plainParser) startsBlock() bool {
	start := p.at
	p.span(&unquoted)
	isKey := p.skip(':')
	p.at = start
	return isKey || strings.HasPrefix(p.rest(), "- ")
}

func (p *plainParser) lastOnLine() {
	p.flow(0)
	p.expect('\n')
	p.line++
}

func (p *plainParser) flow(depth int) {
	switch {
	case depth > maxPlainDepth:
		p.fail()
	case p.skip('['):
		p.collection(yaml.SequenceNode, ']', depth)
	case p.skip('{'):
		p.collection(yaml.MappingNode, '}', depth)
	case p.skip('"'):
		n := p.item(yaml.ScalarNode)
		n.Style, n.Value = yaml.DoubleQuotedStyle, p.span(&quotable)
		p.expect('"')
	default:
		p.word()
	}
}

func (p *plainParser) collection(kind yaml.Kind, end byte, depth int) {
	n, start := p.item(kind), len(p.open)
	for !p.failed && !p.skip(end) {
		if len(p.open) > start {
			p.expect(',')
			p.expect(' ')
		}
		if kind == yaml.MappingNode {
			p.key()
			p.expect(' ')
		}
		p.flow(depth + 1)
	}
	n.Content = p.close(start)
}

func (p *plainParser) key() {
	if len(p.word()) > maxPlainKey {
		p.fail()
	}
	p.expect(':')
}

// word reads an unquoted scalar.
func (p *plainParser) word() string {
	word := p.span(&unquoted)
	if bare := strings.TrimPrefix(word, "-"); bare == "" || !alphanumeric[bare[0]] || bare[len(bare)-1] == ' ' {
		p.fail()
	}
	p.item(yaml.ScalarNode).Value = word
	return word
}

type byteSet [256]bool

func setOf(members string) (set byteSet) {
	for i := range len(members) {
		set[members[i]] = true
	}
	return set
}

const (
	alphanumerics = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	wordMarks     = " _-.'()/!+~"
)

var (
	alphanumeric = setOf(alphanumerics)
	unquoted     = setOf(alphanumerics + wordMarks)
	quotable     = setOf(alphanumerics + wordMarks + "#$%&*,:;<=>?@[]^`{|}")
)

func (p *plainParser) rest() string { return p.text[p.at:] }

func (p *plainParser) span(set *byteSet) string {
	rest, n := p.rest(), 0
	for n < len(rest) && set[rest[n]] {
		n++
	}
	p.at += n
	return rest[:n]
}

func (p *plainParser) skip(b byte) bool {
	if p.at == len(p.text) || p.text[p.at] != b {
		return false
	}
	p.at++
	return true
}

func (p *plainParser) expect(b byte) {
	if !p.skip(b) {
		p.fail()
	}
}

// indented skips so many spaces, if a line starts with them.
func (p *plainParser) indented(indent int) bool {
	if p.at == len(p.text) || !strings.HasPrefix(p.rest(), spaces[:indent]) {
		return false
	}
	p.at += indent
	return true
}

func (p *plainParser) fail() { p.at, p.failed = len(p.text), true }

// item adds a node to the innermost collection. Its block is never moved: a full one is left to those who point into it.
func (p *plainParser) item(kind yaml.Kind) *yaml.Node {
	if len(p.nodes) == cap(p.nodes) {
		p.nodes = make([]yaml.Node, 0, min(2*cap(p.nodes)+64, 1<<14))
	}
	p.nodes = p.nodes[:len(p.nodes)+1]
	n := &p.nodes[len(p.nodes)-1]
	n.Kind, n.Line, n.Style, n.Value, n.Content = kind, p.line, 0, "", nil
	p.open = append(p.open, n)
	return n
}

// close ends the collection whose items begin at start, and returns them.
func (p *plainParser) close(start int) []*yaml.Node {
	first := len(p.contents)
	p.contents, p.open = append(p.contents, p.open[start:]...), p.open[:start]
	return p.contents[first:len(p.contents):len(p.contents)]
}
