package yamldoc

import (
	"strconv"
	"strings"
)

// Quote returns text as a scalar that any YAML reader takes for that text, in block or flow style.
// Unlike a library's choice of style, it never changes, so neither do unpacked files.
func Quote(text string) string {
	if isPlain(text) {
		return text
	}
	return strconv.Quote(text) // Go's escapes are all YAML's too
}

func isPlain(text string) bool {
	return text != "" && isLetter(text[0]) && IsPlainTail(text) &&
		indexFold([]string{"true", "false", "yes", "no", "on", "off", "y", "n", "null"}, text) < 0
}

// IsPlainTail reports whether a scalar that needs no quotes still needs none with text added to it.
func IsPlainTail(text string) bool {
	for i := range len(text) {
		if c := text[i]; !isLetter(c) && (c < '0' || c > '9') && strings.IndexByte(" _-.'()/!+", c) < 0 {
			return false
		}
	}
	return !strings.HasSuffix(text, " ")
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
