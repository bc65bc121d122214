package names

import (
	"bufio"
	"errors"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"cachetool/internal/base/fault"
)

// Load adds the names in a list. A line is a name, hash=name as in a Java properties file,
// or columns that end in a name. The numbers are ignored: hashes are computed.
func (b *Book) Load(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return fault.In(path, unreadable(err))
	}
	defer func() { _ = file.Close() }()
	return fault.In(path, b.read(path, file))
}

// A list is what is remembered of a loaded file, to tell whether it was of any use.
type list struct {
	path   string
	hashes map[int32]bool
	// example is the first name, and exampleLine its line.
	example     string
	exampleLine int
	matched     atomic.Bool
}

// Unmatched returns a warning for each list that has none of the hashes that were looked up.
func (b *Book) Unmatched() (warnings fault.List) {
	for _, l := range b.lists {
		switch {
		case l.matched.Load():
		case l.example == "":
			warnings = append(warnings, fault.At(l.path, 0, "this list has no names").WithHint("write one name on each line"))
		default:
			warnings = append(warnings, fault.At(l.path, l.exampleLine, "no name in this list is in the cache; this line was read as the name %.60q", l.example).
				WithHint("write a name, hash=name, or columns that end in the name, on each line; if it is so already, the list is for another cache"))
		}
	}
	return warnings
}

func unreadable(err error) error {
	return fault.New("cannot read names: %v", fault.WithoutPath(err)).WithHint("check the path")
}

func (b *Book) read(path string, text io.Reader) error {
	l := &list{path: path, hashes: map[int32]bool{}}
	b.lists = append(b.lists, l)
	lines := bufio.NewScanner(transform.NewReader(text, unicode.BOMOverride(transform.Nop)))
	number := 1
	for ; lines.Scan(); number++ {
		line := lines.Text()
		if strings.ContainsRune(line, utf8.RuneError) || strings.ContainsRune(line, 0) {
			return fault.At("", number, "not UTF-8 text").WithHint("save the list as UTF-8, with one name on each line")
		}
		for part := range strings.SplitSeq(line, "\r") {
			// Spaces at the ends, quotes and typographic marks are usually slips, but the hash will tell.
			name := nameIn(part)
			tidied := norm.NFC.String(typewritten.Replace(unquote(strings.TrimSpace(name))))
			for _, name := range []string{tidied, name} {
				hash, hashWithCase := b.add(name)
				l.hashes[hash], l.hashes[hashWithCase] = true, true
			}
			if l.example == "" {
				l.example, l.exampleLine = tidied, number
			}
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fault.At("", number, "this line is too long for a name").WithHint("write one name on each line")
	case err != nil:
		return unreadable(err)
	}
	return nil
}

var (
	numberColumns  = regexp.MustCompile(`^(\s*"?-?\d+"?[,;]){2,}`)
	property       = regexp.MustCompile(`^\s*-?\d+\s*=`)
	propertyEscape = regexp.MustCompile(`\\(u[0-9a-fA-F]{4}|.)`)
	typewritten    = strings.NewReplacer("\u00A0", " ", "‘", "'", "’", "'")
)

func unquote(name string) string {
	if len(name) >= 2 && name[0] == '"' && name[len(name)-1] == '"' {
		return name[1 : len(name)-1]
	}
	return name
}

func nameIn(line string) string {
	line = strings.TrimRight(line, "\t")
	if tab := strings.LastIndexByte(line, '\t'); tab >= 0 {
		return line[tab+1:]
	}
	if start := numberColumns.FindString(line); start != "" {
		return line[len(start):]
	}
	if start := property.FindString(line); start != "" {
		return propertyEscape.ReplaceAllStringFunc(line[len(start):], unescape)
	}
	return line
}

func unescape(escape string) string {
	if code, err := strconv.ParseUint(escape[2:], 16, 16); err == nil {
		return string(rune(code))
	}
	return escape[1:]
}
