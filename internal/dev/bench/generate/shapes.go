package generate

import (
	"math"

	"cachetool/internal/js5"
)

// A Shape describes a cache: element N is volume N.
type Shape []volume

type volume struct {
	files    int
	children int     // in all; 0 for one a file
	median   float64 // bytes in a file
	mean     float64
	stored   float64 // the share of the content that compression leaves
	plain    float64 // the share of the files that are not compressed
	bzip2    float64 // the share in bzip2; the rest are in gzip
	// revisions is how many there are, or 0 for one to each file.
	revisions int
	flags     js5.Flags
	striping  js5.Striping
	// maps come in pairs with the names of a square, and the second of each is encrypted.
	maps bool
}

// OldSchool has the counts, sizes and compressibility of the first Old School cache, times scale.
// At 1 that is 40,000 files, 212,000 children and 120 MB of content.
func OldSchool(scale float64) Shape {
	const frames, config, textures = 0, 2, 9
	shape := Shape{
		frames:   {files: 1742, children: 89866, median: 1108, mean: 6033, stored: .18, plain: .01, bzip2: .08, revisions: 8, striping: js5.FrameStripes},
		1:        {files: 1563, median: 89, mean: 255, stored: .35, plain: .37, bzip2: .01, revisions: 6},
		config:   {files: 24, children: 59727, median: 5000, mean: 112434, stored: .24, plain: .04, bzip2: .38, revisions: 20},
		3:        {files: 591, children: 24892, median: 896, mean: 2084, stored: .21, plain: .04, bzip2: .05, revisions: 19},
		4:        {files: 3827, median: 261, mean: 350, stored: .52, plain: .01, revisions: 3},
		5:        {files: 1852, median: 14000, mean: 17350, stored: .11, revisions: 25, flags: js5.HasNames, maps: true},
		6:        {files: 523, median: 40000, mean: 43441, stored: .12, revisions: 5, flags: js5.HasNames},
		7:        {files: 27612, median: 1139, mean: 1649, stored: .36, revisions: 20},
		8:        {files: 1041, median: 515, mean: 2518, stored: .26, plain: .11, bzip2: .09, revisions: 8, flags: js5.HasNames},
		textures: {files: 1, children: 55, median: 881, mean: 881, stored: .4, bzip2: 1, revisions: 1},
		10:       {files: 2, median: 2000, mean: 8914, stored: .96, revisions: 2, flags: js5.HasNames},
		11:       {files: 273, median: 1633, mean: 4841, stored: .2, revisions: 5},
		12:       {files: 209, median: 204, mean: 1048, stored: .25, revisions: 13, flags: js5.HasNames},
		13:       {files: 10, median: 257, mean: 257, stored: .4, revisions: 1, flags: js5.HasNames},
		14:       {files: 376, median: 3089, mean: 4447, stored: .98, plain: .45, revisions: 2},
		15:       {files: 137, median: 284, mean: 323, stored: .2, revisions: 2},
	}
	for id := range shape {
		v := &shape[id]
		v.children = times(v.children, scale)
		if id == config || id == textures { // a game grows by longer archives here, not by more of them
			v.median, v.mean = v.median*scale, v.mean*scale
		} else {
			v.files = times(v.files, scale)
		}
	}
	return shape
}

// LargeFiles has a few files near the most that a store can hold: at scale 1, 380 MB of content in 10 files.
func LargeFiles(scale float64) Shape {
	each := func(v volume, megabytes float64) volume {
		v.median, v.mean = megabytes*1e6*scale, megabytes*1e6*scale
		return v
	}
	return Shape{
		each(volume{files: 4, stored: .15, revisions: 1}, 64),
		each(volume{files: 2, stored: .2, bzip2: 1, revisions: 1}, 32),
		each(volume{files: 4, stored: 1, plain: 1, revisions: 1}, 15),
	}
}

// Digests has one table with every column and a distinct revision for each file: at scale 1, 70,000 of them.
func Digests(scale float64) Shape {
	const all = js5.HasNames | js5.HasDigests | js5.HasLengths | js5.HasContentCRCs
	return Shape{{files: times(70000, scale), median: 1139, mean: 1649, stored: .36, flags: all}}
}

func times(count int, scale float64) int { return int(math.Ceil(float64(count) * scale)) }
