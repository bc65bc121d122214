package cli

import (
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/internal/diff"
	"cachetool/internal/diff/report"
	"cachetool/internal/source"
)

func diffDriverCommand() *cli.Command {
	return &cli.Command{
		Name:      "diff-driver",
		Usage:     "make git diff readable for .dat assets; git runs this",
		ArgsUsage: "PATH [OLD-FILE] [OLD-ID] [OLD-MODE] [NEW-FILE] [NEW-ID] [NEW-MODE] [NEW-PATH] [HEADER]",
		Description: `cachetool git-setup sets it up in one clone, and the line below in all. git show and git log -p use it when given --ext-diff.

Example:
   git config --global diff.cachetool.command "cachetool diff-driver --"`,
		Action: runDiffDriver,
	}
}

// runDiffDriver takes the arguments of GIT_EXTERNAL_DIFF: one for an unmerged path, seven, or nine for a rename.
func runDiffDriver(c *cli.Context) error {
	args := c.Args().Slice()
	path := args[0]
	switch {
	case len(args) == 1:
		printResult("%s is unmerged", path)
		return nil
	case len(args) < 7:
		return usageError(c.Command, "git gives a diff driver 1, 7 or 9 arguments")
	case len(args) > 7:
		path = args[7]
	}
	old, err := readVersion(args[1], args[3])
	if err != nil {
		return err
	}
	new, err := readVersion(args[4], args[6])
	if err != nil {
		return err
	}
	printResult("diff --cachetool a/%s b/%s", args[0], path)
	change := diff.Path(source.WithOldFormatNotice(c.Context, nil), path, old, new)
	if change == nil {
		printResult("  the content is the same")
		return nil
	}
	for line := range strings.Lines(report.Text(change)) {
		printResult("%s", strings.TrimSuffix(line, "\n"))
	}
	return nil
}

// readVersion returns nil only if there is no such version.
func readVersion(file, mode string) ([]byte, error) {
	if mode == "." {
		return nil, nil
	}
	return os.ReadFile(file)
}
