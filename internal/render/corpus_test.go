package render_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"strconv"
	"strings"
	"testing"

	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
	"cachetool/internal/render"
	"cachetool/internal/source"
)

func openCorpus(t testing.TB, name string) (*source.Source, *render.Renderer) {
	s := must.Get(source.Open(t.Context(), corpus.Path(t, name), source.Options{BuildCache: "off"}))
	t.Cleanup(s.Close)
	return s, render.New(s)
}

// likeness returns how much two icons overlap, as intersection over union, and their mean error in each channel there.
// It leaves out the yellow count that the client writes on a stack, with its shadow.
func likeness(client, ours image.Image) (overlap, colorError float64) {
	at := func(picture image.Image, x, y int) color.NRGBA {
		return color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
	}
	isCount := func(x, y int) bool { return y < 10 && at(client, x, y) == color.NRGBA{255, 255, 0, 255} }
	distance := func(a, b uint8) float64 { return float64(max(a, b) - min(a, b)) }
	var both, either, sum float64
	for y := range 32 {
		for x := range 36 {
			a, b := at(client, x, y), at(ours, x, y)
			if isCount(x, y) || isCount(x-1, y-1) || a.A == 0 && b.A == 0 {
				continue
			}
			if either++; a.A != 0 && b.A != 0 {
				both++
				sum += distance(a.R, b.R) + distance(a.G, b.G) + distance(a.B, b.B)
			}
		}
	}
	if either == 0 {
		return 1, 0
	}
	return both / either, sum / 3 / both
}

func TestIconsAreLikeTheClients(t *testing.T) {
	_, r := openCorpus(t, "osrs-1")
	files := must.Get(os.ReadDir(corpus.Path(t, "icons")))
	alike, leastOverlap, meanError := 0, 1.0, 0.0
	for _, file := range files {
		id := must.Get(strconv.Atoi(strings.TrimSuffix(file.Name(), ".png")))
		client := must.Get(png.Decode(bytes.NewReader(corpus.Read(t, "icons", file.Name()))))
		overlap, colorError := likeness(client, must.Get(r.Draw("obj", uint32(id))).Image)
		leastOverlap, meanError = min(leastOverlap, overlap), meanError+colorError/float64(len(files))
		if overlap >= 0.95 && colorError < 8 {
			alike++
		}
		if overlap < 1 || colorError > 3 {
			t.Logf("obj/%d overlaps by %.3f, with a colour error of %.1f", id, overlap, colorError)
		}
	}
	t.Logf("%d of %d are alike; the least overlap is %.3f, and the mean colour error %.2f", alike, len(files), leastOverlap, meanError)
	if alike == 0 || 100*alike < 95*len(files) {
		t.Fail()
	}
}

// BenchmarkPictures draws and encodes assets that are spread over a cache, on one core and from a cold start.
func BenchmarkPictures(b *testing.B) {
	for _, c := range []struct {
		kind  string
		count int
	}{{"obj", 11686}, {"model", 200}, {"locations", 20}, {"interface", 100}} {
		b.Run(c.kind, func(b *testing.B) {
			for b.Loop() {
				s, r := openCorpus(b, "osrs-1")
				all := must.Get(s.Assets(c.kind))
				for i := range c.count {
					if p, err := r.Draw(c.kind, all[i*len(all)/c.count].ID); err == nil {
						render.PNG(p.Image)
					}
				}
			}
		})
	}
}
