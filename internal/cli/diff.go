package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/internal/diff"
	"cachetool/internal/diff/report"
	"cachetool/internal/game"
)

func diffCommand() *cli.Command {
	return &cli.Command{
		Name:      "diff",
		Usage:     "show which assets differ between two sources",
		ArgsUsage: "OLD NEW",
		Description: `OLD and NEW are caches, trees or REV:PATH. Children are compared by content, whatever their form or label.
Lines start with + for added, - for removed, ~ for modified, and * where only metadata changed.

Examples:
   cachetool diff HEAD:cachesrc cachesrc
   cachetool diff main:cachesrc HEAD:cachesrc --format html > changes.html`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "format", Value: report.Formats[0].Name, Usage: "write the `FORMAT` " + strings.Join(diffFormatNames(), ", ")},
			switchFlag("json", "the same as --format json"),
			switchFlag("exit-code", "exit with 1 if anything changed"),
			switchFlag("content", "compare content alone, and not metadata or how it is stored"),
			&cli.StringFlag{Name: "pictures", Usage: "show pictures in Markdown, and write them to `DIR`"},
			&cli.StringFlag{Name: "pictures-url", Usage: "link to those pictures under `URL`"},
			keysFlag(),
			namesFlag(),
			&cli.StringFlag{Name: "game", Usage: "read assets as those of `GAME`: osrs, rs2 or rs3", DefaultText: "told from the sources"},
			buildCacheFlag(),
		},
		Action: runDiff,
	}
}

func diffFormatNames() (names []string) {
	for _, format := range report.Formats {
		names = append(names, format.Name)
	}
	return names
}

func runDiff(c *cli.Context) error {
	name, err := chooseFormat(c, diffFormatNames())
	if err != nil {
		return err
	}
	format := report.Formats[slices.Index(diffFormatNames(), name)]
	if c.IsSet("pictures") || c.IsSet("pictures-url") {
		if format, err = format.WithPictures(c.String("pictures"), c.String("pictures-url")); err != nil {
			return err
		}
	}
	chosen, err := game.Parse(strings.ToLower(c.String("game")))
	if err != nil {
		return err
	}
	old, new := c.Args().First(), c.Args().Get(1)
	out := format.Start(reportWriter{}, old, new)
	options := diff.Options{Options: sourceOptions(c), Content: c.Bool("content"), Pictures: format.Pictures, Download: format.Download}
	options.Game = chosen
	result, err := diff.Run(c.Context, old, new, options, out.Add)
	if err != nil {
		return err
	}
	printWarnings(result.Warnings)
	printFaults("new fault", result.Faults)
	if err = out.Finish(result); err == nil && c.Bool("exit-code") && !out.Empty() {
		return errAnswerIsNo
	}
	return err
}

// A reportWriter is standard output for a report that is written as it grows. If that is a file, the progress bar stays.
type reportWriter struct{}

func (reportWriter) Write(data []byte) (int, error) {
	if isTerminal(os.Stdout) {
		endProgress()
	}
	n, err := os.Stdout.Write(data)
	if isClosedPipe(err) {
		return len(data), nil
	}
	return n, err
}
