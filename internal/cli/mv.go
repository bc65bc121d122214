package cli

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/edit"
)

func mvCommand() *cli.Command {
	return &cli.Command{
		Name:      "mv",
		Usage:     "give an asset another id, and rewrite every reference to it",
		ArgsUsage: "TREE ASSET ID",
		Description: `Where a merge has left two assets with one id, give the label too. Only the references that meant that one follow it.

Examples:
   cachetool mv cachesrc model/27612 50000
   cachetool mv cachesrc obj/11686-ice_sword 11688
   cachetool mv cachesrc map/50_50 60_60`,
		Flags:  []cli.Flag{dryRunFlag(), buildCacheFlag(), jsonFlag()},
		Action: runMv,
	}
}

func runMv(c *cli.Context) error {
	result, changes, err := editTree(c, c.Args().First(), func(t *edit.Tree) (*edit.Moved, error) {
		return t.Move(c.Args().Get(1), c.Args().Get(2))
	})
	if err != nil {
		return err
	} else if c.Bool("json") {
		return printJSON(struct {
			*edit.Moved
			edit.Changes
		}{result, changes})
	}
	moved := result.Moved[0]
	warn := func(places []edit.Place, hint string, problem func(at edit.Place) string) {
		var warnings fault.List
		for _, at := range places {
			warnings = append(warnings, fault.At(at.Path, at.Line, "%s", problem(at)).WithHint("%s", hint))
		}
		printWarnings(warnings)
	}
	warn(result.Unsure, "change those that do; --json lists them all", func(at edit.Place) string {
		return fmt.Sprintf("%s may mean %s, and stays as it is", at.Field, moved.From)
	})
	if unread := result.Unread; strings.HasPrefix(moved.From, "map/") {
		warn(unread, "rename or delete it yourself", func(at edit.Place) string {
			return fmt.Sprintf("no table reads file %s, so it stays at %s", at.Asset, moved.From)
		})
	} else if len(unread) > 0 { // a cache can have hundreds of locked squares
		warn(unread[:1], "unless the asset is your own, unpack again with any keys that are missing; --json lists them all", func(at edit.Place) string {
			return fmt.Sprintf("%s cannot be read (%s in all), and may refer to %s", at.Asset, prose.Count(len(unread), "asset"), moved.From)
		})
	}
	warn(result.Adopted, "change those that should not", func(at edit.Place) string {
		return fmt.Sprintf("%s referred to a missing %s, and now means this asset", at.Field, moved.To)
	})
	for _, pair := range result.Moved {
		printResult("%s %s -> %s", tense(c, "moved", "would move"), pair.From, pair.To)
	}
	printChanges(c, changes, prose.Count(len(result.Rewritten), "reference")+" rewritten")
	return nil
}
