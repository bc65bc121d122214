package script

import (
	"math"
	"strconv"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/lines"
	"cachetool/internal/base/yamldoc"
)

// An operand is what is stored after an opcode.
type operand uint8

const (
	byteOperand operand = iota
	intOperand
	constantOperand // an int that is pushed
	longOperand
	textOperand
	jumpOperand
	switchOperand
	localOperand
	refOperand
)

// operandWords are those of the table. Any other word is the kind of a reference.
var operandWords = map[string]operand{
	"": byteOperand, "int": intOperand, "constant": constantOperand, "long": longOperand, "text": textOperand,
	"label": jumpOperand, "cases": switchOperand, "int_local": localOperand, "obj_local": localOperand, "long_local": localOperand,
}

func (o operand) width() int {
	switch o {
	case byteOperand:
		return 1
	case longOperand:
		return 8
	}
	return 4
}

// A command is a line of the table: 1200 cc_setobject (obj _).
type command struct {
	opcode    uint16
	operand   operand
	localType uint8
	// ends is set if the next instruction is not run after this one.
	ends bool
	// unlisted is set if the table lacks it, and its name is its opcode.
	unlisted bool
	// pushes is how many ints it leaves in place of takes, or -1 if that is not known.
	pushes  int8
	name    string
	refKind string
	// takes has a word for each of the last ints that it pops: a kind of asset, "component", "hook" or "_".
	takes string
}

// command returns the one with an opcode, which the table need not list.
func (k *kind) command(opcode uint16) *command {
	if c := k.byOpcode[opcode]; c != nil {
		return c
	}
	c := &command{opcode: opcode, unlisted: true, pushes: -1, name: strconv.Itoa(int(opcode))}
	if int(opcode) < k.intOperandsBelow {
		c.operand = intOperand
	}
	return c
}

// Unsuited returns the first command that is not known to be the same in another build, or "". A number says nothing.
func (s *Script) Unsuited(other asset.Kind) string {
	k, _ := other.(*kind)
	for _, in := range s.code {
		if k == nil || k.byName[in.name] == nil || k.byName[in.name].takes != in.takes || k.byName[in.name].pushes != in.pushes {
			return in.name
		}
	}
	return ""
}

// readCommands reads a block of text. Every run loads the table, and over a thousand YAML entries would be felt.
func (k *kind) readCommands(r *yamldoc.Reader, n *yamldoc.Node) {
	text := r.Text(n, "commands")
	all := make([]command, 0, strings.Count(text, "\n")+1)
	k.byOpcode, k.byName = make(map[uint16]*command, cap(all)), make(map[string]*command, cap(all))
	_, err := lines.Hash.Parse([]byte(text), func(number int, line string) *fault.Fault {
		c, ok := parseCommand(line)
		first := k.byOpcode[c.opcode]
		switch {
		case !ok:
			return fault.New("%.60q is not a command", line).WithHint("write: OPCODE NAME OPERAND (TAKES) PUSHES, of which the last three are optional")
		case k.byName[c.name] != nil:
			return fault.New("two commands are called %s", c.name).WithHint("rename one")
		case first != nil && !strings.HasSuffix(line, c.name):
			return fault.New("opcode %d is already %s", c.opcode, first.name).WithHint("change that line; to add a second name, give only the opcode and the name")
		case first == nil:
			all = append(all, c)
			first = &all[len(all)-1]
			k.byOpcode[c.opcode] = first
		}
		k.byName[c.name] = first
		return nil
	})
	for _, f := range fault.Split(err) {
		f.Line += n.Line
		_ = r.Add(f)
	}
}

func parseCommand(line string) (c command, ok bool) {
	head, tail, hasTakes := strings.Cut(line, "(")
	number, head := cutWord(head)
	opcode, err := strconv.ParseUint(number, 10, 16)
	name, word := cutWord(strings.TrimSpace(head))
	c = command{opcode: uint16(opcode), name: name, pushes: -1}
	if c.operand, ok = operandWords[word]; !ok {
		c.operand, c.refKind = refOperand, word
	}
	for i, typ := range typeNames {
		if c.operand == localOperand && strings.HasPrefix(word, typ) {
			c.localType = uint8(i)
		}
	}
	ok = err == nil && isName(name) && (word == "" || isName(word))
	if !hasTakes {
		return c, ok
	}
	takes, pushes, closed := strings.Cut(tail, ")")
	switch c.takes, pushes = takes, strings.TrimSpace(pushes); pushes {
	case "":
	case "ends":
		c.ends = true
	default:
		count, err := strconv.Atoi(pushes)
		c.pushes, ok = int8(count), ok && err == nil && 0 <= count && count <= math.MaxInt8
	}
	return c, ok && closed
}

// cutWord splits text that starts with no space at its first.
func cutWord(text string) (word, rest string) {
	end := 0
	for end < len(text) && text[end] != ' ' && text[end] != '\t' {
		end++
	}
	next := end
	for next < len(text) && (text[next] == ' ' || text[next] == '\t') {
		next++
	}
	return text[:end], text[next:]
}

// isName reports whether text can name a command or a label.
func isName(text string) bool {
	for i := range len(text) {
		if b := text[i]; b != '_' && (b|0x20)-'a' >= 26 && (i == 0 || b-'0' >= 10) {
			return false
		}
	}
	return text != ""
}
