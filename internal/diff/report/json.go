package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"unicode/utf16"

	"cachetool/internal/diff"
)

func startJSON(r *Report) {
	r.printf("{\n  \"old\": %s,\n  \"new\": %s,\n  \"changes\": [", inertJSON(r.old), inertJSON(r.new))
}

// addJSON writes a change to a line, which suits grep.
func addJSON(r *Report, _ *group, c *diff.Change) { r.item("    ", c) }

func finishJSON(r *Report, result *diff.Result) {
	r.printf("\n  ],\n  \"summary\": %s,\n  \"taken_on_trust\": %d", inertJSON(r.total), result.TakenOnTrust)
	if len(result.Faults) > 0 {
		r.printf(",\n  \"faults\": %s", inertJSON(result.Faults))
	}
	r.printf("\n}\n")
}

// inertJSON is plain ASCII. encoding/json leaves some controls for a terminal to obey, and shells may recode the rest.
func inertJSON(value any) []byte {
	data, _ := json.Marshal(value) // of strings, numbers and lists
	plain := slices.IndexFunc(data, func(b byte) bool { return b > '~' })
	if plain < 0 {
		return data
	}
	rest := utf16.Encode([]rune(string(data[plain:])))
	data = data[:plain]
	for _, unit := range rest {
		if unit > '~' {
			data = fmt.Appendf(data, `\u%04x`, unit)
		} else {
			data = append(data, byte(unit))
		}
	}
	return data
}
