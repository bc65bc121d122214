// Package cli is the command line: flags, terminal output and exit status. It knows no format.
package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/fault"
	"cachetool/internal/source"
)

// Exit statuses.
const (
	statusDone   = 0
	statusNo     = 1
	statusFailed = 2
)

// errAnswerIsNo ends a command that has done its job and printed why the answer is no.
var errAnswerIsNo = errors.New("the answer is no")

// A group is a heading of --help. The library's own categories would be listed alphabetically.
type group struct {
	Name     string
	Commands []*cli.Command
}

func groups() []group {
	return []group{
		{"Build", []*cli.Command{unpackCommand(), packCommand(), verifyCommand(), upgradeCommand()}},
		{"Inspect", []*cli.Command{infoCommand(), lsCommand(), catCommand(), diffCommand(), findCommand(), refsCommand(), exportCommand()}},
		{"Edit", []*cli.Command{cpCommand(), mvCommand(), importCommand()}},
		{"Ship", []*cli.Command{serveCommand(), fetchCommand(), publishCommand(), updateCommand()}},
		{"For git and shells", []*cli.Command{gitSetupCommand(), diffDriverCommand(), mergeDriverCommand(), completionCommand()}},
	}
}

func commands() []*cli.Command {
	var all []*cli.Command
	for _, g := range groups() {
		all = append(all, g.Commands...)
	}
	return all
}

const helpTemplate = `{{.Name}} - {{.Usage}}

USAGE:
   {{.Name}} COMMAND [options] ARGUMENTS
   {{.Name}} COMMAND --help   list its options, with an example
   {{.Name}} --version

COMMANDS:{{range .Metadata.groups}}
   {{.Name}}{{range .Commands}}
     {{printf "%-13s" .Name}} {{.Usage}}{{end}}
{{end}}
A cache is the game's data as a client stores it. A tree is the same data as source files.
`

// Main runs the command in os.Args and returns the exit status.
func Main() int {
	paceCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills at once

	app := newApp()
	args, err := flagsFirst(app, os.Args)
	if err == nil {
		err = app.RunContext(source.WithOldFormatNotice(ctx, printUpgradeNote), args)
	}
	endProgress()
	switch err = cmp.Or(stdoutErr, err); {
	case err == nil:
		return statusDone
	case errors.Is(err, errAnswerIsNo):
		return statusNo
	case ctx.Err() != nil:
		printError(errors.New("interrupted"))
	default:
		printError(err)
	}
	return statusFailed
}

func newApp() *cli.App {
	app := &cli.App{
		Name:                      "cachetool",
		Usage:                     "keep a RuneScape JS5 cache as source code",
		Version:                   version(),
		Commands:                  commands(),
		CustomAppHelpTemplate:     helpTemplate,
		Metadata:                  map[string]any{"groups": groups()},
		DisableSliceFlagSeparator: true, // paths may hold commas
		OnUsageError:              flagError,
		ExitErrHandler:            func(*cli.Context, error) {},
		Action:                    noCommand,
	}
	for _, command := range app.Commands {
		command.OnUsageError = flagError
		command.HideHelpCommand = true // "help" is a fair name for a folder
		command.Before = checkArguments
	}
	return app
}

func noCommand(c *cli.Context) error {
	if !c.Args().Present() {
		return cli.ShowAppHelp(c)
	}
	known := []string{"help", "--version"}
	for _, command := range commands() {
		known = append(known, command.Name)
	}
	word := c.Args().First()
	return suggest(fault.New("unknown command %q", word).WithHint("cachetool help lists the commands"), word, known)
}

func flagError(c *cli.Context, err error, _ bool) error {
	return fault.New("%v", err).WithHint("see %s --help", c.Command.HelpName)
}
