package mesh

import (
	"image"
	"image/color"
	"math"

	"cachetool/internal/asset"
	"cachetool/internal/asset/shape"
)

// A Color is linear red, green and blue, and opacity, each from 0 to 1.
type Color [4]float64

// White changes no colour that it multiplies.
var White = Color{1, 1, 1, 1}

// Linear converts one channel from sRGB.
func Linear(srgb float64) float64 {
	if srgb <= 0.04045 {
		return srgb / 12.92
	}
	return math.Pow((srgb+0.055)/1.055, 2.4)
}

func fromSRGB(c color.NRGBA) Color {
	return Color{Linear(float64(c.R) / 255), Linear(float64(c.G) / 255), Linear(float64(c.B) / 255), float64(c.A) / 255}
}

func (c Color) srgb() color.NRGBA {
	channel := func(linear float64) uint8 {
		if linear <= 0.0031308 {
			return toByte(12.92 * linear)
		}
		return toByte(1.055*math.Pow(linear, 1/2.4) - 0.055)
	}
	return color.NRGBA{channel(c[0]), channel(c[1]), channel(c[2]), toByte(c[3])}
}

func toByte(x float64) uint8 {
	if x > 0 { // and so is a number
		return uint8(math.Round(255 * min(x, 1)))
	}
	return 0
}

func (c Color) times(d Color) Color { return Color{c[0] * d[0], c[1] * d[1], c[2] * d[2], c[3] * d[3]} }

func mean(colors ...Color) (sum Color) {
	for _, c := range colors {
		for i := range sum {
			sum[i] += c[i] / float64(len(colors))
		}
	}
	return sum
}

func shown(hsl uint16) color.NRGBA {
	r, g, b := shape.RGB(hsl)
	return color.NRGBA{r, g, b, 0xff}
}

// shows reports whether a game colour looks like c, but for an editor's rounding.
func shows(hsl uint16, c color.NRGBA) bool {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 }
	s := shown(hsl)
	return near(s.R, c.R) && near(s.G, c.G) && near(s.B, c.B)
}

// A sampler reads the colours that images give to triangles.
type sampler struct {
	pictures map[*Image]image.Image
	pixels   int
}

// colorOf returns the colour around the middle of a triangle whose material has an image, and notes why if it cannot.
func (s *sampler) colorOf(m *Mesh, t *Triangle) Color {
	from := t.Material.Image
	picture, tried := s.pictures[from]
	if !tried {
		picture = s.decode(m, from)
		s.pictures[from] = picture
	}
	if picture == nil {
		return White
	}
	var samples [3]Color
	for i := range samples {
		var at [2]float64
		for axis := range at {
			at[axis] = (t.Corners[0].UV[axis] + t.Corners[1].UV[axis] + t.Corners[2].UV[axis] + t.Corners[i].UV[axis]) / 4
			at[axis] -= math.Floor(at[axis])
		}
		box := picture.Bounds()
		pixel := picture.At(box.Min.X+int(at[0]*float64(box.Dx())), box.Min.Y+int(at[1]*float64(box.Dy())))
		samples[i] = fromSRGB(color.NRGBAModel.Convert(pixel).(color.NRGBA))
		samples[i][3] = 1 // the game cuts no holes in a face that has only a colour
	}
	return mean(samples[:]...)
}

func (s *sampler) decode(m *Mesh, from *Image) image.Image {
	if s.pixels >= 4*asset.MaxPixels {
		m.Note("dropped the images after the first %d pixels", s.pixels)
		return nil
	}
	data, err := from.Read()
	var picture image.Image
	if err == nil {
		// A picture that fails late has cost as much as one that is read.
		s.pixels += asset.MaxPixels
		picture, err = asset.ReadArtwork(data)
	}
	if err != nil {
		m.Note("dropped the image %.60q: %v", from.Name, err)
		return nil
	}
	s.pixels += picture.Bounds().Dx()*picture.Bounds().Dy() - asset.MaxPixels
	m.Note("gave each face one colour from the image %.60q; to use a texture of the game, put tex=ID in the material's name", from.Name)
	return picture
}
