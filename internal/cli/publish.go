package cli

import (
	"github.com/urfave/cli/v2"

	"cachetool/internal/base/prose"
	"cachetool/internal/release/publish"
	"cachetool/internal/release/site"
)

func publishCommand() *cli.Command {
	return &cli.Command{
		Name:      "publish",
		Usage:     "turn a game's folder into a signed static site for players",
		ArgsUsage: "DIR SITE",
		Description: `Compresses what is new in DIR into SITE, which any web server can serve. A cache in DIR is
published by its containers, so that players download only what changed.

The first run creates the key, and FILE.pub for players. Keep the key secret, and back it up.

Example:
   cachetool publish game site --key release.key
   cachetool serve site`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "key", Usage: "sign with the private key in `FILE`, which is created if missing (required)"},
			&cli.StringSliceFlag{Name: "include", KeepSpace: true, Usage: "publish the XTEA keys, .env file or tree at `PATH` in DIR (repeatable)"},
			jsonFlag(),
		},
		Action: runPublish,
	}
}

func runPublish(c *cli.Context) error {
	key, err := requiredFile(c, "key")
	if err != nil {
		return err
	}
	result, err := publish.Run(c.Context, publish.Options{
		Dir: c.Args().Get(0), Site: c.Args().Get(1), Key: key, Include: c.StringSlice("include"), Progress: showProgress(),
	})
	if err != nil {
		return err
	}
	printWarnings(result.Warnings)
	if c.Bool("json") {
		return printJSON(result)
	}
	if result.CreatedKey {
		printResult("Created %s: keep it secret and backed up, and give players %[1]s.pub", key)
	}
	release := site.ReleaseName(result.Published)
	objects := prose.Size(result.NewBytes)
	switch {
	case result.Changed:
		printResult("Published %s: %s, %s; %s (%s), %s pruned", release, prose.Count(result.Files, "file"), prose.Size(result.Bytes),
			prose.Count(result.NewObjects, "new object"), objects, prose.Number(result.Pruned))
	case result.NewObjects > 0:
		printResult("Unchanged since %s; restored %s (%s)", release, prose.Count(result.NewObjects, "damaged or missing object"), objects)
	default:
		printResult("Unchanged since %s", release)
	}
	return nil
}
