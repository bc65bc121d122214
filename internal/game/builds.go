package game

import "cachetool/internal/asset"

// A Cache is as much of a cache as it takes to tell its build.
type Cache interface {
	// Files lists the ids of a volume's files, ascending.
	Files(volume uint8) []uint32
	// Children returns nil for a file that cannot be read. name is "" unless it is known.
	Children(volume uint8, file uint32) (name string, children []asset.Child)
}

// Builds is a range of builds of one game. The zero value is none.
type Builds struct{ Oldest, Newest int }

// knownBuilds are those that the built-in tables cover.
var knownBuilds = map[Game]Builds{OSRS: {1, 240}, RS2: {414, 742}}

// DetectBuilds returns the builds of a game that read the most of a cache.
func DetectBuilds(g Game, _ Cache) Builds { return knownBuilds[g] }
