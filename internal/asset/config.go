package asset

import (
	"slices"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
)

// A configCodec reads a run of opcodes, ended by a zero, as its table describes them.
type configCodec struct {
	kind   string
	label  string // the key that holds the asset's name, or ""
	keys   []string
	byKey  map[string]*opcode
	byCode [256][]*opcode // several where the opcode changed between builds
}

type opcode struct {
	code  byte
	key   string
	shape shape
}

func (t *configCodec) Kind() string { return t.kind }

func (t *configCodec) Describe(data []byte) (Description, bool) {
	fields, ok := t.read(data)
	return Description{Name: t.name(fields), Fields: flatten(fields)}, ok
}

func (t *configCodec) Decode(data []byte) (Decoded, bool) {
	fields, ok := t.read(data)
	if !ok {
		return Decoded{}, false
	}
	document := appendDocument(make([]byte, 0, 6*len(data)), fields)
	return proven(t, Decoded{Label: t.name(fields), Parts: []Part{{extYAML, document}}}, data)
}

// name returns the last name, as that is the one that the game keeps.
func (t *configCodec) name(fields []value) string {
	for _, field := range slices.Backward(fields) {
		if key, _ := cutRepeat(field.key); key == t.label {
			return field.text
		}
	}
	return ""
}

func (t *configCodec) Encode(parts []Part) ([]byte, error) {
	files, err := pick(parts, extYAML)
	if err != nil {
		return nil, err
	}
	parser := plainParsers.Get().(*plainParser)
	defer plainParsers.Put(parser)
	root, plain := parser.parse(files[0])
	if !plain {
		if root, err = yamldoc.Parse(files[0]); err != nil {
			return nil, fault.In(extYAML, err)
		}
	}
	w := writer{out: make([]byte, 0, 8+len(files[0])/4)}
	if t.write(&w, root); w.Err() != nil {
		return nil, fault.In(extYAML, w.Err())
	}
	return w.out, nil
}

func (t *configCodec) write(w *writer, root *yaml.Node) {
	seen := make(map[string]bool, 8)
	for key, n := range w.Pairs(root, "the file") {
		lower := strings.ToLower(key.Value)
		bare, _ := cutRepeat(lower)
		switch op := t.byKey[bare]; {
		case op == nil:
			w.Unknown(key, t.keys)
		case seen[lower]:
			w.repeated(key)
		default:
			seen[lower], w.out = true, append(w.out, op.code)
			op.shape.write(w, n, op.key)
		}
	}
	w.out = append(w.out, 0)
}

// maxConfig bounds the memory for values, which are many times larger than their bytes.
const maxConfig = 4 << 20

func (t *configCodec) read(data []byte) ([]value, bool) {
	if len(data) > maxConfig {
		return nil, false
	}
	s := search{codec: t, tries: maxTries}
	s.follow(cursor{rest: data}, make([]value, 0, min(len(data)/3, 24)))
	markRepeats(s.best)
	return s.best, s.found
}

// maxTries bounds a search, which could otherwise take exponential time.
const maxTries = 256

// A search looks for a reading of a config that ends where the data does, among the shapes that its opcodes have had.
// A wrong shape can fit by chance, so it keeps the first of the readings that look the least odd.
type search struct {
	codec   *configCodec
	tries   int
	found   bool
	best    []value
	oddness int
}

func (s *search) follow(c cursor, fields []value) {
	for {
		code := c.unsigned(1)
		ops := s.codec.byCode[code]
		switch {
		case code == 0 && c.finished():
			s.offer(fields)
			return
		case len(ops) == 0:
			return
		case len(ops) == 1:
			fields = append(fields, ops[0].shape.read(&c).named(ops[0].key))
			continue
		}
		for _, op := range ops {
			if s.tries == 0 || s.found && s.oddness == 0 {
				break
			}
			s.tries--
			branch := c
			field := op.shape.read(&branch).named(op.key)
			s.follow(branch, append(fields, field))
		}
		return
	}
}

func (s *search) offer(fields []value) {
	if s.tries == maxTries { // there was no choice
		s.found, s.best = true, fields
		return
	}
	oddness, seen := 0, map[byte]bool{}
	for _, field := range fields {
		code := s.codec.byKey[field.key].code
		if seen[code] || strings.ContainsFunc(field.text, unicode.IsControl) {
			oddness++
		}
		seen[code] = true
	}
	if !s.found || oddness < s.oddness {
		s.found, s.best, s.oddness = true, slices.Clone(fields), oddness
	}
}
