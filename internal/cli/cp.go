package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/edit"
	"cachetool/internal/source"
)

func cpCommand() *cli.Command {
	return &cli.Command{
		Name:      "cp",
		Usage:     "clone an asset within a tree, or bring one from another source with all that it needs",
		ArgsUsage: "SOURCE ASSET... TREE",
		Description: `The copy takes the next free id. From another source it is converted to the tree's build.

Examples:
   cachetool cp cachesrc obj/4151 cachesrc --label lava_whip
   cachetool cp old-cache npc/50 obj/11694 cachesrc
   cachetool cp old-cache map/50_50 cachesrc --to map/60_60`,
		Flags: inspectFlags(
			&cli.StringFlag{Name: "label", Usage: "label the copy `NAME`, and make it even if the tree has the same"},
			&cli.StringFlag{Name: "to", Usage: "make the copy `ASSET`, which it replaces if that exists", DefaultText: "the next free id"},
			dryRunFlag(),
		),
		Action: runCp,
	}
}

func runCp(c *cli.Context) error {
	args := c.Args().Slice()
	from, names, tree := args[0], args[1:len(args)-1], args[len(args)-1]
	result, changes, err := editTree(c, tree, func(t *edit.Tree, options source.Options) (_ *edit.Copied, err error) {
		s := t.Source
		if !sameFolder(from, tree) {
			if s, err = source.Open(c.Context, from, options); err != nil {
				return nil, err
			}
			defer s.Close()
		}
		return t.Copy(s, names, edit.CopyOptions{Label: c.String("label"), To: c.String("to")})
	})
	if err != nil {
		return err
	} else if c.Bool("json") {
		return printJSON(struct {
			*edit.Copied
			edit.Changes
		}{result, changes})
	}
	for _, pair := range result.Copied {
		printResult("copied  %s -> %s", pair.From, pair.To)
	}
	for _, pair := range result.Reused {
		if len(result.Copied) == 0 || len(result.Reused) <= screenful {
			printResult("reused  %s -> %s", pair.From, pair.To)
		}
	}
	for rest := result.Dropped; len(rest) > 0; {
		var whats []string
		for asset := rest[0].Asset; len(rest) > 0 && rest[0].Asset == asset; rest = rest[1:] {
			if whats = append(whats, rest[0].What); len(rest) == 1 || rest[1].Asset != asset {
				printResult("dropped %s: %s", asset, strings.Join(slices.Compact(whats), "; "))
			}
		}
	}
	var warnings fault.List
	for _, at := range result.Unsure {
		warnings = append(warnings, fault.At(at.Asset, 0, "%s may be a reference, and was copied as it is", at.Field).WithHint("change it if it is one"))
	}
	printWarnings(warnings)
	printChanges(c, changes, "%s copied and %s reused", prose.Count(len(result.Copied), "asset"), prose.Number(len(result.Reused)))
	return nil
}

func sameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
