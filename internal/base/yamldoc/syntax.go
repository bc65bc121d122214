package yamldoc

import (
	"bytes"
	"fmt"
	"regexp"
	"sort"
	"strconv"
	"strings"

	"cachetool/internal/base/fault"
)

var syntaxError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)

// maxSearched is the largest text that is worth parsing many times over, to place an error.
const maxSearched = 4 << 20

func syntaxFault(text []byte, err error) error {
	parts := syntaxError.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	if len(text) <= maxSearched {
		line = firstLineFailing(text, err)
	}
	problem, hint := parts[2], "check the indentation (spaces, not tabs), brackets and quotes on or just before this line"
	// The parser may notice a line late.
	rows := bytes.SplitN(text, []byte("\n"), line+1)
	suspect := string(bytes.Join(rows[max(min(line, len(rows))-2, 0):min(line, len(rows))], []byte("\n")))
	last := strings.TrimSpace(suspect[strings.LastIndex(suspect, "\n")+1:])
	switch {
	case strings.Contains(suspect, ":\u00A0"):
		hint = "a colon is followed by a no-break space, as from a web page: type an ordinary space"
	case strings.Contains(suspect, "```"):
		hint = "remove the ``` lines, which are Markdown"
	case strings.Contains("\n"+suspect, "\n\t"):
		hint = "indent with spaces, not tabs"
	case strings.Contains(problem, "UTF-8"), strings.Contains(problem, "control characters"):
		hint = "save the file as UTF-8 text"
	case strings.Contains(problem, "mapping values") && unquotedColon.MatchString(last):
		problem, hint = "the text holds a colon, which starts another key", quoteHint(last)
	case strings.Contains(problem, "cannot start any token") && reservedStart.MatchString(last):
		problem, hint = "text cannot start with "+reservedStart.FindStringSubmatch(last)[1]+" unless it is in quotes", quoteHint(last)
	case strings.Contains(problem, "expected ':'") && tightColon.MatchString(suspect):
		hint = "put a space after the colon"
	case commentInBraces.MatchString(suspect):
		hint = "# starts a comment: write a colour as 0xff4400 or rgb(255, 68, 0), and put text in quotes"
	case strings.Contains(problem, "anchor"):
		hint = "put text that starts with * in quotes"
	}
	return fault.At("", max(line, 1), "not valid YAML: %s", problem).WithHint("%s", hint)
}

var (
	unquotedColon   = regexp.MustCompile(`^[^:]+: .*:( |$)`)
	tightColon      = regexp.MustCompile(`(?m)^[ -]*\w+:\S`)
	commentInBraces = regexp.MustCompile(`[{\[][^}\]\n]*: #\w`)
	reservedStart   = regexp.MustCompile("(?:^- |: |[\\[,] ?)([@%`])")
	keyAndText      = regexp.MustCompile(`^([\w~ -]{1,60}): +([^\[{].*)$`)
)

// quoteHint shows a line with its text in quotes.
func quoteHint(line string) string {
	parts := keyAndText.FindStringSubmatch(line)
	if parts == nil || discreet(parts[2]) != parts[2] {
		return "put the text in quotes"
	}
	return fmt.Sprintf("put it in quotes: %s: %q", parts[1], parts[2])
}

// firstLineFailing finds how many lines it takes to give the error. The library's own line is often missing,
// or is the start of the enclosing mapping, thousands of lines up.
func firstLineFailing(text []byte, want error) int {
	var ends []int
	end := 0
	for line := range bytes.Lines(text) {
		end += len(line)
		ends = append(ends, end)
	}
	return 1 + sort.Search(len(ends)-1, func(i int) bool {
		_, err := decode(text[:ends[i]])
		return err != nil && err.Error() == want.Error()
	})
}
