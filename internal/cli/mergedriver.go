package cli

import (
	"cmp"
	"os"
	"strconv"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/safefile"
	"cachetool/internal/merge"
)

func mergeDriverCommand() *cli.Command {
	return &cli.Command{
		Name:      "merge-driver",
		Usage:     "merge a tree's text file by key, object or tile; git runs this",
		ArgsUsage: "BASE OURS THEIRS PATH [MARKER-SIZE]",
		Description: `Writes the result over OURS, and exits with 1 if it has conflicts. PATH is the file's name in the tree,
which tells its form. cachetool git-setup makes git use this.

Example:
   cachetool merge-driver base.tmp ours.tmp theirs.tmp cachesrc/5-maps/1-l50_50.txt`,
		Action: runMergeDriver,
	}
}

func runMergeDriver(c *cli.Context) error {
	markerSize, err := strconv.ParseUint(cmp.Or(c.Args().Get(4), "0"), 10, 8)
	if err != nil {
		return usageError(c.Command, "MARKER-SIZE is a number up to 255")
	}
	var v merge.Versions
	for i, data := range []*[]byte{&v.Base, &v.Ours, &v.Theirs} {
		if *data, err = os.ReadFile(c.Args().Get(i)); err != nil {
			return err
		}
	}
	path := c.Args().Get(3)
	result := merge.Merge(path, v, int(markerSize))
	if err := safefile.WriteFile(c.Args().Get(1), result.Text, 0o666); err != nil || result.Clean() {
		return err
	}
	if result.Binary {
		printWarnings(fault.List{fault.At(path, 0, "is not text, so ours was kept").WithHint("take the other side with git checkout --theirs")})
	}
	return errAnswerIsNo
}
