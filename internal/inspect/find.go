package inspect

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"cachetool/hashing"
	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/index"
	"cachetool/internal/source"
)

// Found is the assets that match, the best first.
type Found struct {
	Matches  []Match    `json:"matches"`
	Warnings fault.List `json:"-"`
}

// A Match is an asset, and the best way in which it matches.
type Match struct {
	Mention
	// By is "id", "name", "label" or "text". Field and Text are set for the last.
	By    string `json:"by"`
	Field string `json:"field,omitempty"`
	Text  string `json:"text,omitempty"`
}

// A fit is how well a text matches. Less is better.
type fit uint8

const (
	whole fit = iota
	words
	inside // it starts or ends within a word
	scattered
	noFit
)

// A rank orders matches. Less is better.
type rank uint8

// The ranks of a name, a label and a text inside, by fit.
var (
	nameRanks  = [noFit]rank{2, 4, 8, 11}
	labelRanks = [noFit]rank{3, 5, 9, 12}
	textRanks  = [noFit]rank{6, 7, 10, 13}
)

const (
	squareRank rank = 0
	idRank     rank = 1
	noRank     rank = 255
)

// likeliest are the kinds that people look for most, which come first among equals.
var likeliest = []string{"obj", "npc", "loc", "interface"}

type query struct {
	text, label string
	// words are set if there are several.
	words      []string
	nameHash   int32
	id, square int64 // or -1
}

var worldTile = regexp.MustCompile(`^\(?(\d{1,5})(?:, *| +)(\d{1,5})(?:(?:, *| +)[0-3])?\)?$`)

func newQuery(text string) *query {
	text = strings.ToLower(norm.NFC.String(strings.TrimSpace(text)))
	q := &query{text: text, label: strings.NewReplacer(" ", "_", "'", "").Replace(text), nameHash: hashing.Name(text), id: -1, square: -1}
	if words := strings.Fields(text); len(words) > 1 {
		q.words = words
	}
	if xz := worldTile.FindStringSubmatch(text); xz != nil {
		x, _ := strconv.Atoi(xz[1])
		z, _ := strconv.Atoi(xz[2])
		text = fmt.Sprint(x/source.SquareSize, "_", z/source.SquareSize)
	}
	if id, err := strconv.ParseUint(text, 10, 32); err == nil {
		q.id, q.square = int64(id), int64(id)
	} else if id, ok := source.ParseSquare(text); ok {
		q.square = int64(id)
	}
	return q
}

// fit says how well text, in any case, holds wanted.
func (q *query) fit(text, wanted string) fit {
	if text == "" || wanted == "" {
		return noFit
	}
	if text = strings.ToLower(text); text == wanted {
		return whole
	}
	best := noFit
	for from := 0; ; from++ {
		i := strings.Index(text[from:], wanted)
		if i < 0 {
			break
		}
		from, best = from+i, inside
		before, _ := utf8.DecodeLastRuneInString(text[:from])
		if after, _ := utf8.DecodeRuneInString(text[from+len(wanted):]); !inWord(before) && !inWord(after) {
			return words
		}
	}
	if best == noFit && q.words != nil && !slices.ContainsFunc(q.words, func(word string) bool { return !strings.Contains(text, word) }) {
		return scattered
	}
	return best
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// A candidate is an asset, and its best match so far.
type candidate struct {
	*index.Asset
	rank            rank
	by, field, text string
}

func (q *query) match(a *index.Asset) candidate {
	c := candidate{Asset: a, rank: noRank}
	offer := func(ranks *[noFit]rank, f fit, by, field, text string) {
		if f != noFit && ranks[f] < c.rank {
			c = candidate{a, ranks[f], by, field, text}
		}
	}
	switch {
	case int64(a.ID) == q.square && source.IsSquare(a.Kind()):
		return candidate{Asset: a, rank: squareRank, by: "id"}
	case int64(a.ID) == q.id:
		return candidate{Asset: a, rank: idRank, by: "id"}
	case a.File.NameHash == q.nameHash && q.nameHash != 0 && len(a.File.Assets) == 1: // even if nobody knew the name
		offer(&labelRanks, whole, "name", "", q.text)
	}
	offer(&nameRanks, q.fit(a.Name(), q.text), "name", "", a.Name())
	offer(&labelRanks, q.fit(a.Label, q.label), "label", "", a.Label)
	for field, text := range a.Texts {
		offer(&textRanks, q.fit(text, q.text), "text", field, text)
	}
	return c
}

func kindOrder(kind string) uint { return uint(slices.Index(likeliest, kind)) } // -1 comes last

func holdsNoText(codec *asset.Codec, _ uint32) bool { return len(codec.Family.Extensions) == 0 }

// Find returns the assets that text names, numbers, locates or is found in. KIND/TEXT looks in one kind.
func Find(s *source.Source, text string) (*Found, error) {
	x, warnings, err := indexOf(s, holdsNoText)
	if err != nil {
		return nil, err
	}
	kinds := x.Kinds()
	if word, rest, _ := strings.Cut(text, "/"); rest != "" {
		if named := source.KindNames(cmp.Or(s.KindMeant(word), word)); slices.Contains(kinds, named[0]) {
			kinds, text = named, rest
		}
	}
	q := newQuery(text)
	var candidates []candidate
	for _, kind := range kinds {
		for _, a := range x.Kind(kind).Assets {
			if c := q.match(a); c.rank != noRank {
				candidates = append(candidates, c)
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		if a.rank != b.rank {
			return cmp.Compare(a.rank, b.rank)
		}
		return cmp.Or(cmp.Compare(kindOrder(a.Kind()), kindOrder(b.Kind())), cmp.Compare(len(a.text), len(b.text)))
	})
	found, seen := &Found{Matches: []Match{}, Warnings: warnings}, map[string]bool{}
	for _, c := range candidates {
		m := Match{Mention: mention(c.Asset), By: c.by}
		if c.by == "text" {
			m.Field, m.Text = c.field, c.text
		} else if c.by == "name" && m.Name == "" && m.Label == "" { // only its hash was known
			m.Name = c.text
		}
		if !seen[m.Asset] { // a square is two assets
			found.Matches, seen[m.Asset] = append(found.Matches, m), true
		}
	}
	return found, nil
}
