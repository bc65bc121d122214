package cli

import (
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/unpack"
)

func upgradeCommand() *cli.Command {
	return &cli.Command{
		Name:      "upgrade",
		Usage:     "bring a tree to the newest format and codec tables, with the same digest",
		ArgsUsage: "TREE",
		Description: `Your own tables, your changes to the built-in ones, your labels and your comments stay.

Example:
   cachetool upgrade cachesrc --build 226 --decode`,
		Flags: []cli.Flag{
			gameFlag(),
			buildFlag("the tree is for the client of build `N`", "the tree's, or else the oldest that reads the most of it"),
			switchFlag("decode", "also convert the .dat files that have an editable form"),
			switchFlag("force", "go ahead even if uncommitted comments would be lost"),
			buildCacheFlag(),
			jsonFlag(),
		},
		Action: runUpgrade,
	}
}

func runUpgrade(c *cli.Context) error {
	options := unpack.Options{
		Game: strings.ToLower(c.String("game")), Build: c.Int("build"),
		Decode: c.Bool("decode"), Force: c.Bool("force"), BuildCache: c.String("build-cache"), Progress: showProgress(),
	}
	result, err := unpack.Upgrade(c.Context, c.Args().First(), options)
	if err != nil {
		return err
	}
	printWarnings(faultsOf(result.Warnings))
	if c.Bool("json") {
		return printJSON(result)
	}
	printResult("Upgraded %s to format %d: %s", c.Args().First(), result.Format, describeChange(result.Result))
	if result.Build != result.OldBuild && result.Build != 0 {
		printBuild(result.Result)
	}
	printBinary(result.Result)
	printKnownFaults(result.Result, result.OldFormat == result.Format)
	printResult("%s", result.Digest)
	return nil
}
