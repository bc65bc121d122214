package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/prose"
	"cachetool/internal/inspect"
	"cachetool/internal/source"
)

func infoCommand() *cli.Command {
	return &cli.Command{
		Name:      "info",
		Usage:     "sum up each volume: its table, counts and sizes",
		ArgsUsage: "SOURCE",
		Description: `The CRC and Whirlpool digest are those of each table, as a master index gives them.
Files are read but not checked: cachetool verify does that.

Example:
   cachetool info downloads/cache`,
		Flags:  sourceFlags(),
		Action: runInfo,
	}
}

func runInfo(c *cli.Context) error {
	summary, err := readSource(c, func(s *source.Source) (*inspect.Summary, error) { return inspect.Info(s) })
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return printJSON(summary)
	}
	volumes := newColumns(">VOLUME", "LABEL", ">PROTOCOL", "FLAGS", ">REVISION", ">CRC", ">FILES", ">CHILDREN", ">STORED", ">SIZE", "NOTES")
	digests := newColumns(">VOLUME", "WHIRLPOOL")
	for _, v := range summary.Volumes {
		table, notes := make([]string, 4), countNotes(v.Counts)
		if v.Table != nil {
			table = []string{fmt.Sprint(v.Protocol), strings.Join(v.Flags, ","), fmt.Sprint(v.Revision), fmt.Sprint(v.CRC)}
			digests.add(fmt.Sprint(v.ID), v.Whirlpool)
		} else {
			notes = strings.TrimSuffix(fmt.Sprintf("table %s, %s", v.TableState, notes), ", ")
		}
		volumes.addCounts(append([]string{fmt.Sprint(v.ID), v.Label}, table...), v.Counts, notes)
	}
	volumes.addCounts([]string{"total", "", "", "", "", ""}, summary.Total, countNotes(summary.Total))
	printResult("%s: %s layout, %s, game %s", c.Args().First(), summary.Layout, prose.Count(len(summary.Volumes), "volume"), cmp.Or(summary.Game, "unknown"))
	printBytes(fmt.Appendf(nil, "\n%s\n%s", volumes.render(), digests.render()))
	return nil
}

func (c *columns) addCounts(cells []string, n inspect.Counts, notes string) {
	c.add(append(cells, prose.Number(n.Files), prose.Number(n.Children), prose.Size(n.StoredSize), prose.Size(n.Size), notes)...)
}

func countNotes(n inspect.Counts) string {
	var notes []string
	note := func(count int, state string) {
		if count > 0 {
			notes = append(notes, prose.Number(count)+" "+state)
		}
	}
	note(n.Absent, "absent")
	note(n.Locked, "locked")
	note(n.Damaged, "damaged")
	note(n.Unlisted, "unlisted")
	return strings.Join(notes, ", ")
}
