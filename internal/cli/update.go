package cli

import (
	"github.com/urfave/cli/v2"

	"cachetool/internal/base/prose"
	"cachetool/internal/release/site"
	"cachetool/internal/release/update"
)

func updateCommand() *cli.Command {
	return &cli.Command{
		Name:      "update",
		Usage:     "install, update or repair a game from a published site",
		ArgsUsage: "URL DIR",
		Description: `Checks the site's signature, and downloads what is missing or different in DIR. Nothing in the game
changes until all of it has been checked. The player's own files stay.

Example:
   cachetool update https://example.com/game game --public-key release.key.pub`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "public-key", Usage: "trust the public key in `FILE` (required)"},
			switchFlag("check", "only list what would change; exit with 1 if anything would"),
			jsonFlag(),
		},
		Action: runUpdate,
	}
}

func runUpdate(c *cli.Context) error {
	keyPath, err := requiredFile(c, "public-key")
	if err != nil {
		return err
	}
	key, err := site.ReadPublicKey(keyPath)
	if err != nil {
		return err
	}
	check := c.Bool("check")
	result, err := update.Run(c.Context, update.Options{URL: c.Args().Get(0), Dir: c.Args().Get(1), Key: key, Check: check, Progress: showProgress()})
	if err != nil {
		return err
	}
	printWarnings(result.Warnings)
	if c.Bool("json") {
		err = printJSON(result)
	} else {
		printUpdate(result, check)
	}
	if err == nil && check && len(result.Differences) > 0 {
		return errAnswerIsNo
	}
	return err
}

func printUpdate(result *update.Result, check bool) {
	release := site.ReleaseName(result.Published)
	counts := map[update.Action]int{}
	for _, difference := range result.Differences {
		counts[difference.Action]++
		if check {
			printResult("%-6s %s", difference.Action, difference.Path)
		}
	}
	added, changed, removed := prose.Number(counts[update.Add]), prose.Number(counts[update.Change]), prose.Number(counts[update.Remove])
	switch {
	case len(result.Differences) == 0:
		printResult("Up to date with %s", release)
	case check:
		printResult("Not up to date with %s: %s to add, %s to change, %s to remove", release, added, changed, removed)
	default:
		printResult("Updated to %s: %s added, %s changed, %s removed; %s in %s", release, added, changed, removed,
			prose.Size(result.Downloaded), prose.Count(result.Requests, "request"))
	}
}
