package bzip2

// A block that is one string repeated has equal rotations. Any of the copies of the unrotated block would do as
// the origin, but libbzip2 names the one that its unstable sorts happen to leave it at, and there is no shorter
// way to know which than to move the rotations as they do. This file and periodic_*.go do that, for such blocks only.

// Smaller blocks go straight to prefix doubling.
const minBucketSorted = 10_000

// sortPeriodic returns where each rotation of block starts, the smallest first, with equal ones in libbzip2's order.
func sortPeriodic(block []byte) []int32 {
	if len(block) >= minBucketSorted {
		if order, ok := sortByBuckets(block); ok {
			return order
		}
	}
	return sortByDoubling(block)
}

// partition splits items by their keys into those below, at and above pivot, in the manner of Bentley and McIlroy:
// equal ones gather at both ends and then change places with the middle.
func partition[Key byte | int32](items []int32, keys []Key, pivot Key) (below, equal, above []int32) {
	swap := func(i, j int) { items[i], items[j] = items[j], items[i] }
	left, right := 0, len(items)-1
	low, high := left, right // items before low and after high are equal to pivot
	for {
		for ; left <= right && keys[items[left]] <= pivot; left++ {
			if keys[items[left]] == pivot {
				swap(left, low)
				low++
			}
		}
		for ; left <= right && keys[items[right]] >= pivot; right-- {
			if keys[items[right]] == pivot {
				swap(right, high)
				high--
			}
		}
		if left > right {
			break
		}
		swap(left, right)
		left, right = left+1, right-1
	}
	smaller, larger := left-low, high-right
	for i, n := 0, min(low, smaller); i < n; i++ {
		swap(i, left-n+i)
	}
	for i, n := 0, min(len(items)-1-high, larger); i < n; i++ {
		swap(left+i, len(items)-n+i)
	}
	return items[:smaller], items[smaller : len(items)-larger], items[len(items)-larger:]
}

// bucketStarts returns, for each of the given number of keys and one more, how many of n items have a smaller key.
func bucketStarts(n, keys int, key func(item int) int) []int32 {
	starts := make([]int32, keys+1)
	for item := range n {
		starts[key(item)+1]++
	}
	for k := range keys {
		starts[k+1] += starts[k]
	}
	return starts
}
