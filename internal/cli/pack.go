package cli

import (
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/pack"
)

func packCommand() *cli.Command {
	return &cli.Command{
		Name:      "pack",
		Usage:     "build a cache from a tree, or convert one to another layout",
		ArgsUsage: "SOURCE OUT",
		Description: `SOURCE is a tree, REV:PATH or a cache. The cache in OUT is replaced all at once, and other files there stay.
A cache that pack did not write is set aside under OUT/.cachetool.
The last line is a digest of the whole cache: the same tree always gives the same one.

Example:
   cachetool pack cachesrc out
   cachetool pack cachesrc out --watch`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "format", Value: pack.Formats[0], Usage: "write the `LAYOUT` " + strings.Join(pack.Formats, ", ")},
			switchFlag("force", "let OUT lose files that a damaged, partial or empty SOURCE lacks"),
			switchFlag("watch", "pack again on each save, until stopped"),
			buildCacheFlag(),
			jsonFlag(),
		},
		Action: runPack,
	}
}

func runPack(c *cli.Context) error {
	src, out := c.Args().First(), c.Args().Get(1)
	options := pack.Options{Format: strings.ToLower(c.String("format")), BuildCache: c.String("build-cache"), Force: c.Bool("force"), Progress: showProgress()}
	if c.Bool("watch") {
		return pack.Watch(c.Context, src, out, options, func(result pack.Result, err error) {
			if err == nil {
				err = printPacked(c, result, out)
			}
			if err != nil {
				printError(err)
				printWarnings(fault.List{fault.At(out, 0, "stays as it was until %s packs again", src)})
			}
		})
	}
	result, err := pack.Run(c.Context, src, out, options)
	if err != nil {
		return err
	}
	return printPacked(c, result, out)
}

func printPacked(c *cli.Context, result pack.Result, out string) error {
	printWarnings(faultsOf(result.Warnings))
	if c.Bool("json") {
		return printJSON(result)
	}
	change := prose.Number(result.Compressed) + " compressed"
	if !result.Changed {
		change = "already up to date"
	}
	printResult("Packed %s (%s) into %s: %s", prose.Count(result.Files, "file"), prose.Size(result.Bytes), out, change)
	printCount(result.Absent, "absent: listed in a table, but not stored")
	printCount(result.Kept, "kept from "+out+": absent or damaged in the source")
	if result.Backup != "" {
		printResult("Set aside the cache that was there, which pack did not write, in %s", result.Backup)
	}
	printResult("%s", result.Digest)
	return nil
}
