package shape

import (
	"slices"
	"strings"

	"cachetool/internal/base/yamldoc"
)

// A condition holds if any of its tests does.
type condition struct {
	source string
	more   bool // it asks only whether bytes remain
	beyond int  // and they must be more than so many
	tests  []test
}

// A test compares an earlier member with some operands.
type test struct {
	subject  *name
	operator string
	operands []operand
}

// An operand is a stored number, or else a word, a character or another member.
type operand struct {
	number int64
	*name
}

func (o operand) value(s *scope, subject *Node) (int64, bool) {
	if o.name == nil {
		return o.number, subject.typ.form != formText
	}
	if subject.typ.form == formNumber {
		if n, ok := subject.typ.byWord[o.text]; ok {
			return n, true
		}
	}
	other, _ := s.find(o.name)
	if other == nil {
		return 0, false
	}
	return other.number, true
}

func (o operand) equals(s *scope, subject *Node) bool {
	if subject.typ.form == formText || subject.typ.form == formWord {
		return o.name != nil && o.text == subject.text
	}
	n, ok := o.value(s, subject)
	return ok && n == subject.number
}

func (t *test) holds(s *scope) bool {
	subject, _ := s.find(t.subject)
	if subject == nil {
		return false
	}
	if t.operator == "=" || t.operator == "!=" {
		return slices.ContainsFunc(t.operands, func(o operand) bool { return o.equals(s, subject) }) == (t.operator == "=")
	}
	n, _ := t.operands[0].value(s, subject)
	switch t.operator {
	case "<":
		return subject.number < n
	case ">":
		return subject.number > n
	}
	return subject.number&n != 0
}

func (c *condition) holds(s *scope) bool {
	for i := range c.tests {
		if c.tests[i].holds(s) {
			return true
		}
	}
	return false
}

// open reports whether the condition is on a hidden member that has no value yet.
func (c *condition) open(s *scope) bool {
	if len(c.tests) != 1 {
		return false
	}
	_, b := s.find(c.tests[0].subject)
	return b != nil && b.pending
}

// satisfy gives the member of an open condition the value that it asks for, if there is only one.
func (c *condition) satisfy(s *scope) {
	t := &c.tests[0]
	subject, b := s.find(t.subject)
	switch n, _ := t.operands[0].value(s, subject); t.operator {
	case "=":
		subject.number, b.pending = n, false
	case "&":
		subject.number |= n
	}
}

func (l *Loader) condition(y *yamldoc.Node, source string) condition {
	c := condition{source: source}
	if number, ok := strings.CutPrefix(source, "more than "); ok {
		c.beyond = int(l.Int(&yamldoc.Node{Kind: yamldoc.Scalar, Line: y.Line, Value: number}, "the number of bytes", 1, maxBytes))
	}
	if c.more = source == "more" || c.beyond > 0; c.more {
		return c
	}
	for part := range strings.SplitSeq(source, " or ") {
		words := strings.Fields(part)
		if len(words) < 3 || words[1] != "=" && words[1] != "!=" && (len(words) > 3 || !slices.Contains([]string{"<", ">", "&"}, words[1])) {
			l.Mismatch(y, "the condition", "if more, or tests such as type = 3 4, type != 0, version > 2 or flags & 8, joined by or")
			break
		}
		c.tests = append(c.tests, test{l.watch(y, words[0]), words[1], l.operands(y, words[2:])})
	}
	return c
}

func (l *Loader) operands(y *yamldoc.Node, words []string) (operands []operand) {
	for _, word := range words {
		if n, ok := yamldoc.ParseInt(word); ok {
			operands = append(operands, operand{number: n})
		} else {
			operands = append(operands, operand{name: l.name(word)})
			l.name(word).watched, l.operandUses = true, append(l.operandUses, use{y, l.name(word)})
		}
	}
	return operands
}
