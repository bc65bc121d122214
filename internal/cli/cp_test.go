package cli

import (
	"encoding/json"
	"image"
	"image/png"
	"strings"

	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/edit"
)

// copyFromRS2 copies into src, a tree of osrs-1 whose archives are whole.
func copyFromRS2(w *workspace) {
	t, from := w.t, corpus.Path(w.t, "rs2-530")
	copies := map[string]string{}
	for _, args := range [][]string{{"npc/8349", "obj/14484", "src"}, {"map/50_50", "src", "--to", "map/60_60"}} {
		var result edit.Copied
		must.Do(json.Unmarshal([]byte(w.run("cachetool", append([]string{"cp", "--json", from}, args...)...)), &result))
		for _, pair := range result.Copied {
			copies[pair.From] = pair.To
		}
	}
	w.run("cachetool", "verify", "src")
	w.expect(w.run("cachetool", "cat", "src", copies["npc/8349"], "--decode"), `(?s)idle_anim: \d+.*walk_anim: \d+`)
	w.expect(w.run("cachetool", "cp", from, "map/50_50", "src", "--to", "map/61_60", "--dry-run"), `would copy  map/50_50 -> map/61_60\r?\nwould reuse `)

	// The region loses the icons of its map and the patterns of its floors.
	for name, most := range map[string]float64{"npc/8349": 0, "obj/14484": 0, "map/50_50": 0.02} {
		picture := func(source, asset string) image.Image {
			w.run("cachetool", "export", source, asset, "picture.png")
			return must.Get(png.Decode(strings.NewReader(testfile.Read(t, w.path("picture.png")))))
		}
		if share := shareThatDiffers(picture(from, name), picture("src", copies[name])); share > most {
			t.Errorf("%.1f%% of the picture of %s differs in its copy", 100*share, name)
		}
	}
}

// shareThatDiffers counts the pixels that differ by more than rounding a colour does.
func shareThatDiffers(a, b image.Image) float64 {
	if a.Bounds() != b.Bounds() {
		return 1
	}
	differing, size := 0, a.Bounds().Size()
	far := func(m, n uint32) bool { return max(m, n)-min(m, n) > 8<<8 }
	for i := range size.X * size.Y {
		r1, g1, b1, _ := a.At(i%size.X, i/size.X).RGBA()
		r2, g2, b2, _ := b.At(i%size.X, i/size.X).RGBA()
		if far(r1, r2) || far(g1, g2) || far(b1, b2) {
			differing++
		}
	}
	return float64(differing) / float64(size.X*size.Y)
}
