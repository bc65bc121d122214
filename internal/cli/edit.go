package cli

import (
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

// tense returns done, or in a dry run planned.
func tense(c *cli.Context, done, planned string) string {
	if c.Bool("dry-run") {
		return planned
	}
	return done
}

// printChanges ends the report of an edit. summary is left out of a dry run.
func printChanges(c *cli.Context, changes edit.Changes, summary string) {
	written, removed := prose.Count(len(changes.Written), "path"), prose.Number(len(changes.Removed))
	printEach(tense(c, "replaced", "would replace"), changes.Replaced)
	if c.Bool("dry-run") {
		printEach("would write ", changes.Written)
		printEach("would remove", changes.Removed)
		printResult("Dry run, so nothing was changed: %s would be written, %s removed", written, removed)
		return
	}
	if changes.Backup != "" {
		printResult("kept the old paths, which no commit has, in %s", changes.Backup)
	}
	printResult("%s: %s written, %s removed", summary, written, removed)
}
