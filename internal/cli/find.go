package cli

import (
	"cmp"
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/internal/inspect"
	"cachetool/internal/source"
)

func findCommand() *cli.Command {
	return &cli.Command{
		Name:      "find",
		Usage:     "find assets by name, label, id, coordinates or the text inside them",
		ArgsUsage: "SOURCE TEXT",
		Description: `The best match comes first. Case does not matter. KIND/TEXT looks in one kind.
It exits with 1 if nothing matches.

Examples:
   cachetool find cachesrc whip
   cachetool find cachesrc "Bank of"
   cachetool find cachesrc 3222,3218
   cachetool find cachesrc npc/guard`,
		Flags:  sourceFlags(),
		Action: runFind,
	}
}

func runFind(c *cli.Context) error {
	text := c.Args().Get(1)
	found, err := readSource(c, func(s *source.Source) (*inspect.Found, error) { return inspect.Find(s, text) })
	if err != nil {
		return err
	}
	printWarnings(found.Warnings)
	switch {
	case c.Bool("json"):
		err = printJSON(found)
	case len(found.Matches) == 0:
		printResult("Nothing in %s matches %q", c.Args().First(), text)
	default:
		rows := newColumns("ASSET", "NAME", "TEXT", "PATH")
		for _, m := range found.Matches {
			inside := ""
			if m.Text != "" {
				inside = m.Field + ": " + excerpt(m.Text, text)
			}
			rows.add(m.Asset, cmp.Or(m.Name, m.Label), inside, m.Path)
		}
		printBytes(rows.renderFirst(rowLimit()))
	}
	if err == nil && len(found.Matches) == 0 {
		return errAnswerIsNo
	}
	return err
}

// excerpt returns the part of a long text that is around wanted.
func excerpt(text, wanted string) string {
	const width, lead = 60, 15
	runes := []rune(text)
	before, _, found := strings.Cut(strings.ToLower(text), strings.ToLower(wanted))
	if start := min(len([]rune(before))-lead, len(runes)-width); found && start > 0 {
		runes = append([]rune("..."), runes[start:]...)
	}
	if len(runes) > width+len("...") {
		return string(runes[:width]) + "..."
	}
	return string(runes)
}
