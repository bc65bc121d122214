package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/prose"
	"cachetool/internal/inspect"
	"cachetool/internal/source"
)

func refsCommand() *cli.Command {
	return &cli.Command{
		Name:      "refs",
		Usage:     "list what an asset uses, and what uses it",
		ArgsUsage: "SOURCE ASSET",
		Description: `A loc's users include the map squares, with x,z,level for each place where it stands.
A ? marks a number that may only look like a reference, such as a constant in a script.

Examples:
   cachetool refs cachesrc model/5412
   cachetool refs cachesrc npc/hans --json`,
		Flags:  sourceFlags(),
		Action: runRefs,
	}
}

func runRefs(c *cli.Context) error {
	refs, err := readSource(c, func(s *source.Source) (*inspect.References, error) {
		return inspect.Refs(c.Context, s, c.Args().Get(1))
	})
	if err != nil {
		return err
	}
	printWarnings(refs.Warnings)
	if c.Bool("json") {
		return printJSON(refs)
	}
	heading := slices.DeleteFunc([]string{refs.Asset, shownMention(refs.Mention), refs.Path}, func(s string) bool { return s == "" })
	printResult("%s", strings.Join(heading, "  "))
	printBytes(slices.Concat(renderReferences("Uses", refs.Uses, rowLimit()), renderReferences("Used by", refs.UsedBy, rowLimit())))
	return nil
}

func shownMention(m inspect.Mention) string {
	if m.Missing {
		return "(missing)"
	}
	return cmp.Or(m.Name, m.Label)
}

// renderReferences gives each asset one row. limit is that of [columns.renderFirst].
func renderReferences(title string, references []inspect.Reference, limit int) []byte {
	if len(references) == 0 {
		return fmt.Appendf(nil, "\n%s nothing\n", title)
	}
	var assets []inspect.Mention
	fields, placed := map[string][]string{}, 0
	for _, r := range references {
		if fields[r.Asset] == nil {
			assets = append(assets, r.Mention)
		}
		field := r.Field
		if r.Unsure {
			field += "?"
		}
		if list := fields[r.Asset]; r.Placements == nil && (list == nil || list[len(list)-1] != field) {
			fields[r.Asset] = append(list, field)
		}
		for _, p := range r.Placements {
			fields[r.Asset], placed = append(fields[r.Asset], fmt.Sprintf("%d,%d,%d", p.X, p.Z, p.Level)), placed+1
		}
	}
	rows := newColumns("ASSET", "NAME", "WHERE")
	for _, m := range assets {
		const few = 4
		list := fields[m.Asset]
		if limit > 0 && len(list) > few {
			list = append(list[:few-1], fmt.Sprintf("and %d more", len(list)-few+1))
		}
		rows.add(m.Asset, shownMention(m), strings.Join(list, " "))
	}
	title += " " + prose.Count(len(assets), "asset")
	if placed > 0 {
		title += ", and stands in " + prose.Count(placed, "place")
	}
	return fmt.Appendf(nil, "\n%s\n%s", title, rows.renderFirst(limit))
}
