package names

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strconv"
	"strings"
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
	return fault.In(path, b.read(file))
}

func unreadable(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fault.New("cannot read names: %v", err).WithHint("check the path")
}

func (b *Book) read(list io.Reader) error {
	lines := bufio.NewScanner(transform.NewReader(list, unicode.BOMOverride(transform.Nop)))
	number := 1
	for ; lines.Scan(); number++ {
		line := lines.Text()
		if strings.ContainsRune(line, utf8.RuneError) || strings.ContainsRune(line, 0) {
			return fault.At("", number, "not UTF-8 text").WithHint("save the list as UTF-8, with one name on each line")
		}
		for part := range strings.SplitSeq(line, "\r") {
			// Spaces at the ends, quotes and typographic marks are usually slips, but the hash will tell.
			name := nameIn(part)
			b.Add(norm.NFC.String(typewritten.Replace(unquote(strings.TrimSpace(name)))))
			b.Add(name)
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
