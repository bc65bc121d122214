package cli

import (
	"cmp"
	"fmt"
	"os"
	"path"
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
		Flags: sourceFlags(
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
	result, changes, err := editTree(c, tree, func(t *edit.Tree) (_ *edit.Copied, err error) {
		s := t.Source
		if !sameFolder(from, tree) {
			if s, err = source.Open(c.Context, from, sourceOptions(c)); err != nil {
				return nil, err
			}
			defer s.Close()
		}
		copied, err := t.Copy(s, names, edit.CopyOptions{Label: c.String("label"), To: c.String("to")})
		return copied, cmp.Or(s.CheckUnchanged(), err)
	})
	if err != nil {
		return err
	} else if c.Bool("json") {
		return printJSON(struct {
			*edit.Copied
			edit.Changes
		}{result, changes})
	}
	printPairs(tense(c, "copied ", "would copy "), result.Copied)
	printPairs(tense(c, "reused ", "would reuse"), result.Reused)
	printDropped(tense(c, "dropped", "would drop "), result.Dropped)
	var warnings fault.List
	for _, at := range result.Unsure {
		warnings = append(warnings, fault.At(at.Asset, 0, "%s", strings.TrimSpace(at.Field+" "+at.Problem)).WithHint("check what it means in this tree"))
	}
	printWarnings(warnings)
	printChanges(c, changes, prose.Count(len(result.Copied), "asset")+" copied and "+prose.Number(len(result.Reused))+" reused")
	return nil
}

func sameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// grouped returns the values of items by key, and the keys in order of first use.
func grouped[T any](items []T, split func(T) (key, value string)) (keys []string, values map[string][]string) {
	values = map[string][]string{}
	for _, item := range items {
		key, value := split(item)
		if values[key] == nil {
			keys = append(keys, key)
		}
		values[key] = append(values[key], value)
	}
	return keys, values
}

// printPairs counts the assets of a kind that has many. A region brings a thousand.
func printPairs(verb string, pairs []edit.Pair) {
	kinds, lines := grouped(pairs, func(p edit.Pair) (string, string) { return path.Dir(p.From), p.From + " -> " + p.To })
	for _, kind := range kinds {
		if all := lines[kind]; len(all) > screenful {
			lines[kind] = []string{fmt.Sprintf("%s, and %s more", all[0], prose.Number(len(all)-1))}
		}
		for _, line := range lines[kind] {
			printResult("%s %s", verb, line)
		}
	}
}

// printDropped lists what was dropped by asset or, if there are many, the assets by what they dropped.
func printDropped(verb string, dropped []edit.Dropped) {
	assets, whats := grouped(dropped, func(d edit.Dropped) (string, string) { return d.Asset, d.What })
	if len(assets) <= screenful {
		for _, asset := range assets {
			printResult("%s %s: %s", verb, asset, strings.Join(whats[asset], "; "))
		}
		return
	}
	kinds, losers := grouped(dropped, func(d edit.Dropped) (string, string) { return d.What, d.Asset })
	for _, what := range kinds {
		if all := losers[what]; len(all) == 1 {
			printResult("%s %s: %s", verb, all[0], what)
		} else {
			printResult("%s %s and %s more: %s", verb, all[0], prose.Number(len(all)-1), what)
		}
	}
}
