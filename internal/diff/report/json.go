package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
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

// inertJSON also escapes the controls above ASCII, which encoding/json leaves for a terminal to obey.
func inertJSON(value any) []byte {
	data, _ := json.Marshal(value) // of strings, numbers and lists
	for i, b := range data {
		if b <= '~' {
			continue
		}
		rest := string(data[i:])
		data = data[:i]
		for _, r := range rest {
			if unicode.IsGraphic(r) {
				data = append(data, string(r)...)
				continue
			}
			for _, unit := range utf16.AppendRune(nil, r) {
				data = fmt.Appendf(data, `\u%04x`, unit)
			}
		}
		break
	}
	return data
}
