package report

import (
	"bufio"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"

	"cachetool/internal/diff"
	"cachetool/internal/prose"
)

var (
	//go:embed page.html
	pageBody string
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

const (
	maxPageRows = 500 // of one change
	// pictureBudget is the bytes of pictures in a page, which a browser must hold as one string.
	pictureBudget = 128 << 20
)

// A card is a change as page.js shows it. The keys are short, as there can be very many.
type card struct {
	Verdict  diff.Verdict `json:"v"`
	Group    int          `json:"g"`
	Address  string       `json:"a"`
	Subject  string       `json:"s"`
	Name     string       `json:"n,omitempty"`
	Extent   string       `json:"e,omitempty"`
	Rows     [][3]string  `json:"r,omitempty"`
	Pictures []string     `json:"p,omitempty"`
	Cut      string       `json:"c,omitempty"`
}

// writeHTML puts all the text in JSON, which the script only ever sets as text. The policy lets nothing else run or load.
func writeHTML(to io.Writer, r *diff.Result) error {
	w := bufio.NewWriterSize(to, 64<<10)
	digest := sha256.Sum256([]byte(pageScript))
	_, _ = fmt.Fprintf(w, `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-%s'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Cache changes</title>
<style>%s</style>
%s<script id="data" type="application/json">{"old":%s,"new":%s,"note":%s,"cards":[`,
		base64.StdEncoding.EncodeToString(digest[:]), pageStyle, pageBody, inertJSON(printable(r.Old)), inertJSON(printable(r.New)), inertJSON(trustNote(r)))

	groups, separator, budget := [][2]any{}, "\n", pictureBudget
	for i, g := range groupsOf(r.Changes) {
		groups = append(groups, [2]any{g.volume, printable(g.kind)})
		for _, c := range g.changes {
			_, _ = w.WriteString(separator) // Flush reports the error
			_, _ = w.Write(inertJSON(cardOf(c, i, &budget)))
			separator = ",\n"
		}
	}
	_, _ = fmt.Fprintf(w, "],\n\"groups\":%s}</script>\n<script>%s</script>\n</html>\n", inertJSON(groups), pageScript)
	return w.Flush()
}

func cardOf(c *diff.Change, group int, budget *int) card {
	card := card{Verdict: c.Verdict, Group: group, Address: c.Address(), Subject: printable(c.Subject()), Name: printable(c.Name), Extent: extent(c)}
	rows := details(c)
	if len(rows) > maxPageRows {
		rows, card.Cut = rows[:maxPageRows], fmt.Sprintf("and %s, which --format text has", prose.Count(len(rows)-maxPageRows, "more row"))
	}
	for _, row := range rows {
		card.Rows = append(card.Rows, [3]string{printable(row.Key), printable(row.Old), printable(row.New)})
	}
	if size := len(c.OldPicture) + len(c.NewPicture); size > *budget {
		card.Cut = "the page has no room for more pictures"
	} else if size > 0 {
		*budget -= size
		card.Pictures = []string{dataURL(c.OldPicture), dataURL(c.NewPicture)}
	}
	return card
}

func dataURL(picture []byte) string {
	if picture == nil {
		return ""
	}
	return "data:" + http.DetectContentType(picture) + ";base64," + base64.StdEncoding.EncodeToString(picture)
}
