package cli

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"cachetool/internal/source"
)

// sourceFlags are those of a command that reads any source, after its own.
func sourceFlags(own ...cli.Flag) []cli.Flag {
	return append(own, keysFlag(), namesFlag(), buildCacheFlag(), jsonFlag())
}

// sourceOptions reads as many of [sourceFlags] as the command has.
func sourceOptions(c *cli.Context) source.Options {
	return source.Options{Keys: c.StringSlice("keys"), Names: c.StringSlice("names"), BuildCache: c.String("build-cache"), Progress: showProgress()}
}

// readSource runs read on the SOURCE that is a command's first argument, and prints its warnings.
func readSource[T any](c *cli.Context, read func(*source.Source) (T, error)) (result T, err error) {
	s, err := source.Open(c.Context, c.Args().First(), sourceOptions(c))
	if err != nil {
		return result, err
	}
	defer s.Close()
	result, err = read(s)
	printWarnings(s.Warnings())
	return result, cmp.Or(s.CheckUnchanged(), err)
}
