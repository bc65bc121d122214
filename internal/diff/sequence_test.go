package diff

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestHexShowsOnlyWhatDiffers(t *testing.T) {
	const gap, other = "0123456789", "qwertyuiop"
	for _, c := range []struct {
		old, new string
		want     Hex
	}{
		{"abc" + gap, "aXbc" + gap, Hex{Rows: []HexRow{{1, 1, "", "58", "", "X"}}}},
		{"a\x00", "a", Hex{Rows: []HexRow{{1, 1, "00", "", ".", ""}}}},
		{gap + "b", "XY" + gap + "B", Hex{Rows: []HexRow{{0, 0, "", "58 59", "", "XY"}, {10, 12, "62", "42", "b", "B"}}}},
		{"a" + gap + "b" + other + "c", "A" + gap + "B" + other + "C", Hex{Rows: []HexRow{{0, 0, "61", "41", "a", "A"}, {11, 11, "62", "42", "b", "B"}}, More: true}},
	} {
		if d := cmp.Diff(&c.want, compareBytes([]byte(c.old), []byte(c.new), 2)); d != "" {
			t.Errorf("%q to %q:\n%s", c.old, c.new, d)
		}
	}
}

func TestHexLinesUpAfterALongInsertion(t *testing.T) {
	noise := make([]byte, 6000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	old, new := noise[:1000], slices.Concat(noise[:100], noise[1000:], noise[100:1000])
	new[5900]++
	got := compareBytes(old, new, hexRows)
	if last := got.Rows[len(got.Rows)-1]; !got.More || last.Offset != 900 || last.NewOffset != 5900 || len(last.New) != 2 {
		t.Errorf("%+v", got)
	}
}

func TestTextsAreComparedByLine(t *testing.T) {
	for _, c := range []struct {
		old, new string
		want     []Line
	}{
		{"", "a\nb", []Line{{0, 1, "a", ""}, {0, 2, "b", ""}}},
		{"1\n2\n3\n4\n5\n6\n", "1\n2\n3\nx\n4\n5\n6\n", []Line{{2, 2, "2", ""}, {3, 3, "3", ""}, {0, 4, "x", ""}, {4, 5, "4", ""}, {5, 6, "5", ""}}},
		{"a\r\nb\r\n", "a\r\nc\r\n", []Line{{1, 1, "a", ""}, {2, 0, "b", ""}, {0, 2, "c", ""}}},
		{"a\n", "a\r\n", []Line{{1, 0, "a", ""}, {0, 1, "a\r", ""}}},
		{"a", "a\n", []Line{{1, 1, "a", ""}, {0, 2, "", ""}}},
	} {
		if d := cmp.Diff(c.want, compareTexts(c.old, c.new)); d != "" {
			t.Errorf("%q to %q:\n%s", c.old, c.new, d)
		}
	}
}

func TestManyEditedLinesShowAsThemselves(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var old, new, want []string
	for i := range 5000 {
		old, new = append(old, fmt.Sprint(i)), append(new, fmt.Sprint(i))
		if random.IntN(10) == 0 {
			new, want = append(new, fmt.Sprint("after ", i)), append(want, fmt.Sprint("after ", i))
		}
	}
	var got []string
	for _, line := range compareLines(old, new) {
		if line.Old == 0 || line.New == 0 {
			got = append(got, line.Text)
		} else if old[line.Old-1] != line.Text || new[line.New-1] != line.Text {
			t.Fatalf("%+v is no context", line)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("%d lines for %d: %.200s", len(got), len(want), strings.Join(got, ", "))
	}
}
