package cli

import (
	"errors"
	"os/exec"
	"path"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/fault"
	"cachetool/internal/tree/git"
	"cachetool/layout"
)

var gitSettings = []struct{ key, value string }{
	{"diff.cachetool.command", "cachetool diff-driver --"},
	// Git takes a driver that is not found for a conflict, and leaves no trace of their side in the file.
	{"merge.cachetool.driver", "if command -v cachetool >/dev/null; then cachetool merge-driver -- %O %A %B %P %L; " +
		"else git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B || exit 1; fi"},
}

func gitSetupCommand() *cli.Command {
	return &cli.Command{
		Name:  "git-setup",
		Usage: "make git diff and git merge understand trees, in this clone",
		Description: `Sets diff-driver and merge-driver in the .git/config of the current repository. Run it once in each clone.

Example:
   cachetool git-setup`,
		Action: runGitSetup,
	}
}

func runGitSetup(c *cli.Context) error {
	for _, s := range gitSettings {
		switch old, err := git.SetConfig(c.Context, s.key, s.value); {
		case errors.Is(err, git.ErrNoRepository):
			return fault.New("the current folder is not in a git repository").WithHint("run this inside the clone that holds the tree")
		case err != nil:
			return err
		case old == s.value:
			printResult("%s is set already", s.key)
		case old == "":
			printResult("Set %s", s.key)
		default:
			printResult("Set %s, which was: %s", s.key, old)
		}
	}
	var warnings fault.List
	if _, err := exec.LookPath("cachetool"); err != nil {
		warnings = append(warnings, fault.New("cachetool is not on the PATH, so git cannot run it").WithHint("move it to a folder that is"))
	}
	configs, err := git.WithoutDriver(c.Context, layout.ConfigName)
	for _, config := range configs {
		warnings = append(warnings, fault.At(path.Dir(config), 0, "its .gitattributes does not name the merge driver, so git merges it by line").
			WithHint("run cachetool upgrade, or add the line: *.yaml merge=cachetool"))
	}
	printWarnings(warnings)
	return err
}
