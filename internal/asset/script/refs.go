package script

import (
	"iter"
	"math"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
)

// These stand in [command.takes] beside the kinds of asset.
const (
	anyWord       = "_"
	componentWord = "component" // an interface in the high 16 bits, and its child in the low
	hookWord      = "hook"      // a script and its arguments, whose types are in the last string
)

// Refs implements [asset.Value]. The field is the name of the command, which outlasts edits to the code around it.
// A constant that a command takes as an asset is a reference that is Unsure.
func (s *Script) Refs() iter.Seq2[string, *asset.Ref] {
	return func(yield func(string, *asset.Ref) bool) {
		var ref asset.Ref
		for i, kind := range s.refKinds() {
			in := &s.code[i]
			if kind == "" || in.number < 0 {
				continue
			}
			ref = asset.Ref{Kind: kind, ID: uint32(in.number), Unsure: in.operand == constantOperand, Label: in.text, Line: in.line}
			if kind == componentWord {
				ref.Kind, ref.ID, ref.Child, ref.HasChild = "interface", ref.ID>>16, ref.ID&math.MaxUint16, true
			}
			before := ref
			more := yield(in.name, &ref)
			if ref != before {
				if in.number, in.text = int64(ref.ID), ref.Label; kind == componentWord {
					in.number = in.number<<16 | int64(ref.Child)
				}
			}
			if !more {
				return
			}
		}
	}
}

// refKinds returns, for each instruction, what its operand refers to, or "".
func (s *Script) refKinds() []string {
	t := tracer{code: s.code, kinds: make([]string, len(s.code))}
	labels := s.labels()
	for i := range s.code {
		if labels[i] != 0 {
			t.forget()
		}
		t.step(i)
	}
	return t.kinds
}

// A tracer follows constants to the commands that pop them, for as long as it knows the stack.
type tracer struct {
	code  []instruction
	kinds []string
	// stack is the top of the int stack: the index of each constant, or unknown.
	stack []int
	// text is the string on top of its stack, if the instruction that was last to touch that is a constant.
	text *instruction
}

const unknown = -1

func (t *tracer) forget() { t.stack, t.text = t.stack[:0], nil }

func (t *tracer) pop() int {
	if len(t.stack) == 0 {
		return unknown
	}
	top := t.stack[len(t.stack)-1]
	t.stack = t.stack[:len(t.stack)-1]
	return top
}

func (t *tracer) step(i int) {
	in := &t.code[i]
	t.kinds[i] = in.refKind
	for takes := in.takes; takes != ""; {
		space := strings.LastIndexByte(takes, ' ')
		t.take(takes[space+1:])
		takes = takes[:max(space, 0)]
	}
	switch {
	case in.operand == constantOperand:
		t.stack = append(t.stack, i)
	case in.operand == textOperand:
		t.text = in
	case in.pushes < 0:
		t.forget()
	case in.pushes == 0: // it may be one that works on strings
		t.text = nil
	default:
		for range in.pushes {
			t.stack = append(t.stack, unknown)
		}
	}
}

func (t *tracer) take(word string) {
	switch word {
	case "":
		return
	case hookWord:
		t.dropHookArguments()
		word = "script"
	}
	if constant := t.pop(); constant != unknown && word != anyWord {
		t.kinds[constant] = word
	}
}

// dropHookArguments leaves the script on top. A last Y among the types stands for a counted list of triggers.
func (t *tracer) dropHookArguments() {
	if t.text == nil {
		t.forget()
		return
	}
	types, triggers := strings.CutSuffix(t.text.text, "Y")
	ints := int64(len(types) - strings.Count(types, "s"))
	if triggers {
		count := t.pop()
		if count == unknown {
			t.forget()
			return
		}
		ints += max(t.code[count].number, 0)
	}
	t.stack = t.stack[:max(int64(len(t.stack))-ints, 0)]
}

// Texts implements [asset.Texter]. As in [Script.Refs], the field is the command.
func (s *Script) Texts() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for i := range s.code {
			if in := &s.code[i]; in.operand == textOperand && in.text != "" && !yield(in.name, packet.Text([]byte(in.text))) {
				return
			}
		}
	}
}
