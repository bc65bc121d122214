package cli

import "github.com/urfave/cli/v2"

func buildCacheFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "build-cache", EnvVars: []string{"CACHETOOL_BUILD_CACHE"}, TakesFile: true,
		Usage: "keep compressed files for the next run in `DIR`, or \"off\"", DefaultText: "under the user's cache folder",
	}
}

func keysFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "keys", TakesFile: true, KeepSpace: true, Usage: "read XTEA keys from `PATH`, a file, a folder or a tree (repeatable)"}
}

func namesFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "names", TakesFile: true, KeepSpace: true, Usage: "read file names from `FILE` (repeatable)"}
}

func switchFlag(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
}
