package yamldoc

import (
	"bytes"
	"cmp"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
)

// A Reader turns nodes into values. Where it cannot, it records a fault and returns a harmless value,
// so that one pass finds all that is wrong. The zero value is ready; its faults have no path.
//
// In each method, what names the value in a fault.
type Reader struct {
	// Source is the document as UTF-8. It is optional, and lets faults tell when a # has swallowed a value.
	Source []byte
	rows   [][]byte
	count  int
	faults fault.List
}

// maxFaults is more than anyone reads. A hint can take long to make, and a file can have millions of faults.
const maxFaults = 1000

// Count returns how many faults there have been.
func (r *Reader) Count() int { return r.count }

// Full reports whether further faults are only counted.
func (r *Reader) Full() bool { return len(r.faults) >= maxFaults }

// Add records a fault, and returns it.
func (r *Reader) Add(f *fault.Fault) *fault.Fault {
	if r.count++; !r.Full() {
		r.faults = append(r.faults, f)
	}
	return f
}

// Comment returns the comment that directly follows an unquoted scalar in the Source, or "".
func (r *Reader) Comment(n *Node) string {
	if n == nil || n.Kind != yaml.ScalarNode || n.Style != 0 {
		return ""
	}
	if r.rows == nil {
		if r.rows = [][]byte{}; bytes.IndexByte(r.Source, '#') >= 0 {
			r.rows = bytes.Split(r.Source, []byte("\n"))
		}
	}
	if n.Line < 1 || n.Line > len(r.rows) || len(r.rows[n.Line-1]) > maxCommented {
		return ""
	}
	row := r.rows[n.Line-1]
	for i := 1; i < len(row); i++ {
		if row[i] == '#' && (row[i-1] == ' ' || row[i-1] == '\t') {
			if before := bytes.TrimSpace(row[:i]); bytes.HasSuffix(before, []byte(cmp.Or(n.Value, ":"))) {
				return string(bytes.TrimSpace(row[i:]))
			}
		}
	}
	return ""
}

// maxCommented spares a line of very many values a search for each.
const maxCommented = 1000

// Err returns the faults so far as a [fault.List], or nil.
func (r *Reader) Err() error {
	if len(r.faults) == 0 {
		return nil
	}
	return r.faults
}

// Fail records a fault on the line of n.
func (r *Reader) Fail(n *Node, format string, args ...any) *fault.Fault {
	f := fault.New(format, args...)
	if n != nil {
		f.Line = n.Line
	}
	return r.Add(f)
}

// Mismatch records that n is not the kind of value that was wanted.
func (r *Reader) Mismatch(n *Node, what, wanted string) {
	found := "a mapping"
	switch {
	case IsEmpty(n):
		found = "empty"
		if comment := r.Comment(n); len(comment) > 1 && comment[1] != ' ' {
			found = "empty, because # starts a comment"
			if hexColor.MatchString(comment) {
				wanted = respellColor(comment)
			}
		}
	case n.Kind == yaml.SequenceNode:
		found = "a list"
	case n.Kind == yaml.ScalarNode:
		if found = strconv.Quote(discreet(n.Value)); hexColor.MatchString(n.Value) && strings.Contains(wanted, "colour") {
			wanted = respellColor(n.Value)
		}
		if !strings.ContainsAny(n.Value, " ,") {
			found = strconv.Quote(shorten(n.Value))
		}
	}
	r.Fail(n, "%s is %s", what, found).WithHint("write %s", wanted)
}

var hexColor = regexp.MustCompile(`^#[[:xdigit:]]{6}\b`)

func respellColor(text string) string {
	return "0x" + text[1:7] + ", with 0x in place of the # and no quotes"
}

var longNumber = regexp.MustCompile(`\d{6,}|0[xX][[:xdigit:]]{5,}`)

// discreet hides the numbers in text that is out of place, as they may be the words of a mistyped XTEA key.
func discreet(text string) string { return shorten(longNumber.ReplaceAllString(text, "...")) }

func shorten(text string) string {
	if len(text) > 60 {
		return strings.ToValidUTF8(text[:60], "") + "..."
	}
	return text
}

// Pairs yields the keys and values of a mapping in order, repeats included. An empty value is an empty mapping.
func (r *Reader) Pairs(n *Node, what string) iter.Seq2[*Node, *Node] {
	return func(yield func(key, value *Node) bool) {
		if IsEmpty(n) {
			return
		}
		if n.Kind != yaml.MappingNode {
			r.Mismatch(n, what, "key: value pairs, with a space after each colon")
			return
		}
		for i := 0; i < len(n.Content) && yield(n.Content[i], n.Content[i+1]); i += 2 {
		}
	}
}

// Fields is [Reader.Pairs] for a mapping whose keys must be among known, each at most once.
func (r *Reader) Fields(n *Node, what string, known ...string) iter.Seq2[string, *Node] {
	return func(yield func(string, *Node) bool) {
		seen := make([]bool, len(known))
		for key, value := range r.Pairs(n, what) {
			switch i := indexFold(known, key.Value); {
			case i < 0:
				_ = r.Unknown(key, known)
			case seen[i]:
				r.Fail(key, "%s is given twice", known[i]).WithHint("keep one")
			default:
				seen[i] = true
				if !yield(known[i], value) {
					return
				}
			}
		}
	}
}

func indexFold(words []string, word string) int {
	return slices.IndexFunc(words, func(w string) bool { return len(w) == len(word) && strings.EqualFold(w, word) })
}

// Unknown records that key is not among known, and suggests the nearest.
func (r *Reader) Unknown(key *Node, known []string) *fault.Fault {
	if r.Full() {
		return r.Fail(key, "unknown key")
	}
	f := r.Fail(key, "unknown key %q", discreet(key.Value))
	nearest := prose.Nearest(key.Value, known)
	switch {
	case strings.Contains(key.Value, ":"):
		f.WithHint("put a space after the colon")
	case longNumber.MatchString(key.Value):
		f.WithHint("put a list of numbers in square brackets")
	case nearest != "":
		f.WithHint("did you mean %s?", nearest)
	default:
		f.WithHint("the keys here are %s", strings.Join(known, ", "))
	}
	return f
}

// Items returns the items of a list. An empty value is an empty list.
func (r *Reader) Items(n *Node, what string) []*Node {
	if IsEmpty(n) {
		return nil
	}
	if n.Kind != yaml.SequenceNode {
		r.Mismatch(n, what, "a list, such as [1, 2]")
		return nil
	}
	return n.Content
}

// Text returns a scalar as it was written, so that no and 123 stay text.
func (r *Reader) Text(n *Node, what string) string {
	if n == nil || n.Kind != yaml.ScalarNode {
		r.Mismatch(n, what, "text, in quotes if it starts with a bracket")
		return ""
	}
	return n.Value
}

// ParseInt reads a decimal or 0x number. Leading zeros do not make it octal.
func ParseInt(text string) (int64, bool) {
	// Nearly all numbers are a few digits, for which this takes a third of the time.
	var small int64
	for i := 0; i < min(len(text), 18) && text[i]-'0' <= 9; i++ {
		if small = 10*small + int64(text[i]-'0'); i == len(text)-1 {
			return small, true
		}
	}
	base := 10
	if digits := strings.TrimLeft(text, "+-"); len(digits) > 2 && strings.EqualFold(digits[:2], "0x") && !strings.Contains(digits, "_") {
		base = 0 // which takes the prefix, and would take underscores
	}
	value, err := strconv.ParseInt(text, base, 64)
	return value, err == nil
}

// Int returns a whole number from low to high.
func (r *Reader) Int(n *Node, what string, low, high int64) int64 {
	if n != nil && n.Kind == yaml.ScalarNode {
		if value, ok := ParseInt(n.Value); ok && low <= value && value <= high {
			return value
		}
	}
	r.Mismatch(n, what, "a whole number from "+strconv.FormatInt(low, 10)+" to "+strconv.FormatInt(high, 10))
	return min(max(0, low), high)
}

// Word returns 32 bits, written signed, unsigned or in hex.
func (r *Reader) Word(n *Node, what string) int32 {
	return int32(r.Int(n, what, math.MinInt32, math.MaxUint32))
}

// Choice returns the index of the value among names, whatever its case.
func (r *Reader) Choice(n *Node, what string, names ...string) int {
	if n != nil && n.Kind == yaml.ScalarNode {
		if i := indexFold(names, n.Value); i >= 0 {
			return i
		}
	}
	r.Mismatch(n, what, "one of "+strings.Join(names, ", "))
	return 0
}

// Bool returns true or false.
func (r *Reader) Bool(n *Node, what string) bool {
	return r.Choice(n, what, "false", "true", "no", "yes")%2 == 1
}
