package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/prose"
	"cachetool/internal/inspect"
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
		Flags:  inspectFlags(),
		Action: runInfo,
	}
}

func inspectFlags(own ...cli.Flag) []cli.Flag {
	return append(own, keysFlag(), namesFlag(), buildCacheFlag(), jsonFlag())
}

// startInspecting returns the options that inspectFlags give, and a function that erases the progress bar.
func startInspecting(c *cli.Context) (inspect.Options, func()) {
	report, erase := startProgress()
	return inspect.Options{Keys: c.StringSlice("keys"), Names: c.StringSlice("names"), BuildCache: c.String("build-cache"), Progress: report}, erase
}

func runInfo(c *cli.Context) error {
	options, erase := startInspecting(c)
	summary, err := inspect.Info(c.Context, c.Args().First(), options)
	erase()
	if err != nil {
		return err
	}
	printWarnings(summary.Warnings)
	if c.Bool("json") {
		return unlessPipeClosed(printJSON(summary))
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
	return printBytes(fmt.Appendf(nil, "\n%s\n%s", volumes.render(), digests.render()))
}

func (c *columns) addCounts(cells []string, n inspect.Counts, notes string) {
	c.add(append(cells, prose.Number(n.Files), prose.Number(n.Children), prose.Size(n.StoredSize), prose.Size(n.Size), notes)...)
}

func countNotes(n inspect.Counts) string {
	var notes []string
	note := func(count int, state inspect.State) {
		if count > 0 {
			notes = append(notes, prose.Number(count)+" "+string(state))
		}
	}
	note(n.Absent, inspect.Absent)
	note(n.Locked, inspect.Locked)
	note(n.Damaged, inspect.Damaged)
	note(n.Unlisted, inspect.Unlisted)
	return strings.Join(notes, ", ")
}
