// Package lines reads the text forms that hold one record a line, and keeps their comments when they are rewritten.
package lines

import (
	"bytes"
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// UTF8 returns text as UTF-8 with no byte order mark. Without a mark, text is taken to be UTF-8 already.
func UTF8(text []byte) []byte {
	if len(text) > 0 && text[0] >= 0xef { // only these start a mark, and most files are spared a copy
		text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	return text
}

// A Line is one line of a text, without its ending.
type Line struct {
	Number int // from 1
	// Text is what comes before any comment, with no space around it.
	Text string
	// Comment includes its marker.
	Comment string
}

// A Syntax is what starts a comment, outside double quotes: "#", ";".
type Syntax string

// Hash is the syntax of most forms.
const Hash Syntax = "#"

// All yields the lines of text, blank ones too. They may end in LF, CRLF or CR.
func (s Syntax) All(text []byte) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		s.each(text, func(number int, text, comment string) bool { return yield(Line{number, text, comment}) })
	}
}

// each is [Syntax.All] without the copies of each Line, which a cache's millions of lines would feel.
func (s Syntax) each(text []byte, yield func(number int, text, comment string) bool) {
	rest, end := string(UTF8(text)), byte('\n')
	if !strings.Contains(rest, "\n") {
		end = '\r'
	}
	comments := strings.Count(rest, string(s)) // most texts have only a heading
	for number := 1; rest != ""; number++ {
		length := strings.IndexByte(rest, end)
		if length < 0 {
			length = len(rest)
		}
		line, comment := rest[:length], ""
		if comments > 0 {
			if line, comment = s.split(line); comment != "" {
				comments--
			}
		}
		if rest = rest[min(length+1, len(rest)):]; !yield(number, strings.TrimSpace(line), comment) {
			return
		}
	}
}

func (s Syntax) split(line string) (text, comment string) {
	start := strings.Index(line, string(s))
	if start > 0 && strings.Contains(line[:start], `"`) {
		start = s.commentAfterQuotes(line)
	}
	if start < 0 {
		return line, ""
	}
	return line[:start], strings.TrimSpace(line[start:])
}

func (s Syntax) commentAfterQuotes(line string) int {
	quoted := false
	for i := 0; i < len(line); i++ {
		switch {
		case line[i] == '"':
			quoted = !quoted
		case quoted && line[i] == '\\':
			i++
		case !quoted && strings.HasPrefix(line[i:], string(s)):
			return i
		}
	}
	return -1
}

// KeepComments returns fresh with the comments of old, each by the line that it stood above or beside.
//
// A line is known by the key of its Text and, among lines with one key, by its order. key may be nil, for the words of
// the text. Where a line has gone, its comments move down to the next that remains. Comments that fresh has are not
// written twice.
func (s Syntax) KeepComments(old, fresh []byte, key func(text string) string) []byte {
	if old = UTF8(old); !bytes.Contains(old, []byte(s)) {
		return fresh
	}
	if key == nil {
		key = func(text string) string { return strings.Join(strings.Fields(text), " ") }
	}
	numbers, written, commented := map[string][]int{}, map[string]int{}, map[int]bool{}
	for line := range s.All(fresh) {
		if line.Text != "" {
			k := key(line.Text)
			numbers[k] = append(numbers[k], line.Number)
		}
		written[line.Comment]++
		commented[line.Number] = line.Comment != ""
	}

	above, beside := map[int][]string{}, map[int]string{}
	var waiting []string
	for line := range s.All(old) {
		if written[line.Comment] > 0 {
			written[line.Comment]--
			line.Comment = ""
		}
		number := 0
		if line.Text != "" {
			if k := key(line.Text); len(numbers[k]) > 0 {
				number, numbers[k] = numbers[k][0], numbers[k][1:]
			}
		}
		if line.Comment != "" && (number == 0 || commented[number]) {
			waiting = append(waiting, line.Comment)
		} else if line.Comment != "" {
			beside[number] = " " + line.Comment
		}
		if number != 0 && waiting != nil {
			above[number], waiting = waiting, nil
		}
	}
	return Insert(fresh, above, beside, waiting)
}

// Insert returns text with comments above and beside its lines, by number, and at its end.
func Insert(text []byte, above map[int][]string, beside map[int]string, end []string) []byte {
	var out bytes.Buffer
	number := 0
	for line := range strings.Lines(string(text)) {
		number++
		indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		for _, comment := range above[number] {
			out.WriteString(indent + comment + "\n")
		}
		out.WriteString(strings.TrimSuffix(line, "\n") + beside[number] + "\n")
	}
	for _, comment := range end {
		out.WriteString(comment + "\n")
	}
	return out.Bytes()
}
