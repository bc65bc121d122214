package generate

import (
	"math"
	"math/rand/v2"
	"slices"

	"cachetool/internal/js5"
)

// sizes returns the content sizes of the volume's files: the quantiles of a log-normal spread, in random order.
// Quantiles, and not draws, keep the total from hanging on the luck of the few largest.
func (v volume) sizes(random *rand.Rand) []int {
	spread := math.Sqrt(2 * math.Log(v.mean/v.median))
	weights, total := make([]float64, v.files), 0.0
	for i := range weights {
		weights[i] = math.Exp(spread * math.Sqrt2 * math.Erfinv((2*float64(i)+1)/float64(v.files)-1))
		total += weights[i]
	}
	sizes := make([]int, v.files)
	for i, place := range random.Perm(v.files) {
		sizes[place] = max(1, int(weights[i]/total*v.mean*float64(v.files)))
	}
	return sizes
}

// content returns size bytes of which compression leaves about the share stored. Like game data,
// it is a mix of new bytes, mostly small numbers, with runs and near repeats.
func content(random *rand.Rand, size int, stored float64) []byte {
	const novelBytes, stepCost = 3, 4.8 // a step is new bytes and a repeat, and costs this many bytes compressed
	data := make([]byte, 0, size)
	for stored > .9 && len(data) < size {
		data = append(data, byte(random.Uint32()))
	}
	for len(data) < size {
		for range 1 + random.IntN(2*novelBytes-1) {
			data = append(data, byte(random.Uint32())>>random.IntN(6))
		}
		distance := 1 + random.IntN(min(len(data), 1<<random.IntN(13)))
		for range int(random.ExpFloat64() * (stepCost/stored - novelBytes)) {
			data = append(data, data[len(data)-distance])
		}
	}
	return data[:size]
}

// frameHeader is the least that a child holds: the third byte of a frame counts the bytes of its second stripe.
const frameHeader = 3

// archive cuts data, which has frameHeader bytes or more for each, into children of uneven size, and joins them.
func archive(random *rand.Rand, data []byte, count int, striping js5.Striping) []byte {
	spare := len(data) - count*frameHeader
	cuts := []int{0, spare}
	for range count - 1 {
		cuts = append(cuts, random.IntN(spare+1))
	}
	slices.Sort(cuts)
	children := make([][]byte, count)
	for i := range children {
		child := data[cuts[i]+i*frameHeader : cuts[i+1]+(i+1)*frameHeader]
		if striping == js5.FrameStripes {
			child[frameHeader-1] = byte(min((len(child)-frameHeader)/3, math.MaxUint8))
		}
		children[i] = child
	}
	return js5.Join(children, striping)
}
