package game

import (
	"os"
	"strings"
	"testing"

	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"
)

func TestTheArchitecturePageAddsFonts(t *testing.T) {
	_, table, _ := strings.Cut(string(must.Get(os.ReadFile("../../docs/architecture.md"))), "```yaml\n")
	table, _, _ = strings.Cut(table, "```")
	codecs, fonts := must.Get(Load(map[string][]byte{"font.yaml": []byte(table)})), 0
	for place, children := range assettest.Files(t, "osrs-1", 13) {
		if _, _, err := codecs.Decoder(place).Unpack(children, nil); err != nil {
			t.Errorf("font %d: %v", place.File, err)
		}
		fonts++
	}
	if fonts != 10 {
		t.Errorf("%d fonts", fonts)
	}
}
