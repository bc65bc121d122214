package audio

import (
	"math/bits"
	"slices"

	"github.com/mewkiz/flac/frame"
)

// The library's own analysis knows neither stereo, partitions nor the Rice parameters that 24 bits need.

const (
	maxOrder       = 4
	partitionOrder = 4
)

// A plan is a way to code one channel of a block.
type plan struct {
	header frame.SubHeader
	bits   int
}

// planFrame chooses how to code a block. The encoder makes mid and side itself, so it gets the plain samples.
func planFrame(channels [][]int32, depth int) (frame.Channels, []*frame.Subframe) {
	assignment := frame.Channels(len(channels) - 1)
	plans := make([]plan, len(channels))
	for c, samples := range channels {
		plans[c] = planChannel(samples, depth)
	}
	if len(channels) == 2 {
		mids, sides := make([]int32, len(channels[0])), make([]int32, len(channels[0]))
		for i, left := range channels[0] {
			mids[i], sides[i] = (left+channels[1][i])>>1, left-channels[1][i]
		}
		left, right, mid, side := plans[0], plans[1], planChannel(mids, depth), planChannel(sides, depth+1)
		consider := func(candidate frame.Channels, first, second plan) {
			if first.bits+second.bits < plans[0].bits+plans[1].bits {
				assignment, plans[0], plans[1] = candidate, first, second
			}
		}
		consider(frame.ChannelsLeftSide, left, side)
		consider(frame.ChannelsSideRight, side, right)
		consider(frame.ChannelsMidSide, mid, side)
	}
	subframes := make([]*frame.Subframe, len(channels))
	for c, samples := range channels {
		subframes[c] = &frame.Subframe{SubHeader: plans[c].header, Samples: samples, NSamples: len(samples)}
	}
	return assignment, subframes
}

func planChannel(samples []int32, depth int) plan {
	if slices.Min(samples) == slices.Max(samples) {
		return plan{frame.SubHeader{Pred: frame.PredConstant}, depth}
	}
	var used int32
	for _, sample := range samples {
		used |= sample
	}
	wasted := bits.TrailingZeros32(uint32(used)) // as when 16 bits were saved as 24
	depth -= wasted
	residuals := make([]int32, len(samples))
	for i, sample := range samples {
		residuals[i] = sample >> wasted
	}
	best := plan{frame.SubHeader{Pred: frame.PredVerbatim}, depth * len(samples)}
	for order := range min(maxOrder+1, len(samples)) {
		rice, size := planRice(residuals, order)
		if size += order * depth; size < best.bits {
			best = plan{frame.SubHeader{Pred: frame.PredFixed, Order: order, ResidualCodingMethod: frame.ResidualCodingMethodRice2, RiceSubframe: rice}, size}
		}
		for i := len(residuals) - 1; i > order; i-- { // each fixed predictor leaves the differences of the last
			residuals[i] -= residuals[i-1]
		}
	}
	best.header.Wasted = uint(wasted)
	return best
}

// planRice picks parameters for the residuals after the first few, and estimates their size in bits.
func planRice(residuals []int32, warmUp int) (rice *frame.RiceSubframe, size int) {
	rice = &frame.RiceSubframe{}
	if len(residuals) == blockSize {
		rice.PartOrder = partitionOrder
	}
	for partition := range slices.Chunk(residuals, len(residuals)>>rice.PartOrder) {
		partition, warmUp = partition[warmUp:], 0
		var sum uint64
		for _, residual := range partition {
			sum += uint64(uint32(residual<<1 ^ residual>>31))
		}
		parameter := bits.Len64(sum / uint64(len(partition)) >> 1)
		rice.Partitions = append(rice.Partitions, frame.RicePartition{Param: uint(parameter)})
		size += 5 + len(partition)*(parameter+1) + int(sum>>parameter) - min(parameter, 1)*len(partition)/2
	}
	return rice, size
}
