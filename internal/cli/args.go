package cli

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/fault"
)

// flagsFirst moves a command's flags ahead of its arguments, where the flag parser looks for them.
func flagsFirst(app *cli.App, args []string) ([]string, error) {
	if len(args) < 3 || app.Command(args[1]) == nil {
		return args, nil
	}
	command := app.Command(args[1])
	flags := slices.Clone(args[:2])
	var arguments []string
	for rest := args[2:]; len(rest) > 0; rest = rest[1:] {
		switch word := rest[0]; {
		case word == "--":
			return slices.Concat(flags, []string{"--"}, arguments, rest[1:]), nil
		case len(word) < 2 || word[0] != '-':
			arguments = append(arguments, word)
		case word == "--help" || word == "-h":
			return []string{args[0], "help", args[1]}, nil
		case !takesValue(command, strings.TrimLeft(word, "-")):
			flags = append(flags, word)
		case len(rest) == 1:
			return nil, fault.New("%s needs a value", word).WithHint("see cachetool %s --help", command.Name)
		default:
			flags, rest = append(flags, word, rest[1]), rest[1:]
		}
	}
	if len(arguments) == 0 {
		return flags, nil
	}
	return slices.Concat(flags, []string{"--"}, arguments), nil
}

func takesValue(command *cli.Command, name string) bool {
	return slices.ContainsFunc(command.Flags, func(flag cli.Flag) bool {
		return slices.Contains(flag.Names(), name) && flag.(cli.DocGenerationFlag).TakesValue()
	})
}
