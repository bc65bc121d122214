package game

import (
	"context"
	"maps"
	"slices"
	"strings"

	"cachetool/internal/base/parallel"
)

// Builds is a range of builds of one game. The zero value is none.
type Builds struct{ Oldest, Newest int }

// Contains reports whether a build is in the range.
func (b Builds) Contains(build int) bool { return b.Oldest <= build && build <= b.Newest }

// Builds returns the builds that the built-in tables cover.
func (g Game) Builds() Builds { return map[Game]Builds{OSRS: {1, 240}, RS2: {414, 742}}[g] }

// DetectBuilds returns the builds of a game that read the most of a cache, among those whose caches have its shape.
// The shape comes first, so that a server's few configs from a later build do not decide.
// Given kinds, it reads only those, which is quicker and may leave a wider range.
func DetectBuilds(g Game, c Cache, kinds ...string) Builds {
	builds := g.Builds()
	if builds == (Builds{}) {
		return builds
	}
	if builds = builds.best(countBrokenClues(g, builds, c)); builds.Oldest == builds.Newest {
		return builds
	}
	tables := slices.DeleteFunc(slices.Collect(maps.Keys(markedTables())), func(name string) bool {
		return kinds != nil && !slices.Contains(kinds, strings.TrimSuffix(name, ".yaml"))
	})
	// The longest tables take the longest to try, and must not be the last thing running.
	slices.SortFunc(tables, func(a, b string) int { return len(markedTables()[b]) - len(markedTables()[a]) })
	return builds.best(countUnread(g, builds, c, tables))
}

// best returns the oldest run of builds with the lowest count. counts has one for each build of b.
func (b Builds) best(counts []int) Builds {
	first := slices.Index(counts, slices.Min(counts))
	last := first
	for last+1 < len(counts) && counts[last+1] == counts[first] {
		last++
	}
	return Builds{b.Oldest + first, b.Oldest + last}
}

// wholeVolume stands for any file in a clue.
const wholeVolume = -1

// clues say which builds can have a volume or a file, and which can lack it. Where the build that brought one
// is not known exactly, the two overlap. Servers add volumes, so one whose number a server might pick proves nothing.
var clues = []struct {
	volume        uint8
	file          int64
	with, without mark // nil for all builds
}{
	{ConfigVolume, hitmarkFile, mustMark("osrs 110-, rs2 491-"), mustMark("osrs -139, rs2 -529")}, // bas, in RS2
	{ConfigVolume, 35, mustMark("osrs 140-, rs2 531-"), mustMark("osrs -143, rs2 -620")},          // mapelement; quest
	{ConfigVolume, 47, mustMark("osrs 194-, rs2 622-"), mustMark("osrs -196, rs2 -666")},          // varclan
	{ConfigVolume, 38, mustMark("osrs 203-, rs2"), mustMark("osrs -206, rs2")},                    // dbrow
	{ConfigVolume, 72, mustMark("osrs 221-, rs2 668-"), nil},                                      // worldentity; headbar
	{ConfigVolume, 73, mustMark("osrs 231-, rs2"), nil},                                           // water
	{ConfigVolume, objFile, mustMark("osrs, rs2 -487"), mustMark("osrs, rs2 488-")},
	{13, wholeVolume, mustMark("osrs, rs2 436-"), mustMark("osrs, rs2 -467")},
	{26, wholeVolume, mustMark("osrs, rs2 491-"), mustMark("osrs, rs2 -529")},
	{29, wholeVolume, nil, mustMark("osrs, rs2 -620")},
	{35, wholeVolume, nil, mustMark("osrs, rs2 -666")},
}

// Before build 237 of Old School, a map file has a name and one child.
var numberedMaps, namedMaps = mustMark("osrs 237-, rs2"), mustMark("osrs -236, rs2")

// countBrokenClues returns, for each build, in how many ways the cache's shape is not that of the build.
func countBrokenClues(g Game, builds Builds, c Cache) []int {
	has := func(volume uint8, file int64) bool {
		files := c.Files(volume)
		return file == wholeVolume && len(files) > 0 || file != wholeVolume && slices.Contains(files, uint32(file))
	}
	// What is missing from a part of a cache says nothing.
	whole := has(ConfigVolume, underlayFile) && has(ConfigVolume, idkFile) && has(ConfigVolume, overlayFile)
	var found []mark
	for _, clue := range clues {
		if has(clue.volume, clue.file) {
			found = append(found, clue.with)
		} else if whole && (clue.volume == ConfigVolume || has(0, wholeVolume)) {
			found = append(found, clue.without)
		}
	}
	const mapVolume = 5
	if files := c.Files(mapVolume); len(files) > 0 && g == OSRS {
		if name, children := c.Children(mapVolume, files[0]); name != "" {
			found = append(found, namedMaps)
		} else if len(children) > 1 {
			found = append(found, numberedMaps)
		}
	}
	counts := make([]int, builds.Newest-builds.Oldest+1)
	for i := range counts {
		for _, m := range found {
			if m != nil && !m.covers(Profile{g, builds.Oldest + i}) {
				counts[i]++
			}
		}
	}
	return counts
}

// countUnread returns, for each build, a measure of how much it leaves unread of what these tables are for.
// A table that is the same in all the builds adds nothing, unless there is only one build.
func countUnread(g Game, builds Builds, c Cache, tables []string) []int {
	trials := make([]trial, len(tables))
	_ = parallel.ForEach(context.Background(), len(tables), func(i int) error {
		trials[i].run(g, builds, c, tables[i])
		return nil
	})
	counts := make([]int, builds.Newest-builds.Oldest+1)
	for _, t := range trials {
		for _, v := range t.versions {
			for build := v.Oldest; build <= v.Newest; build++ {
				counts[build-builds.Oldest] += v.unread
			}
		}
	}
	return counts
}
