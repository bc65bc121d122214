package script

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"cachetool/internal/asset"
	"cachetool/internal/base/lines"
	"cachetool/internal/base/yamldoc"
)

const syntax lines.Syntax = ";"

const (
	indent = "   "
	// padding lines the operands up as RuneLite does.
	padding = "                       "
)

// Format implements [asset.Value].
func (s *Script) Format() []asset.Part {
	text := make([]byte, 0, 128+32*len(s.code))
	for _, d := range s.directives() {
		text = fmt.Appendf(text, ".%-24s %s\n", d.Key, d.Value)
	}
	return []asset.Part{{Ext: ext, Data: s.appendCode(text, true)}}
}

// directives leaves out the counts of locals that the code implies.
func (s *Script) directives() (all []asset.Field) {
	if s.name != "" {
		all = append(all, asset.Field{Key: "name", Value: string(appendQuoted(nil, s.name))})
	}
	for i, typ := range typeNames[:s.kind.types] {
		all = append(all, asset.Field{Key: typ + argSuffix, Value: strconv.Itoa(s.args[i])})
	}
	needed := s.neededLocals()
	for i, typ := range typeNames[:s.kind.types] {
		if s.locals[i] != needed[i] {
			all = append(all, asset.Field{Key: typ + localSuffix, Value: strconv.Itoa(s.locals[i])})
		}
	}
	return all
}

const argSuffix, localSuffix = "_arg_count", "_local_count"

// appendCode writes references with their labels, and aligns operands, only for a file.
func (s *Script) appendCode(text []byte, forFile bool) []byte {
	labels, kinds := s.labels(), s.refKinds()
	label := func(text []byte, target int) []byte {
		return strconv.AppendInt(append(text, "LABEL"...), int64(labels[target]), 10)
	}
	for i := range labels {
		if labels[i] != 0 {
			text = append(label(text, i), ":\n"...)
		}
		if i == len(s.code) {
			break
		}
		in := &s.code[i]
		text = append(append(text, indent...), in.name...)
		if in.operand != switchOperand && (in.operand != byteOperand || in.number != 0) {
			if text = append(text, ' '); forFile {
				text = append(text, padding[min(len(in.name)+1, len(padding)):]...)
			}
			if in.operand == jumpOperand {
				text = label(text, int(in.number))
			} else {
				text = in.appendOperand(text, kinds[i] == componentWord, forFile)
			}
		}
		text = append(text, '\n')
		for _, c := range in.cases {
			text = append(strconv.AppendInt(append(text, indent+indent...), int64(c.key), 10), ": "...)
			text = append(label(text, c.target), '\n')
		}
	}
	return text
}

func (in *instruction) appendOperand(text []byte, isComponent, labelled bool) []byte {
	if in.operand == textOperand {
		return appendQuoted(text, in.text)
	}
	id := in.number
	if isComponent = isComponent && id >= 0; isComponent {
		id >>= 16
	}
	if text = strconv.AppendInt(text, id, 10); labelled && in.text != "" {
		text = append(append(text, '-'), in.text...)
	}
	if isComponent {
		text = strconv.AppendInt(append(text, ':'), in.number&math.MaxUint16, 10)
	}
	return text
}

// appendQuoted writes stored text, with \xNN for each byte that would not show.
func appendQuoted(text []byte, stored string) []byte {
	text = append(text, '"')
	for _, b := range []byte(stored) {
		switch r := charmap.Windows1252.DecodeByte(b); {
		case r == '"' || r == '\\':
			text = append(text, '\\', b)
		case r == utf8.RuneError || !unicode.IsPrint(r):
			text = fmt.Appendf(text, `\x%02x`, b)
		default:
			text = utf8.AppendRune(text, r)
		}
	}
	return append(text, '"')
}

// Fields implements [asset.Value]. After the counts come the lines of the code, as code[0] and so on.
func (s *Script) Fields() []asset.Field {
	fields := s.directives()
	if s.name != "" {
		fields[0].Value = yamldoc.Quote(s.Name())
	}
	i := 0
	for line := range strings.Lines(string(s.appendCode(nil, false))) {
		fields = append(fields, asset.Field{Key: "code[" + strconv.Itoa(i) + "]", Value: yamldoc.Quote(strings.TrimSpace(line))})
		i++
	}
	return fields
}

// keepComments knows an instruction without the label of its reference or jump, as those change by themselves.
func keepComments(_ string, old, fresh []byte) []byte {
	return syntax.KeepComments(old, fresh, func(line string) string {
		word, operand := cutWord(line)
		switch {
		case strings.HasSuffix(word, ":") && operand == "":
			return ":"
		case isName(operand):
			return word
		}
		if n, _, ok := parseNumber(operand); ok {
			operand = strconv.FormatInt(n, 10)
		}
		return word + " " + operand
	})
}
