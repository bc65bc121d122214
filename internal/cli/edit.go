package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/prose"
	"cachetool/internal/edit"
)

func dryRunFlag() cli.Flag {
	return switchFlag("dry-run", "list what would change, and change nothing")
}

// editTree lets stage change a tree, and commits that unless the command is a dry run.
func editTree[T any](c *cli.Context, dir string, stage func(*edit.Tree) (T, error)) (result T, changes edit.Changes, err error) {
	t, err := edit.Open(c.Context, dir, sourceOptions(c), c.Bool("dry-run"))
	if err != nil {
		return result, changes, err
	}
	defer t.Close()
	if result, err = stage(t); err == nil {
		changes, err = t.Commit()
	}
	return result, changes, err
}

// printChanges ends the report of an edit.
func printChanges(c *cli.Context, changes edit.Changes, format string, args ...any) {
	summary := fmt.Sprintf(format, args...) + fmt.Sprintf(": %s written, %s removed", prose.Count(len(changes.Written), "path"), prose.Number(len(changes.Removed)))
	if c.Bool("dry-run") {
		printEach("would replace", changes.Replaced)
		printEach("would write ", changes.Written)
		printEach("would remove", changes.Removed)
		printResult("%s", summary)
		printResult("That was a dry run, so nothing was changed")
		return
	}
	printEach("replaced", changes.Replaced)
	if changes.Backup != "" {
		printResult("kept the old paths, which no commit has, in %s", changes.Backup)
	}
	printResult("%s", summary)
}
