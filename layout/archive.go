package layout

import (
	"encoding/binary"

	"cachetool/internal/js5"
)

// LooksLikeArchive reports whether the bytes of a lone child are just what several children would be joined into.
// The lengths in the footer must account for every byte, which other data all but never does.
func LooksLikeArchive(data []byte) bool {
	if len(data) == 0 || data[len(data)-1] == 0 {
		return false
	}
	stripes, footer := int(data[len(data)-1]), data[:len(data)-1]
	// The footer is a row of steps for each stripe. Counting from its end, step k of a row goes into k lengths.
	// With sums of the steps, and of k times each, a guess at the number of children costs one pass over the rows.
	var sums []int64
	var sum, weighted int64
	for k := 1; len(footer) >= 4 && k <= stripes*js5.MaxArchive; k++ {
		step := int64(int32(binary.BigEndian.Uint32(footer[len(footer)-4:])))
		if footer = footer[:len(footer)-4]; max(step, -step) > int64(len(footer)) {
			return false
		}
		sum, weighted = sum+step, weighted+int64(k)*step
		sums = append(sums, sum)
		children := k / stripes
		if k%stripes != 0 || children < 2 {
			continue
		}
		total := weighted
		for row := 1; row < stripes; row++ {
			total -= int64(row*children) * (sums[(row+1)*children-1] - sums[row*children-1])
		}
		if total > 0 && total == int64(len(footer)) {
			_, err := js5.Split(data, children)
			return err == nil
		}
	}
	return false
}
