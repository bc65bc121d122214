package render

import (
	"math"

	"cachetool/internal/asset/model"
)

const (
	tileSize    = 128
	fullTurn    = 2048
	quarterTurn = fullTurn / 4
	// radiansPerStep is rounded as in clients, whose pixels depend on it.
	radiansPerStep = 0.0030679615
)

// sines and cosines are in 65536ths. None is so near a whole number that a machine's last bit could change it.
var sines, cosines = func() (sines, cosines [fullTurn]int32) {
	for i := range sines {
		sin, cos := math.Sincos(float64(i) * radiansPerStep)
		sines[i], cosines[i] = int32(sin*65536), int32(cos*65536)
	}
	return sines, cosines
}()

func sinCos(angle int64) (sin, cos int64) {
	return int64(sines[angle&(fullTurn-1)]), int64(cosines[angle&(fullTurn-1)])
}

// rotate turns a point in a plane, from the axis of b towards that of a.
func rotate(a, b, angle int64) (int64, int64) {
	sin, cos := sinCos(angle)
	return (a*cos + b*sin) >> 16, (b*cos - a*sin) >> 16
}

// A vec is a point or a direction. In a model x points east, y down and z north. In a view z points away.
type vec struct{ x, y, z int64 }

func position(v model.Vertex) vec { return vec{int64(v.X), int64(v.Y), int64(v.Z)} }

func (a vec) plus(b vec) vec     { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) minus(b vec) vec    { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) times(n int64) vec  { return vec{a.x * n, a.y * n, a.z * n} }
func (a vec) shifted(n uint) vec { return vec{a.x >> n, a.y >> n, a.z >> n} }
func (a vec) dot(b vec) int64    { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) cross(b vec) vec    { return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }

// length is the same everywhere, as square roots are exactly rounded.
func (a vec) length() int64 { return int64(math.Sqrt(float64(a.dot(a)))) }

// normal returns the direction of a, with a length of 256.
func (a vec) normal() vec {
	for max(a.x, a.y, a.z) > 8192 || min(a.x, a.y, a.z) < -8192 {
		a = a.shifted(1)
	}
	// Dividing 32 bits is much the quicker.
	length := int32(max(a.length(), 1))
	return vec{int64(int32(a.x<<8) / length), int64(int32(a.y<<8) / length), int64(int32(a.z<<8) / length)}
}

func clamp(n, low, high int64) int64 { return min(max(n, low), high) }
