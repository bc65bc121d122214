package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"

	"cachetool/internal/base/prose"
	"cachetool/internal/diff"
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

// startHTML opens the JSON that holds all the text, which the script only ever sets as text. The policy lets nothing else run or load.
func startHTML(r *Report) {
	digest := sha256.Sum256([]byte(pageScript))
	r.printf(`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-%s'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Cache changes</title>
<style>%s</style>
%s<script id="data" type="application/json">{"old":%s,"new":%s,"cards":[`,
		base64.StdEncoding.EncodeToString(digest[:]), pageStyle, pageBody, inertJSON(printable(r.old)), inertJSON(printable(r.new)))
}

func finishHTML(r *Report, result *diff.Result) {
	notes := r.notes(result)
	if n := len(result.Faults); n > 0 {
		notes = append(notes, prose.Count(n, "new fault")+", such as "+printable(result.Faults[0].Summary()))
	}
	groups := make([][2]any, len(r.groups))
	for i, g := range r.groups {
		groups[i] = [2]any{g.volume, printable(g.kind)}
	}
	r.printf("],\n\"groups\":%s,\"note\":%s}</script>\n<script>%s</script>\n</html>\n", inertJSON(groups), inertJSON(strings.Join(notes, ". ")), pageScript)
}

func addHTML(r *Report, g *group, c *diff.Change) {
	card := card{Verdict: c.Verdict, Group: g.index, Address: c.Address(), Subject: printable(c.Subject()), Name: printable(c.Name), Extent: extent(c)}
	rows := details(c)
	if len(rows) > maxPageRows {
		rows, card.Cut = rows[:maxPageRows], fmt.Sprintf("and %s, which --format text has", prose.Count(len(rows)-maxPageRows, "more row"))
	}
	for _, row := range rows {
		card.Rows = append(card.Rows, [3]string{printable(row.Key), printable(row.Old), printable(row.New)})
	}
	if size := len(c.OldPicture) + len(c.NewPicture); r.pictureBytes+size > pictureBudget {
		card.Cut = "the page has no room for more pictures"
	} else if size > 0 {
		r.pictureBytes += size
		card.Pictures = []string{dataURL(c.OldPicture), dataURL(c.NewPicture)}
	}
	r.item("", card)
}

func dataURL(picture []byte) string {
	if picture == nil {
		return ""
	}
	return "data:" + http.DetectContentType(picture) + ";base64," + base64.StdEncoding.EncodeToString(picture)
}
