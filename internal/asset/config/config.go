// Package config reads configs: runs of opcodes, ended by a zero, whose shapes a table gives.
package config

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
)

const extYAML = ".yaml"

// Family reads tables of kind config.
var Family = &asset.Family{Name: "config", Extensions: []string{extYAML}, Keys: []string{"label", "opcodes"}, New: readTable}

// A configCodec is the opcodes of one type of config.
type configCodec struct {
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

// A config is one asset.
type config struct {
	codec  *configCodec
	data   []byte
	fields []value // nil until they are asked for, if the config was parsed
}

func (t *configCodec) Decode(children []asset.Child) (asset.Value, error) {
	fields, ok := t.read(children[0].Data)
	if !ok {
		return nil, errors.New("its opcodes are not those of the table")
	}
	return &config{t, children[0].Data, fields}, nil
}

func (c *config) read() []value {
	if c.fields == nil {
		c.fields, _ = c.codec.read(c.data)
	}
	return c.fields
}

func (c *config) Encode() ([]asset.Child, error)      { return asset.One(c.data), nil }
func (c *config) Name() string                        { return c.codec.name(c.read()) }
func (c *config) Fields() []asset.Field               { return flatten(c.read()) }
func (c *config) Refs() iter.Seq2[string, *asset.Ref] { return asset.NoRefs }

func (c *config) Format() []asset.Part {
	return []asset.Part{{Ext: extYAML, Data: appendDocument(make([]byte, 0, 6*len(c.data)), c.read())}}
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

func (t *configCodec) Parse(parts []asset.Part) (asset.Value, error) {
	files, err := asset.Pick(parts, extYAML)
	if err != nil {
		return nil, err
	}
	w := writer{out: make([]byte, 0, 8+len(files[0])/4)}
	err = yamldoc.ParseWith(files[0], func(root *yaml.Node) { t.write(&w, root) })
	if err = cmp.Or(err, w.Err()); err != nil {
		return nil, fault.In(extYAML, err)
	}
	return &config{codec: t, data: w.out}, nil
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
	s.follow(packet.NewReader(data), make([]value, 0, min(len(data)/3, 24)))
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

func (s *search) follow(c packet.Reader, fields []value) {
	for {
		code := c.Uint(1)
		ops := s.codec.byCode[code]
		switch {
		case code == 0 && !c.Failed() && len(c.Rest()) == 0:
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
