// Package prose words counts, sizes and other people's text for messages and reports.
package prose

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
)

// Number returns n with thousands separators.
func Number[N int | int64](n N) string { return humanize.Comma(int64(n)) }

// Count returns "1 file" or "2,000 files".
func Count[N int | int64](n N, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "child"):
		noun += "ren"
	default:
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Size returns a byte count such as "30 MB".
func Size[N int | int64](n N) string { return humanize.Bytes(uint64(n)) }

// Printable escapes whatever a terminal would obey or hide, line ends included.
func Printable(text string) string {
	plain := 0
	for plain < len(text) && ' ' <= text[plain] && text[plain] <= '~' {
		plain++
	}
	if plain == len(text) { // as nearly all is
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

// HasLookAlike reports whether text has what word processors and web pages put for quotes and spaces.
func HasLookAlike(text string) bool {
	return strings.ContainsAny(text, "\u2018\u2019\u201c\u201d\u201e\u00a0\u202f\u200b\ufeff")
}
