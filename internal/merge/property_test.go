package merge

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/asset"
	"cachetool/internal/dev/must"
	"cachetool/internal/game"
)

// A subject is a kind of asset, as fields that each have a number from 1 to 3, or are left out.
type subject struct {
	kind, ext string
	fields    int
	text      func(values map[int]int) string
}

// rows writes each field from first to before end that has a value.
func rows(values map[int]int, first, end int, row func(field, value int) string) (text string) {
	for _, field := range slices.Sorted(maps.Keys(values)) {
		if first <= field && field < end && values[field] > 0 {
			text += row(field, values[field])
		}
	}
	return text
}

var subjects = []subject{
	{"obj", ".yaml", 12, func(values map[int]int) string {
		keys := []string{"model", "cost", "name", "inventory_op1", "inventory_op2", "inventory_op3"}
		return rows(values, 0, 6, func(field, value int) string { return fmt.Sprintf("%s: %d\n", keys[field], value) }) +
			"params:\n  99: 0\n" + rows(values, 6, 12, func(field, value int) string { return fmt.Sprintf("  %d: %d\n", field, value) })
	}},
	{"interface", ".yaml", 12, func(values map[int]int) (text string) {
		for id := range 3 {
			text += fmt.Sprintf("%d:\n  type: layer\n", id) + rows(values, 4*id, 4*id+4, func(field, value int) string {
				return fmt.Sprintf("  %s: %d\n", []string{"x", "y", "width", "height"}[field%4], value)
			})
		}
		return text
	}},
	{"locations", ".txt", 12, func(values map[int]int) string {
		return "# locs\n" + rows(values, 0, 12, func(field, value int) string { return fmt.Sprintf("%d 0 %d 1 10 %d\n", field/4, field, value) })
	}},
	{"terrain", ".terrain", 12, func(values map[int]int) string {
		text := "# tiles\n"
		for z := range 3 {
			if words := rows(values, 4*z, 4*z+4, func(field, value int) string { return fmt.Sprintf(" %c%d", "hofu"[field%4], value) }); words != "" {
				text += fmt.Sprintf("0 1 %d%s\n", z, words)
			}
		}
		return text
	}},
}

func TestEditsToDifferentFieldsCommute(t *testing.T) {
	codecs := game.Profile{Game: game.OSRS, Build: 200}.Codecs()
	for _, s := range subjects {
		codec := codecs.Named(s.kind)
		pack := func(text []byte) []asset.Child { return must.Get(codec.Pack([]asset.Part{{Ext: s.ext, Data: text}})) }
		fields := func(children []asset.Child) []asset.Field {
			return slices.SortedFunc(slices.Values(must.Get(codec.Decode(children)).Fields()), func(a, b asset.Field) int { return strings.Compare(a.Key, b.Key) })
		}
		for seed := range uint64(40) {
			random := rand.New(rand.NewPCG(seed, 0))
			sides, both := [3]map[int]int{{}, {}, {}}, map[int]int{}
			for field := range s.fields {
				was, now, editor := random.IntN(4), random.IntN(4), random.IntN(3)
				for _, side := range sides {
					side[field] = was
				}
				if both[field] = was; editor != base {
					sides[editor][field], both[field] = now, now
				}
			}
			t3 := each(sides, func(values map[int]int) []byte { return []byte(s.text(values)) })
			one, other := Merge("1"+s.ext, Versions{t3[base], t3[ours], t3[theirs]}, 0), Merge("1"+s.ext, Versions{t3[base], t3[theirs], t3[ours]}, 0)
			if !one.Clean() || !other.Clean() {
				t.Fatalf("%s, seed %d: a conflict in\n%s", s.kind, seed, one.Text)
			}
			if diff := cmp.Diff(pack(one.Text), pack(other.Text)); diff != "" {
				t.Fatalf("%s, seed %d: the order matters:\n%s", s.kind, seed, diff)
			}
			if diff := cmp.Diff(fields(pack([]byte(s.text(both)))), fields(pack(one.Text))); diff != "" {
				t.Fatalf("%s, seed %d: an edit is lost:\n%s", s.kind, seed, diff)
			}
		}
	}
}
