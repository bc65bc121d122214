package report

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/diff"
)

const hostile = "</script><script>parent.pwned=1</script><img src=x onerror=parent.pwned=1><!-- a|b @everyone [x](y) \x1b[2J\u009d\u202e\n```\n</details>"

func hostileChange() *diff.Change {
	return &diff.Change{Volume: 9, Verdict: diff.Modified, Kind: hostile, Name: hostile, Fields: []diff.Field{{Key: hostile, Old: hostile, New: hostile}}}
}

func manyChanges(n, volumes int) *comparison {
	r := &comparison{Old: "old", New: "new"}
	for i := range n {
		r.Changes = append(r.Changes, &diff.Change{
			Volume: uint8(2 + i*volumes/n), File: 10, Child: new(uint32(i)), Verdict: []diff.Verdict{diff.Modified, diff.Added}[i%2],
			Kind: "obj", Name: fmt.Sprint("Épée no", i, "."), NewSize: new(20), Fields: []diff.Field{{Key: "cost", New: fmt.Sprint(i)}},
		})
	}
	return r
}

type comparison struct {
	Old, New string
	Changes  []*diff.Change
}

func render(t *testing.T, format string, r *comparison) string {
	t.Helper()
	var out strings.Builder
	report := Formats[slices.IndexFunc(Formats, func(f Format) bool { return f.Name == format })].Start(&out, r.Old, r.New)
	for _, c := range r.Changes {
		report.Add(c)
	}
	if err := report.Finish(&diff.Result{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestNoFormatPassesOnAControlCharacter(t *testing.T) {
	for _, format := range Formats {
		out := render(t, format.Name, &comparison{Old: hostile, New: hostile, Changes: []*diff.Change{hostileChange()}})
		if i := strings.IndexFunc(out, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }); i >= 0 {
			t.Errorf("%s: %.20q", format.Name, out[i:])
		}
	}
}

func TestEveryFormatSaysHowManyModifiedFilesWereNotRead(t *testing.T) {
	r := &comparison{Changes: []*diff.Change{{Verdict: diff.Modified}, {Verdict: diff.Modified, Unread: "locked"}, {Verdict: diff.Added, Unread: "absent"}}}
	for _, format := range Formats {
		want := "1 modified file could not be read"
		if format.Name == "json" {
			want = `"modified":2,"metadata":0,"modified_unread":1`
		}
		if out := render(t, format.Name, r); !strings.Contains(out, want) {
			t.Errorf("%s: %s", format.Name, out)
		}
	}
}

func TestJSONKeepsTextExactly(t *testing.T) {
	for _, changes := range [][]*diff.Change{nil, {hostileChange(), hostileChange()}} {
		var got struct {
			Old     string
			Changes []struct{ Name string }
		}
		err := json.Unmarshal([]byte(render(t, "json", &comparison{Old: hostile + "\U000e0001é", Changes: changes})), &got)
		if err != nil || got.Old != hostile+"\U000e0001é" || got.Changes == nil || len(got.Changes) != len(changes) || changes != nil && got.Changes[1].Name != hostile {
			t.Errorf("%+v, %v", got, err)
		}
	}
}

func TestMarkdownKeepsTextInCode(t *testing.T) {
	out := render(t, "markdown", &comparison{Old: hostile, New: "@everyone", Changes: []*diff.Change{hostileChange()}})
	fenced := regexp.MustCompile("(?m)^```diff\n(?:(?:~ |    ).*\n)+```$") // a fence indented by four closes nothing
	code := regexp.MustCompile(`<code>(?:[\pL\d /-]|&#\d+;)*</code>`)
	rest := code.ReplaceAllString(fenced.ReplaceAllString(out, ""), "")
	if strings.ContainsAny(rest, "@`[") || strings.Contains(rest, "script") || strings.Count(rest, "</details>") != 1 || !strings.Contains(out, "a|b @everyone") {
		t.Error(out)
	}
}

func TestMarkdownShowsWhereLongValuesDiffer(t *testing.T) {
	long := strings.Repeat("é", 500)
	change := &diff.Change{Verdict: diff.Modified, Fields: []diff.Field{{Key: "text", Old: long + "before" + long, New: long + "after" + long}}}
	if out := render(t, "markdown", &comparison{Changes: []*diff.Change{change}}); !regexp.MustCompile(`text …é+beforeé+… → …é+afteré+…\n`).MatchString(out) {
		t.Error(out)
	}
}

func TestMarkdownFitsAndCountsWhatItCuts(t *testing.T) {
	for _, volumes := range []int{1, 7, 250} {
		r := manyChanges(50000, volumes)
		r.Changes[0].Name = strings.Repeat("@", 100000)
		r.Changes[1].Fields = make([]diff.Field, 100000)
		r.Changes = append(r.Changes, &diff.Change{Volume: 255, File: 2, Kind: "table", Verdict: diff.Added})
		out := render(t, "markdown", r)
		if len(out) > 65536 || len(out) < 55000 {
			t.Errorf("%d volumes: %d bytes", volumes, len(out))
		}
		shown := len(regexp.MustCompile(`(?m)^[+~] `).FindAllString(out, -1))
		left, _ := strconv.Atoi(strings.ReplaceAll(regexp.MustCompile(`([\d,]+) more changes not shown`).FindStringSubmatch(out)[1], ",", ""))
		if shown+left != len(r.Changes) || strings.Count(out, "<details") != strings.Count(out, "</details>") {
			t.Errorf("%d volumes: %d shown and %d left", volumes, shown, left)
		}
		if volumes < maxGroups && !strings.Contains(out, "+ table of volume 2") {
			t.Errorf("%d volumes: the large groups crowded out a small one", volumes)
		}
	}
}

func TestMarkdownWritesOnlyThePicturesThatItShows(t *testing.T) {
	dir := t.TempDir()
	var out strings.Builder
	report := must.Get(Formats[1].WithPictures(dir, "pictures")).Start(&out, "old", "new")
	for i, c := range manyChanges(2000, 1).Changes {
		c.Picture = &diff.Picture{Old: fmt.Append(nil, "GIF89a", i), New: fmt.Append(nil, "GIF89a", -i-1), Omitted: []string{"a|b @everyone"}}
		report.Add(c)
	}
	testfile.Check(t, report.Finish(&diff.Result{}))
	links := regexp.MustCompile(`src="pictures/(\w+\.gif)"`).FindAllStringSubmatch(out.String(), -1)
	for _, link := range links {
		must.Get(os.Stat(filepath.Join(dir, link[1])))
	}
	if files := must.Get(os.ReadDir(dir)); len(links) < 100 || len(files) != len(links) || out.Len() > 65536 || strings.Contains(out.String(), "@") {
		t.Errorf("%d links to %d files in %d bytes", len(links), len(files), out.Len())
	}
}

func TestOnlyASampleOfAnAddedSquareIsShown(t *testing.T) {
	for verdict, want := range map[diff.Verdict]int{diff.Added: 22, diff.Modified: 101} {
		text := Text(&diff.Change{Verdict: verdict, Kind: "terrain", Tiles: make([]diff.Tile, 100)})
		if strings.Count(text, "\n") != want || strings.Contains(text, "and 80 more, which --json has") != (verdict == diff.Added) {
			t.Error(text)
		}
	}
}
