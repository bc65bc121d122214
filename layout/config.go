package layout

import (
	"fmt"
	"math"
	"strings"

	"cachetool/internal/base/yamldoc"
	"cachetool/internal/game"
	"cachetool/internal/js5"
)

// Format is the newest tree format that this release reads, and the one that a new tree gets.
const Format = 2

// Config is a cache.yaml.
type Config struct {
	Format int
	// Profile is the client that the tree is for. A tree of format 1 has no build.
	game.Profile
	// Decode tells unpack to write editable forms.
	Decode bool
	// Dat2m keeps volume 40 in main_file_cache.dat2m.
	Dat2m bool
	// Master is set if the cache stores a master index, in MasterFormat.
	Master       bool
	MasterFormat js5.MasterFormat
	// MasterExactFor is the [Fingerprint] of the computed master index for which master.exact stands.
	MasterExactFor string
	// NewIDs are the ranges, by kind, from which new assets take their ids.
	NewIDs map[string]IDRange
}

// parseConfig reads a cache.yaml. Its faults have a line and no path.
func parseConfig(text []byte) (c Config, err error) {
	if err := CheckGitArtifacts(text); err != nil {
		return c, err
	}
	root, err := yamldoc.Parse(text)
	if err != nil {
		return c, err
	}
	var r yamldoc.Reader
	var format, build *yamldoc.Node
	for key, value := range r.Fields(root, ConfigName, "format", "game", "build", "decode", "dat2m", "master_index", "master_exact_for", "new_ids") {
		switch key {
		case "format":
			format = value
		case "game":
			c.Game = game.Game(game.Games[r.Choice(value, key, game.Games...)])
		case "build":
			c.Build, build = int(r.Int(value, key, 1, math.MaxInt32)), value
		case "decode":
			c.Decode = r.Bool(value, key)
		case "dat2m":
			c.Dat2m = r.Bool(value, key)
		case "master_index":
			c.Master, c.MasterFormat = true, js5.MasterFormat(r.Choice(value, key, js5.MasterFormatNames...))
		case "master_exact_for":
			c.MasterExactFor = strings.ToLower(r.Text(value, key))
		case "new_ids":
			c.NewIDs = readNewIDs(&r, value)
		}
	}
	if format == nil {
		r.Fail(root, "the tree's format is not given").WithHint("add the line \"format: %d\"", Format)
	} else if c.Format = int(r.Int(format, "format", 1, math.MaxInt32)); c.Format > Format {
		r = yamldoc.Reader{} // keys that we do not know are no fault of a newer tree
		r.Fail(format, "the tree has format %d, newer than the %d that this cachetool reads", c.Format, Format).WithHint("upgrade cachetool")
	} else if build != nil && c.Format < 2 {
		r.Fail(build, "a tree of format 1 has no build").WithHint("remove the line, and run cachetool upgrade --build %d", c.Build)
	}
	return c, r.Err()
}

// Render returns the text of cache.yaml.
func (c Config) Render() []byte {
	out := fmt.Appendf(nil, "format: %d\n", c.Format)
	if c.Game != game.Unknown {
		out = fmt.Appendf(out, "game: %s\n", c.Game)
	}
	if c.Build != 0 {
		out = fmt.Appendf(out, "build: %d\n", c.Build)
	}
	if c.Decode {
		out = append(out, "decode: true\n"...)
	}
	if c.Dat2m {
		out = append(out, "dat2m: true\n"...)
	}
	if c.Master {
		out = fmt.Appendf(out, "master_index: %s\n", c.MasterFormat)
	}
	if c.MasterExactFor != "" {
		out = fmt.Appendf(out, "master_exact_for: %q\n", c.MasterExactFor)
	}
	return appendNewIDs(out, c.NewIDs)
}
