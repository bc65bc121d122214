package render

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"cachetool/internal/dev/must"
)

func TestPNGOfPartOfAPictureReadsBack(t *testing.T) {
	whole := image.NewNRGBA(image.Rect(0, 0, 9, 7))
	for i := range whole.Pix {
		whole.Pix[i] = uint8(i)
	}
	part := whole.SubImage(image.Rect(2, 3, 9, 7)).(*image.NRGBA)
	read := must.Get(png.Decode(bytes.NewReader(PNG(part))))
	if read.Bounds().Size() != part.Rect.Size() {
		t.Fatal(read.Bounds())
	}
	for i := range 7 * 4 {
		if x, y := i%7, i/7; read.At(x, y) != part.At(x+2, y+3) {
			t.Errorf("at %d, %d: %v", x, y, read.At(x, y))
		}
	}
}
