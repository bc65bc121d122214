package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"net/http"

	"cachetool/internal/base/prose"
	"cachetool/internal/diff"
)

var (
	//go:embed page.html
	pageBody string
	//go:embed page.css
	pageStyle string
	//go:embed viewer.js
	viewerScript string
	//go:embed page.js
	listScript string
)

const (
	maxPageRows = 500 // of one change
	// pictureBudget is the bytes of pictures in a page, which a browser must hold as one string.
	pictureBudget = 128 << 20
)

// A card is a change as page.js shows it. The keys are short, as there can be very many.
type card struct {
	Verdict diff.Verdict `json:"v"`
	Group   int          `json:"g"`
	Address string       `json:"a"`
	Subject string       `json:"s"`
	Name    string       `json:"n,omitempty"`
	Extent  string       `json:"e,omitempty"`
	Unread  bool         `json:"u,omitempty"`
	Tally   string       `json:"t,omitempty"`
	// Rows are [key, old, new], or [key, "", line, sign].
	Rows    [][]string `json:"r,omitempty"`
	Picture *figure    `json:"p,omitempty"`
	Users   *userList  `json:"w,omitempty"`
	Cut     string     `json:"c,omitempty"`
}

// A figure is a [diff.Picture].
type figure struct {
	Title string `json:"t,omitempty"`
	// Images are the old, the new and the mask. Each is "", a data URL, or the number of an earlier one.
	Images  [3]any `json:"i"`
	Same    bool   `json:"s,omitempty"`
	Caption string `json:"c,omitempty"`
	// Marks are [x, y, width, height].
	Marks [][4]int `json:"m,omitempty"`
}

// A userList is a [diff.Users].
type userList struct {
	Count     int       `json:"n"`
	Figures   []*figure `json:"p,omitempty"`
	Sentences []string  `json:"s,omitempty"`
}

// startHTML opens the JSON that holds all the text, which the script only ever sets as text. The policy lets nothing else run or load.
func startHTML(r *Report) {
	digest := sha256.Sum256([]byte(viewerScript + listScript))
	r.pictures = map[[sha256.Size]byte]int{}
	r.printf(`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-%s'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Cache changes</title>
<style>%s</style>
%s<script id="data" type="application/json">{"old":%s,"new":%s,"cards":[`,
		base64.StdEncoding.EncodeToString(digest[:]), pageStyle, pageBody, inertJSON(prose.Printable(r.old)), inertJSON(prose.Printable(r.new)))
}

func finishHTML(r *Report, result *diff.Result) {
	var faults []string
	for _, f := range result.Faults[:min(len(result.Faults), maxPageRows)] {
		faults = append(faults, prose.Printable(f.Summary()))
	}
	groups := make([][2]any, len(r.groups))
	for i, g := range r.groups {
		groups[i] = [2]any{g.volume, prose.Printable(g.kind)}
	}
	r.printf("],\n\"groups\":%s,\"notes\":%s,\"faults\":%s,\"faultCount\":%d}</script>\n<script>%s</script>\n</html>\n",
		inertJSON(groups), inertJSON(r.notes(result)), inertJSON(faults), len(result.Faults), viewerScript+listScript)
}

func addHTML(r *Report, g *group, c *diff.Change) {
	card := card{
		Verdict: c.Verdict, Group: g.index, Address: c.Address(), Subject: prose.Printable(c.Subject()), Name: prose.Printable(c.Name),
		Extent: extent(c), Unread: c.Unread != "", Tally: tally(c), Picture: r.figure("", c.Picture),
	}
	rows := details(c, nil)
	if len(rows) > maxPageRows {
		rows, card.Cut = rows[:maxPageRows], fmt.Sprintf("and %s, which --format text has", prose.Count(len(rows)-maxPageRows, "more row"))
	}
	for _, row := range rows {
		cells := []string{prose.Printable(row.key), prose.Printable(row.old), prose.Printable(row.new), row.sign}
		card.Rows = append(card.Rows, cells[:3+len(row.sign)])
	}
	if c.Users != nil {
		different, sentences := sortUsers(c.Users)
		card.Users = &userList{Count: c.Users.Count, Sentences: sentences}
		for _, user := range different {
			card.Users.Figures = append(card.Users.Figures, r.figure(prose.Printable(named(user.Subject(), user.Name)), user.Picture))
		}
	}
	r.item("", card)
}

// figure must be called in the order in which page.js numbers the images: a card's own, and then those of its users.
func (r *Report) figure(title string, p *diff.Picture) *figure {
	if p == nil {
		return nil
	}
	f := &figure{Title: title, Images: [...]any{"", "", ""}, Same: p.Same, Caption: caption(p)}
	if r.pictureBytes+len(p.Old)+len(p.New)+len(p.Mask) > pictureBudget {
		f.Caption += " The page has no room for more pictures."
		return f
	}
	for i, file := range [...][]byte{p.Old, p.New, p.Mask} {
		digest := sha256.Sum256(file)
		if number, found := r.pictures[digest]; found {
			f.Images[i] = number
		} else if file != nil {
			r.pictures[digest], r.pictureBytes = len(r.pictures), r.pictureBytes+len(file)
			f.Images[i] = "data:" + http.DetectContentType(file) + ";base64," + base64.StdEncoding.EncodeToString(file)
		}
	}
	for _, mark := range p.Marks {
		f.Marks = append(f.Marks, [...]int{mark.Min.X, mark.Min.Y, mark.Dx(), mark.Dy()})
	}
	return f
}
