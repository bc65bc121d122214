package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"unicode/utf16"

	"cachetool/internal/diff"
)

// writeJSON writes a change to a line, so that neither we nor grep need hold them all.
func writeJSON(to io.Writer, r *diff.Result) error {
	w := bufio.NewWriterSize(to, 64<<10)
	_, _ = fmt.Fprintf(w, "{\n  \"old\": %s,\n  \"new\": %s,\n  \"summary\": %s,\n  \"taken_on_trust\": %d,\n  \"changes\": [",
		inertJSON(r.Old), inertJSON(r.New), inertJSON(count(r.Changes)), r.TakenOnTrust)
	separator := "\n    "
	for _, c := range r.Changes {
		_, _ = w.WriteString(separator) // Flush reports the error
		_, _ = w.Write(inertJSON(c))
		separator = ",\n    "
	}
	_, _ = w.WriteString("\n  ]\n}\n")
	return w.Flush()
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
