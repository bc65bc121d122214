package script

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
)

func (p *parser) operand(in *instruction, text string) (problem *fault.Fault) {
	switch in.operand {
	case textOperand:
		in.text, problem = unquote(text)
	case jumpOperand:
		if !isName(text) {
			return fault.New("%s takes a label", in.name).WithHint("write %s done, and put done: on a line before the target", in.name)
		}
		p.jumps = append(p.jumps, jump{label: text, line: in.line, from: len(p.code) - 1})
	case switchOperand:
		if p.inSwitch = true; !p.kind.switches {
			return fault.New("this client's scripts have no room for a switch").WithHint("compare and jump instead")
		}
		if text != "" {
			return fault.New("%s takes no operand", in.name).WithHint("put each case on a line beneath it, as in 3: done")
		}
	default:
		if in.operand == localOperand && int(in.localType) >= p.kind.types {
			return fault.New("this client's scripts have no room for long locals").WithHint("use an int")
		}
		return in.parseNumber(text)
	}
	return problem
}

func (in *instruction) parseNumber(text string) *fault.Fault {
	if text == "" && (in.operand == byteOperand || in.operand == intOperand) {
		return nil
	}
	n, label, ok := parseNumber(text)
	low, high := int64(math.MinInt32), int64(math.MaxUint32)
	switch in.operand {
	case byteOperand:
		low, high = 0, math.MaxUint8
	case localOperand:
		low, high = 0, math.MaxUint16-1
	case longOperand:
		low, high = math.MinInt64, math.MaxInt64
	}
	switch {
	case !ok && in.operand == refOperand && isName(text):
		return asset.BareLabel(0, in.name, in.refKind, text)
	case !ok || n < low || n > high:
		return fault.New("%s takes a number, not %.40q", in.name, text).WithHint("use %d to %d", low, high)
	case label != "" && in.operand != refOperand && in.operand != constantOperand:
		return fault.New("the operand of %s is no asset, and has no label", in.name).WithHint("write only the number")
	case in.operand != longOperand:
		n = int64(int32(n))
	}
	in.number, in.text = n, label
	return nil
}

func fitsInt(n int64) bool { return math.MinInt32 <= n && n <= math.MaxUint32 }

// parseNumber reads -5, 0xff00, a reference such as 4151-abyssal_whip, or a component such as 12:3 or 12-bank:3.
func parseNumber(text string) (n int64, label string, ok bool) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil || text == "" {
		return n, "", err == nil
	}
	text, child, isComponent := strings.Cut(text, ":")
	if !strings.HasPrefix(text, "-") {
		var labelled bool
		if text, label, labelled = strings.Cut(text, "-"); labelled && (label == "" || strings.ContainsAny(label, " \t\"")) {
			return 0, "", false
		}
	}
	if n, ok = yamldoc.ParseInt(text); !isComponent {
		return n, label, ok
	}
	low, err := strconv.ParseUint(child, 10, 16)
	return n<<16 | int64(low), label, ok && err == nil && 0 <= n && n <= math.MaxUint16
}

// unquote returns text as it is stored.
func unquote(quoted string) (string, *fault.Fault) {
	stored := make([]byte, 0, len(quoted))
	rest, opened := strings.CutPrefix(quoted, `"`)
	for opened && rest != "" && rest[0] != '"' {
		r, size := utf8.DecodeRuneInString(rest)
		b, ok := charmap.Windows1252.EncodeRune(r)
		switch {
		case r == utf8.RuneError && size == 1:
			return "", fault.New("the text is not UTF-8").WithHint("save the file as UTF-8")
		case !ok || b == 0:
			return "", fault.New("the game cannot store %q", r).WithHint("use the characters of Windows-1252")
		case strings.HasPrefix(rest, `\\`) || strings.HasPrefix(rest, `\"`):
			b, size = rest[1], 2
		case r == '\\':
			n, err := strconv.ParseUint(rest[min(2, len(rest)):min(4, len(rest))], 16, 8)
			if len(rest) < 4 || rest[1] != 'x' || err != nil || n == 0 {
				return "", fault.New("unknown escape in a string").WithHint(`write \\ for a backslash, \" for a quote, and \x01 to \xff for a byte`)
			}
			b, size = byte(n), 4
		}
		stored, rest = append(stored, b), rest[size:]
	}
	if !opened || rest != `"` {
		return "", fault.New("a string stands in straight double quotes, with nothing after them").WithHint(`write "like \"this\"", and start a comment with ;`)
	}
	return string(stored), nil
}
