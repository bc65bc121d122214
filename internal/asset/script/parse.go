package script

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/lines"
	"cachetool/internal/base/prose"
	"cachetool/internal/base/yamldoc"
)

// maxText is what the largest script takes, with room for comments.
const maxText = 32 << 20

func (k *kind) Parse(parts []asset.Part) (asset.Value, error) {
	text, err := asset.PickText(parts, ext, maxText, "check that it is one script")
	if err != nil {
		return nil, err
	}
	p := parser{Script: &Script{kind: k, code: make([]instruction, 0, min(len(text)/24, 1<<16))}, labels: map[string]int{}}
	if _, err = syntax.Parse(text, p.line); err == nil {
		err = p.link()
	}
	if err != nil {
		return nil, fault.In(ext, cmp.Or(yamldoc.Conflict(text), err))
	}
	for i, needed := range p.neededLocals() {
		if !slices.Contains(p.given, typeNames[i]+localSuffix) {
			p.locals[i] = needed
		}
	}
	return p.Script, nil
}

type parser struct {
	*Script
	labels map[string]int // the index that each stands before
	jumps  []jump
	given  []string // directives
	// inSwitch is set while cases may follow.
	inSwitch bool
}

// A jump is the use of a label by an instruction, or by one of its cases.
type jump struct {
	label             string
	line, from, which int
}

func (p *parser) line(number int, line string) *fault.Fault {
	word, rest := cutWord(line)
	if before, after, isLabel := strings.Cut(word, ":"); isLabel {
		rest = strings.TrimSpace(after + " " + rest)
		if !isName(before) {
			return p.switchCase(before, rest, number)
		}
		return p.label(before, rest)
	}
	if p.inSwitch = false; word[0] == '.' {
		return p.directive(strings.ToLower(word[1:]), rest)
	}
	c := p.kind.byName[word]
	if c == nil {
		if c = p.otherSpelling(word); c == nil {
			return p.unknownCommand(word)
		}
	}
	if len(p.code) > maxBytes/3 {
		return fault.New("the script would be larger than %d MiB", maxBytes>>20).WithHint("move a part to another script, and invoke it")
	}
	p.code = append(p.code, instruction{command: c, line: number})
	problem := p.operand(&p.code[len(p.code)-1], rest)
	if problem != nil && (strings.Contains(rest, "//") || strings.Contains(rest, "#")) && c.operand != textOperand {
		return problem.WithHint("start a comment with %s", syntax)
	}
	return problem
}

func (p *parser) otherSpelling(word string) *command {
	if opcode, err := strconv.ParseUint(word, 10, 16); err == nil {
		return p.kind.command(uint16(opcode))
	}
	return p.kind.byName[strings.ToLower(word)]
}

func (p *parser) unknownCommand(word string) *fault.Fault {
	f := fault.New("this client has no command called %.40q", word)
	if strings.HasPrefix(word, "//") || word[0] == '#' {
		return f.WithHint("start a comment with %s", syntax)
	}
	if near := prose.Nearest(word, slices.Sorted(maps.Keys(p.kind.byName))); near != "" {
		return f.WithHint("did you mean %s?", near)
	}
	return f.WithHint("write its opcode, or add it to codecs/script.yaml")
}

func (p *parser) label(name, rest string) *fault.Fault {
	if _, taken := p.labels[name]; taken {
		return fault.New("the label %.40s is given twice", name).WithHint("rename one")
	}
	if p.labels[name], p.inSwitch = len(p.code), false; rest != "" {
		return fault.New("a label stands alone on its line").WithHint("move what follows it to the next line")
	}
	return nil
}

func (p *parser) switchCase(key, label string, line int) *fault.Fault {
	n, _, ok := parseNumber(key)
	switch {
	case !ok || !fitsInt(n) || !isName(label):
		return fault.New("this is neither a label nor a case").WithHint("write a label as done: and a case as 3: done")
	case !p.inSwitch:
		return fault.New("this case follows no switch").WithHint("put it directly beneath a switch, or its other cases")
	}
	in := &p.code[len(p.code)-1]
	p.jumps = append(p.jumps, jump{label, line, len(p.code) - 1, len(in.cases)})
	in.cases = append(in.cases, switchCase{key: int32(n)})
	return nil
}

func (p *parser) link() error {
	var faults fault.List
	for _, j := range p.jumps {
		target, found := p.labels[j.label]
		switch in := &p.code[j.from]; {
		case !found:
			faults = append(faults, fault.At("", j.line, "there is no label %.40s", j.label).WithHint("put %.40s: on a line before its target", j.label))
			if len(faults) == lines.MaxFaults {
				return faults
			}
		case in.operand == jumpOperand:
			in.number = int64(target)
		default:
			in.cases[j.which].target = target
		}
	}
	if faults != nil {
		return faults
	}
	return nil
}

// olderDirectives are those of earlier releases of RuneLite.
var olderDirectives = map[string]string{
	"int_stack_count": "int_arg_count", "string_stack_count": "obj_arg_count", "obj_stack_count": "obj_arg_count",
	"int_var_count": "int_local_count", "string_var_count": "obj_local_count", "obj_var_count": "obj_local_count",
}

func (p *parser) directive(name, value string) (problem *fault.Fault) {
	if name = cmp.Or(olderDirectives[name], name); slices.Contains(p.given, name) {
		return fault.New(".%.40s is given twice", name).WithHint("delete one")
	}
	p.given = append(p.given, name)
	typeName, _, _ := strings.Cut(name, "_")
	typ, suffix := slices.Index(typeNames[:], typeName), name[len(typeName):]
	count, err := strconv.ParseUint(value, 10, 16)
	switch {
	case name == "id": // RuneLite's; here the name of the file gives it
	case name == "name" && p.kind.names:
		p.name, problem = unquote(value)
	case name == "name" || typ >= p.kind.types && count > 0:
		return fault.New("this client's scripts have no room for .%.40s", name).WithHint("delete the line")
	case typ < 0 || suffix != argSuffix && suffix != localSuffix:
		return fault.New("unknown directive %.40q", "."+name).WithHint("use .name, .int_arg_count or .int_local_count, with obj or long for int")
	case err != nil:
		return fault.New(".%s is not a count", name).WithHint("use 0 to %d", math.MaxUint16)
	case suffix == argSuffix:
		p.args[typ] = int(count)
	default:
		p.locals[typ] = int(count)
	}
	return problem
}
